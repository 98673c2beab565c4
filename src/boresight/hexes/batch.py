"""The methods of `Coords` for many hexes at once.

Hexes are integer arrays of shape `(..., 2)`, holding x and y. All arguments broadcast.

>>> distance((4, 5), [(6, 4), (7, 2), (9, 9)])
array([2, 4, 7], dtype=int32)
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boresight._base import batching, limits
from boresight._base.batching import (
    Column,
    Flags,
    Ints,
    cell_at,
    cells,
    narrow_cell_at,
    number_at,
    numbers,
    run,
)
from boresight._base.compiling import kernel
from boresight._base.errors import BoresightError, whole
from boresight.hexes import arcs, grid, lines
from boresight.hexes.coords import Coords

__all__ = [
    "Lines",
    "bearing",
    "directions",
    "distance",
    "in_arc",
    "label",
    "line",
    "neighbours",
    "relative_angle",
    "ring",
    "side_struck",
    "translated",
]


class Lines(NamedTuple):
    """Many lines. Each has `length` hexes, and repeats its last to fill its row of `hexes`."""

    hexes: Ints
    length: Ints
    divided: Flags


def distance(a: ArrayLike, b: ArrayLike) -> Ints:
    """Steps from `a` to `b`."""
    return run(_distance, np.int32, cells(a, "a"), cells(b, "b"))


def bearing(a: ArrayLike, b: ArrayLike) -> Ints:
    """Whole degrees clockwise from north, from `a` to `b`."""
    return run(_bearing, np.int32, cells(a, "a"), cells(b, "b"))


def directions(a: ArrayLike, b: ArrayLike) -> Ints:
    """The left and right nearest directions, `(..., 2)`, which differ only on an exact tie."""
    return run(_directions, np.int32, cells(a, "a"), cells(b, "b"), each=2)


def translated(start: ArrayLike, direction: ArrayLike, hexes: ArrayLike = 1) -> Ints:
    """The hexes that lie some steps away in one direction."""
    columns = cells(start, "start"), sides(direction, "direction"), numbers(hexes, "hexes")
    return run(_translated, np.int32, *columns, each=2)


def neighbours(centre: ArrayLike) -> Ints:
    """The six adjacent hexes of each centre, `(..., 6, 2)`."""
    return ring(centre, 1)


def ring(centre: ArrayLike, radius: int) -> Ints:
    """The ring of each centre, `(..., 6 * radius, 2)`; at radius 0, `(..., 1, 2)`."""
    centres = cells(centre, "centre")
    batching.check_range(centres)
    whole(centres.values.size * 6 * whole(radius, "radius"), "answers", high=limits.BATCH)
    # A ring has one shape round every even column, and another round every odd one.
    shapes = np.array([np.subtract(Coords(x, 0).ring(radius), (x, 0)) for x in (0, 1)], np.int32)
    return np.asarray(centres.values[..., np.newaxis, :] + shapes[centres.values[..., 0] & 1])


def relative_angle(position: ArrayLike, facing: ArrayLike, other: ArrayLike) -> Ints:
    """Degrees clockwise from each unit's nose to the other hex."""
    return run(_relative_angle, np.int32, *_pose_and_other(position, facing, other))


def in_arc(position: ArrayLike, facing: ArrayLike, other: ArrayLike, arc: ArrayLike) -> Flags:
    """Whether a weapon with this `Arc` bears on the other hex."""
    return run(_in_arc, np.bool_, *_pose_and_other(position, facing, other), sides(arc, "arc"))


def side_struck(position: ArrayLike, facing: ArrayLike, attacker: ArrayLike) -> Ints:
    """The `Side` codes that shots from the attackers' hexes strike."""
    return run(_side_struck, np.int8, *_pose_and_other(position, facing, attacker))


