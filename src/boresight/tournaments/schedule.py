"""Who meets whom, from which side and on which seed, in each numbered game."""

import itertools
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from boresight._base import limits
from boresight._base.errors import BoresightError, quote, whole
from boresight.air.bots import BUILT_IN
from boresight.air.bots.contract import is_factory
from boresight.arena import AirScenario, DogfightScenario, Scenario, air_running, dogfight_running
from boresight.arena.entrants import Entrant, named_apart, seated
from boresight.arena.own_bots import Modules, is_own
from boresight.arena.running import checked_scenario
from boresight.dogfight import Skill, SkillProfile
from boresight.tournaments.games import Game, Showing

Bots = Iterable[object] | Mapping[str, object]
Sweep = Mapping[str, Iterable[object]]


class Setup(NamedTuple):
    """The arguments of `arena.fight` but for the seed, and the side that each rival flies."""

    scenario: Scenario
    bots: dict[str, Any]
    sides: dict[str, str]


class Match(NamedTuple):
    """The same rivals at one value of the sweep. Each seed is played in each of its setups."""

    value: str
    setups: tuple[Setup, ...]

    @property
    def rivals(self) -> list[str]:
        return list(self.setups[0].sides)


@dataclass(frozen=True)
class Schedule:
    """Games go round the matches in turn, so a longer tournament begins as a shorter one does."""

    matches: tuple[Match, ...]
    seed: int
    swept: str  # the key, if any
    pairing: str  # what changes between the games of one seed, in words
    modules: Modules

    @property
    def turns(self) -> int:
        """The games that each match plays on one seed."""
        return len(self.matches[0].setups)

    @cached_property
    def bots(self) -> list[Any]:
        """Whatever flies the sides of its games, but for a dogfight's own skills."""
        setups = [setup for match in self.matches for setup in match.setups]
        written = (s.scenario.bots for s in setups if isinstance(s.scenario, AirScenario))
        return [
            *(bot for bots in written for bot, _ in bots),
            *(b for s in setups for b in s.bots.values()),
        ]

    @cached_property
    def runs_users_code(self) -> bool:
        """Whether any game may raise or hang. Our own bots end theirs, however long that takes."""
        return not all(map(_is_ours, self.bots))

    @property
    def scenario(self) -> Scenario:
        """That of its first game."""
        return self.matches[0].setups[0].scenario

    def match_of(self, number: int) -> int:
        """Which match a game belongs to."""
        return (number - 1) % len(self.matches)

    def fixture(self, number: int) -> tuple[Setup, Game]:
        """A game that is yet to be played, and how it is set up."""
        match = self.matches[self.match_of(number)]
        seeds_on, turn = divmod((number - 1) // len(self.matches), self.turns)
        setup = match.setups[turn]
        showings = [Showing(rival, side) for rival, side in setup.sides.items()]
        return setup, Game(number, self.seed + seeds_on, turn, match.value, showings)


def draw_up(
    scenario: Scenario,
    bots: Bots | None,
    sweep: Sweep | None,
    seed: int | None,
    swap: bool,
    modules: Modules | None,
) -> Schedule:
    """The schedule, with every scenario built and every bot found, so that faults show at once."""
    checked_scenario(scenario)
    entrants = [] if bots is None else _entrants(scenario, bots)
    key, variants = _variants(scenario, sweep, entrants)
    if entrants:
        pairs = list(itertools.combinations(entrants, 2))
        matches = [_of_bots(*each, pair, swap) for each in variants for pair in pairs]
        pairing = "the bots swap sides"
    else:
        matches = [_of_sides(*each, swap) for each in variants]
        pairing = "the sides swap places"
    turns = min(len(match.setups) for match in matches)
    for setup in (setup for match in matches for setup in match.setups):
        _check_bots(setup, modules or {})
    return Schedule(
        tuple(Match(value, tuple(map(_bare, setups[:turns]))) for value, setups in matches),
        whole(scenario.seed if seed is None else seed, "seed", 0, limits.SEED - limits.GAMES),
        key,
        pairing if turns > 1 else "",
        dict(modules or {}),
    )


def _entrants(scenario: Scenario, bots: Bots) -> list[Entrant]:
    entrants = named_apart(bots)
    whole(len(entrants), "the number of bots to compare", 2)
    if len(scenario.sides) != 2:
        raise BoresightError(
            f"bots are compared in a scenario of two sides, and this has {len(scenario.sides)}"
        )
    return entrants


def _variants(
    scenario: Scenario, sweep: Sweep | None, entrants: Sequence[Entrant]
) -> tuple[str, list[tuple[str, Scenario]]]:
    """The swept key, and each of its values in words with the scenario that has it."""
    key, values = _swept(sweep) if sweep else ("", [None])
    pairs = max(math.comb(len(entrants), 2), 1)
    whole(pairs * len(values), "the number of matches", 1, limits.MATCHES)
    if not sweep:
        return key, [("", scenario)]
    if key.strip().lower() == "seed":
        raise BoresightError("a tournament goes through the seeds by itself. Sweep another key")
    if entrants and re.search(r"\.(bot|params|skill)\b", key, re.IGNORECASE):
        raise BoresightError(
            f"the bots that are compared would override {quote(key)}. Enter a bot for each value"
        )
    return key, [(str(value), scenario.but({key: value})) for value in values]


def _swept(sweep: Sweep) -> tuple[str, list[object]]:
    if isinstance(sweep, Mapping) and len(sweep) == 1:
        ((key, values),) = sweep.items()
        if isinstance(values, Iterable) and not isinstance(values, str):
            listed = itertools.islice(values, limits.MATCHES + 1)
            return str(key), [getattr(value, "tolist", lambda v=value: v)() for value in listed]
    raise BoresightError(
        f'a sweep is one key and its values, as in {{"Blue.gunnery": [3, 4]}}, not {quote(sweep)}'
    )


def _of_bots(value: str, scenario: Scenario, pair: Sequence[Entrant], swap: bool) -> Match:
    setups = []
    for step in (1, -1) if swap else (1,):
        seats = dict(zip(scenario.sides[::step], pair, strict=True))
        sides = {each.name: side for side, each in seats.items()}
        setups.append(Setup(*seated(scenario, seats), sides))
    return Match(value, tuple(setups))


def _of_sides(value: str, scenario: Scenario, swap: bool) -> Match:
    sides = {name: name for name in scenario.sides}
    turned = (scenario.swapped(turn) for turn in range(1, len(sides) if swap else 0))
    return Match(value, tuple(Setup(each, {}, sides) for each in (scenario, *turned) if each))


def _is_ours(bot: object) -> bool:
    if isinstance(bot, str):
        return not is_own(bot)
    return isinstance(bot, Skill | SkillProfile) or bot in BUILT_IN.values()


def _check_bots(setup: Setup, modules: Modules) -> None:
    """Refuse what would fail in every game, without running any of the user's code."""
    if isinstance(scenario := setup.scenario, DogfightScenario):
        dogfight_running.line_up(scenario, setup.bots, modules)
    elif isinstance(scenario, AirScenario):
        battle = scenario.battle()
        for side, bot in enumerate(air_running.line_up(scenario, setup.bots, modules)):
            if bot.source in BUILT_IN.values() or not is_factory(bot.source):
                bot.made_for(battle, side)


def _bare(setup: Setup) -> Setup:
    """A setup without the paths that its scenario was read from, which no worker needs."""
    return setup._replace(scenario=replace(setup.scenario))  # type: ignore[type-var]
