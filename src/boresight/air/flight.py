"""A move: the pose that it starts from, its steps, and the referee's finding on it."""

from collections.abc import Iterable
from enum import Enum, IntEnum
from itertools import islice
from typing import NamedTuple

import numpy as np

from boresight._base import limits
from boresight._base.errors import BoresightError, expect, member, quote, whole
from boresight.air.designs import Kind
from boresight.air.flight_rules import Handling
from boresight.air.geometry_rules import MAXIMUM_ALTITUDE, MINIMUM_ALTITUDE
from boresight.air.sky import Pose, Sky
from boresight.hexes.grid import Cell

_MOST_STEPS = 2_000  # no legal aerodyne move comes near this


class Step(IntEnum):
    """One order in a move. Flying forward off the board leaves the map."""

    FORWARD = 0
    LEFT = 1
    RIGHT = 2
    CLIMB = 3
    DESCEND = 4
    ACCELERATE = 5
    DECELERATE = 6
    HOVER = 7
    EVADE = 8
    FLEE = 9


class Outcome(IntEnum):
    """How a move ends."""

    FLIES = 0
    STALLS = 1  # ends with nothing to hold it up, and drops a level
    LEAVES = 2  # flies off the map
    FLEES = 3  # quits the battle for good, from an edge hex
    CRASHES = 4  # has no legal move, and flies into the terrain


class MoveIssue(Enum):
    """Why a move is not legal."""

    LEGAL = "legal"
    TOO_MUCH_THRUST = "too much thrust"
    VELOCITY_CHANGE = "velocity cannot change so"
    VELOCITY_SPENT = "no velocity left"
    VELOCITY_LEFT = "velocity left unflown"
    TURN_TOO_SOON = "turn too soon"
    ALTITUDE = "altitude out of range"
    TERRAIN = "into the terrain"
    NOT_ALLOWED = "not allowed here"


class Flight(NamedTuple):
    """The referee's finding on a move. If it is not legal, the rest tells how far it got."""

    issue: MoveIssue
    reason: str
    steps_flown: int
    outcome: Outcome
    end: Pose  # before any stall
    path: list[Cell]
    thrust: int
    thrust_by_hex: list[int]
    levels_descended: int
    hovering: bool
    evading: bool

    @property
    def legal(self) -> bool:
        """Whether the rules allow the whole move."""
        return self.issue is MoveIssue.LEGAL


def read_steps(steps: Iterable[Step | str]) -> list[Step]:
    """Steps given as themselves or by name."""
    if not np.iterable(steps):
        raise BoresightError(f"steps must be a list, not {quote(steps)}")
    taken = islice(steps, _MOST_STEPS + 1)
    read = [step if type(step) is Step else member(Step, step, "step") for step in taken]
    whole(len(read), "the number of steps in a move", high=_MOST_STEPS)
    return read


def altitude_steps(start: int, end: int) -> list[Step]:
    """The orders that climb or descend from one altitude to another."""
    return [Step.CLIMB if end > start else Step.DESCEND] * abs(end - start)


def checked_start(sky: Sky, handling: Handling, start: Pose) -> tuple[Handling, Pose]:
    """An aircraft and its pose in plain numbers, refused if it could not be there."""
    expect(sky, Sky, "sky")
    expect(handling, Handling, "handling")
    expect(start, Pose, "start")
    kind = whole(handling.kind, "kind", 0, len(Kind) - 1)
    safe_thrust = whole(handling.safe_thrust, "safe thrust", 0, limits.SAFE_THRUST)
    start = start.checked()
    if start.position not in sky:
        raise BoresightError(f"hex {start.position} is off the {sky.width}x{sky.height} board")
    whole(start.altitude, "altitude", MINIMUM_ALTITUDE, MAXIMUM_ALTITUDE)
    if start.altitude <= (top := sky.top(start.position)):
        remedy = f"Start at {top + 1} or higher" if top < MAXIMUM_ALTITUDE else "Start elsewhere"
        raise BoresightError(
            f"altitude {start.altitude} is not above the terrain in hex {start.position}, "
            f"which reaches {top}. {remedy}"
        )
    if Kind(kind).is_spheroid:
        start = start._replace(velocity=0, straight=0)
    return Handling(kind, safe_thrust), start
