"""A hex's address, and the questions that one hex can answer about another."""

import re
from enum import Enum, IntEnum
from typing import Any, NamedTuple, Self

from boresight._base import limits
from boresight._base.errors import BoresightError, member, quote, whole
from boresight.hexes import arcs, grid, lines
from boresight.hexes.arcs import Arc, Side
from boresight.hexes.grid import Cell, distance

_PAIR = re.compile(r"\(?\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*\)?")
_LABEL = re.compile(r"[0-9]{4,14}")


class Direction(IntEnum):
    """A hexside, and so a facing."""

    N = NORTH = 0
    NE = NORTHEAST = 1
    SE = SOUTHEAST = 2
    S = SOUTH = 3
    SW = SOUTHWEST = 4
    NW = NORTHWEST = 5

    @classmethod
    def of(cls, value: int | str) -> "Direction":
        """A direction from its number, 0 to 5, or its name."""
        if isinstance(value, str) and not re.fullmatch(r"\s*[0-9]\s*", value):
            return member(cls, value, "direction")
        return cls(whole(int(value) if isinstance(value, str) else value, "a direction", 0, 5))

    def turned(self, sides: int) -> "Direction":
        """This direction turned right by some hexsides, or left if they are negative."""
        return Direction((self + whole(sides, "sides")) % 6)


class Edge(Enum):
    """An edge of a board."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


class _XY(NamedTuple):
    x: int
    y: int


class Coords(_XY):
    """A hex, counted from 0 at the top left. Any pair of whole numbers can stand in for one.

    >>> Coords.parse("0423")
    Coords(x=3, y=22)
    >>> Coords(4, 5).distance((7, 2)), Coords(4, 5).bearing((7, 2))
    (4, 46)
    """

    __slots__ = ()

    def __new__(cls, x: int, y: int) -> Self:
        far = limits.COORDINATE
        if not (type(x) is type(y) is int and -far <= x <= far and -far <= y <= far):
            x, y = whole(x, "a hex's x", -far, far), whole(y, "a hex's y", -far, far)
        return tuple.__new__(cls, (x, y))

    @staticmethod
    def of(value: Any) -> "Coords":
        """A hex from itself, a pair of whole numbers, or text that `parse` reads."""
        if type(value) is Coords:
            return value
        if isinstance(value, str):
            return Coords.parse(value)
        try:
            x, y = value
        except (TypeError, ValueError):
            raise BoresightError(f"a hex is an x, y pair or a label, not {quote(value)}") from None
        return Coords(x, y)

    @staticmethod
    def parse(text: str, within: tuple[int, int] | None = None) -> "Coords":
        """A hex from its printed label, `0423`, or from zero-based `x,y`.

        Past 99 a label can name two hexes. A board's width and height, as `within`, may settle it.
        """
        if not isinstance(text, str):
            raise BoresightError(f'a label is text such as "0423", not {quote(text)}')
        text = text.strip()
        if pair := _PAIR.fullmatch(text):
            return Coords(int(pair[1]), int(pair[2]))
        readings = _readings(text) if _LABEL.fullmatch(text) else []
        if within is not None and len(readings) > 1:
            size = Coords.of(within)
            readings = [hex_ for hex_ in readings if grid.on_board(hex_, *size)] or readings
        if len(readings) > 1:
            either = " or ".join(f"{x},{y}" for x, y in readings)
            raise BoresightError(f"the label {text} is ambiguous. Type it as x,y: {either}")
        if not readings:
            raise BoresightError(
                f"{quote(text)} is not a hex. Type a label such as 0423, or zero-based x,y: 3,22"
            )
        return readings[0]

    @property
    def label(self) -> str:
        """The number printed on the map: column then row, each from 01."""
        return f"{self.x + 1:02}{self.y + 1:02}"

    def __str__(self) -> str:
        """The label, or `x,y` where there is none that reads back as this hex alone."""
        return self.label if 0 <= self.x < 99 and 0 <= self.y < 99 else f"{self.x},{self.y}"

    def translated(self, direction: int, hexes: int = 1) -> "Coords":
        """The hex that lies some steps away in one direction."""
        return Coords(*grid.translated(self, facing_of(direction), whole(hexes, "hexes")))

    def neighbours(self) -> list["Coords"]:
        """The six adjacent hexes, north first and clockwise."""
        return [Coords(*grid.translated(self, side, 1)) for side in range(6)]

    def distance(self, other: Cell) -> int:
        """Steps to the other hex."""
        return distance(self, other if type(other) is Coords else Coords.of(other))

    def bearing(self, other: Cell) -> int:
        """Whole degrees clockwise from north. From a hex to itself it is 270."""
        return grid.bearing(self, Coords.of(other))

    def directions(self, other: Cell) -> tuple[Direction, ...]:
        """The direction nearest to the other hex; on an exact tie both, left first."""
        left, right = grid.nearest_directions(self, Coords.of(other))
        return (Direction(left),) if left == right else (Direction(left), Direction(right))

    def relative_angle(self, facing: int, other: Cell) -> int:
        """Degrees clockwise from the nose of a unit here to the other hex."""
        return arcs.relative_angle(self, facing_of(facing), Coords.of(other))

    def in_arc(self, facing: int, other: Cell, arc: Arc) -> bool:
        """Whether a weapon with this arc, on a unit here, bears on the other hex."""
        return arcs.in_arc(self, facing_of(facing), Coords.of(other), member(Arc, arc, "arc"))

    def side_struck(self, facing: int, attacker: Cell) -> Side:
        """The side of a unit here that a shot from the attacker's hex strikes."""
        return Side(arcs.side_at(self.relative_angle(facing, attacker)))

    def ring(self, radius: int) -> list["Coords"]:
        """The hexes at exactly this distance, north first and clockwise."""
        radius = whole(radius, "a ring's radius", 0, limits.HEXES // 6)
        corners = [grid.translated(self, side, radius) for side in range(6)]
        return [
            Coords(*grid.translated(corner, side + 2, step))
            for side, corner in enumerate(corners)
            for step in range(radius)
        ] or [self]

    def line(self, other: Cell) -> "Line":
        """Every hex that the straight line to the other hex touches, both ends included."""
        end = Coords.of(other)
        whole(self.distance(end), "a line's length", high=limits.HEXES // 2)
        course, hexes, miss = lines.course_of(self, end), [self], 0
        while hexes[-1] != end:
            cell, miss = lines.next_on_line(course, hexes[-1], miss)
            hexes.append(Coords(*cell))
        return Line(tuple(hexes), course.divided)


class Line(NamedTuple):
    """The hexes under a line. A `divided` line runs along hex sides, between tied pairs.

    Its hexes are the start and then, again and again, a left hex, a right hex and a shared one.
    """

    hexes: tuple[Coords, ...]
    divided: bool

    @property
    def ties(self) -> list[tuple[Coords, Coords]]:
        """The left and right hex of each pair that the line passes between."""
        return list(zip(self.hexes[1::3], self.hexes[2::3], strict=True)) if self.divided else []


def facing_of(value: int | str) -> int:
    """A direction as a plain int, checked."""
    return value if type(value) is int and 0 <= value < 6 else int(Direction.of(value))


def _readings(label: str) -> list[Coords]:
    """Every hex that prints as this label."""
    splits = [(int(label[:cut]), int(label[cut:])) for cut in range(2, len(label) - 1)]
    return [
        Coords(column - 1, row - 1)
        for column, row in splits
        if f"{column:02}{row:02}" == label
        and min(column, row) > 0
        and max(column, row) <= limits.HEXES
    ]
