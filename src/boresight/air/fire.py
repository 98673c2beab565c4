"""The weapons phase. All fire is declared before any lands, so the dying still shoot."""

from collections.abc import Sequence
from typing import NamedTuple

from boresight.air import damage, shots
from boresight.air.aircraft import Aircraft, Status
from boresight.air.events import Fired
from boresight.air.fire_rules import HIGHEST_ROLL
from boresight.air.referee import Referee
from boresight.air.salvos import Attack
from boresight.air.shots import Shot, ShotIssue
from boresight.air.weapons import Weapon


class Declared(NamedTuple):
    """A shot that has been paid for in heat and ammunition, and is yet to be rolled."""

    attacker: Aircraft
    target: Aircraft
    weapon: Weapon
    shot: Shot


def declare(
    referee: Referee, attacker: Aircraft, attacks: Sequence[Attack], aircraft: Sequence[Aircraft]
) -> list[Declared]:
    """The attacks that the rules allow. Each of the others is logged, with the reason."""
    declared: list[Declared] = []
    terrain = referee.sky.top(attacker.pose.position)
    for number, target_id in attacks:
        mount, target = attacker.design.weapons[number], aircraft[target_id]
        second = bool(declared) and target is not declared[0].target
        shot = shots.aim(
            referee.sky.venue, attacker, target, mount, terrain=terrain, second_target=second
        )
        if refusal := _refusal(attacker, target, number, shot):
            text = f"{mount.weapon.name} did not fire at {target.name}: {refusal}"
            referee.note(attacker, "hold", text)
        else:
            _pay(attacker, number, mount.weapon)
            declared.append(Declared(attacker, target, mount.weapon, shot))
    return declared


def _refusal(attacker: Aircraft, target: Aircraft, number: int, shot: Shot) -> str:
    if target.status is not Status.FLYING or target.side == attacker.side:
        return "that is not an enemy on the map"
    if number not in attacker.ready_weapons:
        return "it is destroyed, out of ammunition or not a weapon of attack"
    return "" if shot.issue is ShotIssue.CLEAR else shot.reason


def _pay(attacker: Aircraft, number: int, weapon: Weapon) -> None:
    attacker.heat_made += weapon.heat
    if weapon.one_shot:
        attacker.spent_weapons |= {number}
    attacker.ammo = tuple(
        (kind, left - weapon.shots_per_attack * (kind == weapon.ammo))
        for kind, left in attacker.ammo
    )


def explain_silence(referee: Referee, attacker: Aircraft, enemies: Sequence[Aircraft]) -> None:
    """Log why an aircraft that ordered no attack had none on the nearest enemy."""
    if not enemies:
        return
    nearest = min(enemies, key=lambda enemy: enemy.pose.position.distance(attacker.pose.position))
    sighting = shots.sight(referee.sky.venue, attacker, nearest)
    mounts = [attacker.design.weapons[number] for number in attacker.ready_weapons]
    if not mounts:
        referee.note(attacker, "hold", "no shot: it has no useful weapon")
        return
    best = max(mounts, key=lambda m: (sighting.arcs >> m.arc & 1, len(m.weapon.damage)))
    terrain = referee.sky.top(attacker.pose.position)
    shot = shots.aim(referee.sky.venue, attacker, nearest, best, terrain=terrain)
    verdict = "held fire on" if shot.issue is ShotIssue.CLEAR else "no shot at"
    heat = f", at heat {attacker.heat}" if shot.odds and attacker.heat else ""
    referee.note(attacker, "hold", f"{verdict} {nearest.name}: {shot.reason}{heat}")


def resolve(referee: Referee, declared: Declared) -> None:
    """Roll one shot, and apply its damage."""
    attacker, target, weapon, shot = declared
    sighting, needs, roll = shot.sighting, shots.total(shot.modifiers), referee.dice.two()
    struck: list[tuple[str, int]] = []
    referee.events.append(
        Fired(
            unit=attacker.id,
            target=target.id,
            weapon=weapon.name,
            range=sighting.range,
            modifiers=shot.modifiers,
            needs=needs,
            odds=round(shot.odds, 3),
            roll=roll,
            struck=struck,  # filled below, so that the shot is logged before its effects
        )
    )
    if roll < needs:
        return
    steep = damage.from_above_or_below(sighting.rise, target.kind.is_spheroid)
    for points in weapon.damage_groups(sighting.bracket):
        lucky = roll == HIGHEST_ROLL and not struck
        location = damage.take_hit(referee, target, points, None if steep else sighting.side, lucky)
        struck.append((location.words, points))
