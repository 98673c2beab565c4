import pickle
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import BOARD_CASES, rows

from boresight import BoresightError
from boresight.hexes import Arc, Coords, Direction, batch

near = st.builds(Coords, st.integers(-40, 40), st.integers(-40, 40))
far = st.builds(Coords, st.integers(-(2**22), 2**22), st.integers(-(2**22), 2**22))
facings = st.integers(0, 5)


def test_neighbours_match_megamek():
    for x, y, direction, hexes, *end in rows("neighbours"):
        assert Coords(x, y).translated(direction, hexes) == tuple(end)


def test_distance_bearing_and_direction_match_megamek():
    for x1, y1, x2, y2, distance, bearing, nearest in rows("distance_bearing"):
        a, b = Coords(x1, y1), Coords(x2, y2)
        assert (a.distance(b), a.bearing(b)) == (distance, bearing)
        if nearest is not None:
            assert a.directions(b) == (nearest,)
        else:  # the bearing rounds to a tie, which on two long lines is not an exact one
            assert set(a.directions(b)) <= {bearing // 60, (bearing // 60 + 1) % 6}
            assert len(a.directions(b)) == 2 or distance > 66


def test_labels_match_megamek():
    for x, y, label in rows("labels"):
        assert Coords(x, y).label == label
        assert Coords.parse(label, within=(x + 1, y + 1)) == (x, y)


def test_arcs_and_sides_match_megamek():
    for x, y, facing, *other, bears, side in rows("arcs"):
        assert [Coords(x, y).in_arc(facing, other, arc) for arc in Arc] == bears
        assert Coords(x, y).side_struck(facing, other) == side


def test_lines_match_megamek():
    for case in BOARD_CASES["hex_lines"]["cases"]:
        line = Coords(*case["from"]).line(case["to"])
        assert {"divided": line.divided, "hexes": [list(h) for h in line.hexes]} == case["expected"]


def test_a_line_along_hexsides_gives_its_ties_left_first():
    assert Coords(6, 6).line((4, 6)).ties == [((5, 6), (5, 5))]
    assert Coords(6, 6).directions((4, 6)) == (Direction.SW, Direction.NW)


def test_a_long_line_that_only_comes_close_to_a_tie_is_not_divided():
    assert Coords(0, 0).bearing((201, 0)) == 90
    assert not Coords(0, 0).line((201, 0)).divided


@given(near, near)
def test_a_line_touches_the_same_hexes_from_either_end(a, b):
    line = a.line(b)
    assert set(line.hexes) == set(b.line(a).hexes)
    assert all(here.distance(there) == 1 for here, there in pairwise(line.hexes))


@given(near, st.integers(0, 9))
def test_a_ring_holds_every_hex_at_its_distance_once(centre, radius):
    ring = centre.ring(radius)
    assert len(set(ring)) == len(ring) == max(1, 6 * radius)
    assert {centre.distance(hex_) for hex_ in ring} == {radius}
    assert batch.ring([centre], radius)[0].tolist() == [list(hex_) for hex_ in ring]


@given(far)
def test_a_hex_is_printed_so_that_it_reads_back(coords):
    assert Coords.parse(str(coords)) == pickle.loads(pickle.dumps(coords)) == coords


def test_an_ambiguous_label_lists_its_readings_unless_the_board_settles_it():
    with pytest.raises(BoresightError, match="9,100 or 100,0"):
        Coords.parse("10101")
    assert Coords.parse("10101", within=(30, 150)) == (9, 100)


@pytest.mark.parametrize("bad", ["", "423", "0000", "a,b", (1.0, 2), (1, 2, 3), None, (2**40, 0)])
def test_what_is_not_a_hex_is_refused(bad):
    with pytest.raises(BoresightError):
        Coords.of(bad)


def test_small_numpy_integers_do_not_wrap():
    assert Coords(np.int8(-100), np.int8(0)).distance(np.array([100, 0], np.int8)) == 200
    assert batch.distance(np.array([-100, 0], np.int8), np.array([100, 0], np.int8)) == 200


@given(st.lists(st.tuples(near | far, facings, near | far), min_size=1, max_size=8))
def test_batches_answer_as_single_calls_do(poses):
    a, facing, b = zip(*poses, strict=True)
    assert batch.distance(a, b).tolist() == [p.distance(q) for p, _, q in poses]
    assert batch.bearing(a, b).tolist() == [p.bearing(q) for p, _, q in poses]
    assert batch.label(a).tolist() == [p.label for p in a]
    for single, many in [
        (Coords.relative_angle, batch.relative_angle(a, facing, b)),
        (Coords.side_struck, batch.side_struck(a, facing, b)),
        (lambda p, f, q: p.in_arc(f, q, Arc.NOSE), batch.in_arc(a, facing, b, Arc.NOSE)),
        (lambda p, f, _: list(p.translated(f, 7)), batch.translated(a, facing, 7)),
        (lambda p, _, q: [p.directions(q)[0], p.directions(q)[-1]], batch.directions(a, b)),
    ]:
        assert many.tolist() == [single(*pose) for pose in poses]


@given(near, st.lists(near, min_size=1, max_size=5))
def test_batch_lines_answer_as_single_calls_do(start, ends):
    lines = batch.line(start, ends)
    for end, hexes, length, divided in zip(ends, *lines, strict=True):
        assert start.line(end) == (tuple(map(tuple, hexes[:length].tolist())), divided)


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.int32, np.int64])
def test_batches_broadcast_across_blocks_whatever_the_layout(dtype):
    hexes = np.random.default_rng(0).integers(0, 200, (600, 4)).astype(dtype)[::2, ::2]
    hexes.flags.writeable = False
    table = batch.distance(hexes[:, np.newaxis], hexes)
    assert table.shape == (300, 300)
    assert table[-1].tolist() == [Coords(*hexes[-1]).distance(other) for other in hexes]
    many = np.tile(hexes, (300, 1))
    assert (batch.distance(hexes[-1], many).reshape(300, 300) == table[-1]).all()


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
def test_a_batch_reaches_the_farthest_hexes_and_leaves_its_arrays_writable(dtype):
    far = np.array([[2**24 - 1, 1 - 2**24], [1 - 2**24, 2**24 - 1]], dtype)
    assert batch.distance(far, far[1]).tolist() == [Coords(*far[0]).distance(far[1]), 0]
    assert far.flags.writeable


def test_an_empty_batch_has_no_answers():
    assert batch.distance((0, 0), []).shape == (0,)


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        ([[1.5, 2]], "whole numbers"),
        ([[np.nan, 2]], "whole numbers"),
        ([[1, 2, 3]], "shape"),
        ([[1, 2], [3]], "one length"),
        ([[2**40, 0]], "within"),
        (np.array([[0, 0], [-(2**31), 0]], np.int32), "within"),
        (np.array([[0, 0], [-(2**63), 0]]), "within"),
        (np.array([[0, 0], [2**32, 0]]), "within"),
        (np.array([[0, 0], [2**24, 0]]), "within"),
        (np.array([[2**64 - 1, 0]], np.uint64), "within"),
        (np.zeros((3, 2), int), "broadcast"),
    ],
)
def test_bad_batches_are_refused(bad, complaint):
    with pytest.raises(BoresightError, match=complaint):
        batch.distance(np.zeros((2, 2), np.int32), bad)
