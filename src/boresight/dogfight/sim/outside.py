"""Craft that are flown by commands from outside, in place of their pilots."""

from dataclasses import dataclass

from boresight._base import limits
from boresight._base.compiling import kernel, rule
from boresight._base.vectors import Vector, along, dot, minus, moved
from boresight.dogfight.brain import arms, attack, senses
from boresight.dogfight.sim import losses
from boresight.dogfight.sim.state import STEP, STEPS_A_SECOND, Rows, Ship
from boresight.dogfight.terms import NOBODY, FireMode, Reason

FINE = -1
RULES = (  # what each field of a `Wish` must be
    "finite numbers",
    "from 0 to 1",
    "true or false",
    "a FireMode",
    "true or false",
    "true or false",
    "the number of a craft, or -1",
)

_LONGEST = limits.METRES
_ENDLESS = limits.FIGHT_SECONDS * STEPS_A_SECOND  # volleys
_LAST_MODE = int(FireMode.LINK)


@dataclass(slots=True)
class Wish:
    """One craft's command, all in floats so that nothing is rounded before it is checked."""

    direction: Vector
    throttle: float
    trigger: float
    fire_mode: float
    ions: float
    launch: float
    target: float


@kernel
def take_over(ships: Rows, numbers: Rows, wishes: Rows) -> int:
    """Set the controls of these craft in every fight, or give the place of a field that is bad."""
    for fight in range(len(ships)):
        for wish in wishes[fight]:
            fault = _fault(wish, ships.shape[1])
            if fault != FINE:
                return fault
    for fight in range(len(ships)):
        for place, number in enumerate(numbers):
            grant(ships[fight, number], wishes[fight, place])
    return FINE


@rule
def _fault(wish: Wish, craft: int) -> int:
    checks = (
        dot(wish.direction, wish.direction) <= _LONGEST * _LONGEST,
        0.0 <= wish.throttle <= 1.0,
        _is_whole(wish.trigger, 0, 1),
        _is_whole(wish.fire_mode, 0, _LAST_MODE),
        _is_whole(wish.ions, 0, 1),
        _is_whole(wish.launch, 0, 1),
        _is_whole(wish.target, NOBODY, craft - 1),
    )
    for place in range(len(checks)):
        if not checks[place]:
            return place
    return FINE


@rule
def _is_whole(value: float, low: int, high: int) -> bool:
    return low <= value <= high and value == int(value)


@rule
def grant(ship: Ship, wish: Wish) -> None:
    """Take a craft from its pilot, and set its controls from a wish that is sound."""
    controls = ship.controls
    if ship.in_play:
        ship.outside, ship.wanted_target = True, int(wish.target)
        controls.direction, controls.throttle = along(wish.direction, ship.forward), wish.throttle
        controls.volleys, controls.fire_mode = _ENDLESS * int(wish.trigger), int(wish.fire_mode)
        controls.ions, controls.launch = wish.ions != 0.0, wish.launch != 0.0


@rule
def obey(ships: Rows, number: int) -> None:
    """Keep up the target and lock of a craft that is flown from outside."""
    ship = ships[number]
    mind, target = ship.mind, ship.wanted_target
    if target == NOBODY or not ships[target].in_play or ships[target].side == ship.side:
        target = mind.target
    if target == NOBODY or not ships[target].in_play:
        target = senses.nearest_enemy(ships, number)
    if target != mind.target:
        losses.count_attacker(ships, ship, -1)
        mind.target, ship.arms.lock = target, 0.0
        losses.count_attacker(ships, ship, 1)
    mind.reason, ship.controls.yaw_rate = Reason.FLOWN_FROM_OUTSIDE, ship.model.yaw_rate
    if target != NOBODY:
        attack.size_up(ship, ships[target])
        mind.aim = moved(ship.position, ship.controls.direction, mind.distance)
        mind.lead = minus(mind.aim, ships[target].position)
        if arms.has_warhead_for(ship, ships[target]):
            arms.hold_lock(ship, ships[target], STEP)
