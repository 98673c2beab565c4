"""The rules of flight that MegaMek's recorded moves do not reach, and the candidate moves."""

import numpy as np
import pytest
from arena_kit import N, S, battle, craft, design, flat, referee
from hypothesis import given
from hypothesis import strategies as st

from boresight import BoresightError, air
from boresight.air import Kind, MoveIssue, Outcome, Status, movement
from boresight.board import Board, Hex, generate
from boresight.hexes import Coords

LETTERS = dict(zip("FLRUD+-HEX", air.Step, strict=True))


def check(letters, kind=Kind.AEROSPACE_FIGHTER, sky=None, at=(15, 15), altitude=5, velocity=2):
    start = air.Pose(Coords(*at), N, altitude, velocity)
    return air.check_move(sky or flat(), air.Handling(kind, 3), start, map(LETTERS.get, letters))


@pytest.mark.parametrize(
    ("letters", "options", "issue"),
    [
        ("F+FF", {}, MoveIssue.VELOCITY_CHANGE),
        ("+-FF", {}, MoveIssue.VELOCITY_CHANGE),
        ("---", {}, MoveIssue.VELOCITY_CHANGE),
        ("+", {"velocity": 6}, MoveIssue.VELOCITY_CHANGE),
        ("FFFFFFFF", {"velocity": 8}, MoveIssue.LEGAL),
        ("UFF", {"altitude": 10}, MoveIssue.ALTITUDE),
        ("DFF", {"altitude": 1}, MoveIssue.ALTITUDE),
        ("DDFF", {}, MoveIssue.VELOCITY_LEFT),
        ("DFFDF", {}, MoveIssue.LEGAL),
        ("DD" + "F" * 12, {"velocity": 12}, MoveIssue.LEGAL),
        ("UUEFF", {}, MoveIssue.TOO_MUCH_THRUST),
        ("FFH", {}, MoveIssue.NOT_ALLOWED),
        ("--H", {"kind": Kind.CONVENTIONAL_FIGHTER}, MoveIssue.NOT_ALLOWED),
        ("X", {}, MoveIssue.NOT_ALLOWED),
        ("FL", {"at": (5, 0)}, MoveIssue.NOT_ALLOWED),
        ("LLLFR", {"kind": Kind.SPHEROID}, MoveIssue.LEGAL),
        ("FF", {"kind": Kind.SPHEROID}, MoveIssue.VELOCITY_SPENT),
        ("F" * 8, {"kind": Kind.SPHEROID, "sky": flat(venue="ground_map")}, MoveIssue.LEGAL),
        ("FRRF", {"kind": Kind.SPHEROID, "sky": flat(venue="ground_map")}, MoveIssue.NOT_ALLOWED),
    ],
)
def test_legality(letters, options, issue):
    assert check(letters, **options).issue is issue


@pytest.mark.parametrize(
    ("letters", "options", "outcome", "thrust"),
    [
        ("--", {}, Outcome.STALLS, 2),
        ("--H", {}, Outcome.FLIES, 4),
        ("F", {"at": (5, 0)}, Outcome.LEAVES, 0),
        ("X", {"at": (5, 0)}, Outcome.FLEES, 0),
        ("L", {"kind": Kind.SPHEROID}, Outcome.STALLS, 0),
        ("D", {"kind": Kind.SPHEROID}, Outcome.FLIES, 0),
        ("F", {"kind": Kind.SPHEROID}, Outcome.FLIES, 1),
        ("FLFFF", {"kind": Kind.SMALL_CRAFT, "velocity": 4}, Outcome.FLIES, 2),
        ("FFLFF", {"kind": Kind.AERODYNE_DROPSHIP, "velocity": 4}, Outcome.FLIES, 0),
    ],
)
def test_outcomes(letters, options, outcome, thrust):
    flight = check(letters, **options)
    assert (flight.legal, flight.outcome, flight.thrust) == (True, outcome, thrust)


def test_trees_raise_the_terrain_buildings_do_not_and_nothing_is_below_0():
    board = Board(3, 1)
    board[0, 0] = Hex(2, "jungle:1")
    board[1, 0] = Hex(2, "building:1;bldg_cf:15;bldg_elev:5")
    board[2, 0] = Hex(-3)
    assert air.Sky.over(board).tops.tolist() == [[3, 2, 0]]
    assert not air.Sky.over(board, "ground_map").tops.any()


def walled(level=12):
    board = Board(21, 21)
    for cell in Coords(10, 10).ring(1):
        board[cell] = Hex(level)
    return air.Sky.over(board)


def test_terrain_must_be_climbed_over():
    assert check("FF", sky=walled(5), at=(10, 10)).issue is MoveIssue.TERRAIN
    assert check("UFF", sky=walled(5), at=(10, 10)).legal


def test_with_no_legal_move_the_one_candidate_is_a_crash():
    fight = battle(craft(velocity=12), craft(1, 1, side=1), sky=walled())
    moves = fight.candidates()
    assert moves.outcome.tolist() == [Outcome.CRASHES]
    fight.move(moves.steps(0))
    assert fight.aircraft[0].fate == "crashed into the terrain"


def test_one_that_has_a_legal_move_may_not_fly_into_the_terrain():
    fight = battle(craft(), craft(1, 1, side=1), sky=walled())
    with pytest.raises(BoresightError, match=r"step 1 \(forward\): the terrain in hex 1110"):
        fight.move(["forward", "forward"])
    assert fight.mover.pose == craft().pose


