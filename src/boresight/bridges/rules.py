"""The rules of where a span may be built or repaired, and how high its deck lies."""

from enum import IntEnum
from typing import Any, NamedTuple

from numpy.typing import NDArray

from boresight._base.compiling import rule, wide
from boresight.board import Board, Hex
from boresight.board.records import held, record_type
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
    automatic: bool  # its bridge will join any span that is put beside it
    occupied: bool
    wet: bool
    shallow: bool  # wet with nothing but water of depth 0


class Bank(NamedTuple):
    """What one side of a gap offers to a span."""

    anchors: bool
    survives: bool  # it holds a span that points into the gap
    surface: int


def footing(hex_: Hex) -> Footing:
    """A hex as the rules take it."""
    names, bridge = hex_.terrains.keys(), hex_.terrains.get("bridge")
    marshy = not names.isdisjoint(("swamp", "rapids"))
    return Footing(
        level=held(hex_.level),
        surface=held(hex_.level + (hex_.level_of("bridge_elev") if bridge else 0)),
        exits=bridge.exits & 63 if bridge and bridge.explicit else 0,
        bridge=bridge is not None,
        automatic=bridge is not None and not bridge.explicit,
        occupied=not names.isdisjoint(("bridge", "building", "fuel_tank")),
        wet=marshy or "water" in names,
        shallow="water" in names and hex_.level_of("water") == 0 and not marshy,
    )


def footings(board: Board) -> NDArray[Any]:
    """Every hex as the rules take it."""
    return board.table("footings", footing, record_type(Footing))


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
def bank_of(table: Any, target: Cell, side: int, shallow_banks: bool) -> Bank:
    """The bank on one side of a hex."""
    x, y = grid.translated(target, side, 1)
    bank, gap = table[y, x], table[target[1], target[0]]
    points_back = bool(bank.exits >> (side + 3) % 6 & 1)
    return Bank(anchors(bank, gap, shallow_banks), points_back, wide(bank.surface))


@rule
def banks_of(table: Any, target: Cell, exits: int, shallow_banks: bool) -> tuple[Bank, Bank]:
    """The banks that a valid mask joins."""
    low, high = sides_of(exits)
    return bank_of(table, target, low, shallow_banks), bank_of(table, target, high, shallow_banks)


@rule
def is_straight(exits: int) -> bool:
    """Whether a valid mask joins opposite hexsides."""
    return exits >> 3 == exits & 7


@rule
def room_issue(table: Any, target: Cell, exits: int) -> int:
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
def banks_issue(a: Bank, b: Bank, exits: int, repair: bool) -> int:
    """The issue with a span between two banks.

    One anchor is enough for a new span, so that spans can be chained. A repair joins two spans, or
    a span and the bank straight across.
    """
    if not repair:
        if a.anchors and b.anchors and abs(a.surface - b.surface) > STEEPEST_SPAN:
            return _RIMS_TOO_STEEP
        return _VALID if a.anchors or b.anchors else _NO_ANCHOR
    if a.survives == b.survives:
        return _VALID if a.survives else _NO_SURVIVING_SPAN
    return _VALID if is_straight(exits) and a.anchors and b.anchors else _FAR_SIDE_UNANCHORED


@rule
def issue(table: Any, target: Cell, exits: int, repair: bool, shallow_banks: bool) -> int:
    """A `BridgeRepairIssue`, or a `BridgeSiteIssue`."""
    no_room = room_issue(table, target, exits)
    if no_room:
        return no_room
    a, b = banks_of(table, target, exits, shallow_banks)
    return banks_issue(a, b, exits, repair)


@rule
def deck_level(floor: int, a: Bank, b: Bank, repair: bool) -> int:
    """The level of a valid span: that of its lower anchor, or lower surviving span."""
    on_a, on_b = (a.survives, b.survives) if repair else (a.anchors, b.anchors)
    return max(floor, min(a.surface if on_a else b.surface, b.surface if on_b else a.surface))
