import pytest
from arena_kit import battle, bot, craft

from boresight import arena, tournaments
from boresight.air.bots import View
from boresight.air.events import Moved


def test_it_wins_two_games_for_each_that_it_loses_to_doctrine():
    scenario = arena.matchup("Avocet, Dunlin", "Avocet, Dunlin").but({"size": [30, 30]})
    report = tournaments.play(scenario, 30, bots=["lookahead", "doctrine"], seed=900, workers=1)
    assert report.wins["lookahead"] >= max(2 * report.wins["doctrine"], 15)


def test_its_replay_shows_the_terms_that_it_chose_by():
    scenario = arena.matchup("2x Avocet", "Godwit").but({"rounds": 4, "size": [20, 20]})
    replay = arena.record(scenario, bots={"Blue": "lookahead"})
    events = [event for round_ in replay.rounds for event in round_.events]
    whys = [e.why for e in events if isinstance(e, Moved) and e.unit < 2 and e.why.considered]
    for why in whys:
        best = why.considered[0]
        assert why.reason and best.score == max(each.score for each in why.considered)
        assert sum(best.terms.values()) == pytest.approx(best.score, abs=0.05)
    assert any(why.considered[0].terms["next round"] for why in whys)


def test_it_weighs_the_reply_of_an_enemy_yet_to_move_and_touches_no_dice():
    fight = battle(craft(10, 20), craft(10, 4, 3, side=1))
    twin, view = fight.copy(), View(fight, fight.mover)
    choice = bot("lookahead")(view, fight.candidates())
    assert any(each.terms["threat"] < 0 for each in choice.considered)
    assert fight.aircraft == twin.aircraft
    assert fight.referee.dice.pick(10**9) == twin.referee.dice.pick(10**9)
