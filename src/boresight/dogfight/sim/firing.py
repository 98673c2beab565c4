"""Cannons, launchers and turrets put shots into a fight."""

import math

from boresight._base.compiling import rule
from boresight._base.vectors import Vector, along, dot, length, minus, moved, scaled
from boresight.dogfight.brain import arms
from boresight.dogfight.brain.steering import arc, to_world
from boresight.dogfight.sim.state import STEP, STEPS_A_SECOND, Rows, Ship, Shot, World
from boresight.dogfight.terms import NOBODY, CraftClass
from boresight.dogfight.weapons import (
    CHARGED,
    DAMAGE_PER_SPEED,
    FIGURES,
    MISSILE_HOMING,
    TORPEDO_HOMING,
    UNARMED,
    Weapon,
)

TURRET_LIFE = 3  # times a bolt's usual life

_CHARGED_FROM = 64.0
_TURRET_RANGE, _TURRET_STARSHIP_RANGE = 1_600.0, 2_400.0
_TURRET_LEAD_SPEED = 400.0
_TURRET_SPAN = 0.8  # the share of the hull's length that they are spread along


@rule
def fire_cannons(fight: World, points: Rows, number: int) -> None:
    ship = fight.ships[number]
    weapon, muzzles = ship.model.laser, ship.gear.muzzles
    if ship.controls.ions:
        weapon, muzzles = Weapon.ION.value, muzzles + ship.model.lasers
    if ship.gear.charged and ship.charge >= _CHARGED_FROM:
        weapon += CHARGED
    for _ in range(min(arms.volley(ship), int(ship.charge))):
        cannon = ship.next_cannon % arms.cannons(ship)
        muzzle = to_world(ship.forward, ship.up, points[muzzles + cannon].at)
        _loose(fight, number, weapon, muzzle, ship.forward, ship.speed)
        ship.next_cannon, ship.charge = cannon + 1, ship.charge - 1.0
        ship.tally.bolts += 1


@rule
def fire_warhead(fight: World, number: int) -> None:
    ship = fight.ships[number]
    ship.controls.launch = False
    if ship.mind.target == NOBODY:
        return
    target = fight.ships[ship.mind.target]
    weapon = arms.launch(ship, target)
    if weapon != UNARMED:
        shot = _loose(fight, number, weapon, (0.0, 0.0, 0.0), ship.forward, ship.speed)
        rates = TORPEDO_HOMING if weapon == Weapon.TORPEDO else MISSILE_HOMING
        rate = rates[min(int(ship.arms.lock + arms.INSTANT), len(rates)) - 1]
        shot.target, shot.turn = ship.mind.target, arc(math.radians(rate) * STEP)
        target.homing += 1
        ship.tally.warheads += 1


@rule
def fire_turrets(fight: World, number: int) -> None:
    """Turrets take turns, so that each fires once in a reload, if the target is on its side."""
    ship = fight.ships[number]
    while ship.turret_ready <= ship.mind.clock:
        ship.turret_ready += ship.skill.turret_reload / ship.gear.turrets
        if ship.next_turret == 0:
            ship.turret_target = _turret_target(fight.ships, ship)
        mount, outward = _mount(ship, ship.next_turret)
        ship.next_turret = (ship.next_turret + 1) % ship.gear.turrets
        if ship.turret_target == NOBODY or not fight.ships[ship.turret_target].in_play:
            continue
        target = fight.ships[ship.turret_target]
        offset = minus(minus(target.position, ship.position), mount)
        if dot(offset, outward) >= 0.0:
            seconds = ship.skill.lead * length(offset) / _TURRET_LEAD_SPEED
            aim = along(moved(offset, target.velocity, seconds), ship.forward)
            shot = _loose(fight, number, ship.model.laser + CHARGED, mount, aim, 0.0)
            shot.last_step += (TURRET_LIFE - 1) * (shot.last_step - shot.first_step)
            ship.tally.bolts += 1


@rule
def _mount(ship: Ship, turret: int) -> tuple[Vector, Vector]:
    """Where a turret is from the centre, and the way it faces. They line the four long edges."""
    side, above = (1.0 if turret % 2 else -1.0), (1.0 if turret % 4 < 2 else -1.0)
    ahead = _TURRET_SPAN * ((2 * turret + 1) / ship.gear.turrets - 1.0)
    beam, height, reach = ship.model.box
    mount = to_world(ship.forward, ship.up, (side * beam, above * height, ahead * reach))
    return mount, to_world(ship.forward, ship.up, (side, above, 0.0))


@rule
def _turret_target(ships: Rows, ship: Ship) -> int:
    """The nearest enemy starship in range, or else the nearest other enemy."""
    best, nearest, starship = NOBODY, _TURRET_RANGE, False
    for number in range(len(ships)):
        other = ships[number]
        if other.side == ship.side or not other.in_play:
            continue
        distance = length(minus(other.position, ship.position))
        if other.model.craft_class == CraftClass.STARSHIP:
            if distance <= (nearest if starship else _TURRET_STARSHIP_RANGE):
                best, nearest, starship = number, distance, True
        elif not starship and distance <= nearest:
            best, nearest = number, distance
    return best


@rule
def _loose(
    fight: World, owner: int, weapon: int, muzzle: Vector, way: Vector, speed: float
) -> Shot:
    """Add a shot, which gains speed and damage from the shooter's `speed`."""
    progress, figures, ship = fight.progress, FIGURES[weapon], fight.ships[owner]
    shot: Shot = fight.shots[progress.shots]
    progress.shots += 1
    shot.origin = shot.position = moved(ship.position, muzzle, 1.0)
    shot.velocity = scaled(way, figures.speed + speed)
    shot.weapon, shot.damage = weapon, figures.damage + DAMAGE_PER_SPEED * speed
    shot.owner, shot.side, shot.target, shot.struck = owner, ship.side, NOBODY, NOBODY
    shot.first_step = progress.step
    shot.last_step = progress.step + int(figures.life * STEPS_A_SECOND)
    return shot
