"""Damage to buildings, bridges and fuel tanks, and their collapse."""

import math
from typing import NamedTuple

from boresight._base.errors import BoresightError, expect, flag, whole
from boresight._base.reals import positive
from boresight.board.board import Board
from boresight.board.structures import KINDS, Kind, Structure
from boresight.board.terrain import Hex
from boresight.hexes import Coords
from boresight.hexes.grid import Cell

_CF = {"building": "bldg_cf", "fuel_tank": "fuel_tank_cf", "bridge": "bridge_cf"}
_HARDENED_CLASSES = (2, 3)  # fortresses and gun emplacements
_HEAVIEST_RUBBLE = 5


class Damage(NamedTuple):
    """What is left of a hex's armor and Construction Factor, and all the hexes that fell."""

    armor: int
    cf: int
    collapsed: tuple[Coords, ...]


def damage(board: Board, coords: Cell | str, points: int, *, deck: bool = False) -> Damage:
    """Damage the structure in a hex. Armor absorbs first, and at CF 0 the hex collapses.

    Here and below, `deck` picks the bridge in a hex where one passes over a building.
    """
    cell, kind = _structure_at(board, coords, deck)
    points = whole(points, "damage", 0)
    hex_ = board[cell]
    armor = hex_.level_of("bldg_armor") if kind == "building" else 0
    absorbed = min(points, max(armor, 0))
    if absorbed:
        hex_ = hex_.with_terrain("bldg_armor", armor - absorbed)
    return _weaken(board, cell, hex_, kind, points - absorbed)


def cross_wall(board: Board, coords: Cell | str, tons: float) -> Damage:
    """The harm that a unit other than infantry does by going through a building's wall."""
    cell, kind = _structure_at(board, coords)
    if kind != "building":
        raise BoresightError(f"hex {cell} holds no building, so it has no wall")
    return _weaken(board, cell, board[cell], kind, math.ceil(positive(tons, "tons") / 10))


def bear_load(
    board: Board, coords: Cell | str, tons: float, *, deck: bool = False
) -> tuple[Coords, ...]:
    """Put a total weight on a deck, roof or floor. Above its CF it falls: say which hexes did."""
    cell, kind = _structure_at(board, coords, deck)
    overloaded = positive(tons, "tons") > board[cell].level_of(_CF[kind])
    return collapse(board, cell, deck=deck) if overloaded else ()


def collapse(board: Board, coords: Cell | str, *, deck: bool = False) -> tuple[Coords, ...]:
    """Bring a hex down to rubble, and with it all its structure once over half of that is down."""
    cell, kind = _structure_at(board, coords, deck)
    known = board.ruins.get(cell)
    if known is None or known.kind != kind:
        owners = [each for each in board.structures_at(cell) if each.kind == kind]
        known = owners[-1] if owners else Structure(kind, board[cell].level_of(kind), (cell,))
        board.ruins.update(dict.fromkeys(known.hexes, known))
    others = [each for each in known.hexes if each != cell and known.kind in board[each].terrains]
    cascades = len(known.hexes) - len(others) > len(known.hexes) // 2
    fallen = (cell, *others) if cascades else (cell,)
    for each in fallen:
        board[each] = _rubble(board[each], known.type)
    if cascades:
        for each in known.hexes:
            board.ruins.pop(each, None)
    return fallen


def _structure_at(board: Board, coords: Cell | str, deck: bool = False) -> tuple[Coords, Kind]:
    expect(board, Board, "board")
    cell = board.locate(coords)
    for kind in KINDS[-1:] if flag(deck, "deck") else KINDS:
        if kind in board[cell].terrains:
            return cell, kind
    raise BoresightError(f"hex {cell} holds no {'' if deck else 'building, fuel tank or '}bridge")


def _weaken(board: Board, cell: Coords, hex_: Hex, kind: Kind, points: int) -> Damage:
    hardened = kind == "building" and hex_.level_of("bldg_class") in _HARDENED_CLASSES
    cf = hex_.level_of(_CF[kind]) - (points // 2 if hardened else points)
    if cf <= 0:
        return Damage(0, 0, collapse(board, cell, deck=kind == "bridge"))
    board[cell] = hex_.with_terrain(_CF[kind], cf)
    return Damage(hex_.level_of("bldg_armor"), cf, ())


def _rubble(hex_: Hex, structure_type: int) -> Hex:
    """Unlike MegaMek, leave no part of a building behind, which would make the hex invalid."""
    parts = [name for name in hex_.terrains if name.startswith(("bldg_", *_CF))]
    return hex_.without(*parts).with_terrain(
        "rubble", max(1, min(structure_type, _HEAVIEST_RUBBLE))
    )
