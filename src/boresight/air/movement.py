"""Carrying out a move: under orders, out of control, and off the map and back."""

from collections.abc import Sequence
from itertools import groupby

from boresight.air import control
from boresight.air.aircraft import Aircraft, Status, Trigger
from boresight.air.events import Moved, Why
from boresight.air.flight import Flight, Outcome, Step
from boresight.air.flight_rules import top_speed
from boresight.air.geometry_rules import SAFE_DESCENT_PER_TURN
from boresight.air.referee import Referee
from boresight.air.sky import Pose
from boresight.hexes.grid import Cell

_RANDOM_TURNS = {1: -2, 2: -1, 5: 1, 6: 2}
_EXTRA_ROUNDS_OUT_OF_CONTROL = 2


def fly(referee: Referee, craft: Aircraft, flight: Flight, steps: list[Step], why: Why) -> None:
    """Carry out a move that has been checked."""
    craft.pose, craft.thrust_spent, craft.evading = flight.end, flight.thrust, flight.evading
    _log(referee, craft, flight.path, flight.outcome, _words(steps), why)
    for thrust in flight.thrust_by_hex:
        if thrust and not craft.lost:
            control.bear_thrust(referee, craft, thrust)
    if flight.thrust > craft.structural_integrity:
        craft.triggers += (Trigger("thrust above its structural integrity"),)
    if flight.levels_descended > SAFE_DESCENT_PER_TURN:
        craft.triggers += (Trigger("a steep dive", flight.levels_descended),)
    if flight.hovering and flight.thrust > craft.safe_thrust:
        craft.triggers += (Trigger("hovering above safe thrust"),)
    _finish(referee, craft, flight.outcome)


def drift(referee: Referee, craft: Aircraft, reason: str) -> None:
    """Fly straight on with no orders, or at random if it is spinning."""
    sky, path = referee.sky, [craft.pose.position]
    position, facing, altitude, velocity, straight = craft.pose
    outcome = Outcome.FLIES if velocity else Outcome.STALLS
    scale = sky.venue.hexes_per_velocity
    for flown in range(1, velocity * scale + 1):
        if (ahead := position.translated(facing)) not in sky:
            outcome = Outcome.LEAVES
            break
        position, straight = ahead, straight + 1
        path.append(position)
        if altitude <= sky.top(position):
            outcome = Outcome.CRASHES
            break
        turns = craft.moves_randomly and flown % scale == 0
        if turns and (sides := _RANDOM_TURNS.get(referee.dice.one())):
            facing, straight = (facing + sides) % 6, 0
    craft.pose = Pose(position, facing, altitude, velocity, straight)
    _log(referee, craft, path, outcome, "none", Why(reason))
    _finish(referee, craft, outcome)


def _log(
    referee: Referee, craft: Aircraft, path: Sequence[Cell], outcome: Outcome, orders: str, why: Why
) -> None:
    _, facing, altitude, velocity, _ = craft.pose
    altitude -= outcome is Outcome.STALLS
    move = Moved(craft.id, list(path), facing, altitude, velocity, orders, craft.thrust_spent, why)
    referee.events.append(move)


def _finish(referee: Referee, craft: Aircraft, outcome: Outcome) -> None:
    craft.moved = True
    if craft.lost:
        return
    if craft.pose.velocity > top_speed(craft.safe_thrust):
        craft.triggers += (Trigger("velocity above twice its safe thrust"),)
    match outcome:
        case Outcome.STALLS:
            if not craft.kind.is_spheroid:
                craft.triggers += (Trigger("a stall"),)
            control.fall(referee, craft, 1, "stalling")
        case Outcome.LEAVES:
            _leave(referee, craft)
        case Outcome.FLEES:
            edge = referee.sky.nearest_edge(craft.pose.position)
            referee.lose(craft, Status.FLED, f"fled by the {edge.value} edge")
        case Outcome.CRASHES:
            control.crash(referee, craft, "crashed into the terrain")


def _leave(referee: Referee, craft: Aircraft) -> None:
    edge = referee.sky.edge_ahead(craft.pose).value
    if not referee.aircraft_return:
        referee.lose(craft, Status.FLED, f"flew off the {edge} edge")
        return
    missed = 1 + -(-craft.pose.velocity // 4) + _EXTRA_ROUNDS_OUT_OF_CONTROL * craft.out_of_control
    craft.status, craft.returns_in_round = Status.AWAY, referee.round + missed + 1
    referee.note(craft, "flight", f"flew off the {edge} edge, until round {craft.returns_in_round}")


def come_back(referee: Referee, craft: Aircraft) -> None:
    """Return in the hex that it left from, pointing the other way and under control."""
    craft.status, craft.lost_control_in_round, craft.moves_randomly = Status.FLYING, 0, False
    craft.pose = craft.pose._replace(facing=(craft.pose.facing + 3) % 6, straight=0)
    referee.note(craft, "flight", f"came back in hex {craft.pose.position}")


def _words(steps: list[Step]) -> str:
    runs = [(step.name.lower(), len(list(run))) for step, run in groupby(steps)]
    return ", ".join(name if count == 1 else f"{name} {count}" for name, count in runs) or "none"
