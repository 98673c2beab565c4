"""Fighting an air scenario out."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from boresight import air
from boresight._base.errors import at, expect, unknown
from boresight._base.sides import check_are_sides
from boresight._base.users_code import blamed_on_bot
from boresight.air.bots import BUILT_IN, Bot, make_bot
from boresight.arena import own_bots
from boresight.arena.air_replay import AirReplay, Round, Stance, state_of, unit_of
from boresight.arena.air_results import AirResult, result_of
from boresight.arena.air_scenario import AirScenario
from boresight.arena.own_bots import Bots, Modules
from boresight.board import Board


class FoundBot(NamedTuple):
    """A side's bot, found but not yet made."""

    name: str
    source: Any
    params: dict[str, Any]

    def made_for(self, battle: air.Battle, side: int) -> Bot:
        force, rng = battle.forces[side], np.random.default_rng([battle.seed, side])
        with at(f"{force.name}'s bot"), blamed_on_bot():
            return make_bot(self.source, force, self.params, rng)


class AirRecorder:
    """Keeps the replay of one battle, given each round as it ends."""

    def __init__(
        self, scenario: AirScenario, battle: air.Battle, bots: Sequence[Bot | None]
    ) -> None:
        self._scenario, self._bots = scenario, bots
        deployed = [state_of(craft, battle.sky) for craft in scenario.aircraft]
        self._rounds = [Round([], [None] * len(bots), [], deployed)]

    def keep(self, battle: air.Battle) -> None:
        states = [state_of(craft, battle.sky) for craft in battle.aircraft]
        stances = list(map(_stance, self._bots))
        self._rounds.append(Round(battle.initiative, stances, battle.events, states))

    def replay(self, battle: air.Battle, result: AirResult) -> AirReplay:
        return AirReplay(
            title=self._scenario.title,
            venue=self._scenario.venue,
            result=result,
            units=[unit_of(craft) for craft in battle.aircraft],
            rounds=self._rounds,
            board=_board_text(self._scenario.board),
        )


def fight(scenario: AirScenario, seed: int, bots: Bots, modules: Modules) -> AirResult:
    battle = scenario.battle(seed)
    names, players = _made(line_up(scenario, bots, modules), battle)
    return result_of(battle, air.play(battle, players), names)


def record(scenario: AirScenario, seed: int, bots: Bots, modules: Modules) -> AirReplay:
    battle = scenario.battle(seed)
    names, players = _made(line_up(scenario, bots, modules), battle)
    recorder = AirRecorder(scenario, battle, players)
    verdict = air.play(battle, players, after_round=recorder.keep)
    return recorder.replay(battle, result_of(battle, verdict, names))


def line_up(scenario: AirScenario, bots: Bots, modules: Modules) -> list[FoundBot]:
    """Each side's bot: the one in `bots`, or else the scenario's."""
    expect(bots, Mapping, "bots")
    check_are_sides(bots, scenario.sides)
    entrants = []
    for side, written in zip(scenario.sides, scenario.bots, strict=True):
        source, params = (bots[side], {}) if side in bots else written
        with at(f"{side}'s bot"), blamed_on_bot():
            found = _find_bot(source, modules) if isinstance(source, str) else source
        entrants.append(FoundBot(own_bots.name_of(source), found, params))
    return entrants


def _made(entrants: list[FoundBot], battle: air.Battle) -> tuple[list[str], list[Bot]]:
    players = [entrant.made_for(battle, side) for side, entrant in enumerate(entrants)]
    return [entrant.name for entrant in entrants], players


def _find_bot(name: str, modules: Modules) -> Any:
    if own_bots.is_own(name):
        return own_bots.find(name, modules)
    if (key := name.strip().lower()) not in BUILT_IN:
        raise unknown("bot", name, BUILT_IN)
    return BUILT_IN[key]


def _stance(bot: Bot | None) -> Stance | None:
    with blamed_on_bot():
        match getattr(bot, "stance", None):
            case (posture, reason):
                return Stance(str(posture), str(reason))
    return None


def _board_text(board: Board) -> str:
    """The board's file. Hexes that a file leaves out are clear, so a bare board needs none."""
    bare = board == Board(board.width, board.height)
    return f"size {board.width} {board.height}\nend\n" if bare else board.dumps()
