"""Grouping hexes into buildings, fuel tanks and bridges."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from boresight._base import limits
from boresight._base.errors import BoresightError
from boresight.board.problems import Problem
from boresight.board.sheet import Sheet
from boresight.board.terrain import Terrain
from boresight.hexes import Coords, grid

Kind = Literal["building", "fuel_tank", "bridge"]
KINDS: tuple[Kind, ...] = ("building", "fuel_tank", "bridge")  # a hex starts the first it holds

_AROUND = [[(x - odd, y) for x, y in Coords(odd, 0).neighbours()] for odd in (0, 1)]

# For each place that holds one kind of structure, the steps in row order to where its exits lead.
_Links = dict[int, tuple[int, ...]]


class Structure(NamedTuple):
    """Hexes joined by their exits, in row order. `type` is that of the hex it grew from."""

    kind: Kind
    type: int
    hexes: tuple[Coords, ...]


def group(sheet: Sheet) -> tuple[Structure, ...]:
    """Every structure, in the row order of the hex it grew from. Structures can overlap."""
    return _grouped(sheet, {kind: _links(sheet, kind) for kind in KINDS})


def group_around(sheet: Sheet, cell: Coords) -> tuple[Structure, ...]:
    """The structures that could hold a hex, found from only the hexes that exits join to it."""
    height, width = sheet.index.shape

    def exits(at: Coords, kind: Kind) -> int:
        return _written_exits(sheet.palette[sheet.index.item(at.y, at.x)].terrains.get(kind))

    found, seen = [cell], {cell}
    for here in found:
        for side, there in enumerate(here.neighbours()):
            if there not in seen and grid.on_board(there, width, height):
                ways = (exits(here, k) >> side | exits(there, k) >> (side + 3) % 6 for k in KINDS)
                if any(way & 1 for way in ways):
                    seen.add(there)
                    found.append(there)
    links = {
        kind: {
            at.y * width + at.x: _steps(exits(at, kind), at.x, width)
            for at in found
            if kind in sheet.palette[sheet.index.item(at.y, at.x)].terrains
        }
        for kind in KINDS
    }
    return _grouped(sheet, links)


def _grouped(sheet: Sheet, links: dict[Kind, _Links]) -> tuple[Structure, ...]:
    starts = {place: kind for kind in reversed(KINDS) for place in links[kind]}
    width, new = sheet.index.shape[1], tuple.__new__
    structures = []
    taken: set[int] = set()
    room = limits.STRUCTURE_HEXES
    for start in sorted(starts):
        if start in taken:
            continue
        kind = starts[start]
        places = _spread(links[kind], start)
        taken.update(places)
        hexes = tuple([new(Coords, (place % width, place // width)) for place in places])
        first = sheet.palette[sheet.index.item(start)]
        structures.append(Structure(kind, first.terrains[kind].level, hexes))
        if (room := room - len(places)) < 0:
            raise BoresightError(
                f"hex {hexes[0]}: one-way exits make the structures overlap past the limit of "
                f"{limits.STRUCTURE_HEXES:,} hexes. Give each exit one that leads back"
            )
    return tuple(structures)


def _links(sheet: Sheet, kind: Kind) -> _Links:
    terrains = [hex_.terrains.get(kind) for hex_ in sheet.palette]
    exits = list(map(_written_exits, terrains))
    width = sheet.index.shape[1]
    return {
        place: _steps(exits[entry], place % width, width) if exits[entry] else ()
        for place, entry in sheet.where(terrains).items()
    }


def _written_exits(terrain: Terrain | None) -> int:
    """Only written exits count. Automatic ones join nothing."""
    return terrain.exits & 63 if terrain and terrain.explicit else 0


@lru_cache(maxsize=4096)
def _steps(exits: int, x: int, width: int) -> tuple[int, ...]:
    steps = [step for side, step in enumerate(_AROUND[x & 1]) if exits >> side & 1]
    return tuple([dy * width + dx for dx, dy in steps if 0 <= x + dx < width])


def _spread(links: _Links, start: int) -> list[int]:
    places, seen = [start], {start}
    for place in places:
        for step in links[place]:
            if (other := place + step) not in seen and other in links:
                seen.add(other)
                places.append(other)
    places.sort()
    return places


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
    sort_at = {place: sorts[entry] for place, entry in sheet.where(sorts).items()}
    for place, steps in _links(sheet, "building").items():
        own = sort_at[place]
        for step in steps:
            if sort_at.get(place + step, own) != own:
                message = (
                    f"the building exits into {sheet.coords(place + step)}, which is of another "
                    "type or class. MegaMek loads this, but its editor calls it invalid"
                )
                yield Problem("warning", sheet.coords(place), sheet.line(place), message)
                break
