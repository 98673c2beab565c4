"""Grouping hexes into buildings, fuel tanks and bridges."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from boresight._base import limits
from boresight._base.errors import BoresightError
from boresight.board.problems import Problem
from boresight.board.sheet import Sheet
from boresight.board.terrain import Hex, Terrain
from boresight.hexes import Coords, grid

Kind = Literal["building", "fuel_tank", "bridge"]
KINDS: tuple[Kind, ...] = ("building", "fuel_tank", "bridge")  # a hex starts the first it holds

# A *spot* is a hex's place in row order on a board wider than any, so no step wraps round an edge.
# That width is even, so a spot is odd just where its column is.
_ROW = 2 * (limits.HEXES // 2 + 1)
_SIDES = [[y * _ROW + x - odd for x, y in Coords(odd, 0).neighbours()] for odd in (0, 1)]

# By exit mask, and then from an even or an odd column: the steps to the spots that the exits reach.
_STEPS = [
    [[step for side, step in enumerate(sides) if exits >> side & 1] for sides in _SIDES]
    for exits in range(64)
]

_Links = dict[int, list[int]]  # the steps from each spot that holds one kind of structure


class Structure(NamedTuple):
    """Hexes joined by their exits, in row order. `type` is that of the hex it grew from."""

    kind: Kind
    type: int
    hexes: tuple[Coords, ...]


class Layout:
    """Where a sheet's structures lie, and where their exits lead."""

    def __init__(self, sheet: Sheet, entries: dict[int, int]) -> None:
        """`entries` has the palette entry at each place that is to count, in row order."""
        self._sheet = sheet
        self._links: dict[Kind, _Links] = {kind: {} for kind in KINDS}
        self._entries: dict[int, int] = {}  # by spot
        self._parts = {entry: _parts(sheet.palette[entry]) for entry in set(entries.values())}
        width = sheet.index.shape[1]
        for place, entry in entries.items():
            spot = place // width * _ROW + place % width
            self._entries[spot] = entry
            for kind, _, steps in self._parts[entry]:
                self._links[kind][spot] = steps[spot & 1]

    @classmethod
    def of(cls, sheet: Sheet) -> "Layout":
        """The layout of a whole sheet."""
        return cls(sheet, sheet.holding(KINDS))

    @classmethod
    def around(cls, sheet: Sheet, cell: Coords) -> "Layout":
        """The layout of only those hexes that exits join to one hex, in either direction."""
        height, width = sheet.index.shape

        def exits(at: Coords, kind: Kind) -> int:
            return _written_exits(sheet.palette[sheet.index.item(at.y, at.x)].terrains.get(kind))

        def joined(here: Coords, side: int, there: Coords) -> bool:
            back = (side + 3) % 6
            return any((exits(here, k) >> side | exits(there, k) >> back) & 1 for k in KINDS)

        if sheet.palette[sheet.index.item(cell.y, cell.x)].terrains.keys().isdisjoint(KINDS):
            return cls(sheet, {})
        found, seen = [cell], {cell}
        for here in found:
            for side, there in enumerate(here.neighbours()):
                fresh = there not in seen and grid.on_board(there, width, height)
                if fresh and joined(here, side, there):
                    seen.add(there)
                    found.append(there)
        places = sorted(y * width + x for x, y in found)
        return cls(sheet, {place: sheet.index.item(place) for place in places})

    def structures(self) -> tuple[Structure, ...]:
        """Every structure, in the row order of the hex it grew from. Structures can overlap."""
        new = tuple.__new__  # these values need no checks, which would take most of the time
        structures = []
        taken: set[int] = set()
        room = limits.STRUCTURE_HEXES
        for start, entry in self._entries.items():
            if start in taken or not self._parts[entry]:
                continue
            kind, type_, _ = self._parts[entry][0]
            if self._links[kind][start]:
                spots = _spread(self._links[kind], start)
                taken.update(spots)
                hexes = tuple([new(Coords, (spot % _ROW, spot // _ROW)) for spot in spots])
            else:
                hexes = (new(Coords, (start % _ROW, start // _ROW)),)
            structures.append(new(Structure, (kind, type_, hexes)))
            if (room := room - len(hexes)) < 0:
                raise BoresightError(
                    f"hex {hexes[0]}: one-way exits make the structures overlap past the limit of "
                    f"{limits.STRUCTURE_HEXES:,} hexes. Give each exit one that leads back"
                )
        return tuple(structures)

    def mismatches(self) -> Iterator[Problem]:
        """A warning for each building that leads into one of another type or class."""
        buildings, palette = self._links["building"], self._sheet.palette
        sorts = {
            entry: (parts[0][1], palette[entry].level_of("bldg_class"))
            for entry, parts in self._parts.items()
            if parts and parts[0][0] == "building"
        }
        if len(set(sorts.values())) < 2:
            return
        sort_at = {spot: sorts[self._entries[spot]] for spot in buildings}
        for spot, steps in buildings.items():
            for step in steps:
                if spot + step in sort_at and sort_at[spot + step] != sort_at[spot]:
                    yield self._mismatch(spot, spot + step)
                    break

    def _mismatch(self, *spots: int) -> Problem:
        here, there = (Coords(spot % _ROW, spot // _ROW) for spot in spots)
        message = (
            f"the building exits into {there}, which is of another type or class. MegaMek loads "
            "this, but its editor calls it invalid"
        )
        line = self._sheet.line(here.y * self._sheet.index.shape[1] + here.x)
        return Problem("warning", here, line, message)


def _parts(hex_: Hex) -> list[tuple[Kind, int, list[list[int]]]]:
    """The kind, type and `_STEPS` of each structure in a hex."""
    terrains = hex_.terrains
    return [
        (kind, terrains[kind].level, _STEPS[_written_exits(terrains[kind])])
        for kind in KINDS
        if kind in terrains
    ]


def _written_exits(terrain: Terrain | None) -> int:
    """Only written exits count. Automatic ones join nothing."""
    return terrain.exits & 63 if terrain and terrain.explicit else 0


def _spread(links: _Links, start: int) -> list[int]:
    spots, seen = [start], {start}
    for spot in spots:
        for step in links[spot]:
            if (other := spot + step) not in seen and other in links:
                seen.add(other)
                spots.append(other)
    spots.sort()
    return spots
