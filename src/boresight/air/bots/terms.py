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
from boresight.hexes import arcs, grid

TERMS = ("attack", "threat", "heat", "crash", "edge", "position", "mission", "circling")
ATTACK, THREAT, HEAT, CRASH, EDGE, POSITION, MISSION, CIRCLING = range(len(TERMS))

NO_EDGE = -1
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
    goal: tuple[int, int]  # the enemy to close on, or the ground to hold
    standoff: int  # low-altitude hexes from the goal within which it is content
    foe: tuple[int, int]  # whom to keep the nose toward
    exit_edge: int  # the edge to make for, in the order of `Edge`, or `NO_EDGE`
    attack: float
    threat: float
    heat: float
    worth: float  # of the aircraft, if it crashes
    upset: float  # of losing control without crashing
    approach: float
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
def _loss_of_control(o: Outlook, move: Any, thrust: int, taken: float) -> float:
    """About the chance of failing a control roll this round."""
    strain = strain_modifier(o.safe_thrust, thrust, wide(move.velocity))
    fails = 1 - odds(o.control_number + strain + int(taken) // DAMAGE_PER_MODIFIER)
    rolls = taken / (taken + _TYPICAL_HIT)
    rolls += thrust > min(o.structural_integrity, o.pilot_tolerance)
    rolls += move.velocity > flight_rules.top_speed(o.safe_thrust)
    rolls += move.velocity == 0 and thrust > o.safe_thrust
    return float(min(rolls * fails, 1.0))


@rule
def _look_ahead(o: Outlook, tops: Tops, move: Any) -> tuple[int, float]:
    """The highest terrain under next round's forced travel, and the price of the edges."""
    size, here = (tops.shape[1], tops.shape[0]), cell_of(move)
    scale, stride = hexes_per_velocity(o.over_ground), flight_rules.stride(o.over_ground)
    forced = move.velocity // 2 * scale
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
    to_edges = wide(move.y), width - 1 - move.x, height - 1 - move.y, wide(move.x)
    return int(to_edges[o.exit_edge])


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
    scale, stride = hexes_per_velocity(o.over_ground), flight_rules.stride(o.over_ground)
    here, course = (-1, -1), (-1, -1)
    bearing = ground = 0
    approach = circling = edges = turn_away = 0.0
    for row in range(len(moves)):
        move = moves[row]
        if cell_of(move) != here:
            here, course = cell_of(move), (-1, -1)
            bearing = grid.bearing(here, o.foe)
            approach = o.approach * max(grid.distance(here, o.goal) / scale - o.standoff, 0)
            circling = 0.0
            for i in range(len(haunts)):
                near = grid.distance(here, (haunts[i, 0], haunts[i, 1])) <= stride
                circling += o.circling * near
        if (move.facing, move.velocity) != course:
            course = (wide(move.facing), wide(move.velocity))
            ground, edges = _look_ahead(o, tops, move)
            turn_away = 1 - abs(arcs.off_the_nose(bearing, course[0]) - 180) / 180

        height, thrust = move.altitude - ground, wide(move.thrust)
        disaster = o.upset + o.worth * fall_is_fatal(height)
        attack, taken = o.attack * fire.dealt[row], float(fire.taken[row])
        crash = disaster * _loss_of_control(o, move, thrust, taken)
        evading_thrust = thrust + flight_rules.EVADE_THRUST
        if taken > 0 and evading_thrust <= o.max_thrust and not move.outcome:
            dodged = float(fire.taken_evading[row])
            dodged_crash = disaster * _loss_of_control(o, move, evading_thrust, dodged)
            kept = 0.0 if o.evasion_forbids_fire else attack
            if (o.threat + o.heat) * (taken - dodged) + crash - dodged_crash > attack - kept:
                attack, taken, crash, evade[row] = kept, dodged, dodged_crash, True

        terms[ATTACK, row] = attack
        terms[THREAT, row] = -o.threat * taken
        terms[HEAT, row] = -o.heat * taken
        terms[CRASH, row] = -crash - o.height * fall_is_fatal(height) - o.upset * (height <= 0)
        terms[POSITION, row] = -approach - o.facing * turn_away - o.speed * move.velocity
        terms[CIRCLING, row] = -circling
        if o.exit_edge == NO_EDGE:
            terms[EDGE, row] = -edges
        else:
            terms[MISSION, row] = -o.mission * _hexes_to_exit(o, tops, move) / scale
