"""Where a ground unit can get to, and the cheapest way there."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base.compiling import carry_over, kernel, rule, wide
from boresight._base.errors import flag, whole
from boresight.board import Board
from boresight.ground import steps
from boresight.ground.steps import Walker
from boresight.ground.terrain import UnitKind, goings
from boresight.hexes import Coords, grid
from boresight.hexes.coords import facing_of
from boresight.hexes.grid import Cell

_ANY = -1  # facing, or goal
_BENEATH, _CLIMBING, _EITHER = range(3)
_RING = 64  # buckets: more than any step costs
_FAR = 2**30

Places = NDArray[np.bool_]  # by `[y, x, 1 for a deck]`


class Reach(NamedTuple):
    """Least movement points by `[y, x, facing]`, and -1 out of reach."""

    cost: NDArray[np.int32]

    @property
    def least(self) -> NDArray[np.int32]:
        """The least movement points for any facing, by `[y, x]`, and -1 out of reach."""
        least: NDArray[np.int32] = self.cost.view(np.uint32).min(axis=2).view(np.int32)
        return least  # unsigned, -1 is the greatest

    @property
    def hexes(self) -> list[Coords]:
        """The hexes in reach, in row order."""
        return [Coords(x, y) for y, x in np.argwhere(self.least >= 0).tolist()]


class Route(NamedTuple):
    """The hexes from start to goal. For each, whether it is on a deck, and the points so far."""

    cost: int
    hexes: tuple[Coords, ...]
    on_deck: tuple[bool, ...]
    spent: tuple[int, ...]

    def __str__(self) -> str:
        places = zip(self.hexes, self.on_deck, strict=True)
        return f"{self.cost} MP: " + " ".join(f"{cell}{' (deck)' * deck}" for cell, deck in places)


class _Quest(NamedTuple):
    start: Cell
    facing: int
    on_deck: bool
    goal: Cell
    points: int
    decks: int
    by_exits: bool = False  # never leave a deck over its side, though the rules allow it


def reach(
    board: Board,
    start: Cell | str,
    facing: int | str,
    mp: int,
    kind: UnitKind | str,
    *,
    tons: float | None = None,
    on_deck: bool = False,
    climb: bool | None = True,
) -> Reach:
    """Every hex and facing within `mp`, by steps forward and turns.

    With `climb` it takes each deck that it can reach, as MegaMek's climb mode does. Without, it
    stays beneath them. With None it does whichever is cheaper.
    """
    unit, cell = steps.walker(kind, tons), steps.standing_place(board, start, on_deck)
    decks = _EITHER if climb is None else int(flag(climb, "climb"))
    points = min(whole(mp, "mp", 0), _FAR)
    quest = _Quest((*cell,), facing_of(facing), bool(on_deck), (_ANY, _ANY), points, decks)
    cost = np.full((board.height, board.width, 6), -1, np.int32)
    _search(goings(board, UnitKind(unit.kind)), unit, quest, cost)
    return Reach(cost)


def route(
    board: Board,
    start: Cell | str,
    goal: Cell | str,
    kind: UnitKind | str,
    *,
    facing: int | str | None = None,
    tons: float | None = None,
    on_deck: bool = False,
) -> Route | None:
    """The cheapest route, over or under decks, turns included; or None if there is none."""
    unit, cell = steps.walker(kind, tons), steps.standing_place(board, start, on_deck)
    ahead = _ANY if facing is None else facing_of(facing)
    quest = _Quest((*cell,), ahead, bool(on_deck), (*board.locate(goal),), _FAR, _EITHER)
    found = _route(board, unit, quest)
    if found and any(found.on_deck):
        # Where it costs no more, follow a bridge to its end.
        plain = _route(board, unit, quest._replace(points=found.cost, by_exits=True))
        return plain or found
    return found


def places_in_reach(
    board: Board, start: Cell | str, kind: UnitKind | str, tons: float | None, on_deck: bool
) -> Places:
    """Everywhere that a unit can get to."""
    unit, cell = steps.walker(kind, tons), steps.standing_place(board, start, on_deck)
    quest = _Quest((*cell,), _ANY, bool(on_deck), (_ANY, _ANY), _FAR, _EITHER)
    cost = np.full((board.height, board.width, 6), -1, np.int32)
    trail, _ = _search(goings(board, UnitKind(unit.kind)), unit, quest, cost)
    reached = np.zeros((board.height, board.width, 2), np.bool_)
    reached[trail["y"], trail["x"], trail["deck"].view(np.int8)] = True
    return reached


def _route(board: Board, unit: Walker, quest: _Quest) -> Route | None:
    cost = np.full((board.height, board.width, 6), -1, np.int32)
    trail, last = _search(goings(board, UnitKind(unit.kind)), unit, quest, cost)
    visits: dict[tuple[int, int, bool], int] = {}  # walking back leaves each first arrival
    while last >= 0:
        x, y, _, deck, spent, last, _ = trail.item(last)
        visits[x, y, deck] = spent
    if not visits:
        return None
    places, spent = list(visits)[::-1], tuple(visits.values())[::-1]
    hexes = tuple(Coords(x, y) for x, y, _ in places)
    return Route(spent[-1], hexes, tuple(deck for _, _, deck in places), spent)


_VISIT = np.dtype(
    [
        ("x", np.int32),
        ("y", np.int32),
        ("facing", np.int8),
        ("deck", np.bool_),
        ("spent", np.int32),
        ("parent", np.int32),
        ("following", np.int32),  # in its bucket
    ],
    align=True,
)


@rule
def _offer(
    trail: Any, first: Any, count: int, parent: int, pose: tuple[int, int, int, bool], spent: int
) -> int:
    """Put a visit in the bucket for its cost. Returns the new count."""
    visit = trail[count]
    visit.x, visit.y, visit.facing, visit.deck = pose
    visit.spent, visit.parent, visit.following = spent, parent, first[spent % _RING]
    first[spent % _RING] = count
    return count + 1


@rule
def _forward_cost(
    table: Any, unit: Walker, quest: _Quest, visit: Any, to: Cell, to_deck: bool
) -> int:
    """The cost of a step forward, or something negative if it is not to be taken."""
    here, there = table[visit.y, visit.x], table[to[1], to[0]]
    climbs = quest.decks == _CLIMBING and steps.takes_the_deck(unit.kind, here, visit.deck, there)
    if (to_deck and not there.bridge) or (quest.decks != _EITHER and to_deck != climbs):
        return -1
    if quest.by_exits and visit.deck and not here.deck_exits >> visit.facing & 1:
        return -1
    return steps.step_cost(unit, here, visit.deck, wide(visit.facing), there, to_deck)


@kernel
def _search(table: Any, unit: Walker, quest: _Quest, cost: NDArray[np.int32]) -> tuple[Any, int]:
    """Dijkstra's search with a ring of buckets. Returns its visits, and the goal's or -1."""
    height, width = table.shape
    settled = np.zeros((height, width), np.uint16)  # a bit for each facing, on ground and on deck
    trail, first = np.empty(1024, _VISIT), np.full(_RING, -1, np.int32)
    count = done = spent = 0
    for facing in range(6):
        if quest.facing in (facing, _ANY):
            count = _offer(trail, first, count, -1, (*quest.start, facing, quest.on_deck), 0)
    while done < count:
        if count + 4 > len(trail):
            full, trail = trail, np.empty(2 * len(trail), _VISIT)
            carry_over(full, count, trail)
        done, count, spent, found = _expand(
            table, unit, quest, cost, (trail, first, settled), (done, count, spent)
        )
        if found >= 0:
            return trail[:count], found
    return trail[:count], -1


@rule
def _expand(
    table: Any, unit: Walker, quest: _Quest, cost: Any, queue: Any, progress: tuple[int, int, int]
) -> tuple[int, int, int, int]:
    """Settle visits in order of cost until none is left, the goal is met or the trail is full."""
    (trail, first, settled), (done, count, spent) = queue, progress
    height, width = table.shape
    while done < count and count + 4 <= len(trail):
        index = wide(first[spent % _RING])
        if index < 0:
            spent += 1
            continue
        visit = trail[index]
        first[spent % _RING], done = visit.following, done + 1
        x, y, facing, deck = wide(visit.x), wide(visit.y), wide(visit.facing), visit.deck
        if settled[y, x] >> (facing + 6 * deck) & 1:
            continue
        settled[y, x] |= 1 << (facing + 6 * deck)
        if cost[y, x, facing] < 0:
            cost[y, x, facing] = spent
        if (x, y) == quest.goal:
            return done, count, spent, index
        turned = spent + steps.turn_cost(unit.kind)
        for side in ((facing + 1) % 6, (facing + 5) % 6):
            if turned <= quest.points and not settled[y, x] >> (side + 6 * deck) & 1:
                count = _offer(trail, first, count, index, (x, y, side, deck), turned)
        to = grid.translated((x, y), facing, 1)
        for level in range(2 if grid.on_board(to, width, height) else 0):
            if settled[to[1], to[0]] >> (facing + 6 * level) & 1:
                continue
            points = _forward_cost(table, unit, quest, visit, to, level == 1)
            if 0 < points <= quest.points - spent:
                count = _offer(
                    trail, first, count, index, (*to, facing, level == 1), spent + points
                )
    return done, count, spent, -1
