"""Shots fly, home and hit. They move last, and are swept against each craft's own step."""

import math

from boresight._base.compiling import rule
from boresight._base.vectors import along, blend, dot, length, minus, moved, scaled
from boresight.dogfight.brain import defence, hulls
from boresight.dogfight.sim import grid, losses
from boresight.dogfight.sim.state import STEP, UP, Chart, Rows, Ship, Shot, World
from boresight.dogfight.terms import NOBODY


@rule
def fly_shots(fight: World, chart: Chart) -> None:
    progress, place = fight.progress, 0
    while place < progress.shots:
        shot = fight.shots[place]
        if shot.target != NOBODY:
            _home(shot, fight.ships[shot.target])
        share = _first_hit(fight, chart, shot)
        shot.position = moved(shot.position, shot.velocity, STEP * min(share, 1.0))
        if shot.struck != NOBODY:
            losses.strike(fight, shot, fight.ships[shot.struck])
        if shot.struck != NOBODY or progress.step + 1 >= shot.last_step:
            _spend(fight, place)
        else:
            place += 1


@rule
def _home(shot: Shot, target: Ship) -> None:
    if not target.solid:
        return
    defence.warn(target, shot.weapon, shot.position, shot.velocity)
    speed = length(shot.velocity)
    way = scaled(shot.velocity, 1.0 / speed)
    wanted = along(minus(target.position, shot.position), way)
    cosine = dot(way, wanted)
    if cosine < shot.turn[0]:
        across = along(moved(wanted, way, -cosine), UP)
        wanted = along(blend(way, shot.turn[0], across, shot.turn[1]), way)
    shot.velocity = scaled(wanted, speed)


@rule
def _first_hit(fight: World, chart: Chart, shot: Shot) -> float:
    """Note in `struck` the first enemy in a shot's way this step. Gives the share of the step."""
    soonest = math.inf
    for number in chart.ungridded:
        soonest = _try(fight.ships, number, shot, soonest)
    if len(chart.gridded) > 0:
        x, y, z = grid.cell_of(fight.progress, shot.position, 0.0)
        link = fight.cells[grid.bucket(fight.cells, x, y, z)]
        while link != grid.END:
            soonest = _try(fight.ships, link // grid.CELLS_A_CRAFT, shot, soonest)
            link = fight.links[link]
    return soonest


@rule
def _try(ships: Rows, number: int, shot: Shot, soonest: float) -> float:
    ship = ships[number]
    offset = minus(shot.position, ship.position)
    if dot(offset, offset) > ship.gear.reach * ship.gear.reach:
        return soonest  # first, as the CPU can foresee this where it cannot foresee a side
    if ship.side == shot.side or not ship.solid:
        return soonest
    travel = blend(shot.velocity, STEP, ship.velocity, -STEP)
    share = hulls.strike(ship, moved(offset, ship.velocity, STEP), travel)
    if share < soonest or (share == soonest and number < shot.struck):
        shot.struck = number
        return share
    return soonest


@rule
def _spend(fight: World, place: int) -> None:
    progress, shot = fight.progress, fight.shots[place]
    if shot.target != NOBODY:
        fight.ships[shot.target].homing -= 1
    if progress.spent < len(fight.spent):
        shot.last_step = progress.step + 1
        fight.spent[progress.spent] = shot
        progress.spent += 1
    progress.shots -= 1
    fight.shots[place] = fight.shots[progress.shots]
