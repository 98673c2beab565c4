"""One attacker and one target: everything that gunnery has to say about them, with reasons."""

import math
from dataclasses import dataclass

from boresight._base import limits
from boresight._base.errors import BoresightError, flag
from boresight._base.reals import real
from boresight._base.vectors import ORIGIN, Vector
from boresight.dogfight import gunnery
from boresight.dogfight import gunnery_rules as rules
from boresight.dogfight.brain.attack import WARHEAD_THROTTLE
from boresight.dogfight.craft import LASERS, Craft, CraftLike
from boresight.dogfight.skills import SkillLike, SkillProfile, profile_of
from boresight.dogfight.terms import Aspect, FireMode
from boresight.dogfight.weapons import CHARGED, FIGURES

NOSE, UP = (1.0, 0.0, 0.0), (0.0, 0.0, 1.0)  # the target's, which is at the origin


@dataclass(frozen=True)
class Situation:
    """What `assess` finds. The target is at the origin with its nose along x, and z is up."""

    attacker: Craft
    target: Craft
    skill: SkillProfile
    position: Vector  # the attacker's
    distance: float
    angle: float  # degrees off the target's nose
    target_speed: float
    aspect: Aspect
    attack_range: float
    breakoff_range: float
    warheads_usable: bool
    warhead_run: bool
    fire_mode: FireMode
    lead_tier: int
    lead_distance: float
    intercept: gunnery.Intercept
    bolt_life: float

    @property
    def breaks_off(self) -> bool:
        """Whether the attacker is too close to press on."""
        return self.distance <= self.breakoff_range

    @property
    def fires(self) -> bool:
        """Whether it pulls the trigger, once it is lined up."""
        return self.distance <= self.attack_range and not (self.breaks_off or self._saves_its_bolts)

    @property
    def _saves_its_bolts(self) -> bool:
        """A duellist counts on no more than the life of an uncharged bolt."""
        duelling = self.skill.duellist and not self.target.large
        return duelling and self.intercept.time > FIGURES[LASERS[self.attacker.laser]].life

    @property
    def headline(self) -> str:
        """What the pilot does, in one sentence."""
        who = f"The {self.attacker.name} ({self.skill.name})"
        where = f"at {self.distance:,.0f} m, in the {self.target.name}'s {self.aspect.words} cone"
        if self.fires:
            return f"{who} fires {self.fire_mode.words} {where}."
        return f"{who} {'breaks off' if self.breaks_off else 'holds its fire'} {where}."

    @property
    def reasons(self) -> dict[str, str]:
        """The reason for each part of the answer."""
        front, rear = rules.FRONT_CONE_DEG, 180 - rules.REAR_CONE_DEG
        saving = ". It waits until a bolt is sure to reach" if self._saves_its_bolts else ""
        return {
            "cone": f"it is {self.angle:g}° off the nose. Front is up to {front:g}°, and rear is "
            f"from {rear:g}°",
            "range": f"from there it fires within {self.attack_range:,.0f} m, and breaks off at "
            f"{self.breakoff_range:,.0f} m{saving}",
            "fire mode": self._why_this_mode(),
            "lead": self._why_this_lead(),
            "intercept": self._exact(),
        }

    def _why_this_mode(self) -> str:
        link = f"{rules.LINK_RANGE:g} m"
        if self.fire_mode is FireMode.LINK:
            return f"all cannons are linked within {link}"
        if len(self.attacker.lasers) != rules.DUAL_CANNONS:
            return f"dual fire needs four cannons, so it is single until they link at {link}"
        if self.warheads_usable or self.aspect is Aspect.REAR:
            when = "with warheads to use" if self.warheads_usable else "from the rear cone"
            return f"there is no dual fire {when}, so it is single until they link at {link}"
        return f"its four cannons go to dual at {rules.DUAL_RANGE:g} m, and link at {link}"

    def _why_this_lead(self) -> str:
        if self.warhead_run:
            return f"none: a warhead run flies straight in, at {WARHEAD_THROTTLE:.0%} throttle"
        if self.skill.exact_lead and self.intercept:
            return f"{self.lead_distance:,.0f} m ahead, at the exact intercept"
        return (
            f"{self.lead_distance:,.0f} m ahead: {self.target_speed:g} m/s, times "
            f"{self.skill.lead:g} for skill, times tier {self.lead_tier}"
        )

    def _exact(self) -> str:
        found = self.intercept
        if found.point is None:
            return f"no solution: {found.reason}"
        late = f", but lasts {self.bolt_life:g} s" if found.time > self.bolt_life else ""
        return f"{found.reason}, {found.point[0]:,.0f} m ahead{late}"


def assess(
    attacker: CraftLike,
    target: CraftLike,
    skill: SkillLike,
    distance: float,
    angle: float = 0.0,
    roll: float = 0.0,
    *,
    target_speed: float | None = None,
    warheads: bool = True,
) -> Situation:
    """An attacker `angle` degrees off a target's nose, and `roll` degrees round from its wing.

    A roll of 90 is above the target. Both fly at full throttle unless told otherwise.

    >>> assess("T/I", "X-W", "ace", 350, angle=90).headline
    "The TIE Interceptor (ace) fires dual at 350 m, in the X-wing's side cone."
    """
    ours, theirs, profile = Craft.named(attacker), Craft.named(target), profile_of(skill)
    if not ours.lasers:
        raise BoresightError(f"a {ours.code} has no cannons. Choose an attacker such as X-W or T/I")
    distance = real(distance, "distance", 0, limits.ARENA_METRES)
    angle, roll = real(angle, "angle", 0, 180), real(roll, "roll", -360, 360)
    speed = theirs.speed_m_s if target_speed is None else target_speed
    speed = real(speed, "target_speed", 0, limits.ARENA_METRES)
    position = _place(distance, math.radians(angle), math.radians(roll))

    cone = gunnery.aspect(ORIGIN, NOSE, UP, position)
    usable = flag(warheads, "warheads") and bool(ours.torpedoes if theirs.large else ours.missiles)
    run = usable and (theirs.large or not profile.duellist)
    bolt = FIGURES[LASERS[ours.laser] + CHARGED * ours.charged]
    bolt_speed = bolt.speed + ours.speed_m_s * (WARHEAD_THROTTLE if run else 1)
    meeting = gunnery.intercept(position, ORIGIN, (speed, 0, 0), bolt_speed)
    lead = gunnery.lead_distance(speed, profile, distance)
    if profile.exact_lead and meeting.point:
        lead = meeting.point[0]
    return Situation(
        *(ours, theirs, profile, position, distance, angle, speed, cone),
        attack_range=gunnery.attack_range(profile, cone),
        breakoff_range=gunnery.breakoff_range(theirs, cone),
        warheads_usable=usable,
        warhead_run=run,
        fire_mode=gunnery.fire_mode(distance, cone, len(ours.lasers), usable),
        lead_tier=gunnery.lead_tier(distance),
        lead_distance=0.0 if run else lead,
        intercept=meeting,
        bolt_life=bolt.life,
    )


def _place(distance: float, angle: float, roll: float) -> Vector:
    out = distance * math.sin(angle)
    return distance * math.cos(angle), out * math.cos(roll), out * math.sin(roll)
