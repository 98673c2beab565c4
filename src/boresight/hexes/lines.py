"""The hexes that a straight line touches, in integers alone, so that a tie is seen as a tie.

Stretched so that a column is 3 wide and a half-hex 1 high, a hex has its corners on whole numbers:
(2, 0), (1, 1), (1, -1) and their opposites. Stretching does not change what a line meets. A hex's
`miss` is how far its centre then lies to one side of the line, times the line's length.
"""

from typing import NamedTuple

from boresight._base.compiling import rule
from boresight.hexes.grid import Cell, nearest_directions, offset, translated

_Step = tuple[int, int, int]  # columns east, half-hexes south, and what it adds to the miss


class Course(NamedTuple):
    """The three steps that follow one line. A `divided` line runs along hex sides."""

    right: _Step
    left: _Step
    ahead: _Step
    reach: int  # the greatest miss of a hex that it touches, if only at a corner
    divided: bool


@rule
def course_of(start: Cell, end: Cell) -> Course:
    """How to walk from one centre to another."""
    line, (left, ahead) = offset(start, end), nearest_directions(start, end)
    reach = max(2 * abs(line[1]), 3 * abs(line[0]) + abs(line[1]))
    divided = left != ahead and start != end
    return Course(
        _step(line, ahead + 1), _step(line, ahead + 5), _step(line, ahead), reach, divided
    )


@rule
def _step(line: Cell, direction: int) -> _Step:
    east, south = offset((0, 0), translated((0, 0), direction, 1))
    return east, south, 3 * (line[0] * south - line[1] * east)


@rule
def next_on_line(course: Course, cell: Cell, miss: int) -> tuple[Cell, int]:
    """The hex after `cell`, and its miss. That of the start is 0."""
    # The hexes to either side come first, or the walk would cut past a touched corner.
    step = _either(miss + course.left[2] >= -course.reach, course.left, course.ahead)
    east, south, more = _either(miss + course.right[2] <= course.reach, course.right, step)
    x, y = cell
    return (x + east, y + ((south + (x & 1)) >> 1)), miss + more


@rule
def _either(first: bool, a: _Step, b: _Step) -> _Step:
    """Choose without a branch, since the processor cannot guess which way a line will step."""
    return b[0] + first * (a[0] - b[0]), b[1] + first * (a[1] - b[1]), b[2] + first * (a[2] - b[2])
