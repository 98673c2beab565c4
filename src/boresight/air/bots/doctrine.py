"""The `doctrine` bot: air geometry and posture, turned into a score for every candidate move."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from boresight._base.errors import unknown
from boresight._base.reals import real
from boresight.air import control
from boresight.air.aircraft import Aircraft
from boresight.air.battle import Force
from boresight.air.bots import terms
from boresight.air.bots.contract import Choice, Scored, View
from boresight.air.bots.firefight import Expectation, Scores, exchange, nearest_enemies, standing
from boresight.air.bots.reasons import account
from boresight.air.flight import Outcome
from boresight.air.geometry import reachable_altitude_band
from boresight.air.heat import SAFE_HEAT
from boresight.air.moves import Moves
from boresight.air.salvos import Attack
from boresight.hexes import Coords, Edge
from boresight.posture import CombatPosture, PostureResolver, centre

W = TypeVar("W", bound=NamedTuple)

_ALTERNATIVES = 4
_HAUNTS = 6  # the latest end hexes without a shot that an aircraft remembers
_DEFENDERS_APPROACH = 0.3  # enough to wait on the side of their ground that faces the enemy
_USUAL_TOUGHNESS = 60  # the damage from one side that brings a fighter down
_DECISIVE = 1_000.0


class Weights(NamedTuple):
    """What `doctrine` cares for, in points of damage. A scenario's `params` override these."""

    threat: float = 0.3  # each point expected from the enemy, when attacking
    threat_defending: float = 0.4
    unmoved_target: float = 0.25  # a shot at an enemy that can still get out of the way
    unmoved_threat: float = 0.6
    weak_target: float = 1.0  # more for a target that is low enough to crash
    frailty: float = 1.0  # how much more a point of damage means to a flimsier aircraft
    leash: float = 12.0  # low-altitude hexes from its ground, for a side that defends unordered
    heat: float = 0.05  # more fear for each point of heat, which takes away the reply
    worth: float = 200.0
    upset: float = 6.0
    height: float = 2.0
    approach: float = 0.5
    hold: float = 0.8
    facing: float = 1.0
    speed: float = 0.0
    speed_over_ground: float = 0.3
    overshoot: float = 1.0
    hugging: float = 1.0
    leaving: float = 40.0
    mission: float = 4.0
    circling: float = 0.5
    impatience: float = 0.15  # less fear for each round in which the side has had no shot


class Assessment(NamedTuple):
    """The score terms of every candidate, `[term, move]`, and where they assume evading."""

    terms: Scores
    evade: NDArray[np.bool_]

    @property
    def total(self) -> Scores:
        """Each move's score."""
        return np.asarray(self.terms.sum(axis=0))

    def term(self, name: str) -> Scores:
        """One of `TERMS`, for every move."""
        if name not in terms.TERMS:
            raise unknown("term", name, terms.TERMS)
        return np.asarray(self.terms[terms.TERMS.index(name)])

    def scored(self, move: int) -> Scored:
        """One move with its terms, as a `Choice` reports it."""
        values = dict(zip(terms.TERMS, self.terms[:, move].tolist(), strict=True))
        return Scored(move, sum(values.values()), values, bool(self.evade[move]))


