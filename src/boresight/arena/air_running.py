"""Fighting an air scenario out."""

from collections.abc import Mapping
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from boresight import air
from boresight._base.errors import BoresightError, at, unknown
from boresight.air.bots import BUILT_IN, Bot, BotFactory, make_bot
from boresight.air.match import blamed_on_bot
from boresight.arena.air_replay import AirReplay, Round, Stance, state_of, unit_of
from boresight.arena.air_results import AirResult, result_of
from boresight.arena.air_scenario import AirScenario
from boresight.board import Board

Overrides = Mapping[str, str | Bot | BotFactory]
Modules = Mapping[str, ModuleType]


def fight(scenario: AirScenario, seed: int | None, bots: Overrides, modules: Modules) -> AirResult:
    battle = scenario.battle(seed)
    names, players = _line_up(scenario, battle.seed, bots, modules)
    return result_of(battle, air.play(battle, players), names)


def record(scenario: AirScenario, seed: int | None, bots: Overrides, modules: Modules) -> AirReplay:
    battle = scenario.battle(seed)
    names, players = _line_up(scenario, battle.seed, bots, modules)
    deployed = [state_of(craft, battle.sky) for craft in scenario.aircraft]
    rounds = [Round([], [None] * len(players), [], deployed)]

    def keep(battle: air.Battle) -> None:
        states = [state_of(craft, battle.sky) for craft in battle.aircraft]
        rounds.append(Round(battle.initiative, list(map(_stance, players)), battle.events, states))

    verdict = air.play(battle, players, after_round=keep)
    return AirReplay(
        title=scenario.title,
        venue=scenario.venue,
        result=result_of(battle, verdict, names),
        units=[unit_of(craft) for craft in battle.aircraft],
        rounds=rounds,
        board=_board_text(scenario.board),
    )


def _line_up(
    scenario: AirScenario, seed: int, overrides: Overrides, modules: Modules
) -> tuple[list[str], list[Bot]]:
    sides = [force.name for force in scenario.forces]
    for name in overrides:
        if name not in sides:
            raise unknown("side", name, sides)
    names, players = [], []
    for number, (force, written) in enumerate(zip(scenario.forces, scenario.bots, strict=True)):
        source, params = (overrides[force.name], {}) if force.name in overrides else written
        with at(f"{force.name}'s bot"), blamed_on_bot():
            found = _find_bot(source, modules) if isinstance(source, str) else source
            players.append(make_bot(found, force, params, np.random.default_rng([seed, number])))
        names.append(source if isinstance(source, str) else _name_of(source))
    return names, players


def _find_bot(name: str, modules: Modules) -> Any:
    module, _, attribute = name.strip().rpartition(":")
    if not module:
        if attribute.lower() not in BUILT_IN:
            raise unknown("bot", name, BUILT_IN)
        return BUILT_IN[attribute.lower()]
    if module not in modules:
        raise BoresightError(
            f"{name!r} is Python code, which a scenario may not run by itself. If you trust it, "
            f"add `--bots {module}` to the command, or pass the module in `modules`"
        )
    # Only what the module itself defines: it may have imported anything.
    own = {
        key: value
        for key, value in vars(modules[module]).items()
        if callable(value) and _home(value) == modules[module].__name__
    }
    if attribute not in own:
        raise unknown(f"bot in {module}:", attribute, own)
    return own[attribute]


def _home(value: object) -> str | None:
    return getattr(value.func if isinstance(value, partial) else value, "__module__", None)


def _name_of(source: object) -> str:
    return str(getattr(source, "__name__", type(source).__name__))


def _stance(bot: Bot) -> Stance | None:
    with blamed_on_bot():
        match getattr(bot, "stance", None):
            case (posture, reason):
                return Stance(str(posture), str(reason))
    return None


def _board_text(board: Board) -> str:
    """The board's file. Hexes that a file leaves out are clear, so a bare board needs none."""
    bare = board == Board(board.width, board.height)
    return f"size {board.width} {board.height}\nend\n" if bare else board.dumps()
