"""Small scenarios for tournaments, and a way to see each of their games."""

from boresight import arena, tournaments

AIR = """
size = [16, 16]
rounds = 6
[[sides]]
name = "Blue"
units = [{ unit = "Godwit" }]
[[sides]]
name = "Red"
bot = "random"
units = [{ unit = "Pipit", altitude = 2 }]
"""


def air(**changes):
    return arena.Scenario.parse(AIR).but(changes)


def duel():
    return arena.Scenario.built_in("duel")


def games_of(scenario, games, **options):
    played = []
    report = tournaments.play(scenario, games, on_game=played.append, **{"workers": 1} | options)
    return report, played
