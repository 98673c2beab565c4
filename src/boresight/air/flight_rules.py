"""The rules of flight that the referee and the move search share."""

from typing import NamedTuple

from boresight._base.compiling import rule
from boresight.air.designs import Kind

HOVER_THRUST = 2
EVADE_THRUST = 2
SPHEROID_MOVE_THRUST = 1
DIVE_LEVELS = 2  # the second level descended in a round adds velocity
DIVE_VELOCITY_LIMIT = 12
GROUND_STRIDE = 8

_CONVENTIONAL = int(Kind.CONVENTIONAL_FIGHTER)

# Straight hexes before a free turn, for each kind of aerodyne. At low altitude it goes by
# velocity: up to 3, 4-6, 7-9, 10-12, 13-15, 16 or more.
_FREE_TURN = (
    (1, 1, 2, 3, 4, 5),
    (1, 1, 1, 2, 3, 4),
    (1, 2, 3, 4, 5, 6),
    (1, 2, 3, 4, 5, 6),
)
_FREE_TURN_OVER_GROUND = ((4, 4), (4, 4), (6, 2), (8, 0))  # for each point of velocity, and more


class Handling(NamedTuple):
    """What the rules of flight need to know of an aircraft. `kind` is a `Kind`."""

    kind: int
    safe_thrust: int

    @property
    def max_thrust(self) -> int:
        """The most thrust that it can spend in a round."""
        return (3 * self.safe_thrust + 1) // 2


@rule
def top_speed(safe_thrust: int) -> int:
    """The velocity that an aircraft may not accelerate past."""
    return 2 * safe_thrust


@rule
def carried_over(velocity: int) -> int:
    """The velocity that the air leaves an aircraft to begin its next round with."""
    return velocity // 2


@rule
def stride(over_ground: bool) -> int:
    """The hexes that must be flown before a forced turn, and that a spheroid can move."""
    return GROUND_STRIDE if over_ground else 1


@rule
def straight_for_free_turn(kind: int, over_ground: bool, velocity: int) -> int:
    """The straight hexes after which an aerodyne has earned a free turn."""
    if over_ground:
        for_each_point, more = _FREE_TURN_OVER_GROUND[kind]
        return for_each_point * velocity + more
    return _FREE_TURN[kind][min(max(velocity - 1, 0) // 3, 5)]


@rule
def may_force_turn(kind: int, over_ground: bool, straight: int, flown: int) -> bool:
    """Whether it may turn before it has earned a turn. `flown` counts this round's hexes."""
    return kind != _CONVENTIONAL and min(straight, flown) >= stride(over_ground)


@rule
def turn_thrust(velocity: int, credit: bool) -> int:
    """The cost of turning one hexside, with or without a free turn in hand."""
    return 0 if credit else (velocity + 1) // 2


@rule
def after_dive(velocity: int) -> int:
    """An aerodyne's velocity once it has descended its second level of the round."""
    return velocity + 1 if velocity < DIVE_VELOCITY_LIMIT else velocity


@rule
def may_hover(kind: int) -> bool:
    """Whether it can hold its altitude at velocity 0. That takes a fusion drive."""
    return kind != _CONVENTIONAL
