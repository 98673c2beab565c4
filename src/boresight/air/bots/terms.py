"""The terms of `doctrine`'s score for each candidate move, all in points of damage."""

from typing import Any, NamedTuple

from boresight._base.compiling import kernel, rule, wide
from boresight.air import flight_rules
from boresight.air import geometry_rules as geometry
from boresight.air.bots.firefight import Exchange, Scores
from boresight.air.control import DAMAGE_PER_MODIFIER, strain_modifier
from boresight.air.fire_rules import odds
from boresight.air.search import Records, Tops, cell_of
from boresight.air.venue import hexes_per_velocity
from boresight.hexes import Coords, arcs, grid

TERMS = ("attack", "threat", "heat", "crash", "edge", "position", "mission", "circling")
ATTACK, THREAT, HEAT, CRASH, EDGE, POSITION, MISSION, CIRCLING = range(len(TERMS))

NO_EDGE = -1
NEAR = 4.0  # low-altitude hexes
_NEAR_LEVELS = 2
_TYPICAL_HIT = 6.0  # expected damage at which being hit at all is an even chance


class Outlook(NamedTuple):
    """One aircraft's circumstances and wishes. Weights are points of damage for each unit."""

    over_ground: bool
    safe_thrust: int
    structural_integrity: int
    max_thrust: int
    pilot_tolerance: int
    control_number: int
    evasion_forbids_fire: bool
    foe: Coords  # whom to close on, and to keep the nose toward
    foe_altitude: int
    post: Coords  # the ground to hold
    exit_edge: int  # the edge to make for, in the order of `Edge`, or `NO_EDGE`
    attack: float
    threat: float
    heat: float
    worth: float  # of the aircraft, if it crashes
    upset: float  # of losing control without crashing
    approach: float
    hold: float
    leash: float
    facing: float
    height: float
    speed: float
    overshoot: float
    hugging: float
    mission: float
    circling: float


@rule
def fall_is_fatal(height: int) -> float:
    """The chance that a fall of 1d6 levels reaches the terrain."""
    return min(max(7 - height, 0), 6) / 6


@rule
def _mishaps(o: Outlook, move: Any, thrust: int, taken: float, disaster: float) -> float:
    """About what failed control rolls will cost this round, if losing control costs `disaster`."""
    strain = strain_modifier(o.safe_thrust, thrust, wide(move.velocity))
    fails = 1 - odds(o.control_number + strain + int(taken) // DAMAGE_PER_MODIFIER)
    rolls = taken / (taken + _TYPICAL_HIT)
    rolls += thrust > min(o.structural_integrity, o.pilot_tolerance)
    rolls += move.velocity > flight_rules.top_speed(o.safe_thrust)
    rolls += move.velocity == 0 and thrust > o.safe_thrust
    # Each failed roll for thrust in one hex costs a point of structure, which may be the last.
    breaks_up = (thrust > o.structural_integrity) * fails / o.structural_integrity**2
    return float(disaster * min(rolls * fails, 1.0) + o.worth * breaks_up)


@rule
def _look_ahead(o: Outlook, tops: Tops, move: Any) -> tuple[int, float]:
    """The highest terrain under next round's forced travel, and the price of the edges."""
    size, here = (tops.shape[1], tops.shape[0]), cell_of(move)
    scale, stride = hexes_per_velocity(o.over_ground), flight_rules.stride(o.over_ground)
    forced = flight_rules.carried_over(wide(move.velocity)) * scale
    wanted = forced + 2 * stride  # and room to turn in
    room = geometry.hexes_until_off_board(here, wide(move.facing), size, wanted)
    ground = tops[move.y, move.x]
    for step in range(1, 0 if o.over_ground else min(room, forced) + 1):
        x, y = grid.translated(here, wide(move.facing), step)
        ground = max(ground, tops[y, x])
    hugging = max(0, 2 * stride - geometry.hexes_to_nearest_edge(here, size))
    return ground, (o.overshoot * (wanted - room) + o.hugging * hugging) / stride


@rule
def _hexes_to_exit(o: Outlook, tops: Tops, move: Any) -> int:
    height, width = tops.shape
    return geometry.hexes_to_edges(cell_of(move), (width, height))[o.exit_edge]


@rule
def _beyond_near(o: Outlook, here: grid.Cell, goal: grid.Cell, near: float) -> float:
    """Low-altitude hexes to go until it is near a goal."""
    return max(grid.distance(here, goal) / hexes_per_velocity(o.over_ground) - near, 0.0)


@rule
def _visits(o: Outlook, here: grid.Cell, haunts: Records) -> int:
    """How often it has lately ended a move hereabouts."""
    visits = 0
    for i in range(len(haunts)):
        away = grid.distance(here, (haunts[i, 0], haunts[i, 1]))
        visits += away <= flight_rules.stride(o.over_ground)
    return visits


@kernel
def score(
    o: Outlook,
    moves: Records,
    tops: Tops,
    fire: Exchange,
    haunts: Records,
    terms: Scores,
    evade: Any,
) -> None:
    """Fill `terms[term, move]`, and `evade` where evading scores better than not."""
    scale = hexes_per_velocity(o.over_ground)
    here, course = (-1, -1), (-1, -1)
    bearing = ground = 0
    astray = circling = edges = turn_away = 0.0
    for row in range(len(moves)):
        move = moves[row]
        if cell_of(move) != here:
            here, course = cell_of(move), (-1, -1)
            bearing = grid.bearing(here, o.foe)
            astray = o.approach * _beyond_near(o, here, o.foe, NEAR)
            astray += o.hold * _beyond_near(o, here, o.post, o.leash)
            circling = o.circling * _visits(o, here, haunts)
        if (move.facing, move.velocity) != course:
            course = (wide(move.facing), wide(move.velocity))
            ground, edges = _look_ahead(o, tops, move)
            turn_away = 1 - abs(arcs.off_the_nose(bearing, course[0]) - 180) / 180

        height, thrust = move.altitude - ground, wide(move.thrust)
        disaster = o.upset + o.worth * fall_is_fatal(height)
        attack, taken = o.attack * fire.dealt[row], float(fire.taken[row])
        crash = _mishaps(o, move, thrust, taken, disaster)
        evading_thrust = thrust + flight_rules.EVADE_THRUST
        if taken > 0 and evading_thrust <= o.max_thrust and not move.outcome:
            dodged = float(fire.taken_evading[row])
            dodged_crash = _mishaps(o, move, evading_thrust, dodged, disaster)
            kept = 0.0 if o.evasion_forbids_fire else attack
            if (o.threat + o.heat) * (taken - dodged) + crash - dodged_crash > attack - kept:
                attack, taken, crash, evade[row] = kept, dodged, dodged_crash, True

        terms[ATTACK, row] = attack
        terms[THREAT, row] = -o.threat * taken
        terms[HEAT, row] = -o.heat * taken
        terms[CRASH, row] = -crash - o.height * fall_is_fatal(height) - o.upset * (height <= 0)
        off_level = max(abs(move.altitude - o.foe_altitude) - _NEAR_LEVELS, 0)
        terms[POSITION, row] = (
            -astray - o.approach * off_level - o.facing * turn_away - o.speed * move.velocity
        )
        terms[CIRCLING, row] = -circling
        if o.exit_edge == NO_EDGE:
            terms[EDGE, row] = -edges
        else:
            terms[MISSION, row] = -o.mission * _hexes_to_exit(o, tops, move) / scale
