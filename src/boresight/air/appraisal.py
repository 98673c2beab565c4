"""All of one aircraft's shots at another, as plain data for a report."""

from typing import Any

from boresight.air.aircraft import Aircraft
from boresight.air.fire_rules import BRACKETS
from boresight.air.shots import Shot, ShotIssue, aim, sight
from boresight.air.venue import Venue


def appraise(venue: Venue, attacker: Aircraft, target: Aircraft, terrain: int) -> dict[str, Any]:
    """How the target lies, and each weapon's shot. `terrain` is the top of the attacker's hex."""
    sighting = sight(venue, attacker, target)
    mounts = [mount for mount in attacker.design.weapons if mount.weapon.offensive]
    shots = [aim(venue, attacker, target, mount, terrain=terrain) for mount in mounts]
    best = max(shots, key=_promise, default=None)
    return {
        "can_fire": any(shot.issue is ShotIssue.CLEAR for shot in shots),
        "reason": best.reason if best else "it has no weapon",
        "in_dead_zone": sighting.dead,
        "hexes": sighting.hexes,
        "separation": sighting.separation,
        "levels_apart": abs(sighting.rise),
        "effective_range": sighting.range,
        "bracket": dict(enumerate(BRACKETS)).get(sighting.bracket),
        "side_struck": sighting.side.name.lower(),
        "weapons": [
            {
                "weapon": mount.weapon.name,
                "arc": mount.arc.name.lower(),
                "issue": shot.issue.name.lower(),
                "reason": shot.reason,
                "needs": shot.needs,
                "odds": shot.odds,
                "damage": shot.damage,
                "modifiers": dict(shot.modifiers),
            }
            for mount, shot in zip(mounts, shots, strict=True)
        ],
    }


def headline(found: dict[str, Any]) -> str:
    """An appraisal in one sentence."""
    hopeless = not any(shot["odds"] for shot in found["weapons"])
    verdict = "It can fire, but cannot hit" if hopeless else "It can fire"
    return f"{verdict if found['can_fire'] else 'No shot'}: {found['reason']}."


def _promise(shot: Shot) -> tuple[bool, float, bool, bool]:
    """How near a shot comes to a hit. The best one's reason is the one to give."""
    return (
        shot.needs is not None,
        shot.odds,
        shot.issue is ShotIssue.OUT_OF_RANGE,
        shot.issue is not ShotIssue.UPRIGHT,
    )
