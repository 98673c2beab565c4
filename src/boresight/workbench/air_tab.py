"""The Air tab: what one aircraft can fire on, and how the `doctrine` bot rates its moves."""

import functools
import itertools
from typing import Literal

import msgspec
import numpy as np

from boresight import air, hexes
from boresight._base.errors import at, member, whole
from boresight._base.text import plain
from boresight.air import bots
from boresight.air.appraisal import appraise, headline
from boresight.air.bots.reasons import account
from boresight.air.deployment import safe_altitude
from boresight.air.events import Moved
from boresight.air.flight_rules import top_speed
from boresight.board import Board
from boresight.hexes import Coords, Edge
from boresight.hexes.grid import Cell
from boresight.posture import BehaviorSettings, CombatPosture
from boresight.view import DeadZone, Overlay
from boresight.view.wording import sentence
from boresight.workbench import air_overlays, examples, shelf
from boresight.workbench.shelf import Version
from boresight.workbench.sketches import Answer, sketch

SIDES = ("Blue", "Red")

_GROUND_SPREAD = 5  # how much farther apart two aircraft start over a ground map


class Craft(msgspec.Struct):
    """A built-in fighter, or one from the text of a `.blk` file, and its pose."""

    position: Cell
    facing: int
    altitude: int
    velocity: int
    unit: str = ""
    blk: str = ""


class Encounter(msgspec.Struct):
    """Two aircraft over a board, one of which is to move."""

    board: Version
    venue: str
    aircraft: tuple[Craft, Craft]
    mover: Literal[0, 1] = 0
    posture: str = "auto"
    enemy_moved: bool = True
    layers: list[Literal["dead_zone", "arcs", "moves"]] = []
    pointer: Cell = (0, 0)


def open_unit(text: str) -> Answer:
    """A fighter's name, and the text that the page is to send with each question."""
    return {"name": plain(_design(text).name), "blk": text}


def start(question: Version) -> Answer:
    """A venue, and two poses in the middle of a board that are clear of its terrain."""
    board = shelf.get(question).board
    sky, places = air.Sky.over(board), _places(board, 1)
    example = examples.boards().get(question.source)
    too_high = max(map(sky.top, places)) >= air.MAXIMUM_ALTITUDE
    if too_high or (example and example.venue is air.Venue.GROUND_MAP):
        sky, places = air.Sky.over(board, air.Venue.GROUND_MAP), _places(board, _GROUND_SPREAD)
    high = max(safe_altitude(sky, place) for place in places)
    low = max(high - 2, sky.top(places[1]) + 1)
    velocity = 1 if sky.over_ground else 3
    poses = Craft(places[0], 1, high, velocity), Craft(places[1], 5, low, velocity)
    return {"venue": sky.venue.value, "aircraft": msgspec.to_builtins(poses)}


def survey(question: Encounter) -> Answer:
    """The overlays round the mover, both aircraft's shots, and the bot's best move."""
    board, study = shelf.get(question.board).board, _Study(question)
    sky, me, enemy = study.view.sky, study.view.me, study.view.enemies[0]
    overlays: list[Overlay] = []
    labels: list[air_overlays.Label] = []
    if "arcs" in question.layers:
        overlays, labels = air_overlays.arcs(sky, me.pose, enemy.pose.altitude)
    if "dead_zone" in question.layers:
        overlays.append(
            DeadZone(sky.venue, me.pose.position, me.pose.altitude, enemy.pose.altitude)
        )
    if "moves" in question.layers:
        overlays.append(air_overlays.Scores.of(sky, study.moves, study.scores))
    return sketch(board, overlays) | {
        "labels": labels,
        "aircraft": [_room(sky, craft) for craft in study.battle.aircraft],
        "shot": _shot(sky, me, enemy),
        "reply": _shot(sky, enemy, me),
        "candidates": len(study.moves),
        "best": study.describe(study.best),
    }


def move_to(question: Encounter) -> Answer | None:
    """The move of the dot under the pointer, if there is one: the best that ends in its hex."""
    study = _Study(question)
    gaps = hexes.batch.distance(study.moves.position, Coords.of(question.pointer))
    near = gaps <= air_overlays.dot_reach(study.view.sky)
    rows = np.flatnonzero(near & (study.moves.outcome == air.Outcome.FLIES)).tolist()
    row = max(rows, key=lambda row: (-gaps[row], study.scores[row]), default=None)
    return None if row is None else study.describe(row)


