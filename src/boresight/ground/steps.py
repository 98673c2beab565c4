"""One step from a hex into the next: whether it is allowed, and what it costs."""

from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from boresight._base.compiling import rule
from boresight._base.errors import BoresightError, expect, flag, member
from boresight._base.reals import positive
from boresight.board import Board
from boresight.board.records import Lookup
from boresight.ground.terrain import UnitKind, extras, felt_extras, going
from boresight.hexes import Coords
from boresight.hexes.coords import facing_of
from boresight.hexes.grid import Cell

_MEK, _FOOT = int(UnitKind.MEK), int(UnitKind.FOOT)


class StepIssue(IntEnum):
    """Why a step is not allowed."""

    ALLOWED = 0
    OFF_BOARD = 1
    IMPASSABLE = 2
    TOO_STEEP = 3
    CLIFF = 4
    FORBIDDEN_TERRAIN = 5
    STUCK = 6
    SEALED_BUILDING = 7
    NO_HEADROOM = 8
    NO_WAY_ON = 9
    TOO_HEAVY = 10


# The rule answers with a cost, or with an issue's code made negative.
(
    _IMPASSABLE,
    _TOO_STEEP,
    _CLIFF,
    _FORBIDDEN,
    _STUCK,
    _SEALED,
    _NO_HEADROOM,
    _NO_WAY_ON,
    _TOO_HEAVY,
) = (-issue for issue in list(StepIssue)[2:])


class Walker(NamedTuple):
    """A unit as the rules of movement take it. `kind` is a `UnitKind`."""

    kind: int
    tons: float


class Step(NamedTuple):
    """The answer for one step. `cost` is None if it is not allowed."""

    issue: StepIssue
    reason: str
    cost: int | None
    to: Coords
    on_deck: bool
    elevation: int  # above the level of the hex

    def __bool__(self) -> bool:
        return self.issue is StepIssue.ALLOWED


def walker(kind: UnitKind | str, tons: float | None) -> Walker:
    """A checked unit. With no weight given, every deck bears it."""
    return Walker(
        int(member(UnitKind, kind, "kind of unit")), 0.0 if tons is None else positive(tons, "tons")
    )


@rule
def turn_cost(kind: int) -> int:
    """The cost of turning one hexside."""
    return 0 if kind == _FOOT else 1


@rule
def levels_in_a_step(kind: int) -> int:
    """The most that it can climb or drop in one step."""
    return 2 if kind == _MEK else 1


@rule
def cost_of_a_level(kind: int) -> int:
    """The cost of each level climbed or dropped."""
    return 1 if kind == _MEK else 2


@rule
def level_of(hex_: Any, on_deck: bool) -> int:
    """The level that a unit stands on."""
    return int(hex_.deck if on_deck else hex_.stand)


@rule
def takes_the_deck(kind: int, here: Any, on_deck: bool, there: Any) -> bool:
    """In climb mode, a deck that is within the unit's level limit is where it goes."""
    return bool(
        there.bridge and abs(there.deck - level_of(here, on_deck)) <= levels_in_a_step(kind)
    )


@rule
def _paves(hex_: Any, on_deck: bool, side: int) -> bool:
    return bool((hex_.road | (hex_.deck_exits if on_deck else 0)) >> side & 1)


@rule
def is_paved(here: Any, on_deck: bool, side: int, there: Any, to_deck: bool) -> bool:
    """Whether pavement, road or deck runs unbroken from the one hex into the other."""
    return _paves(here, on_deck, side) and _paves(there, to_deck, (side + 3) % 6)


@rule
def _barred_by_cliff(kind: int, here: Any, side: int, there: Any) -> bool:
    up, down = there.cliffs >> (side + 3) % 6 & 1, here.cliffs >> side & 1
    return bool((up and kind != _MEK) or (down and kind == _FOOT))


