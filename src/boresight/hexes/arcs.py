"""Which weapons bear on a hex, and which side of a unit a shot from it strikes."""

from boresight._base.compiling import rule
from boresight._base.terms import Term
from boresight.hexes.grid import Cell, bearing


class Arc(Term):
    """The field of fire of a weapon mount."""

    NOSE = 0
    LEFT_WING = 1
    RIGHT_WING = 2
    LEFT_WING_REAR = 3
    RIGHT_WING_REAR = 4
    AFT = 5


class Side(Term):
    """The side of a unit that a shot strikes."""

    NOSE = 0
    LEFT = 1
    RIGHT = 2
    AFT = 3

    @property
    def words(self) -> str:
        """The side as a sentence names it."""
        return ("nose", "left side", "right side", "aft")[self]


# Rules work on plain ints, which Numba compiles and passes faster than enum members.
NOSE, LEFT_WING, RIGHT_WING, LEFT_WING_REAR, RIGHT_WING_REAR, AFT = (1 << arc for arc in Arc)
NOSE_SIDE, LEFT_SIDE, RIGHT_SIDE, AFT_SIDE = map(int, Side)


@rule
def off_the_nose(degrees: int, facing: int) -> int:
    """A bearing as a unit with this facing sees it: degrees clockwise from straight ahead."""
    return (degrees - 60 * facing) % 360


@rule
def relative_angle(position: Cell, facing: int, other: Cell) -> int:
    """Degrees clockwise from a unit's nose to another hex."""
    return off_the_nose(bearing(position, other), facing)


@rule
def arcs_at(angle: int) -> int:
    """The arcs that cover a relative angle, as a mask with the bit `1 << arc` for each."""
    if angle == 0:
        return NOSE | LEFT_WING | RIGHT_WING
    if angle < 60:
        return NOSE | RIGHT_WING
    if angle > 300:
        return NOSE | LEFT_WING
    if angle == 180:
        return AFT | LEFT_WING_REAR | RIGHT_WING_REAR
    if 120 < angle < 180:
        return AFT | RIGHT_WING_REAR
    if 180 < angle < 240:
        return AFT | LEFT_WING_REAR
    return 0


@rule
def in_arc(position: Cell, facing: int, other: Cell, arc: int) -> bool:
    """Whether a mount with this arc bears on the other hex."""
    return arcs_at(relative_angle(position, facing, other)) >> arc & 1 == 1


@rule
def side_at(angle: int) -> int:
    """The side that a shot from this relative angle strikes."""
    if 30 < angle <= 150:
        return RIGHT_SIDE
    if 150 < angle < 210:
        return AFT_SIDE
    if 210 <= angle < 330:
        return LEFT_SIDE
    return NOSE_SIDE
