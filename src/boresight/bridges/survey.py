"""A board with every deck that could be built on it.

A unit stands on a tier of a hex: its ground, its bridge, or a new deck at one of the board's
levels.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base import limits
from boresight._base.compiling import kernel, rule, wide
from boresight._base.errors import whole
from boresight.board import Board
from boresight.bridges import rules
from boresight.ground import steps
from boresight.ground.steps import Walker
from boresight.ground.terrain import UnitKind, fits_under, goings
from boresight.hexes import grid
from boresight.hexes.grid import Cell

GROUND, BRIDGE, FIRST_NEW = range(3)
NEVER = 255
ALL_SIDES = 63
_ANY_WEIGHT = 2**31 - 1

Counts = NDArray[np.uint8]


class Place(NamedTuple):
    """Where a unit may stand."""

    x: int
    y: int
    tier: int


class Survey(NamedTuple):
    """What the planner knows of a board, for one unit."""

    unit: Walker
    shallow_banks: bool
    bears: tuple[bool, bool]  # whether a new deck can bear the unit: over land, and over water
    goings: Any
    footings: Any
    levels: Any  # a new deck can only take the level of some hex or bridge
    chains: Counts  # by place: the fewest spans that bring a deck out from an anchor, or 0 if old
    scratch: Any  # two goings, to try decks on


def survey(board: Board, unit: Walker, shallow_banks: bool) -> Survey:
    """Survey a board."""
    footings, going = rules.footings(board), goings(board, UnitKind(unit.kind))
    levels = np.unique(np.concatenate([footings["level"], footings["surface"]])).astype(np.int64)
    places = footings.size * len(levels)
    whole(places, "the number of hexes times different levels", high=limits.CROSSING_PLACES)
    chains = np.full((*footings.shape, FIRST_NEW + len(levels)), NEVER, np.uint8)
    chains[:, :, :FIRST_NEW] = 0
    scratch = np.empty(2, going.dtype)
    land = Survey(unit, shallow_banks, (True, True), going, footings, levels, chains, scratch)
    _count_chains(land)
    return land


@rule
def has_room(land: Survey, cell: Cell) -> bool:
    """Whether a hex is on the board and holds no structure."""
    height, width = land.footings.shape
    return grid.on_board(cell, width, height) and not land.footings[cell[1], cell[0]].occupied


@rule
def level_at(land: Survey, place: Place) -> int:
    """The level of a place."""
    if place.tier >= FIRST_NEW:
        return wide(land.levels[place.tier - FIRST_NEW])
    return wide(steps.level_of(land.goings[place.y, place.x], place.tier == BRIDGE))


@rule
def tier_of(land: Survey, level: int) -> int:
    """The lowest tier of new decks that is at a level or above it."""
    low, high = 0, len(land.levels)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if land.levels[middle] < level else (low, middle)
    return FIRST_NEW + low


@rule
def tiers_in_a_step(land: Survey, place: Place) -> tuple[int, int]:
    """The range of new decks that a unit could step to, by their levels alone."""
    level, most = level_at(land, place), steps.levels_in_a_step(land.unit.kind)
    return tier_of(land, level - most), tier_of(land, level + most + 1)


@rule
def chain_at(land: Survey, place: Place) -> int:
    """The fewest spans that it takes for a place to be there."""
    return wide(land.chains[place.y, place.x, place.tier])


@rule
def leaves_headroom(land: Survey, deck: Place) -> bool:
    """Whether the unit could pass beneath a new deck."""
    stand = land.goings[deck.y, deck.x].stand
    return fits_under(land.unit.kind, stand, level_at(land, deck))


@rule
def carries(land: Survey, anchor: Place, deck: Place) -> bool:
    """Whether a span built out from one new deck would lie at the other."""
    floor = land.footings[deck.y, deck.x].level
    both_new = anchor.tier >= FIRST_NEW and deck.tier >= FIRST_NEW
    return both_new and bool(max(floor, level_at(land, anchor)) == level_at(land, deck))


@rule
def _going(land: Survey, slot: int, place: Place, exits: int, joins: int) -> Any:
    """A hex as it would be with the new deck on it, or with one beside it on the sides `joins`."""
    land.scratch[slot] = land.goings[place.y, place.x]
    going, footing = land.scratch[slot], land.footings[place.y, place.x]
    if place.tier >= FIRST_NEW:
        going.bridge, going.deck, going.deck_exits = True, level_at(land, place), exits
        going.deck_extra *= going.deck == footing.level
        going.cf = _ANY_WEIGHT if land.bears[1 if footing.wet else 0] else 0
    elif footing.automatic:
        going.deck_exits |= joins
    return going


@rule
def step_cost(land: Survey, start: Place, exits: int, side: int, end: Place, spanned: bool) -> int:
    """The cost of a step, or something negative.

    `exits` are those of a new deck at the start. `spanned` is whether either hex has a new span.
    """
    here = _going(land, 0, start, exits, spanned << side)
    there = _going(land, 1, end, ALL_SIDES, spanned << (side + 3) % 6)
    if (start.tier > GROUND and not here.bridge) or (end.tier > GROUND and not there.bridge):
        return -1
    return steps.step_cost(land.unit, here, start.tier > GROUND, side, there, end.tier > GROUND)


@rule
def opening(land: Survey, a: Place, b: Place) -> tuple[bool, Cell]:
    """Whether a step is between the ground and a bridge that a span over that ground would join.

    Such a span opens an exit, which a unit can then use from beneath it. Also gives its hex.
    """
    ground, bridge = (a, b) if a.tier == GROUND else (b, a)
    automatic = bridge.tier == BRIDGE and land.footings[bridge.y, bridge.x].automatic
    cell = ground.x, ground.y
    return bool(automatic and ground.tier == GROUND and has_room(land, cell)), cell


@kernel
def _count_chains(land: Survey) -> None:
    """Fill in `chains`, breadth first from every anchor."""
    height, width = land.footings.shape
    found = []
    for y, x, side in np.ndindex(height, width, 6):
        if has_room(land, (x, y)) and grid.on_board(
            grid.translated((x, y), side, 1), width, height
        ):
            bank = rules.bank_of(land.footings, (x, y), side, land.shallow_banks)
            if bank.anchors:
                deck = _deck_from(land, (x, y), bank.surface)
                if land.chains[y, x, deck.tier] == NEVER:
                    land.chains[y, x, deck.tier] = 1
                    found.append(deck)
    for spans in range(2, limits.SPANS + 1):
        anchors, found = found, found[:0]
        for anchor in anchors:
            for side in range(6):
                x, y = grid.translated((anchor.x, anchor.y), side, 1)
                if has_room(land, (x, y)):
                    deck = _deck_from(land, (x, y), level_at(land, anchor))
                    if land.chains[y, x, deck.tier] == NEVER:
                        land.chains[y, x, deck.tier] = spans
                        found.append(deck)


@rule
def _deck_from(land: Survey, cell: Cell, surface: int) -> Place:
    x, y = cell
    return Place(x, y, tier_of(land, max(wide(land.footings[y, x].level), surface)))