@rule
def step_cost(unit: Walker, here: Any, on_deck: bool, side: int, there: Any, to_deck: bool) -> int:
    """Movement points, or a `StepIssue` made negative."""
    levels = abs(level_of(there, to_deck) - level_of(here, on_deck))
    paved = is_paved(here, on_deck, side, there, to_deck)
    if there.impassable:
        return _IMPASSABLE
    if levels > levels_in_a_step(unit.kind):
        return _TOO_STEEP
    if here.forbidden and not on_deck and not paved:
        return _STUCK
    cost = 1 + levels * cost_of_a_level(unit.kind)
    if to_deck:
        if not there.deck_exits >> (side + 3) % 6 & 1:
            return _NO_WAY_ON
        return _TOO_HEAVY if unit.tons > there.cf else cost + (0 if paved else there.deck_extra)
    if there.bridge and not there.fits_under:
        return _NO_HEADROOM
    if there.sealed:
        return _SEALED
    if paved:
        return int(cost + there.wall)
    if there.forbidden:
        return _FORBIDDEN
    if levels and not on_deck and _barred_by_cliff(unit.kind, here, side, there):
        return _CLIFF
    return int(cost + there.wall + there.extra)


def step(
    board: Board,
    start: Cell | str,
    direction: int | str,
    kind: UnitKind | str,
    *,
    tons: float | None = None,
    on_deck: bool = False,
    climb: bool = True,
) -> Step:
    """One step. With `climb` it takes any deck that it can reach, and without it goes beneath."""
    unit, side, cell = (
        walker(kind, tons),
        facing_of(direction),
        standing_place(board, start, on_deck),
    )
    to, kind = cell.translated(side), UnitKind(unit.kind)
    if to not in board:
        return Step(StepIssue.OFF_BOARD, f"hex {to} is off the board", None, to, False, 0)
    table = Lookup(board, partial(going, kind))
    here, there = table[cell.y, cell.x], table[to.y, to.x]
    to_deck = flag(climb, "climb") and takes_the_deck(kind, here, on_deck, there)
    cost, level = step_cost(unit, here, on_deck, side, there, to_deck), level_of(there, to_deck)
    levels, elevation = abs(level - level_of(here, on_deck)), level - board[to].level
    if cost < 0:
        issue = StepIssue(-cost)
        return Step(issue, _why_not(board, issue, unit, to, levels), None, to, to_deck, elevation)

    parts = {"the step": 1, "level change": levels * cost_of_a_level(kind)}
    if to_deck:
        parts["the terrain beneath"] = cost - sum(parts.values())
    else:
        paved = is_paved(here, on_deck, side, there, to_deck)
        parts |= {"the building": there.wall} | ({} if paved else felt_extras(board[to], kind))
    items = ", ".join(f"{points} for {what}" for what, points in parts.items() if points)
    return Step(StepIssue.ALLOWED, f"it costs {cost}: {items}", cost, to, to_deck, elevation)


def standing_place(board: Board, coords: Cell | str, on_deck: bool) -> Coords:
    """A hex to start from, refused if it is off the board or has no deck to stand on."""
    expect(board, Board, "board")
    cell = board.locate(coords)
    if flag(on_deck, "on_deck") and "bridge" not in board[cell].terrains:
        raise BoresightError(f"hex {cell} has no bridge, so nothing can be on its deck")
    return cell


def _why_not(board: Board, issue: StepIssue, unit: Walker, to: Coords, levels: int) -> str:
    kind, hex_ = UnitKind(unit.kind), board[to]
    name = kind.name.lower()
    bans = [
        f"{what}:{hex_.level_of(what)}"
        for what, extra in extras(hex_, kind).items()
        if extra is None
    ]
    return {
        StepIssue.IMPASSABLE: f"hex {to} is impassable",
        StepIssue.TOO_STEEP: (
            f"the step into hex {to} is {levels} levels, and a {name} unit can manage "
            f"{levels_in_a_step(kind)}"
        ),
        StepIssue.CLIFF: f"a {name} unit cannot cross the cliff into hex {to} without a road",
        StepIssue.FORBIDDEN_TERRAIN: f"a {name} unit cannot enter {' or '.join(bans)} in hex {to}",
        StepIssue.STUCK: "it stands in terrain forbidden to it, and can leave only by a paved step",
        StepIssue.SEALED_BUILDING: f"only infantry can enter the building in hex {to}",
        StepIssue.NO_HEADROOM: f"the bridge in hex {to} is too low to pass under",
        StepIssue.NO_WAY_ON: f"the bridge in hex {to} has no exit on this side",
        StepIssue.TOO_HEAVY: (
            f"the bridge in hex {to} bears {hex_.level_of('bridge_cf')} tons, not {unit.tons:g}"
        ),
    }[issue]
