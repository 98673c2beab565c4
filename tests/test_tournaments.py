"""Who meets whom in a tournament, and what its verdicts say."""

import random

import pytest
from tournament_kit import AIR, air, duel, games_of

from boresight import arena, tournaments
from boresight.tournaments import Entrant, statistics, verdicts


def test_each_seed_is_played_from_both_sides_and_each_game_can_be_replayed():
    report, games = games_of(air(), 5, seed=10)
    assert [(g.seed, g.swapped) for g in games] == [(10, 0), (10, 1), (11, 0), (11, 1), (12, 0)]
    assert sum(report.wins.values()) + report.draws == report.games == 5
    assert report.wins["Blue"] == sum(game.winner == "Blue" for game in games)
    starts = set()
    for game in games:
        replay = tournaments.record(air(), game.number, seed=10)
        assert (replay.result.winner, replay.result.rounds) == (game.winner, game.length)
        blue = [unit.name for unit in replay.units].index("Blue 1")
        starts.add((game.swapped, replay.rounds[0].units[blue].position[1] < 8))
    assert starts == {(0, True), (1, False)}


def test_sides_that_are_tied_to_the_map_stay_and_take_a_seed_for_each_game():
    for scenario in (air(**{"Red.position": "0808"}), arena.Scenario.built_in("strike")):
        report, games = games_of(scenario, 2)
        assert not report.pairing
        assert [game.seed for game in games] == [1, 2]


def test_three_sides_take_each_place_in_turn():
    third = '[[sides]]\nname = "Gold"\nbot = "greedy"\nunits = [{ unit = "Dunlin" }]'
    report, games = games_of(arena.Scenario.parse(AIR + third), 4)
    assert [(game.seed, game.swapped) for game in games] == [(1, 0), (1, 1), (1, 2), (2, 0)]
    assert len(report.matches[0].comparisons) == 3


def test_a_round_robin_ranks_skills_and_a_mirror_is_even():
    report, _ = games_of(duel(), 80, bots=["novice", "ace", "ace"])
    assert report.games == 240
    found = {(c.rival, c.against): c.verdict for m in report.matches for c in m.comparisons}
    assert found == {
        ("novice", "ace"): "worse",
        ("novice", "ace 2"): "worse",
        ("ace", "ace 2"): "even",
    }


def test_a_sweep_changes_the_value_and_params_reach_the_bot():
    report, _ = games_of(duel(), 60, sweep={"red.skill": ["novice", "top_ace"]})
    assert report.matches[0].wins["Blue"] > report.matches[1].wins["Blue"]
    assert "With red.skill = novice: Blue is better than Red" in report.verdict
    seen = set()

    def factory(force, params, rng):
        seen.add((force.name, params["style"]))
        return lambda view, moves: 0

    report, _ = games_of(air(), 2, bots=[Entrant(factory, {"style": 3}), "doctrine(threat=1)"])
    assert seen == {("Blue", 3), ("Red", 3)}
    assert list(report.wins) == ["factory(style=3)", "doctrine(threat=1)"]


def test_intervals_and_the_sign_test_agree_with_the_textbook():
    assert str(statistics.rate(81, 263)) == "31% (26% to 37%)"  # Newcombe's 0.2553 to 0.3662
    assert statistics.p_value(9, 1) == pytest.approx(22 / 1024)


def test_even_rivals_are_seldom_told_apart_and_the_games_asked_for_mostly_settle_it():
    dice = random.Random(1)

    def verdict(edge, seeds):
        ahead = sum(dice.random() < edge for _ in range(seeds))
        return verdicts.compare(verdicts.Pair("a", "b", ahead, seeds - ahead, seeds, 0), 2, 0.05)

    assert sum(verdict(0.5, 50).verdict in ("better", "worse") for _ in range(200)) <= 15
    unsettled = verdicts.compare(verdicts.Pair("a", "b", 13, 7, 20, 0), 2, 0.05)
    assert f"About {unsettled.more_games} more games" in unsettled.words
    seeds = 20 + unsettled.more_games // 2
    assert 65 <= sum(verdict(0.65, seeds).verdict == "better" for _ in range(100)) <= 92
