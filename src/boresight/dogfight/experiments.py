"""Watch pilots in the simulator with no think time, and note the distances at which they act."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from boresight._base import limits
from boresight._base.errors import member
from boresight._base.vectors import ORIGIN, Vector, scaled
from boresight.dogfight.craft import Craft, CraftLike
from boresight.dogfight.fights import Fights
from boresight.dogfight.mission import Flight, Mission
from boresight.dogfight.skills import SkillLike
from boresight.dogfight.terms import Aspect, FireMode, Reason

_NOSE = (1.0, 0.0, 0.0)
_FROM = {
    Aspect.FRONT: _NOSE,
    Aspect.REAR: (-1.0, 0.0, 0.0),
    Aspect.SIDE: (0.0, 1.0, 0.0),
    Aspect.TOP: (0.0, 0.0, 1.0),
    Aspect.BOTTOM: (0.0, 0.0, -1.0),
}
_TOO_CLOSE = (Reason.BREAKING_OFF, Reason.DROPPING_BACK)
_RUN_UP = 2_000.0
_CHASE = 4_000.0
_SLOWEST_CLOSING = 20.0  # m/s; a target is throttled back if it could not be caught so fast


class Pass(NamedTuple):
    """The metres at which each thing was first seen, or `None` if it never was."""

    opens_fire: float | None
    dual: float | None
    link: float | None
    breaks_off: float | None


def firing_pass(
    attacker: CraftLike,
    skill: SkillLike,
    target: CraftLike,
    aspect: Aspect | str,
    *,
    warheads: bool = False,
) -> Pass:
    """Attack a parked target, which cannot be destroyed, down the middle of one of its cones."""
    start = scaled(_FROM[member(Aspect, aspect, "aspect")], _RUN_UP)
    fights = _chase(attacker, skill, target, start, 0.0, warheads)
    seen: dict[object, float] = {}
    for distance, _ in _watch(fights):
        if fights.reason[0, 0] in _TOO_CLOSE:
            seen["break"] = distance
        elif fights.bolts_fired[0, 0]:
            seen.setdefault("fire", distance)
            seen.setdefault(int(fights.fire_mode[0, 0]), distance)
    return Pass(*map(seen.get, ("fire", FireMode.DUAL, FireMode.LINK, "break")))


def lead_steps(attacker: CraftLike, skill: SkillLike, target: CraftLike) -> list[float]:
    """Chase a target from 4 km astern. The distances at which the lead shortens, nearest first."""
    closing = Craft.named(attacker).speed_m_s - _SLOWEST_CLOSING
    throttle = min(max(closing, 0.0) / (Craft.named(target).speed_m_s or 1.0), 1.0)
    fights = _chase(attacker, skill, target, (-_CHASE, 0.0, 0.0), throttle, False)
    steps, last = [], 0.0
    for distance, place in _watch(fights):
        lead = math.dist(fights.aim[0, 0], place)
        if lead < last - 1 and fights.target[0, 0] == 1:
            steps.append(distance)
        last = lead
    return steps[::-1]


def _chase(
    attacker: CraftLike,
    skill: SkillLike,
    target: CraftLike,
    start: Vector,
    throttle: float,
    warheads: bool,
) -> Fights:
    hunter = Flight(attacker, skill=skill, think_interval=0, warheads=warheads, order="attack")
    drone = Flight(
        Craft.named(target).but(shields=0, hull=limits.METRES, turrets=0),
        order="waypoints",
        evades=False,
        throttle=throttle,
        position=ORIGIN,
        forward=_NOSE,
    )
    return Fights(Mission.duel(hunter.but(position=start, forward=scaled(start, -1)), drone))


def _watch(fights: Fights) -> Iterator[tuple[float, Vector]]:
    """Step up to the first break. Gives the range and the target's place as each step began."""
    while not fights.ending[0] and fights.reason[0, 0] not in _TOO_CLOSE:
        own, place = fights.position[0].tolist()
        fights.step()
        yield math.dist(own, place), place