def line(a: ArrayLike, b: ArrayLike) -> Lines:
    """The hexes that each line touches."""
    ends = cells(a, "a"), cells(b, "b")
    length, divided = np.moveaxis(run(_measure_line, np.int32, *ends, each=2), -1, 0)
    longest = int(length.max(initial=1))
    walked = run(_walk_line, np.int32, *ends, fixed=(longest,), each=2 * longest)
    return Lines(walked.reshape(*length.shape, longest, 2), length, divided.astype(np.bool_))


def label(hexes: ArrayLike) -> NDArray[np.str_]:
    """The printed labels."""
    values = cells(hexes, "hexes").values
    labels = [Coords(x, y).label for x, y in values.reshape(-1, 2).tolist()]
    return np.array(labels, np.str_).reshape(values.shape[:-1])


def sides(values: ArrayLike, name: str) -> Column:
    """A batch argument of facings or arcs, which run from 0 to 5."""
    column = numbers(values, name)
    if column.values.size and not 0 <= column.values.min() <= column.values.max() <= 5:
        raise BoresightError(f"{name} must be from 0 to 5")
    return column


def _pose_and_other(position: ArrayLike, facing: ArrayLike, other: ArrayLike) -> list[Column]:
    return [cells(position, "position"), sides(facing, "facing"), cells(other, "other")]


@kernel
def _distance(out: Ints, a: Ints, b: Ints) -> None:
    for i in range(len(out)):
        out[i] = grid.distance(narrow_cell_at(a, i), narrow_cell_at(b, i))


@kernel
def _bearing(out: Ints, a: Ints, b: Ints) -> None:
    for i in range(len(out)):
        out[i] = grid.bearing(cell_at(a, i), cell_at(b, i))


@kernel
def _directions(out: Ints, a: Ints, b: Ints) -> None:
    for i in range(len(out) // 2):
        out[2 * i], out[2 * i + 1] = grid.nearest_directions(cell_at(a, i), cell_at(b, i))


@kernel
def _translated(out: Ints, start: Ints, direction: Ints, hexes: Ints) -> None:
    for i in range(len(out) // 2):
        end = grid.translated(cell_at(start, i), number_at(direction, i), number_at(hexes, i))
        out[2 * i], out[2 * i + 1] = end


@kernel
def _relative_angle(out: Ints, position: Ints, facing: Ints, other: Ints) -> None:
    for i in range(len(out)):
        out[i] = arcs.relative_angle(cell_at(position, i), number_at(facing, i), cell_at(other, i))


@kernel
def _in_arc(out: Flags, position: Ints, facing: Ints, other: Ints, arc: Ints) -> None:
    for i in range(len(out)):
        here, there = cell_at(position, i), cell_at(other, i)
        out[i] = arcs.in_arc(here, number_at(facing, i), there, number_at(arc, i))


@kernel
def _side_struck(out: Ints, position: Ints, facing: Ints, other: Ints) -> None:
    for i in range(len(out)):
        angle = arcs.relative_angle(cell_at(position, i), number_at(facing, i), cell_at(other, i))
        out[i] = arcs.side_at(angle)


@kernel
def _measure_line(out: Ints, a: Ints, b: Ints) -> None:
    for i in range(len(out) // 2):
        start, end = cell_at(a, i), cell_at(b, i)
        course, miss = lines.course_of(start, end), 0
        cell, length = start, 1
        while cell != end:
            cell, miss = lines.next_on_line(course, cell, miss)
            length += 1
        out[2 * i], out[2 * i + 1] = length, course.divided


@kernel
def _walk_line(out: Ints, length: int, a: Ints, b: Ints) -> None:
    for i in range(len(out) // (2 * length)):
        start, end = cell_at(a, i), cell_at(b, i)
        course, miss = lines.course_of(start, end), 0
        cell = start
        for step in range(i * length, (i + 1) * length):
            out[2 * step], out[2 * step + 1] = cell
            if cell != end:
                cell, miss = lines.next_on_line(course, cell, miss)
