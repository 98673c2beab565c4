"""Grouping hexes into buildings, fuel tanks and bridges."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from boresight._base import limits
from boresight._base.errors import BoresightError
from boresight.board.problems import Problem
from boresight.board.sheet import Sheet
from boresight.board.terrain import Hex
from boresight.hexes import Coords

Kind = Literal["building", "fuel_tank", "bridge"]
_KINDS: tuple[Kind, ...] = ("building", "fuel_tank", "bridge")  # a hex starts the first it holds

# The steps through each mask of exits, from an even column and from an odd one.
_AROUND = [[(x - odd, y) for x, y in Coords(odd, 0).neighbours()] for odd in (0, 1)]
_STEPS = [
    [[step for side, step in enumerate(steps) if mask >> side & 1] for steps in _AROUND]
    for mask in range(64)
]


class Structure(NamedTuple):
    """Hexes joined by their exits, in row order. `type` is that of the hex it grew from."""

    kind: Kind
    type: int
    hexes: tuple[Coords, ...]


def group(sheet: Sheet) -> tuple[Structure, ...]:
    """Every structure, in the row order of the hex it grew from. Structures can overlap."""
    kinds = [_kind(hex_) for hex_ in sheet.palette]
    built = sheet.where(kinds)
    width = sheet.index.shape[1]
    structures = []
    taken: set[int] = set()
    room = limits.STRUCTURE_HEXES
    for start, entry in built.items():
        if start in taken or (kind := kinds[entry]) is None:
            continue
        places = _spread(sheet, built, start, kind)
        taken.update(places)
        hexes = tuple([tuple.__new__(Coords, (place % width, place // width)) for place in places])
        structures.append(Structure(kind, sheet.palette[entry].terrains[kind].level, hexes))
        if (room := room - len(places)) < 0:
            raise BoresightError(
                f"hex {hexes[0]}: one-way exits make the structures overlap past the limit of "
                f"{limits.STRUCTURE_HEXES:,} hexes. Give each exit one that leads back"
            )
    return tuple(structures)


def _kind(hex_: Hex) -> Kind | None:
    for kind in _KINDS:
        if kind in hex_.terrains:
            return kind
    return None


def _spread(sheet: Sheet, built: dict[int, int], start: int, kind: Kind) -> list[int]:
    """The places that written exits lead to. Automatic exits join nothing."""
    places, seen = [start], {start}
    for place in places:
        for other in _exits(sheet, built, place, kind):
            if other not in seen:
                seen.add(other)
                places.append(other)
    return sorted(places)


def _exits(sheet: Sheet, built: dict[int, int], place: int, kind: Kind) -> Iterator[int]:
    """The places with the same kind of structure that a hex has a written exit to."""
    width = sheet.index.shape[1]
    x = place % width
    _, exits, explicit = sheet.palette[built[place]].terrains[kind]
    for dx, dy in _STEPS[exits & 63 if explicit else 0][x & 1]:
        other = place + dy * width + dx
        if other in built and 0 <= x + dx < width and kind in sheet.palette[built[other]].terrains:
            yield other


def mismatches(sheet: Sheet) -> Iterator[Problem]:
    """A warning for each building that leads into one of another type or class."""
    sorts = [
        (hex_.level_of("building"), hex_.level_of("bldg_class"))
        if "building" in hex_.terrains
        else None
        for hex_ in sheet.palette
    ]
    if len(set(sorts) - {None}) < 2:
        return
    built = sheet.where(sorts)
    for place, entry in built.items():
        for other in _exits(sheet, built, place, "building"):
            if sorts[built[other]] != sorts[entry]:
                message = (
                    f"the building exits into {sheet.coords(other)}, which is of another type or "
                    "class. MegaMek loads this, but its editor calls it invalid"
                )
                yield Problem("warning", sheet.coords(place), sheet.line(place), message)
                break