class Doctrine:
    """Weighs fire, shelter, crash risk, edges, posture and mission. One flies a side."""

    def __init__(self, force: Force, params: Mapping[str, Any], rng: np.random.Generator) -> None:
        self.weights = weights_from(Weights, params)
        self.stance: tuple[str, str] | None = None
        self._resolver = PostureResolver()
        self._held_ground: Coords | None = None
        self._last_shot_in_round = 0
        self._haunts: defaultdict[int, deque[Coords]] = defaultdict(_no_haunts)

    def __call__(self, view: View, moves: Moves) -> Choice:
        assessment = self.assess(view, moves)
        best = [assessment.scored(move) for move in _best_in_different_hexes(moves, assessment)]
        return self.choose(view, moves, best, assessment)

    def choose(self, view: View, moves: Moves, best: list[Scored], found: Assessment) -> Choice:
        """Take the first of some moves, remember where it leads, and say what it is for."""
        move, _, _, evade = best[0]
        self._haunts[view.me.id].append(moves[move].end.position)
        scored = found.scored(move)._replace(evade=evade)
        reason = account(view, moves[move], scored, self._exit(view), self._held_ground)
        return Choice(move, evade, reason, best)

    def fire(self, view: View) -> list[Attack]:
        """The default attacks. Having one shows that the aircraft is not flying in circles."""
        if attacks := view.default_attacks():
            self._last_shot_in_round = view.round
            self._haunts[view.me.id].clear()
        return attacks

    def assess(self, view: View, moves: Moves) -> Assessment:
        """The score terms of every candidate, for this bot or another to choose by."""
        self._take_posture(view)
        enemies = nearest_enemies(view)
        fire = exchange(view, moves, [(enemy, self._expect(view, enemy)) for enemy in enemies])
        haunts = np.array(self._haunts[view.me.id], np.int64).reshape(-1, 2)
        found = Assessment(
            np.zeros((len(terms.TERMS), len(moves)), np.float32), np.zeros(len(moves), np.bool_)
        )
        terms.score(self._outlook(view, enemies), moves.rows, view.sky.tops, fire, haunts, *found)
        self._price_ways_out(view, moves, found.terms)
        return found

    def _take_posture(self, view: View) -> None:
        own = [craft.pose.position for craft in (view.me, *view.friends)]
        enemies = [craft.pose.position for craft in view.enemies]
        scale = view.sky.venue.hexes_per_velocity
        posture = self._resolver.resolve(view.force.orders, view.round, own, enemies, scale)
        self.stance = posture.value, self._resolver.resolution_reason
        defending = posture is CombatPosture.DEFEND
        self._held_ground = (self._held_ground or centre(own)) if defending else None

    def _exit(self, view: View) -> Edge | None:
        """The edge that the aircraft should leave by, if it should."""
        withdraws = view.force.edge if view.me.crippled else None
        return view.force.orders.destination_edge or withdraws

    def _expect(self, view: View, enemy: Aircraft) -> Expectation:
        weights, pose = self.weights, enemy.pose
        height = pose.altitude - view.sky.top(pose.position)
        value = frailty(enemy, weights) + weights.weak_target * terms.fall_is_fatal(height)
        if enemy.moved:
            return standing(enemy)._replace(as_target=value)
        if enemy.out_of_control:
            return standing(enemy)._replace(as_target=value * weights.unmoved_target)
        band = reachable_altitude_band(pose.altitude, enemy.safe_thrust, enemy.structural_integrity)
        reach = 1 if enemy.kind.is_spheroid else max(pose.velocity + enemy.safe_thrust, 1)
        return Expectation(*band, reach, value * weights.unmoved_target, weights.unmoved_threat)

    def _nerve(self, view: View) -> float:
        """1, and more for each round that an attacking side has gone without a shot."""
        if self._held_ground or self._exit(view):
            return 1.0
        return 1 + self.weights.impatience * max(view.round - 1 - self._last_shot_in_round, 0)

    def _outlook(self, view: View, enemies: list[Aircraft]) -> terms.Outlook:
        me, sky, weights, exit_edge = view.me, view.sky, self.weights, self._exit(view)
        foe = enemies[0].pose.position if enemies else Coords(sky.width // 2, sky.height // 2)
        holding, staying = self._held_ground is not None, exit_edge is None
        nerve = self._nerve(view)
        threat = weights.threat_defending if holding else weights.threat
        return terms.Outlook(
            over_ground=sky.over_ground,
            safe_thrust=me.safe_thrust,
            structural_integrity=me.structural_integrity,
            max_thrust=me.handling.max_thrust,
            pilot_tolerance=control.pilot_tolerance(me),
            control_number=control.resting_number(me),
            evasion_forbids_fire=me.kind.is_fighter,
            foe=foe,
            foe_altitude=(enemies[0] if enemies else me).pose.altitude,
            post=self._held_ground or foe,
            exit_edge=list(Edge).index(exit_edge) if exit_edge else terms.NO_EDGE,
            attack=1.0 if staying else 0.25,
            threat=threat * frailty(me, weights) / nerve,
            heat=weights.heat * min(me.heat, 3 * SAFE_HEAT),
            worth=weights.worth,
            upset=weights.upset,
            approach=weights.approach * (_DEFENDERS_APPROACH if holding else nerve) * staying,
            hold=weights.hold * (holding and staying),
            leash=weights.leash if view.force.orders.posture is CombatPosture.AUTO else terms.NEAR,
            facing=weights.facing * staying,
            height=weights.height,
            speed=weights.speed_over_ground * staying if sky.over_ground else weights.speed,
            overshoot=weights.overshoot,
            hugging=weights.hugging,
            mission=weights.mission,
            circling=weights.circling * nerve**2 * (staying and not holding),
        )

    def _price_ways_out(self, view: View, moves: Moves, scores: Scores) -> None:
        """Price the last few rows, which leave, flee, stall or crash."""
        exit_edge, weights = self._exit(view), self.weights
        leaving = weights.leaving / self._nerve(view) if view.aircraft_return else _DECISIVE
        for row in range(len(moves) - 1, -1, -1):
            end, _, outcome = moves[row]
            if outcome is Outcome.FLIES:
                break
            if outcome is Outcome.FLEES:
                arrived = exit_edge and view.sky.hexes_to(exit_edge, end.position) == 0
                scores[terms.MISSION, row] = _DECISIVE if arrived else -_DECISIVE
            elif outcome is Outcome.LEAVES:
                # Over a ground map few moves end right on the edge, but any can fly off it.
                if view.sky.edge_ahead(end) is not exit_edge:
                    scores[terms.EDGE, row] -= leaving
            else:
                scores[terms.CRASH, row] -= weights.worth


def frailty(craft: Aircraft, weights: Weights) -> float:
    """What a point of damage means to an aircraft, which is 1 for a sound medium fighter."""
    toughness = sum(craft.armor) / len(craft.armor) + 2 * craft.structural_integrity
    return float((_USUAL_TOUGHNESS / max(toughness, 1)) ** min(weights.frailty, 2))


def _no_haunts() -> deque[Coords]:
    return deque(maxlen=_HAUNTS)


def _best_in_different_hexes(moves: Moves, assessment: Assessment) -> list[int]:
    """The best move, then the best that end elsewhere, so that each tells something new."""
    total, best = assessment.total, []
    for _ in range(_ALTERNATIVES):
        move = int(total.argmax())
        if total[move] == -math.inf:
            break
        best.append(move)
        near = slice(max(move - 60, 0), move + 60)  # a hex has at most 60 rows, and they adjoin
        total[near][(moves.x[near] == moves.x[move]) & (moves.y[near] == moves.y[move])] = -math.inf
    return best


def weights_from(kind: type[W], params: Mapping[str, Any]) -> W:
    """A bot's weights, with those of its parameters in place of the defaults."""
    for name in params:
        if name not in kind._fields:
            raise unknown("parameter", name, kind._fields)
    make: Callable[..., W] = kind
    return make(**{name: real(value, name, 0, _DECISIVE) for name, value in params.items()})