class _Study:
    """The mover's candidates, with the bot's score for each."""

    def __init__(self, encounter: Encounter) -> None:
        self.battle = _battle(encounter)
        self.battle.aircraft[1 - encounter.mover].moved = encounter.enemy_moved
        self.view = bots.View(self.battle, self.battle.aircraft[encounter.mover])
        self.moves = self.battle.candidates()
        bot = bots.Doctrine(self.view.force, {}, np.random.default_rng(0))
        self.assessment = bot.assess(self.view, self.moves)
        self.scores = self.assessment.total
        self.best = int(self.scores.argmax())
        holds = bot.stance and bot.stance[0] == CombatPosture.DEFEND.value
        self._held_ground = self.view.me.pose.position if holds else None

    def describe(self, row: int) -> Answer:
        """A move as the referee flies it, with its score and the reason for that."""
        scored, end = self.assessment.scored(row), self.moves[row].end
        trial = self.battle.copy(seed=0)
        air.take_move(trial, lambda view, moves: bots.Choice(row, scored.evade))
        flown = next(event for event in trial.events if isinstance(event, Moved))
        return {
            "label": str(end.position),
            "flies": self.moves[row].outcome is air.Outcome.FLIES,
            **{name: getattr(flown, name) for name in ("path", "orders", "thrust")},
            **{name: getattr(end, name) for name in ("position", "facing", "altitude", "velocity")},
            "score": scored.score,
            "terms": {name: value for name, value in scored.terms.items() if round(value, 1)},
            "reason": plain(self._reason(scored)),
        }

    def _reason(self, scored: bots.Scored) -> str:
        move = self.moves[scored.move]
        purpose = sentence(account(self.view, move, scored, None, self._held_ground))
        best = self.assessment.scored(self.best)
        if (gap := round(best.score - scored.score, 1)) == 0:
            return purpose
        worst = max(best.terms, key=lambda name: best.terms[name] - scored.terms[name])
        lag = f"It scores {gap} less than the best move, mostly for {worst}."
        # With no shot and no evasion, the bot's words are true only of the move that it makes.
        return f"{purpose if scored.terms['attack'] > 0 or scored.evade else 'No shot.'} {lag}"


def _places(board: Board, spread: int) -> tuple[Coords, Coords]:
    x, y = board.width // 2, board.height // 2
    return (
        Coords(max(x - 5 * spread, 0), min(y + 3 * spread, board.height - 1)),
        Coords(min(x + 3 * spread, board.width - 1), max(y - 3 * spread, 0)),
    )


def _battle(encounter: Encounter) -> air.Battle:
    """A battle in which the initiative has fallen so that the mover is to move."""
    venue = member(air.Venue, encounter.venue, "venue")
    sky = air.Sky.over(shelf.get(encounter.board).board, venue)
    orders = BehaviorSettings(encounter.posture)
    forces = [air.Force(SIDES[0], Edge.SOUTH, orders), air.Force(SIDES[1], Edge.NORTH, orders)]
    aircraft = [_aircraft(side, craft) for side, craft in enumerate(encounter.aircraft)]
    battles = (air.Battle(sky, forces, aircraft, seed=seed) for seed in itertools.count())
    return next(each for each in battles if each.mover and each.mover.side == encounter.mover)


def _aircraft(side: int, craft: Craft) -> air.Aircraft:
    with at(SIDES[side]):
        design = _design(craft.blk) if craft.blk else air.built_in_design(craft.unit)
        velocity = whole(craft.velocity, "velocity", 0, top_speed(design.safe_thrust))
        pose = air.Pose(Coords.of(craft.position), craft.facing, craft.altitude, velocity)
        return air.new_aircraft(design, pose, side=side, name=SIDES[side])


_design = functools.lru_cache(maxsize=len(SIDES))(air.parse_design)


def _room(sky: air.Sky, craft: air.Aircraft) -> Answer:
    """How far an aircraft can go: up and down, and toward the edge."""
    position, facing, altitude, *_ = craft.pose
    ahead = air.hexes_until_off_board(position, facing, sky, sky.width + sky.height)
    return {
        "label": str(position),
        "terrain": sky.top(position),
        "band": air.reachable_altitude_band(
            altitude, craft.safe_thrust, craft.structural_integrity
        ),
        "ahead": ahead,
        "last": position.translated(facing, ahead),
        "nearest": air.hexes_to_nearest_edge(position, sky),
    }


def _shot(sky: air.Sky, attacker: air.Aircraft, target: air.Aircraft) -> Answer:
    found = appraise(sky.venue, attacker, target, sky.top(attacker.pose.position))
    return found | {"headline": headline(found)}
