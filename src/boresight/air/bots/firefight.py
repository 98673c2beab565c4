"""The fire that each candidate move would deal and draw, as expected damage."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base.compiling import kernel, rule, wide
from boresight.air import fire_rules as rules
from boresight.air import geometry_rules as geometry
from boresight.air import shots
from boresight.air.aircraft import Aircraft
from boresight.air.bots.contract import View
from boresight.air.moves import Moves
from boresight.air.salvos import LOWEST_NUMBER, NUMBERS, Battery, firepower
from boresight.air.search import Records, Tops, cell_of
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
    out = Exchange(*np.zeros((len(Exchange._fields), len(moves)), np.float32))
    _weigh(moves.rows, view.sky.tops, view.sky.over_ground, fighters, tables, out)
    return out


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


class _Lie(NamedTuple):
    """How an enemy lies from one hex and facing, whatever the altitude."""

    separation: int
    my_arcs: int
    my_side: int
    their_arcs: int
    their_side: int


@rule
def _lie(separation: int, bearing: int, facing: int, foe: Any) -> _Lie:
    back = bearing + 180 if separation else bearing  # within one hex, both bear the same way
    mine, theirs = arcs.off_the_nose(bearing, facing), arcs.off_the_nose(back, foe.facing)
    return _Lie(
        separation,
        arcs.arcs_at(mine),
        arcs.side_at(mine),
        arcs.arcs_at(theirs),
        arcs.side_at(theirs),
    )


@rule
def _dealt(table: Scores, me: Any, foe: Any, lie: _Lie, altitude: int, height: int) -> float:
    """The mean damage over the altitudes that the enemy may be at."""
    needs = me.crew + rules.low_flying_modifier(height, me.omni)
    needs += _target_number(lie.their_side, foe.velocity, foe.evading, foe.spheroid)
    damage = 0.0
    for rise in range(foe.lowest - altitude, foe.highest - altitude + 1):
        firing = rules.arcs_that_bear(lie.my_arcs, lie.separation, rise, me.spheroid)
        damage += _expected(table, firing, lie.separation, rise, needs)
    return float(damage / (foe.highest - foe.lowest + 1))


@rule
def _taken(
    table: Scores, me: Any, foe: Any, lie: _Lie, altitude: int, velocity: int
) -> tuple[float, float]:
    """The enemy's damage from the altitude in its band nearest ours; and that if we evade."""
    rise = altitude - min(max(altitude, foe.lowest), foe.highest)
    gap, side, covering = lie.separation, lie.my_side, lie.their_arcs
    if foe.reach:
        # It closes to just outside the dead zone, nose on, and from behind if it has the reach.
        gap, covering = max(lie.separation - foe.reach, abs(rise) + 1), _HEAD_ON
        side = arcs.AFT_SIDE if lie.separation + _TO_GET_BEHIND <= foe.reach else lie.my_side
    firing = rules.arcs_that_bear(covering, gap, rise, foe.spheroid)
    crew = foe.crew + rules.low_flying_modifier(foe.height, foe.omni)
    needs = crew + _target_number(side, velocity, False, me.spheroid)
    evading = needs + rules.evasion_modifier(True)
    return _expected(table, firing, gap, rise, needs), _expected(table, firing, gap, rise, evading)


@kernel
def _weigh(
    moves: Records, tops: Tops, over_ground: bool, fighters: Records, tables: Scores, out: Exchange
) -> None:
    me, mine = fighters[0], tables[0]
    for number in range(1, len(fighters)):
        foe, theirs = fighters[number], tables[number]
        here, facing = (-1, -1), -1
        separation = bearing = 0
        lie = _Lie(0, 0, 0, 0, 0)
        for row in range(len(moves)):
            move = moves[row]
            # Rows come hex by hex and then facing by facing, so geometry is seldom worked out.
            if cell_of(move) != here:
                here, facing = cell_of(move), -1
                separation = geometry.separation(over_ground, here, cell_of(foe))
                bearing = grid.bearing(here, cell_of(foe))
            if move.outcome or separation - foe.reach > rules.LONGEST_RANGE:
                continue
            if move.facing != facing:
                facing = wide(move.facing)
                lie = _lie(separation, bearing, facing, foe)
            altitude = wide(move.altitude)
            if lie.my_arcs or me.spheroid:
                dealt = _dealt(mine, me, foe, lie, altitude, altitude - tops[move.y, move.x])
                out.dealt[row] = max(out.dealt[row], foe.as_target * dealt)
            if lie.their_arcs or foe.reach or foe.spheroid:
                taken, evading = _taken(theirs, me, foe, lie, altitude, wide(move.velocity))
                out.taken[row] += foe.as_threat * taken
                out.taken_evading[row] += foe.as_threat * evading
