"""The Battle tab: a built-in scenario, fought by built-in bots or skills."""

import functools

import msgspec

from boresight import arena, view
from boresight._base.errors import BoresightError, unknown
from boresight.air.bots import BUILT_IN
from boresight.dogfight import Skill
from boresight.workbench.sketches import Answer


class Battle(msgspec.Struct, frozen=True):
    """A scenario's name, a seed, and for each side a bot or skill, or none to keep its own."""

    scenario: str
    seed: int
    players: tuple[str, ...]


@functools.cache
def scenarios() -> dict[str, Answer]:
    """Each built-in scenario's title, seed and sides, and who may play them."""
    return {name: _entry(arena.Scenario.built_in(name)) for name in arena.built_in_scenarios()}


def verdict(question: Battle) -> str:
    """Fight a battle, and say how it ended."""
    return _fought(question)[0]


def replay(battle: Battle) -> str:
    """The page that plays a battle."""
    return _fought(battle)[1]


@functools.lru_cache(maxsize=2)
def _fought(battle: Battle) -> tuple[str, str]:
    scenario, entry = arena.Scenario.built_in(battle.scenario), scenarios()[battle.scenario]
    sides = [side for side, _ in entry["sides"]]
    if len(battle.players) != len(sides):
        raise BoresightError(f"name one {entry['role']} for each of {', '.join(sides)}")
    players = {side: name for side, name in zip(sides, battle.players, strict=True) if name}
    for name in players.values():
        if name not in entry["players"]:
            raise unknown(entry["role"], name, entry["players"])
    recorded = arena.record(scenario, battle.seed, bots=players)
    return recorded.result.headline, view.replay_page(recorded)


def _entry(scenario: arena.Scenario) -> Answer:
    entry = {"title": scenario.title, "kind": scenario.kind, "seed": scenario.seed}
    if isinstance(scenario, arena.DogfightScenario):
        sides = [(side.name, "") for side in scenario.mission.sides]
        return entry | {"role": "skill", "players": [each.words for each in Skill], "sides": sides}
    assert isinstance(scenario, arena.AirScenario)
    written = zip(scenario.forces, scenario.bots, strict=True)
    sides = [(force.name, bot) for force, (bot, _) in written]
    return entry | {"role": "bot", "players": list(BUILT_IN), "sides": sides}
