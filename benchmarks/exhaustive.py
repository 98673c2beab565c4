"""The crossing planner against building every valid span in every order, on small random boards.

The search here shares the rules of sites and steps with the planner, and nothing else.
"""

from collections import Counter

import numba
import numpy as np
from timing import under

from boresight import bridges, ground
from boresight.board import Board, Hex
from boresight.bridges import ORIENTATIONS, rules
from boresight.ground import steps
from boresight.ground.terrain import UnitKind, fits_under, goings
from boresight.hexes import grid

BOARDS = 20_000
DEPTHS = {(2, 4): 3, (3, 3): 3, (3, 4): 2, (4, 4): 2}  # the most spans tried, by size
TERRAINS = {
    "": 0.32,
    "water:2": 0.32,
    "water:0": 0.09,
    "swamp:1": 0.02,
    "impassable:1": 0.04,
    "woods:2": 0.05,
    "woods:2;road:1": 0.03,
    "building:1;bldg_cf:10;bldg_elev:1": 0.02,
    "bridge:1:9;bridge_cf:40;bridge_elev:1": 0.04,
    "bridge:1;bridge_cf:40;bridge_elev:1": 0.035,
    "water:1;bridge:1;bridge_cf:40;bridge_elev:0": 0.035,
}
LEVELS = (-3, -2, -1, 0, 0, 0, 0, 1, 2, 3)
NO_ROUTE = 10**6


def rows():
    rng, tally = np.random.default_rng(2027), Counter()
    for number in range(BOARDS):
        size = list(DEPTHS)[number % len(DEPTHS)]
        tally.update(compare(random_board(rng, *size), UnitKind(rng.integers(5)), DEPTHS[size]))
    for spans in (1, 2, 3):
        yield under(f"boards that take {spans}", tally[spans], show=str)
    yield under("boards that take more than was tried", tally["more"], show=str)
    for fault in ("a span too many", "more movement", "better than exhaustive"):
        yield under(f"plans with {fault}", tally[fault], 1, show=str)


def random_board(rng, width, height):
    board = Board(width, height)
    for cell in board:
        terrain = rng.choice(list(TERRAINS), p=list(TERRAINS.values())) if cell.y else ""
        board[cell] = Hex(int(rng.choice(LEVELS)), str(terrain))
    return board


def compare(board, kind, depth):
    """The spans that it takes from corner to corner, and any fault in the plan."""
    goal = board.width - 1, board.height - 1
    plan = bridges.plan_crossing(board, (0, 0), goal, kind)
    if ground.route(board, (0, 0), goal, kind):
        return []
    planned = (len(plan.spans), plan.route.cost) if plan else (NO_ROUTE, NO_ROUTE)
    tables, unit = (rules.footings(board).copy(), goings(board, kind).copy()), (int(kind), 0.0)
    for spans in range(1, depth + 1):
        least = spans, least_movement(*tables, steps.Walker(*unit), spans)
        if least[1] != NO_ROUTE:
            fault = "a span too many" if planned[0] > spans else "more movement"
            fault = "better than exhaustive" if planned < least else fault
            return [spans] + [fault] * (planned != least)
    return ["more"] + ["better than exhaustive"] * (planned[0] <= depth)


@numba.njit
def least_movement(footings, going, unit, spans):
    """The least movement to the far corner, over all ways to build so many more spans."""
    if spans == 0:
        return movement(going, unit)[-1, -1].min()
    least, sites = NO_ROUTE, np.ones(going.shape, np.bool_)
    if spans == 1:  # the last span can help only where the two sides come within a hex of it
        sites = near_reach(going, unit, False) & near_reach(going, unit, True)
    for y, x in np.ndindex(going.shape):
        for exits in ORIENTATIONS:
            for repair in (False, True):
                if sites[y, x] and not rules.issue(footings, (x, y), exits, repair, False):
                    after = footings.copy(), going.copy()
                    build(after[0], after[1], unit, (x, y), exits, repair)
                    least = min(least, least_movement(after[0], after[1], unit, spans - 1))
    return least


@numba.njit
def near_reach(going, unit, backward):
    """The hexes in and beside those that the first corner leads to, or that lead to the last."""
    height, width = going.shape
    corner = (width - 1, height - 1) if backward else (0, 0)
    found = [(corner, False), (corner, backward and going[-1, -1].bridge)]
    near = np.zeros((height, width), np.bool_)
    for cell, deck in found:
        near[cell[1], cell[0]] = True
        for side in range(6):
            x, y = grid.translated(cell, side, 1)
            if not grid.on_board((x, y), width, height):
                continue
            near[y, x], here, there = True, going[cell[1], cell[0]], going[y, x]
            for to_deck in (False, there.bridge):
                if backward:
                    cost = steps.step_cost(unit, there, to_deck, (side + 3) % 6, here, deck)
                else:
                    cost = steps.step_cost(unit, here, deck, side, there, to_deck)
                if cost > 0 and ((x, y), to_deck) not in found:
                    found.append(((x, y), to_deck))
    return near


@numba.njit
def build(footings, going, unit, cell, exits, repair):
    footing, hex_ = footings[cell[1], cell[0]], going[cell[1], cell[0]]
    a, b = rules.banks_of(footings, cell, exits, False)
    level = rules.deck_level(np.int64(footing.level), a, b, repair)
    footing.surface, footing.exits, footing.bridge, footing.occupied = level, exits, True, True
    hex_.bridge, hex_.deck, hex_.deck_exits = True, level, exits
    hex_.fits_under = fits_under(unit.kind, hex_.stand, level)
    hex_.deck_extra *= level == footing.level
    for side in range(6):
        x, y = grid.translated(cell, side, 1)
        if grid.on_board((x, y), going.shape[1], going.shape[0]) and footings[y, x].automatic:
            going[y, x].deck_exits |= 1 << (side + 3) % 6


@numba.njit
def movement(going, unit):
    """Least movement from the first corner, by `[y, x, 1 on a deck, facing]`."""
    costs = np.full((*going.shape, 2, 6), NO_ROUTE)
    costs[0, 0, 0] = 0
    waiting = [(0, 0, 0, side) for side in range(6)]
    for y, x, deck, facing in waiting:
        ahead = grid.translated((x, y), facing, 1)
        for choice in range(4 if grid.on_board(ahead, going.shape[1], going.shape[0]) else 2):
            pose, cost = (y, x, deck, (facing + 1 + 4 * choice) % 6), steps.turn_cost(unit.kind)
            if choice >= 2:
                pose, there = (ahead[1], ahead[0], choice - 2, facing), going[ahead[1], ahead[0]]
                cost = steps.step_cost(unit, going[y, x], deck == 1, facing, there, choice == 3)
                cost = cost if choice == 2 or there.bridge else -1
            if cost >= 0 and costs[y, x, deck, facing] + cost < costs[pose]:
                costs[pose] = costs[y, x, deck, facing] + cost
                waiting.append(pose)
    return costs
