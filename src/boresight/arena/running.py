"""Fighting a scenario of any kind out."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import TypeVar, TypeVarTuple

import numpy as np

from boresight._base import limits
from boresight._base.errors import BoresightError, expect, quote, whole
from boresight.arena import air_running, dogfight_running
from boresight.arena.air_replay import AirReplay
from boresight.arena.air_results import AirResult
from boresight.arena.air_scenario import AirScenario
from boresight.arena.dogfight_replay import DogfightReplay
from boresight.arena.dogfight_results import DogfightResult
from boresight.arena.dogfight_scenario import DogfightScenario
from boresight.arena.own_bots import Bots, Modules
from boresight.arena.scenario import Scenario
from boresight.arena.shared_dice import shared_dice

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def fight(
    scenario: Scenario,
    seed: int | None = None,
    *,
    bots: Bots | None = None,
    modules: Modules | None = None,
) -> AirResult | DogfightResult:
    """Fight a scenario to its verdict.

    `bots` replaces the bots of the sides that it names. In a dogfight each is a skill, or a
    `Commander` that flies the side. A `module:name` bot is looked up in `modules` and never
    imported, so a stranger's scenario cannot run code. Python's and NumPy's global generators are
    seeded for the battle, and put back after it.
    """
    return fight_many(scenario, [_seed(scenario, seed)], bots=bots, modules=modules)[0]


def fight_many(
    scenario: Scenario,
    seeds: Iterable[int],
    *,
    bots: Bots | None = None,
    modules: Modules | None = None,
) -> list[AirResult | DogfightResult]:
    """What `fight` gives for each seed. Dogfights are stepped together, which is much quicker."""
    known, listed = checked_scenario(scenario), _listed(seeds)
    given = _given(bots, "bots"), _given(modules, "modules")
    if isinstance(known, AirScenario):
        return [_seeded(seed, air_running.fight, known, seed, *given) for seed in listed]
    if not listed:
        return []
    return [*_seeded(listed[0], dogfight_running.fight_many, known, listed, *given)]


def record(
    scenario: Scenario,
    seed: int | None = None,
    *,
    bots: Bots | None = None,
    modules: Modules | None = None,
) -> AirReplay | DogfightReplay:
    """Fight as `fight` does, and keep all that happens. The verdict is the replay's `result`."""
    known, seed = checked_scenario(scenario), _seed(scenario, seed)
    given = _given(bots, "bots"), _given(modules, "modules")
    if isinstance(known, AirScenario):
        return _seeded(seed, air_running.record, known, seed, *given)
    return _seeded(seed, dogfight_running.record, known, seed, *given)


def checked_scenario(scenario: Scenario) -> AirScenario | DogfightScenario:
    """A scenario as its own kind, refused if it is anything else, such as a path."""
    if not isinstance(scenario, AirScenario | DogfightScenario):
        raise BoresightError(f"expected a Scenario, not {quote(scenario)}. Use Scenario.load")
    return scenario


def _given(named: Mapping[str, T] | None, name: str) -> Mapping[str, T]:
    if named is None:
        return {}
    expect(named, Mapping, name)
    return named


def _seeded(seed: int, run: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    with shared_dice(whole(seed, "seed", 0)):
        return run(*arguments)


def _seed(scenario: Scenario, seed: int | None) -> int:
    return checked_scenario(scenario).seed if seed is None else seed


def _listed(seeds: Iterable[int]) -> list[int]:
    if not np.iterable(seeds):
        raise BoresightError(f"seeds must be a list or a range, not {quote(seeds)}")
    listed = list(islice(seeds, limits.SEEDS + 1))
    if len(listed) > limits.SEEDS:
        raise BoresightError(f"give at most {limits.SEEDS:,} seeds at a time")
    return listed
