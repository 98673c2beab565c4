"""Every subject gives its reasons as clauses, which a caller can set in a sentence."""

import pytest
from arena_kit import craft

from boresight import air, arena, bridges, dogfight, ground, orbit
from boresight.air.events import Moved
from boresight.board import Board, Hex


def on_the_ground():
    board = Board(3, 3)
    for x in range(3):
        board[x, 1] = Hex(0, "water:2")
    trip = board, (1, 0), (1, 2)
    yield from (ground.step(board, (1, 0), "S", kind).reason for kind in ground.UnitKind)
    yield ground.barrier(*trip, "tracked").reason
    yield ground.sight(*trip).reason
    yield from (bridges.explain(board, cell, exits) for cell in board for exits in (9, 1))
    yield from (bridges.plan_crossing(*trip, "tracked", tons=tons).reason for tons in (20, 100))


def in_the_air():
    for bot in air.bots.BUILT_IN:
        scenario = arena.Scenario.built_in("valley").but({"Blue.bot": bot, "rounds": 6})
        replay = arena.record(scenario)
        yield replay.result.reason
        for round_ in replay.rounds:
            yield from (stance.reason for stance in round_.stances if stance)
            yield from (event.why.reason for event in round_.events if isinstance(event, Moved))
    attacker = craft()
    yield air.aim(air.Venue.LOW_ALTITUDE, attacker, craft(), attacker.design.weapons[0]).reason


def in_a_dogfight():
    for distance in (100, 350, 2_000):
        yield from dogfight.assess("T/I", "X-W", "ace", distance, angle=90).reasons.values()
    yield dogfight.intercept((0, 0), (400, 0), (0, 600), 500).reason
    contacts = [dogfight.Contact("you", (500, -100), (0, 100))]
    yield dogfight.Pilot("ace", seed=1).decide(1 / 60, (0, 0), (1, 0), contacts).why


def in_orbit():
    yield orbit.aim.direction((0, 11), 3, (0, -10.3), 1100, 10.3).reason


@pytest.mark.parametrize("subject", [on_the_ground, in_the_air, in_a_dogfight, in_orbit])
def test_reasons_are_clauses(subject):
    for reason in subject():
        named = reason.startswith(("Blue", "Red"))
        assert reason and (named or not reason[0].isupper()) and not reason.endswith("."), reason
