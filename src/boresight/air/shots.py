"""Whether one aircraft can fire a weapon at another, what it must roll, and why."""

from enum import Enum
from typing import NamedTuple

from boresight._base.errors import expect, flag, whole
from boresight._base.text import counted
from boresight.air import fire_rules as rules
from boresight.air import geometry_rules as geometry
from boresight.air.aircraft import HITS_TO_WRECK_SYSTEM, Aircraft
from boresight.air.designs import Mount
from boresight.air.venue import Venue, hexes_per_velocity, over_ground
from boresight.hexes import Side, arcs, grid

_HEAT_STEPS = (8, 13, 17, 24)  # each adds 1 to the roll needed
_WRECKED_SYSTEM = 5

Modifiers = list[tuple[str, int]]


class ShotIssue(Enum):
    """Why a weapon cannot fire."""

    CLEAR = "clear"
    CANNOT_FIRE = "the attacker cannot fire"
    DEAD_ZONE = "in the dead zone"
    OUT_OF_ARC = "out of arc"
    UPRIGHT = "a spheroid's nose or aft points the wrong way"
    OUT_OF_RANGE = "out of range"


class Sighting(NamedTuple):
    """How a target lies from an attacker."""

    hexes: int  # on the map
    separation: int  # in low-altitude hexes
    rise: int
    range: int
    bracket: int
    angle: int  # clockwise from the attacker's nose
    arcs: int  # those that can fire, with the bit `1 << arc` for each
    side: Side

    @property
    def dead(self) -> bool:
        """Whether the target is in the cone above or below the attacker."""
        return geometry.in_dead_zone(self.separation, self.rise)


class Shot(NamedTuple):
    """The answer for one weapon. `needs` is the sum of the `modifiers`, gunnery first."""

    issue: ShotIssue
    reason: str
    sighting: Sighting
    modifiers: Modifiers
    needs: int | None
    odds: float
    damage: int


def sight(venue: Venue, attacker: Aircraft, target: Aircraft) -> Sighting:
    """The geometry between two aircraft, which is the same for all the attacker's weapons."""
    expect(attacker, Aircraft, "attacker")
    expect(target, Aircraft, "target")
    here, there = attacker.pose, target.pose
    separation = geometry.separation(over_ground(venue), here.position, there.position)
    rise = there.altitude - here.altitude
    range_ = geometry.effective_range(separation, rise)
    angle = arcs.relative_angle(here.position, here.facing, there.position)
    return Sighting(
        hexes=grid.distance(here.position, there.position),
        separation=separation,
        rise=rise,
        range=range_,
        bracket=rules.bracket_at(range_),
        angle=angle,
        arcs=rules.arcs_that_bear(arcs.arcs_at(angle), separation, rise, attacker.kind.is_spheroid),
        side=Side(arcs.side_at(arcs.relative_angle(there.position, there.facing, here.position))),
    )


def aim(
    venue: Venue,
    attacker: Aircraft,
    target: Aircraft,
    mount: Mount,
    *,
    terrain: int = 0,
    second_target: bool = False,
) -> Shot:
    """One weapon's shot. `terrain` is the top of the attacker's hex."""
    expect(mount, Mount, "mount")
    terrain, second_target = whole(terrain, "terrain"), flag(second_target, "second_target")
    sighting = sight(venue, attacker, target)
    if refusal := _refusal(venue, attacker, mount, sighting):
        return Shot(*refusal, sighting, [], None, 0.0, 0)
    modifiers = [
        *crew_modifiers(attacker),
        *situation_modifiers(attacker, target, sighting, terrain),
        *weapon_modifiers(mount, attacker.design.targeting_computer),
    ]
    if second_target:
        modifiers.append(("second target", 1 if arcs.arcs_at(sighting.angle) & arcs.NOSE else 2))
    needs = total(modifiers)
    reason = (
        f"the target is at range {sighting.range} ({rules.BRACKETS[sighting.bracket]}), and the "
        f"shot needs {needs} on 2d6: {rules.odds(needs):.0%}"
    )
    shown = [modifiers[0], *(item for item in modifiers[1:] if item[1])]
    damage = mount.weapon.damage[sighting.bracket]
    return Shot(ShotIssue.CLEAR, reason, sighting, shown, needs, rules.odds(needs), damage)