@given(
    st.sampled_from(Kind),
    st.sampled_from(air.Venue),
    st.integers(0, 8),
    st.tuples(st.integers(0, 39), st.integers(0, 39)),
    st.tuples(st.integers(0, 5), st.integers(1, 4), st.integers(0, 13), st.integers(0, 20)),
)
def test_there_is_always_a_candidate_and_the_referee_agrees_with_each(
    kind, venue, thrust, cell, rest
):
    sky, handling = air.Sky.over(HILLS, venue), air.Handling(kind, thrust)
    facing, height, velocity, straight = rest
    start = air.Pose(cell, facing, sky.top(cell) + height, velocity, straight)
    moves = air.candidate_moves(sky, handling, start)
    assert len(moves)
    for index in {*range(0, len(moves), len(moves) // 25 + 1), *range(len(moves))[-6:]}:
        flight = air.check_move(sky, handling, start, moves.steps(index))
        if moves[index].outcome is Outcome.CRASHES:
            assert (flight.issue, len(moves)) == (MoveIssue.TERRAIN, 1)
        else:
            assert flight.legal, flight.reason
            assert moves[index] == (flight.end, flight.thrust, flight.outcome)


HILLS = generate(40, 40, seed=2, hills=5)


def test_at_low_altitude_the_candidates_are_the_cheapest_of_every_move():
    arguments = flat(), air.Handling(Kind.AEROSPACE_FIGHTER, 4), air.Pose((15, 15), N, 5, 2, 1)
    cheapest = {}
    for moves in air.every_move(*arguments):
        for end, thrust, _ in moves:
            cheapest[end[:3]] = min(thrust, cheapest.get(end[:3], thrust))
    assert {end[:3]: thrust for end, thrust, _ in air.candidate_moves(*arguments)} == cheapest


def test_a_search_that_outgrows_its_usual_room_finds_the_same_moves(monkeypatch):
    arguments = air.Sky.over(HILLS), air.Handling(0, 6), air.Pose((3, 3), N, 8, 3)

    def found():
        moves = air.candidate_moves(*arguments)
        return list(moves), [moves.steps(row) for row in range(len(moves))]

    usual = found()
    monkeypatch.setattr("boresight.air.moves._USUAL_LEGS", 100)
    assert found() == usual


def test_candidates_cannot_be_changed():
    moves = battle(craft(), craft(side=1)).candidates()
    with pytest.raises(ValueError, match="read-only"):
        moves.thrust[:] = 0
    assert np.array_equal(moves.position[0], moves[0].end.position)


def test_one_that_flies_off_comes_back_or_with_the_option_off_has_fled():
    fight = battle(craft(5, 0, velocity=5), craft(side=1, velocity=0))
    statuses = []
    for _ in range(5):
        statuses.append(fight.aircraft[0].status)
        while (mover := fight.mover) and len(statuses) < 5:
            fight.move(["hover"] if mover.side else ["forward"])
        if len(statuses) < 5:
            fight.end_round()
            fight.begin_round()
    assert statuses == [Status.FLYING, *[Status.AWAY] * 3, Status.FLYING]
    assert fight.aircraft[0].pose[:2] == ((5, 0), S)

    fight = battle(craft(5, 0), craft(side=1), aircraft_return=False)
    fight.move(["forward"])
    assert fight.aircraft[0].status is Status.FLED


def test_out_of_control_it_flies_straight_and_spinning_it_turns_by_the_die():
    straight, spinning = craft(), craft(moves_randomly=True)
    movement.drift(referee(), straight, "")
    movement.drift(referee(6, 2), spinning, "")
    assert straight.pose[:2] == ((10, 8), N)
    assert spinning.pose[:2] == ((11, 9), 1)


def test_a_stall_costs_a_level_and_a_control_roll_but_a_spheroid_only_sinks():
    fighter, egg = craft(velocity=0), craft(velocity=0, of=design("spheroid"))
    for each in (fighter, egg):
        movement.drift(referee(), each, "")
    assert [(c.pose.altitude, len(c.triggers)) for c in (fighter, egg)] == [(6, 1), (6, 0)]


def test_hard_flying_sets_triggers():
    fight = battle(craft(10, 20, altitude=9, velocity=6), craft(side=1))
    fight.move(["accelerate"] * 6 + ["descend"] * 3 + ["forward"] * 12 + ["evade"])
    assert [(t.cause, t.modifier) for t in fight.aircraft[0].triggers] == [
        ("thrust above its structural integrity", 0),
        ("a steep dive", 3),
    ]


def test_a_candidate_can_drop_behind_a_ridge_and_spreads_its_climbs():
    board = Board(9, 12)
    for x in range(9):
        board[x, 5] = Hex(4)
    arguments = air.Sky.over(board), air.Handling(0, 5), air.Pose((4, 4), S, 5, 3)
    moves = air.candidate_moves(*arguments)
    beyond = {move.end.altitude: i for i, move in enumerate(moves) if move.end[:2] == ((4, 7), S)}
    assert moves.steps(beyond[4]) == [air.Step.FORWARD] * 3 + [air.Step.DESCEND]
    assert air.check_move(*arguments, moves.steps(beyond[7])).thrust_by_hex == [0, 2, 2, 0]
