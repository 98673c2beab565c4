import heapq
import zlib
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import BOARD_CASES, CORPUS, needs_corpus, real_answers

from boresight import BoresightError, ground, hexes
from boresight.board import Board, Hex, generate
from boresight.hexes import Coords


def test_steps_match_megamek():
    for case in BOARD_CASES["movement"]["cases"]:
        board = Board.parse(case["board"])
        for kind, expected in case["expected"].items():
            found, on_deck = [], False
            for y in range(len(expected)):
                step = ground.step(board, (0, y), "S", kind, on_deck=on_deck, climb=case["climb"])
                found.append(step.cost and [step.cost, step.elevation])
                on_deck = step.on_deck
                assert step.reason
            assert found == expected, (case["name"], kind)


def test_sight_matches_megamek():
    for case in BOARD_CASES["line_of_sight"]["cases"]:
        board = Board.parse(case["board"])
        for query in case["queries"]:
            (attacker, *a), (target, *b) = query["attacker"], query["target"]
            one = ground.sight(board, a, b, attacker, target)
            assert {key: getattr(one, key) for key in query["expected"]} == query["expected"], query
            many = ground.batch.sight(board, a, b, attacker, target)
            assert many == (one.visible, one.modifier if one.visible else -1)


@needs_corpus
def test_sight_on_real_boards_matches_megamek():
    for name, rows in real_answers("sight").items():
        board = Board.load(CORPUS / "boards" / name)
        for x1, y1, x2, y2, *expected in rows:
            assert list(ground.sight(board, (x1, y1), (x2, y2))[:2]) == expected, name


@needs_corpus
def test_reach_on_real_boards_matches_megamek():
    wrong = []
    for name, rows in real_answers("reach").items():
        board = Board.load(CORPUS / "boards" / name)
        for kind, x, y, facing, count, crc in rows:
            cost = ground.reach(board, (x, y), facing, 6, kind).cost.transpose(1, 0, 2)
            lines = [f"{x},{y},{f},{cost[x, y, f]}\n" for x, y, f in np.argwhere(cost >= 0)]
            if (len(lines), zlib.crc32("".join(lines).encode())) != (count, crc):
                wrong.append((name, kind, x, y, facing, len(lines), count))
    assert wrong == []


def test_sight_names_the_hex_that_blocks_and_follows_a_changed_board():
    board = Board(1, 5)
    assert ground.visibility(board, (0, 0)).visible.all()
    board[0, 2] = Hex(2)
    assert ground.sight(board, (0, 0), (0, 4)).blocker == (0, 2)
    assert ground.visibility(board, (0, 0)).visible.ravel().tolist() == [True] * 3 + [False] * 2
    with pytest.raises(BoresightError, match="off the 1x5 board"):
        ground.batch.sight(board, (0, 0), [(0, 5)])


@pytest.mark.parametrize(("bank", "depth"), [(0, 3), (4, 0)])
@pytest.mark.parametrize("kind", list(ground.UnitKind))
def test_a_deck_level_with_its_banks_is_crossed_with_no_road_and_no_level_change(kind, bank, depth):
    board = Board(1, 3, Hex(bank))
    board[0, 1] = Hex(0, f"water:{depth};bridge:1:9;bridge_cf:30;bridge_elev:{bank}")
    route = ground.route(board, (0, 0), (0, 2), kind)
    assert route.on_deck == (False, True, False)
    assert route.spent[2] - route.spent[1] == 1


places = st.tuples(st.integers(0, 15), st.integers(0, 15))
LAND = generate(16, 16, seed=2, canyons=1, roads=2)


@given(places, places, st.sampled_from(ground.UnitKind), st.integers(0, 5))
def test_a_route_costs_what_reach_says_and_each_step_is_allowed(start, goal, kind, facing):
    route = ground.route(LAND, start, goal, kind, facing=facing)
    costs = ground.reach(LAND, start, facing, 999, kind, climb=None).cost[goal[1], goal[0]]
    if route is None:
        assert (costs < 0).all()
        return
    spent = 0
    for (here, on_deck), (there, to_deck) in pairwise(zip(route.hexes, route.on_deck, strict=True)):
        (side,) = here.directions(there)
        turns = min((side - facing) % 6, (facing - side) % 6) * (kind != ground.UnitKind.FOOT)
        spent += turns + ground.step(LAND, here, side, kind, on_deck=on_deck, climb=to_deck).cost
        facing = side
    assert spent == route.cost == costs[costs >= 0].min()


def dijkstra(costs, start):
    field, waiting = np.full(costs.shape, -1), [(0, Coords(*start))]
    while waiting:
        cost, cell = heapq.heappop(waiting)
        if field[cell.y, cell.x] < 0:
            field[cell.y, cell.x] = cost
            for x, y in cell.neighbours():
                if 0 <= x < costs.shape[1] and 0 <= y < costs.shape[0] and costs[y, x]:
                    heapq.heappush(waiting, (cost + costs[y, x], Coords(x, y)))
    return field


@given(st.integers(1, 9), st.integers(1, 9), st.integers(0, 999))
def test_fields_and_paths_agree_with_a_plain_search(width, height, seed):
    rng = np.random.default_rng(seed)
    costs = rng.choice([0, 1, 1, 2, 3, 1000], (height, width))
    start, goal = rng.integers((width, height), size=(2, 2))
    field = hexes.cost_field(costs, start)
    assert (field == dijkstra(costs, start)).all()
    path = hexes.shortest_path(costs, start, goal)
    assert (path.cost if path else -1) == field[goal[1], goal[0]]
    if path:
        assert (path.hexes[0], path.hexes[-1]) == (tuple(start), tuple(goal))
        assert all(a.distance(b) == 1 for a, b in pairwise(path.hexes))
        assert sum(costs[y, x] for x, y in path.hexes[1:]) == path.cost


@pytest.mark.parametrize("costs", [[[1.5]], [[-1]], [[1001]], [1], [[]], [[1], [1, 1]]])
def test_bad_costs_are_refused(costs):
    with pytest.raises(BoresightError):
        hexes.cost_field(costs, (0, 0))
