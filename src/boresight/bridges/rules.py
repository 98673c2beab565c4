"""The rules of where a span may be built or repaired, and how high its deck lies."""

from enum import IntEnum
from typing import Any, NamedTuple

from boresight._base.compiling import rule
from boresight.board import Hex
from boresight.board.records import held
from boresight.hexes import grid
from boresight.hexes.grid import Cell

STEEPEST_SPAN = 1  # levels between two anchoring banks


class BridgeSiteIssue(IntEnum):
    """Why a span cannot be built."""

    VALID = 0
    BAD_EXITS = 1
    OFF_BOARD = 2
    OCCUPIED = 3
    NO_ANCHOR = 4
    RIMS_TOO_STEEP = 5


class BridgeRepairIssue(IntEnum):
    """Why a span cannot be repaired."""

    VALID = 0
    BAD_EXITS = 1
    OFF_BOARD = 2
    NOT_A_GAP = 3
    NO_SURVIVING_SPAN = 4
    FAR_SIDE_UNANCHORED = 5


_VALID, _BAD_EXITS, _OFF_BOARD, _OCCUPIED, _NO_ANCHOR, _RIMS_TOO_STEEP = map(int, BridgeSiteIssue)
_NO_SURVIVING_SPAN = int(BridgeRepairIssue.NO_SURVIVING_SPAN)
_FAR_SIDE_UNANCHORED = int(BridgeRepairIssue.FAR_SIDE_UNANCHORED)


class Footing(NamedTuple):
    """What bridge building needs to know of a hex."""

    level: int
    surface: int  # its deck if it has a bridge, and otherwise its level
    exits: int  # its bridge's written exits. Automatic ones never point at a gap
    bridge: bool
    occupied: bool
    wet: bool
    shallow: bool  # wet with nothing but water of depth 0


def footing(hex_: Hex) -> Footing:
    """A hex as the rules take it."""
    names, bridge = hex_.terrains.keys(), hex_.terrains.get("bridge")
    marshy = not names.isdisjoint(("swamp", "rapids"))
    return Footing(
        level=held(hex_.level),
        surface=held(hex_.level + (hex_.level_of("bridge_elev") if bridge else 0)),
        exits=bridge.exits & 63 if bridge and bridge.explicit else 0,
        bridge=bridge is not None,
        occupied=not names.isdisjoint(("bridge", "building", "fuel_tank")),
        wet=marshy or "water" in names,
        shallow="water" in names and hex_.level_of("water") == 0 and not marshy,
    )


@rule
def valid_exits(exits: int) -> bool:
    """Whether a mask names exactly two hexsides."""
    rest = exits & (exits - 1)
    return 0 < exits < 64 and rest != 0 and rest & (rest - 1) == 0


@rule
def sides_of(exits: int) -> tuple[int, int]:
    """The two hexsides of a valid mask, the lower first."""
    low, high = 0, 5
    while not exits >> low & 1:
        low += 1
    while not exits >> high & 1:
        high -= 1
    return low, high


@rule
def anchors(bank: Any, target: Any, shallow_banks: bool) -> bool:
    """Whether a bank can carry one end of a span: a bridge, dry land by water, or a gap's rim."""
    if bank.bridge:
        return True
    if target.wet:
        return bool(not bank.wet or (shallow_banks and bank.shallow))
    return bool(bank.level > target.level)


@rule
def survives(bank: Any, side: int) -> bool:
    """Whether the bank on this side of a gap holds a span that points into it."""
    return bool(bank.exits >> (side + 3) % 6 & 1)


@rule
def bank_of(table: Any, target: Cell, side: int) -> Any:
    """The footing on one side of a hex."""
    x, y = grid.translated(target, side, 1)
    return table[y, x]


@rule
def _room_issue(table: Any, target: Cell, exits: int) -> int:
    """The issues that building and repairing share, which have the same codes in both."""
    height, width = table.shape
    if not valid_exits(exits):
        return _BAD_EXITS
    if not grid.on_board(target, width, height):
        return _OFF_BOARD
    if table[target[1], target[0]].occupied:
        return _OCCUPIED
    for side in sides_of(exits):
        if not grid.on_board(grid.translated(target, side, 1), width, height):
            return _OFF_BOARD
    return _VALID


@rule
def site_issue(table: Any, target: Cell, exits: int, shallow_banks: bool) -> int:
    """A `BridgeSiteIssue`. One anchor is enough, so that spans can be chained."""
    no_room = _room_issue(table, target, exits)
    if no_room:
        return no_room
    gap, (first, second) = table[target[1], target[0]], sides_of(exits)
    a, b = bank_of(table, target, first), bank_of(table, target, second)
    holding = int(anchors(a, gap, shallow_banks)) + int(anchors(b, gap, shallow_banks))
    if holding == 2 and abs(a.surface - b.surface) > STEEPEST_SPAN:
        return _RIMS_TOO_STEEP
    return _VALID if holding else _NO_ANCHOR


@rule
def repair_issue(table: Any, target: Cell, exits: int, shallow_banks: bool) -> int:
    """A `BridgeRepairIssue`. A repair joins two spans, or a span and the bank straight across."""
    no_room = _room_issue(table, target, exits)
    if no_room:
        return no_room
    gap, (first, second) = table[target[1], target[0]], sides_of(exits)
    a, b = bank_of(table, target, first), bank_of(table, target, second)
    if survives(a, first) == survives(b, second):
        return _VALID if survives(a, first) else _NO_SURVIVING_SPAN
    far_side_holds = anchors(b if survives(a, first) else a, gap, shallow_banks)
    return _VALID if second - first == 3 and far_side_holds else _FAR_SIDE_UNANCHORED


@rule
def issue(table: Any, target: Cell, exits: int, repair: bool, shallow_banks: bool) -> int:
    """The issue with repairing a span, or with building one."""
    if repair:
        return repair_issue(table, target, exits, shallow_banks)
    return site_issue(table, target, exits, shallow_banks)


def deck_height(table: Any, target: Cell, exits: int, repair: bool, shallow_banks: bool) -> int:
    """The `bridge_elev` at a valid site: level with the lowest anchor, or lowest surviving span."""
    gap = table[target[1], target[0]]
    banks = [(bank_of(table, target, side), side) for side in sides_of(exits)]
    lowest = min(
        bank.surface
        for bank, side in banks
        if (survives(bank, side) if repair else anchors(bank, gap, shallow_banks))
    )
    return int(max(0, lowest - gap.level))
