"""What a bot is given and what it gives back."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from boresight._base.errors import BoresightError, quote
from boresight.air.aircraft import Aircraft
from boresight.air.battle import Battle, Force
from boresight.air.flight import Step
from boresight.air.moves import Moves
from boresight.air.salvos import Attack, default_attacks
from boresight.air.sky import Sky
from boresight.posture import BehaviorSettings


class Scored(NamedTuple):
    """A candidate move with its score, and the named terms that make it up."""

    move: int
    score: float
    terms: Mapping[str, float] = {}
    evade: bool = False


class Choice(NamedTuple):
    """A bot's answer with its account. `move` is an index into the candidates, or any steps."""

    move: int | Sequence[Step | str]
    evade: bool = False
    reason: str = ""
    considered: Sequence[Scored] = ()


class View:
    """The battle as one aircraft sees it. Nothing in it can change the real battle."""

    def __init__(self, battle: Battle, craft: Aircraft) -> None:
        self._battle = battle
        self.me = craft.seen()
        self.sky: Sky = battle.sky
        self.round: int = battle.round
        self.rounds: int = battle.rounds
        self.aircraft_return: bool = battle.referee.aircraft_return
        self.force: Force = battle.forces[craft.side]
        self.waiting: tuple[int, ...] = battle.waiting

    @cached_property
    def enemies(self) -> list[Aircraft]:
        """The enemy aircraft on the map. Those that have `moved` will stay where they are."""
        return [craft for craft in self._flying if craft.side != self.me.side]

    @cached_property
    def friends(self) -> list[Aircraft]:
        """The other aircraft of this side on the map."""
        return [c for c in self._flying if c.side == self.me.side and c.id != self.me.id]

    @cached_property
    def _flying(self) -> list[Aircraft]:
        return [craft.seen() for craft in self._battle.flying()]

    def supposing(self, me: Aircraft, flying: Iterable[Aircraft]) -> "View":
        """What any aircraft would see, were these on the map. An enemy's orders stay unknown."""
        view = View(self._battle, me)
        view._flying = list(flying)
        if me.side != self.me.side:
            view.force = Force(view.force.name, view.force.edge, BehaviorSettings("attack"))
        return view

    def default_attacks(self) -> list[Attack]:
        """What this aircraft would fire from where it is, if the bot did not choose."""
        return default_attacks(self.sky, self.me, self.enemies)

    def try_move(self, steps: Sequence[Step | str], seed: int = 0) -> Battle:
        """A copy of the battle after this move, with dice of its own to play on with."""
        battle = self._battle.copy(seed)
        battle.move(steps)
        return battle


Bot = Callable[[View, Moves], int | Choice]
"""Picks a move. It may also have `fire(view)`, returning attacks, and a `stance` to show."""

BotFactory = Callable[[Force, Mapping[str, Any], np.random.Generator], Bot]
"""Makes the bot for one game, from its side, its parameters and a seeded generator."""


def make_bot(
    source: Bot | BotFactory, force: Force, params: Mapping[str, Any], rng: np.random.Generator
) -> Bot:
    """The bot for one game, from a factory or from a plain function of the view and the moves."""
    made: Any = source
    if inspect.isclass(made) and not _takes(made, 3) and _takes(made, 0):
        made = made()
    elif is_factory(made) and _takes(made, 3):
        made, params = made(force, params, rng), {}
    if not (callable(made) and _takes(made, 2)):
        raise BoresightError(
            f"{quote(source)} is not a bot. Write a function of (view, moves), or a class that is "
            "made with (force, params, rng) and then called with (view, moves)"
        )
    if params:
        raise BoresightError(
            "this bot takes no params. One that does is made with (force, params, rng)"
        )
    bot: Bot = made
    return bot


def is_factory(source: object) -> bool:
    """Whether it makes a bot, as against being one."""
    return inspect.isclass(source) or (
        callable(source) and _takes(source, 3) and not _takes(source, 2)
    )


def _takes(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True
