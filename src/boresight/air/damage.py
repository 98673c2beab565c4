"""Where a hit lands and what it breaks."""

from enum import Enum

from boresight.air.aircraft import (
    HITS_TO_KILL_PILOT,
    HITS_TO_WRECK_SYSTEM,
    Aircraft,
    Status,
    Trigger,
)
from boresight.air.designs import Location
from boresight.air.referee import Referee
from boresight.hexes import Side

CRITICAL_ROLL = 8
FUEL_EXPLOSION_ROLL = 10
_STAY_CONSCIOUS = (3, 5, 7, 10, 11)  # after the first hit, and so on to the fifth
_STEEP = 3  # levels apart at which a shot strikes from above or below


class Critical(Enum):
    """What a critical hit breaks, by its letter in the location tables."""

    WEAPON = "w"
    SENSORS = "s"
    HEAT_SINK = "h"
    AVIONICS = "a"
    CONTROL = "c"
    FIRE_CONTROL = "f"
    GEAR = "g"
    PILOT = "p"
    BOMB = "b"
    ENGINE = "e"
    FUEL = "t"


# For rolls of 2 to 12: Nose, Aft, Left, Right or the struck side's Wing, and the critical there.
_FROM_THE_NOSE = "Nw Ns Rh Rw Na Nc Nf Lw Lh Ng Nw"
_FROM_THE_SIDE = "Nw Wg Ns Np Ww Wa Wb Ac Ae Wg Aw"
_FROM_THE_AFT = "Aw Ah Rt Rw Ae Ac Ae Lw Lt Ah Aw"
_FROM_ABOVE_OR_BELOW = "Nw Wg Ns Np Ww Na Ww Ac Ae Wg Aw"
_TABLES = {
    Side.NOSE: _FROM_THE_NOSE.split(),
    Side.LEFT: _FROM_THE_SIDE.replace("W", "L").split(),
    Side.RIGHT: _FROM_THE_SIDE.replace("W", "R").split(),
    Side.AFT: _FROM_THE_AFT.split(),
    None: _FROM_ABOVE_OR_BELOW.split(),
}
_LOCATIONS = dict(zip("NLRA", Location, strict=False))


def from_above_or_below(rise: int, spheroid_target: bool) -> bool:
    """Whether a shot across this many levels uses the above-or-below table."""
    return abs(rise) >= (1 if spheroid_target else _STEEP)


def take_hit(
    referee: Referee, craft: Aircraft, damage: int, side: Side | None, lucky: bool = False
) -> Location:
    """Apply one group of damage. `side` is None from above or below; `lucky` is a natural 12."""
    place, effect = tuple(_TABLES[side][referee.dice.two() - 2])
    location = _LOCATIONS["LR"[referee.dice.pick(2)] if place == "W" else place]
    absorbed = min(damage, craft.armor[location])
    structure = min((damage - absorbed) // 2, craft.structural_integrity)
    craft.armor = tuple(left - absorbed * (at == location) for at, left in enumerate(craft.armor))
    craft.damage_taken += absorbed + structure
    craft.hit_in_round = referee.round
    lose_structure(referee, craft, structure, "shot down")

    chances = (damage > craft.design.thresholds[location]) + (structure > 0) + lucky
    for _ in range(chances):
        if not craft.lost and referee.dice.two() >= CRITICAL_ROLL:
            _suffer(referee, craft, Critical(effect), location)
    return location


def lose_structure(referee: Referee, craft: Aircraft, points: int, fate: str) -> None:
    """Take points off the structural integrity. At 0 the aircraft breaks up."""
    craft.structural_integrity -= points
    if craft.structural_integrity <= 0:
        referee.lose(craft, Status.DESTROYED, fate)


def _suffer(referee: Referee, craft: Aircraft, critical: Critical, location: Location) -> None:
    if critical is Critical.WEAPON:
        _lose_weapon(referee, craft, location)
        return
    referee.note(craft, "critical", f"critical hit: {critical.name.lower().replace('_', ' ')}")
    match critical:
        case Critical.SENSORS:
            craft.sensor_hits += 1
        case Critical.HEAT_SINK:
            craft.heat_sinks = max(0, craft.heat_sinks - 1)
        case Critical.AVIONICS:
            craft.avionics_hits += 1
            craft.triggers += (Trigger("avionics hit"),)
        case Critical.CONTROL:
            craft.triggers += (Trigger("control hit"),)
        case Critical.FIRE_CONTROL:
            craft.fire_control_hits += 1
        case Critical.PILOT:
            hurt_pilot(referee, craft)
        case Critical.ENGINE:
            craft.engine_hits += 1
            if craft.engine_hits >= HITS_TO_WRECK_SYSTEM:
                referee.lose(craft, Status.DESTROYED, "shot down: engine destroyed")
        case Critical.FUEL:
            craft.fuel_tank_hit = True
            if referee.dice.two() >= FUEL_EXPLOSION_ROLL:
                referee.lose(craft, Status.DESTROYED, "shot down: fuel tank exploded")
        case Critical.GEAR | Critical.BOMB:
            pass  # nothing lands or carries bombs


def _lose_weapon(referee: Referee, craft: Aircraft, location: Location) -> None:
    there = [
        number
        for number, mount in enumerate(craft.design.weapons)
        if mount.location is location and number not in craft.spent_weapons
    ]
    if there:
        number = there[referee.dice.pick(len(there))]
        craft.spent_weapons |= {number}
        name = craft.design.weapons[number].weapon.name
        referee.note(craft, "critical", f"critical hit: {name} lost from the {location.words}")


def hurt_pilot(referee: Referee, craft: Aircraft) -> None:
    """One hit on the pilot, who may black out."""
    craft.pilot_hits += 1
    if craft.pilot_hits >= HITS_TO_KILL_PILOT:
        referee.lose(craft, Status.DESTROYED, "pilot killed")
    elif not craft.knocked_out_in_round and not _conscious(referee, craft, "stay conscious"):
        craft.knocked_out_in_round = referee.round


def rouse_pilot(referee: Referee, craft: Aircraft) -> None:
    """At the end of a round, a pilot who blacked out in an earlier one may wake."""
    if 0 < craft.knocked_out_in_round < referee.round and _conscious(referee, craft, "wake"):
        craft.knocked_out_in_round = 0


def _conscious(referee: Referee, craft: Aircraft, what: str) -> bool:
    return referee.passes(craft, "pilot", f"roll to {what}", _STAY_CONSCIOUS[craft.pilot_hits - 1])
