"""The fire that each candidate move would deal and draw, as expected damage."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base.compiling import kernel, rule
from boresight.air import fire_rules as rules
from boresight.air import geometry_rules as geometry
from boresight.air import shots
from boresight.air.aircraft import Aircraft
from boresight.air.bots.contract import View
from boresight.air.moves import Moves
from boresight.air.salvos import LOWEST_NUMBER, NUMBERS, Battery, firepower
from boresight.air.search import Records, Tops
from boresight.hexes import arcs, grid

Scores = NDArray[np.float32]

NEAREST_ENEMIES = 8  # no more are weighed, so that a move takes no longer in a great battle
_HEAD_ON = arcs.NOSE | arcs.LEFT_WING | arcs.RIGHT_WING
_TO_GET_BEHIND = 2  # hexes of reach, beyond those that merely cover the distance


class Exchange(NamedTuple):
    """Expected damage for each move: on its best target, from all enemies, and if it evades."""

    dealt: Scores
    taken: Scores
    taken_evading: Scores


class Expectation(NamedTuple):
    """Where an enemy is taken to be when the firing starts, and how much it matters."""

    lowest: int
    highest: int
    reach: int = 0  # low-altitude hexes that it may yet move; at 0 it fires from where it is
    as_target: float = 1.0
    as_threat: float = 1.0


_FIGHTER = np.dtype(
    [
        *((name, np.int64) for name in ("x", "y", "facing", "altitude", "velocity", "height")),
        *((name, np.int64) for name in ("crew", "lowest", "highest", "reach")),
        *((name, np.float32) for name in ("as_target", "as_threat")),
        *((name, np.bool_) for name in ("spheroid", "omni", "evading")),
    ],
    align=True,
)


def nearest_enemies(view: View) -> list[Aircraft]:
    """The enemies that are weighed, nearest first."""
    here = view.me.pose.position
    return sorted(view.enemies, key=lambda e: here.distance(e.pose.position))[:NEAREST_ENEMIES]


def exchange(
    view: View, moves: Moves, expected: Sequence[tuple[Aircraft, Expectation]] | None = None
) -> Exchange:
    """Expected damage at the end of each move. By default, every enemy stays where it stands."""
    if expected is None:
        expected = [(enemy, standing(enemy)) for enemy in nearest_enemies(view)]
    everyone = [(view.me, standing(view.me)), *expected]
    fighters = np.array([_record(view, craft, hope) for craft, hope in everyone], _FIGHTER)
    tables = np.stack([firepower(Battery.of(craft)) for craft, _ in everyone])
    out = np.zeros((len(Exchange._fields), len(moves)), np.float32)
    _weigh(moves.rows, view.sky.tops, view.sky.over_ground, fighters, tables, out)
    return Exchange(*out)


def standing(craft: Aircraft) -> Expectation:
    """The expectation that an aircraft stays just as it is."""
    return Expectation(craft.pose.altitude, craft.pose.altitude)


def _record(view: View, craft: Aircraft, expectation: Expectation) -> tuple[Any, ...]:
    position, facing, altitude, velocity, _ = craft.pose
    crew = NUMBERS if shots.why_silent(craft) else shots.total(shots.crew_modifiers(craft))
    height = altitude - view.sky.top(position)
    # One that has yet to move is not hanging still just because its velocity has been halved.
    velocity = velocity if craft.moved else max(velocity, 1)
    flags = craft.kind.is_spheroid, craft.design.omni, craft.evading
    return *position, facing, altitude, velocity, height, crew, *expectation, *flags


@rule
def _expected(table: Scores, arc_mask: int, separation: int, rise: int, number: int) -> float:
    """The damage of a salvo that needs `number` before range is counted."""
    bracket = rules.bracket_at(geometry.effective_range(separation, rise))
    needs = number + rules.range_modifier(bracket) - LOWEST_NUMBER
    return float(table[arc_mask, bracket, min(max(needs, 0), NUMBERS - 1)])


@rule
def _target_number(side: int, velocity: int, evading: bool, spheroid: bool) -> int:
    still = rules.standstill_modifier(velocity, spheroid)
    return rules.side_modifier(side, spheroid) + still + rules.evasion_modifier(evading)


@kernel
def _weigh(
    moves: Records, tops: Tops, over_ground: bool, fighters: Records, tables: Scores, out: Scores
) -> None:
    me, mine = fighters[0], tables[0]
    dealt, taken, taken_evading = out[0], out[1], out[2]
    evasion = rules.evasion_modifier(True)
    for number in range(1, len(fighters)):
        foe, theirs = fighters[number], tables[number]
        foe_crew = foe.crew + rules.low_flying_modifier(foe.height, foe.omni)
        share = foe.as_target / (foe.highest - foe.lowest + 1)
        here, facing = (-1, -1), -1
        separation = bearing = ground = their_side = their_arcs = my_arcs = my_side = 0
        for row in range(len(moves)):
            move = moves[row]
            if move.outcome:
                continue
            # Rows come hex by hex and then facing by facing, so geometry is seldom worked out.
            if (move.x, move.y) != here:
                here, facing = (int(move.x), int(move.y)), -1
                separation = geometry.separation(over_ground, here, (foe.x, foe.y))
                bearing, ground = grid.bearing(here, (foe.x, foe.y)), tops[move.y, move.x]
                from_them = arcs.off_the_nose(bearing + 180, foe.facing)
                their_side, their_arcs = arcs.side_at(from_them), arcs.arcs_at(from_them)
            if separation - foe.reach > rules.LONGEST_RANGE:
                continue
            if move.facing != facing:
                facing = int(move.facing)
                angle = arcs.off_the_nose(bearing, facing)
                my_arcs, my_side = arcs.arcs_at(angle), arcs.side_at(angle)

            if my_arcs or me.spheroid:
                needs = me.crew + rules.low_flying_modifier(move.altitude - ground, me.omni)
                needs += _target_number(their_side, foe.velocity, foe.evading, foe.spheroid)
                damage = 0.0
                for rise in range(foe.lowest - move.altitude, foe.highest - move.altitude + 1):
                    bearing_arcs = rules.arcs_that_bear(my_arcs, separation, rise, me.spheroid)
                    damage += _expected(mine, bearing_arcs, separation, rise, needs)
                dealt[row] = max(dealt[row], damage * share)

            # It takes the altitude in its band nearest to ours and, if it can still move, closes
            # to just outside the dead zone with its nose on us, from behind if it has the reach.
            rise = move.altitude - min(max(move.altitude, foe.lowest), foe.highest)
            gap, side, covering = separation, my_side, their_arcs
            if foe.reach:
                gap, covering = max(separation - foe.reach, abs(rise) + 1), _HEAD_ON
                side = arcs.AFT_SIDE if separation + _TO_GET_BEHIND <= foe.reach else my_side
            if bearing_arcs := rules.arcs_that_bear(covering, gap, rise, foe.spheroid):
                needs = foe_crew + _target_number(side, int(move.velocity), False, me.spheroid)
                taken[row] += foe.as_threat * _expected(theirs, bearing_arcs, gap, rise, needs)
                evading = _expected(theirs, bearing_arcs, gap, rise, needs + evasion)
                taken_evading[row] += foe.as_threat * evading
