"""A bot as it enters a battle or a tournament, with its parameters and the name that it goes by."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from boresight._base.errors import BoresightError, at, quote
from boresight._base.sides import check_are_sides
from boresight.arena.air_scenario import AirScenario
from boresight.arena.own_bots import name_of
from boresight.arena.scenario import Scenario
from boresight.dogfight import Skill, SkillProfile
from boresight.dogfight.skills import profile_of

S = TypeVar("S", bound=Scenario)

_WITH_PARAMS = re.compile(r"([^()]*)\((.*)\)", re.DOTALL)


class Entrant(NamedTuple):
    """An air bot, a dogfight skill or a policy. A skill's `params` are fields of its profile."""

    bot: Any
    params: Mapping[str, Any] = {}
    name: str = ""


def entrant(bot: object) -> Entrant:
    """Any bot as an entrant with a name.

    >>> entrant("doctrine(threat=0.5)")
    Entrant(bot='doctrine', params={'threat': 0.5}, name='doctrine(threat=0.5)')
    """
    if isinstance(bot, str) and (typed := _WITH_PARAMS.fullmatch(bot.strip())):
        return Entrant(typed[1].strip(), _params(typed[2]), bot.strip())
    found = bot if isinstance(bot, Entrant) else Entrant(bot)
    params = ", ".join(f"{key}={value!r}" for key, value in found.params.items())
    return found._replace(name=found.name or _name(found.bot) + f"({params})" * bool(params))


def named_apart(bots: Iterable[object] | Mapping[str, object]) -> list[Entrant]:
    """Entrants with different names. A mapping gives the names, and a repeated one is numbered."""
    if isinstance(bots, str) or not np.iterable(bots):
        raise BoresightError(f"bots must be a list of two or more, not {quote(bots)}")
    if isinstance(bots, Mapping):
        bots = [entrant(bot)._replace(name=str(name)) for name, bot in bots.items()]
    found: dict[str, Entrant] = {}
    for each in map(entrant, bots):
        name, number = each.name, 1
        while name in found:
            number += 1
            name = f"{each.name} {number}"
        found[name] = each._replace(name=name)
    return list(found.values())


def seated(scenario: S, sides: Mapping[str, Entrant]) -> tuple[S, dict[str, Any]]:
    """The scenario and the `bots` with which `fight` has entrants fly these sides."""
    check_are_sides(sides, scenario.sides)
    if not isinstance(scenario, AirScenario):
        return scenario, {side: _pilot(each) for side, each in sides.items()}
    bots = dict(zip(scenario.sides, scenario.bots, strict=True))
    bots |= {side: (each.bot, dict(each.params)) for side, each in sides.items()}
    return replace(scenario, bots=tuple(bots.values())), {}


def _pilot(each: Entrant) -> Any:
    with at(each.name):
        return profile_of(each.bot).but(**each.params) if each.params else each.bot


def _params(typed: str) -> dict[str, Any]:
    try:
        params: dict[str, Any] = tomllib.loads(f"params = {{{typed}}}")["params"]
    except (ValueError, RecursionError):
        raise BoresightError(
            f'{quote(typed)} is not a list of parameters. Write: threat=0.5, style="bold"'
        ) from None
    return params


def _name(bot: object) -> str:
    return profile_of(bot).name if isinstance(bot, Skill | SkillProfile) else name_of(bot).strip()