def total(modifiers: Modifiers) -> int:
    """The sum of some modifiers."""
    return sum(value for _, value in modifiers)


def crew_modifiers(attacker: Aircraft) -> Modifiers:
    """Gunnery, and all that counts against every shot of this attacker's."""
    return [
        ("gunnery", attacker.gunnery),
        ("out of control", 2 * attacker.out_of_control),
        ("heat", sum(attacker.heat >= step for step in _HEAT_STEPS)),
        ("pilot hits", attacker.pilot_hits),
        ("sensor hits", system_modifier(attacker.sensor_hits)),
        ("fire control hits", 2 * attacker.fire_control_hits),
    ]


def system_modifier(hits: int) -> int:
    """The penalty for hits on sensors or avionics."""
    return _WRECKED_SYSTEM if hits >= HITS_TO_WRECK_SYSTEM else hits


def situation_modifiers(
    attacker: Aircraft, target: Aircraft, sighting: Sighting, terrain: int
) -> Modifiers:
    """What comes of where the two are, for a target in range."""
    spheroid, height = target.kind.is_spheroid, attacker.pose.altitude - terrain
    return [
        (f"{rules.BRACKETS[sighting.bracket]} range", rules.range_modifier(sighting.bracket)),
        (f"striking the {sighting.side.words}", rules.side_modifier(sighting.side, spheroid)),
        ("target evading", rules.evasion_modifier(target.evading)),
        ("target at velocity 0", rules.standstill_modifier(target.pose.velocity, spheroid)),
        ("flying low", rules.low_flying_modifier(height, attacker.design.omni)),
    ]


def weapon_modifiers(mount: Mount, targeting_computer: bool) -> Modifiers:
    """What comes of the weapon itself."""
    computer = -1 if targeting_computer and mount.weapon.direct_fire else 0
    return [("weapon", mount.weapon.to_hit), ("targeting computer", computer)]


def why_silent(attacker: Aircraft) -> str:
    """Why an aircraft cannot fire at all this round, or nothing if it can."""
    if attacker.disabled:
        return "it is shut down" if attacker.shut_down else "its pilot is unconscious"
    if attacker.fire_control_hits >= HITS_TO_WRECK_SYSTEM:
        return "its fire control is wrecked"
    if attacker.evading and attacker.kind.is_fighter:
        return "it is evading"
    return ""


def _refusal(
    venue: Venue, attacker: Aircraft, mount: Mount, sighting: Sighting
) -> tuple[ShotIssue, str] | None:
    if silent := why_silent(attacker):
        return ShotIssue.CANNOT_FIRE, silent
    if not sighting.arcs >> mount.arc & 1:
        upright = attacker.kind.is_spheroid and 1 << mount.arc & (arcs.NOSE | arcs.AFT)
        if upright:
            return ShotIssue.UPRIGHT, "a spheroid's nose fires only upward, and its aft downward"
        if sighting.dead:
            return ShotIssue.DEAD_ZONE, _dead_zone_words(venue, sighting)
        return (
            ShotIssue.OUT_OF_ARC,
            f"the target is {_off_the_nose(sighting)}, outside the {mount.arc.words} arc",
        )
    if sighting.bracket >= len(mount.weapon.damage):
        reach = rules.BRACKET_RANGES[len(mount.weapon.damage) - 1]
        return ShotIssue.OUT_OF_RANGE, (
            f"the target is at range {sighting.range}, and the {mount.weapon.name} reaches {reach}"
        )
    return None


def _dead_zone_words(venue: Venue, sighting: Sighting) -> str:
    levels = abs(sighting.rise)
    if not levels:
        return "the target is in the same hex, which is always in the dead zone"
    needed = levels * hexes_per_velocity(over_ground(venue)) + 1
    return (
        f"the target is in the dead zone: {counted(levels, 'level')} "
        f"{'above' if sighting.rise > 0 else 'below'} needs {needed} hexes of separation, and "
        f"there {'is' if sighting.hexes == 1 else 'are'} {sighting.hexes}"
    )


def _off_the_nose(sighting: Sighting) -> str:
    if sighting.angle % 180 == 0:
        return "dead astern" if sighting.angle else "dead ahead"
    if sighting.angle < 180:
        return f"{sighting.angle} degrees right of the nose"
    return f"{360 - sighting.angle} degrees left of the nose"
