"""What all the environments share: their scenario, their seeds, and what is left of an episode."""

import copy
import os
from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from gymnasium.spaces import Box, Space

from boresight._base import files, limits
from boresight._base.errors import BoresightError, flag, quote, unknown, whole
from boresight._base.reals import real
from boresight._base.sides import check_are_sides
from boresight.arena import DogfightScenario, Replay, Result, Scenario, built_in_scenarios
from boresight.arena.own_bots import Bots
from boresight.dogfight import Mission

ScenarioLike = Scenario | Mission | files.PathLike
Info = dict[str, Any]

_MOST_SHAPING = 1e6


class Game(Protocol):
    """The battle behind an environment."""

    @property
    def over(self) -> bool:
        """Whether no agent has anything more to do."""

    def result(self) -> Result: ...

    def replay(self) -> Replay | None:
        """The replay, if one was kept."""

    def describe(self) -> str: ...


G = TypeVar("G", bound=Game)
S = TypeVar("S", bound=Scenario)


class Episodes(Generic[G]):
    """The part of an environment that tells of its present episode."""

    record: bool
    render_mode: str | None
    _game: G | None = None

    def result(self) -> Result:
        """The result of the latest episode, as `arena.fight` gives one."""
        return self._ended().result()

    def replay(self) -> Replay:
        """The replay of the latest episode."""
        if (replay := self._ended().replay()) is None:
            raise BoresightError("no replay was kept. Make the environment with record=True")
        return replay

    def save_replay(self, path: files.PathLike) -> None:
        """Write that replay as a page or as JSON, as the name says."""
        from boresight import view

        view.save_replay(self.replay(), path)

    def render(self) -> Any:
        """In the mode `ansi`, a line of text for each craft."""
        return self._started().describe() if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def _show_by(self, record: bool, render_mode: str | None) -> None:
        if render_mode is not None and str(render_mode) != "ansi":
            raise BoresightError(
                f"render_mode must be 'ansi' or None, not {quote(render_mode)}. To watch an "
                "episode, pass record=True and call `save_replay`"
            )
        self.record, self.render_mode = flag(record, "record"), render_mode

    def _started(self) -> G:
        if self._game is None:
            raise BoresightError("no episode has begun. Call `reset` first")
        return self._game

    def _running(self) -> G:
        if (game := self._started()).over:
            raise BoresightError("the episode is over. Call `reset` to begin another")
        return game

    def _ended(self) -> G:
        """The game to fly out: a copy, if the episode may yet be stepped."""
        return game if (game := self._started()).over else copy.deepcopy(game)


def scenario_of(given: ScenarioLike, kind: type[S]) -> S:
    """A scenario of this kind, from itself, a built-in one's name or a path."""
    if isinstance(given, Mission):
        given = DogfightScenario("Dogfight", given)
    if isinstance(given, kind):
        return given
    if isinstance(given, Scenario):
        raise BoresightError(f"this scenario's kind is {given.kind!r}, and {kind.kind!r} is needed")
    if not isinstance(given, str | os.PathLike):
        raise BoresightError(f"scenario must be a name, a path or a Scenario, not {quote(given)}")
    if given in built_in_scenarios():
        return kind.built_in(str(given))
    if isinstance(given, str) and given.isidentifier() and not os.access(given, os.F_OK):
        raise unknown("built-in scenario", given, built_in_scenarios(kind.kind))
    return kind.load(given)


def one_against_all(sides: Sequence[str], side: str | None, opponent: object) -> tuple[str, Bots]:
    """The agent's side, by default the first, and the bots that put `opponent` on all the rest."""
    side = sides[0] if side is None else side
    check_are_sides([side], sides)
    return side, {each: opponent for each in sides if each != side and opponent is not None}


def sides_left(sides: Sequence[str], bots: Bots) -> list[str]:
    """The sides that agents fly: all that have no bot."""
    if not (left := [side for side in sides if side not in bots]):
        raise BoresightError("`bots` names every side. Leave one out, for the agents to fly")
    return left


def checked_seed(seed: int | None) -> int | None:
    return None if seed is None else whole(seed, "seed", 0, limits.SEED)


def battle_seed(seed: int | None, rng: np.random.Generator) -> int:
    """The seed that `reset` was given, so that `arena` starts the same battle; or else a draw."""
    return int(rng.integers(limits.SEED)) if seed is None else seed


def checked_shaping(shaping: float) -> float:
    return real(shaping, "shaping", 0, _MOST_SHAPING)


def unit_box(names: Sequence[str]) -> Space[Any]:
    """A number from -1 to 1 for each name."""
    return Box(-1.0, 1.0, (len(names),), np.float32)
