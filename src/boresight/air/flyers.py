"""The referee's check of a move, step by step, as an aerodyne or a spheroid flies it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from boresight._base.text import counted
from boresight.air import flight_rules as rules
from boresight.air.designs import Kind
from boresight.air.flight import Flight, MoveIssue, Outcome, Step, checked_start, read_steps
from boresight.air.flight_rules import Handling
from boresight.air.geometry_rules import (
    MAXIMUM_ALTITUDE,
    MINIMUM_ALTITUDE,
    THRUST_PER_ALTITUDE_GAIN,
    hexes_to_nearest_edge,
)
from boresight.air.sky import Pose, Sky
from boresight.air.venue import hexes_per_velocity
from boresight.hexes import Coords, grid
from boresight.hexes.grid import Cell


def check_move(sky: Sky, handling: Handling, start: Pose, steps: Iterable[Step | str]) -> Flight:
    """Fly the steps from a pose whose velocity has already been halved for the round."""
    handling, start = checked_start(sky, handling, start)
    flyer = (_Spheroid if Kind(handling.kind).is_spheroid else _Aerodyne)(sky, handling, start)
    try:
        for step in read_steps(steps):
            flyer.take(step)
        flyer.finish()
    except _Illegal as illegal:
        return flyer.finding(*illegal.args)
    return flyer.finding(MoveIssue.LEGAL, "the move is legal")


class _Illegal(Exception):
    """Stops a move. Its arguments are a `MoveIssue` and the reason."""


class _Flyer(ABC):
    """An aircraft part of the way through its move."""

    def __init__(self, sky: Sky, handling: Handling, start: Pose) -> None:
        self.sky, self.handling, self.start = sky, handling, start
        _, self.facing, self.altitude, self.velocity, self.straight = start
        # A path is hundreds of hexes, and plain pairs cost the garbage collector nothing.
        self.position: Cell = (start.position.x, start.position.y)
        self.path = [self.position]
        self.flown = 0
        self.thrust_by_hex = [0]
        self.thrust = self.steps_flown = self.levels_descended = 0
        self.hovering = self.evading = False
        self.outcome = Outcome.FLIES

    def take(self, step: Step) -> None:
        if self.outcome is not Outcome.FLIES:
            raise _Illegal(MoveIssue.NOT_ALLOWED, "it has already left the map")
        match step:
            case Step.FORWARD:
                self.forward()
            case Step.LEFT | Step.RIGHT:
                self.turn(1 if step is Step.RIGHT else -1)
            case Step.CLIMB:
                self.change_altitude(1)
            case Step.DESCEND:
                self.change_altitude(-1)
            case Step.ACCELERATE | Step.DECELERATE:
                self.change_velocity(1 if step is Step.ACCELERATE else -1)
            case Step.HOVER:
                self.hover()
            case Step.EVADE:
                self.evade()
            case Step.FLEE:
                self.flee()
        self.steps_flown += 1

    @abstractmethod
    def forward(self) -> None: ...

    @abstractmethod
    def change_velocity(self, change: int) -> None: ...

    @abstractmethod
    def finish(self) -> None: ...

    def spend(self, thrust: int) -> None:
        if self.thrust + thrust > self.handling.max_thrust:
            raise _Illegal(
                MoveIssue.TOO_MUCH_THRUST,
                f"that makes {self.thrust + thrust} thrust, and it has {self.handling.max_thrust}",
            )
        self.thrust += thrust
        self.thrust_by_hex[-1] += thrust

    def enter(self, cell: Cell) -> None:
        self.require_clearance(cell, self.altitude)
        self.position = cell
        self.path.append(cell)
        self.thrust_by_hex.append(0)
        self.flown += 1
        self.straight += 1

    def require_clearance(self, cell: Cell, altitude: int) -> None:
        if altitude <= (top := self.sky.top(cell)):
            raise _Illegal(
                MoveIssue.TERRAIN,
                f"the terrain in hex {Coords(*cell)} reaches {top}, at altitude {altitude}",
            )

    def turn(self, sides: int) -> None:
        self.facing = (self.facing + sides) % 6
        self.straight = 0

    def change_altitude(self, change: int) -> None:
        altitude = self.altitude + change
        if not MINIMUM_ALTITUDE <= altitude <= MAXIMUM_ALTITUDE:
            raise _Illegal(
                MoveIssue.ALTITUDE,
                f"altitude {altitude} is outside {MINIMUM_ALTITUDE} to {MAXIMUM_ALTITUDE}",
            )
        self.require_clearance(self.position, altitude)
        if change > 0:
            self.spend(THRUST_PER_ALTITUDE_GAIN)
        else:
            self.levels_descended += 1
        self.altitude = altitude

    def hover(self) -> None:
        if not rules.may_hover(self.handling.kind):
            raise _Illegal(MoveIssue.NOT_ALLOWED, "a conventional fighter cannot hover")
        if self.velocity or self.flown or self.hovering:
            raise _Illegal(MoveIssue.NOT_ALLOWED, "it can hover only once, and at a standstill")
        self.spend(rules.HOVER_THRUST)
        self.hovering = True

    def evade(self) -> None:
        if self.evading:
            raise _Illegal(MoveIssue.NOT_ALLOWED, "it is already evading")
        self.spend(rules.EVADE_THRUST)
        self.evading = True

    def flee(self) -> None:
        if self.steps_flown:
            raise _Illegal(MoveIssue.NOT_ALLOWED, "fleeing must be the only step of a move")
        if hexes_to_nearest_edge(self.position, (self.sky.width, self.sky.height)):
            raise _Illegal(MoveIssue.NOT_ALLOWED, "it can flee only from starting on an edge hex")
        self.outcome = Outcome.FLEES

    def finding(self, issue: MoveIssue, reason: str) -> Flight:
        return Flight(
            issue=issue,
            reason=reason,
            steps_flown=self.steps_flown,
            outcome=self.outcome,
            end=Pose(
                Coords(*self.position), self.facing, self.altitude, self.velocity, self.straight
            ),
            path=self.path,
            thrust=self.thrust,
            thrust_by_hex=self.thrust_by_hex,
            levels_descended=self.levels_descended,
            hovering=self.hovering,
            evading=self.evading,
        )


class _Aerodyne(_Flyer):
    def __init__(self, sky: Sky, handling: Handling, start: Pose) -> None:
        super().__init__(sky, handling, start)
        self.credit = self.straight >= self.straight_for_free_turn()

    def straight_for_free_turn(self) -> int:
        return rules.straight_for_free_turn(self.handling.kind, self.sky.over_ground, self.velocity)

    def hexes_left(self) -> int:
        return self.velocity * hexes_per_velocity(self.sky.over_ground) - self.flown

    def forward(self) -> None:
        if self.hexes_left() <= 0:
            raise _Illegal(
                MoveIssue.VELOCITY_SPENT,
                f"velocity {self.velocity} carries it {counted(self.flown, 'hex')}",
            )
        if (cell := grid.translated(self.position, self.facing, 1)) in self.sky:
            self.enter(cell)
            self.credit = self.credit or self.straight >= self.straight_for_free_turn()
        else:
            self.outcome = Outcome.LEAVES

    def turn(self, sides: int) -> None:
        kind, over_ground = self.handling.kind, self.sky.over_ground
        needed = self.straight_for_free_turn()
        if self.straight < needed and not rules.may_force_turn(
            kind, over_ground, self.straight, self.flown
        ):
            raise _Illegal(
                MoveIssue.TURN_TOO_SOON,
                f"it has flown {counted(self.straight, 'hex')} straight, "
                f"{min(self.straight, self.flown)} of them this round, and at velocity "
                f"{self.velocity} it earns a turn after {needed}",
            )
        self.spend(rules.turn_thrust(self.velocity, self.credit))
        self.credit = False
        super().turn(sides)

    def change_velocity(self, change: int) -> None:
        velocity, top_speed = self.velocity + change, rules.top_speed(self.handling.safe_thrust)
        only_these_so_far = (self.velocity - self.start.velocity) * change == self.steps_flown
        if not only_these_so_far or self.levels_descended:
            raise _Illegal(MoveIssue.VELOCITY_CHANGE, "velocity changes come first, all one way")
        if velocity < 0 or (change > 0 and velocity > top_speed):
            raise _Illegal(
                MoveIssue.VELOCITY_CHANGE, f"velocity {velocity} is outside 0 to {top_speed}"
            )
        self.spend(1)
        self.velocity = velocity

    def change_altitude(self, change: int) -> None:
        dives = change < 0 and self.levels_descended + 1 == rules.DIVE_LEVELS
        if dives and self.hovering:
            raise _Illegal(MoveIssue.NOT_ALLOWED, "it cannot dive for velocity while it hovers")
        super().change_altitude(change)
        if dives:
            self.velocity = rules.after_dive(self.velocity)

    def finish(self) -> None:
        if self.outcome is not Outcome.FLIES:
            return
        if left := self.hexes_left():
            raise _Illegal(
                MoveIssue.VELOCITY_LEFT,
                f"velocity {self.velocity} leaves {counted(left, 'more hex')} to fly",
            )
        if self.velocity == 0 and not self.hovering:
            self.outcome = Outcome.STALLS


class _Spheroid(_Flyer):
    def forward(self) -> None:
        cell = grid.translated(self.position, self.facing, 1)
        reach = rules.stride(self.sky.over_ground)
        if self.hovering or self.flown == reach:
            raise _Illegal(
                MoveIssue.VELOCITY_SPENT, f"it either hovers or moves up to {counted(reach, 'hex')}"
            )
        if cell not in self.sky or grid.distance(cell, self.start.position) <= self.flown:
            raise _Illegal(
                MoveIssue.NOT_ALLOWED, "each hex must be on the board and farther from the start"
            )
        if not self.flown:
            self.spend(rules.SPHEROID_MOVE_THRUST)
        self.enter(cell)
        self.straight = 0  # it has no need to earn its turns

    def change_velocity(self, change: int) -> None:
        raise _Illegal(MoveIssue.VELOCITY_CHANGE, "a spheroid's velocity is always 0")

    def finish(self) -> None:
        if self.outcome is Outcome.FLIES and not self.thrust and not self.levels_descended:
            self.outcome = Outcome.STALLS
