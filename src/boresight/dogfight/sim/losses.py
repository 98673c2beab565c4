"""Damage, the loss of a craft, and the verdict."""

import math

from boresight._base.compiling import rule
from boresight.dogfight.brain import defence
from boresight.dogfight.sim.state import STEP, Rows, Ship, Shot, World
from boresight.dogfight.terms import NOBODY, Ending, Goal, Status
from boresight.dogfight.weapons import Weapon

_IONS_A_SYSTEM = 200.0


@rule
def strike(fight: World, shot: Shot, ship: Ship) -> None:
    """Shields take what they can. The rest goes to the hull or, from an ion, to the systems."""
    damage = shot.damage / ship.gear.damage_divisor
    through = max(damage - ship.shields, 0.0)
    ship.shields = max(ship.shields - damage, 0.0)
    if shot.weapon == Weapon.ION or shot.weapon == Weapon.CHARGED_ION:
        ship.systems = max(ship.systems - math.ceil(through / _IONS_A_SYSTEM), 0)
    else:
        ship.hull = max(ship.hull - through, 0.0)
    fight.ships[shot.owner].tally.hits += 1
    defence.take_hit(ship, shot.owner, ship.shields, ship.hull / ship.gear.hull)
    if ship.in_play:
        ship.tally.lost_to, ship.tally.lost_by = shot.owner, shot.weapon
    if ship.hull <= 0.0 or ship.systems == 0:
        lose(fight, ship, Status.DESTROYED if ship.hull <= 0.0 else Status.DISABLED)


@rule
def lose(fight: World, ship: Ship, status: int) -> None:
    """Take a craft out of the fight. One that is disabled can still be destroyed."""
    ship.status, ship.solid = status, status == Status.DISABLED
    if not ship.in_play:
        return
    ship.in_play, ship.tally.lost_at = False, (fight.progress.step + 1) * STEP
    ship.controls.direction, ship.controls.throttle, ship.controls.volleys = ship.forward, 0.0, 0
    count_attacker(fight.ships, ship, -1)
    ship.mind.target = NOBODY
    fight.ships[ship.tally.lost_to].tally.kills += 1

    group, team = fight.groups[ship.flight], fight.teams[ship.side]
    group.left -= 1
    team.left -= 1
    if team.left > 0 and group.left == 0 and group.goal != Goal.NONE and not team.beaten:
        team.beaten, team.decided_by = True, ship.flight
    team.beaten = team.beaten or team.left == 0
    fight.progress.changed = True


@rule
def count_attacker(ships: Rows, ship: Ship, change: int) -> None:
    """Add a craft to its target's attackers, or take it off them."""
    ship.quarry = NOBODY
    if ship.mind.target != NOBODY:
        target = ships[ship.mind.target]
        target.attackers += change
        if change > 0:
            ship.quarry = target.flight


@rule
def judge(fight: World) -> None:
    """End the fight if a side has arrived, or no two are left, or time is up."""
    progress = fight.progress
    standing = arrived = 0
    last_standing = last_arrived = NOBODY
    for side in range(len(fight.teams)):
        if not fight.teams[side].beaten:
            standing, last_standing = standing + 1, side
        if fight.teams[side].arrived:
            arrived, last_arrived = arrived + 1, side
    if arrived > 0:
        progress.ending, progress.winner = Ending.ARRIVED, last_arrived if arrived == 1 else NOBODY
    elif standing <= 1:
        progress.ending, progress.winner = Ending.BEATEN, last_standing
    elif progress.step >= progress.last_step:
        progress.ending = Ending.OUT_OF_TIME
    progress.changed = False
