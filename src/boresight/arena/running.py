"""Fighting a scenario of any kind out."""

from collections.abc import Mapping
from typing import Any

from boresight._base.errors import BoresightError, quote
from boresight.arena import air_running, dogfight_recording
from boresight.arena.air_replay import AirReplay
from boresight.arena.air_results import AirResult
from boresight.arena.air_running import Modules
from boresight.arena.air_scenario import AirScenario
from boresight.arena.dogfight_replay import DogfightReplay
from boresight.arena.dogfight_results import DogfightResult
from boresight.arena.dogfight_scenario import DogfightScenario
from boresight.arena.scenario import Scenario

Bots = Mapping[str, Any]


def fight(
    scenario: Scenario,
    seed: int | None = None,
    *,
    bots: Bots | None = None,
    modules: Modules | None = None,
) -> AirResult | DogfightResult:
    """Fight a scenario to its verdict.

    `bots` replaces the bots of the sides that it names, or in a dogfight their skills. A scenario's
    `module:name` bots are looked up in `modules` and never imported, so a stranger's scenario
    cannot run code.
    """
    if isinstance(scenario, DogfightScenario):
        return DogfightResult.of(scenario.with_skills(bots or {}).fights(seed).run())
    return air_running.fight(_air(scenario), seed, bots or {}, modules or {})


def record(
    scenario: Scenario,
    seed: int | None = None,
    *,
    bots: Bots | None = None,
    modules: Modules | None = None,
) -> AirReplay | DogfightReplay:
    """Fight as `fight` does, and keep all that happens. The verdict is the replay's `result`."""
    if isinstance(scenario, DogfightScenario):
        return dogfight_recording.record(scenario.with_skills(bots or {}), seed)
    return air_running.record(_air(scenario), seed, bots or {}, modules or {})


def _air(scenario: Scenario) -> AirScenario:
    if not isinstance(scenario, AirScenario):
        raise BoresightError(f"expected a Scenario, not {quote(scenario)}. Use Scenario.load")
    return scenario
