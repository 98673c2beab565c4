"""Dogfights in which some craft are flown by actions, a few steps at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from boresight._base.errors import BoresightError
from boresight._base.records import blank
from boresight.arena import DogfightRecorder, DogfightReplay, DogfightResult, DogfightScenario
from boresight.arena import dogfight_running as running
from boresight.arena.dogfight_results import roll_call
from boresight.arena.entrants import entrant, seated
from boresight.arena.own_bots import Bots, Modules
from boresight.dogfight import Fights, Mission, Status
from boresight.dogfight.sim.state import STEP
from boresight.envs import cockpit, terms
from boresight.envs.episodes import Info, checked_shaping

Report = tuple[terms.Observation, float, bool, bool, Info]


class Sortie(NamedTuple):
    """All that an environment's fights start from, but for their seeds."""

    scenario: DogfightScenario
    craft: cockpit.Numbers  # those that agents fly
    opponents: list[running.Command]
    steps_per_action: int
    shaping: float


def plan(
    scenario: DogfightScenario,
    craft: cockpit.Numbers,
    bots: Bots,
    modules: Modules,
    steps_per_action: int,
    shaping: float,
) -> Sortie:
    steps = cockpit.checked_interval(steps_per_action)
    scenario, bots = seated(scenario, {side: entrant(bot) for side, bot in bots.items()})
    scenario, opponents = running.line_up(scenario, bots, modules)
    for side, _, commander in opponents:
        if commander.steps_per_action != steps:
            raise BoresightError(
                f"{side}'s bot has a steps_per_action of {commander.steps_per_action}, and the "
                f"environment has {steps}. Give both the same"
            )
    scenario = running.flown_by(scenario, craft, terms.AGENT)
    return Sortie(scenario, craft, opponents, steps, checked_shaping(shaping))


def craft_names(mission: Mission) -> list[str]:
    """What each craft is called as an agent."""
    return terms.agent_names(mission.sides[crew.side].name for crew in roll_call(mission))


class DogfightGame:
    """One fight for each seed. The first alone has a result, and a replay if `record` is set."""

    def __init__(self, sortie: Sortie, seeds: Sequence[int], record: bool = False) -> None:
        self.sortie, mission, title = sortie, sortie.scenario.mission, sortie.scenario.title
        self.recorder = DogfightRecorder(mission, seeds[0], title) if record else None
        self.fights = self.recorder.fights if self.recorder else Fights(mission, seeds)
        self._scores = blank(cockpit.Score, len(seeds), len(sortie.craft))
        self.over = False

    def fly(self, actions: cockpit.Actions) -> None:
        """Obey `actions[fight, agent]` for one interval. If they are refused, nothing changes."""
        sortie = self.sortie
        cockpit.steer(self.fights, sortie.craft, actions, sortie.steps_per_action)
        for opponent in sortie.opponents:
            opponent.give(self.fights)
        self._step(sortie.steps_per_action)

    def look(self) -> tuple[terms.Observation, Any]:
        """Observations, and each `Score` since the last look, by `[fight, agent]`."""
        craft = self.sortie.craft
        cockpit.score(self.fights, craft, self.sortie.shaping, self._scores)
        return cockpit.observe(self.fights, craft), self._scores.view(np.ndarray)

    def reports(self) -> list[Report]:
        """Look at a single fight, and give what `step` returns for each agent."""
        seen, scores = self.look()
        seed, seconds = self.fights.seeds.item(), self.fights.steps.item() * STEP
        reports, self.over = [], True
        for place, score in enumerate(scores.tolist()[0]):
            reward, terminated, truncated, outcome, hits, kills, _ = score
            info = {
                "seed": seed,
                "seconds": seconds,
                "outcome": outcome,
                "hits": hits,
                "kills": kills,
            }
            reports.append((seen[0, place], reward, terminated, truncated, info))
            self.over &= terminated or truncated
        return reports

    def result(self) -> DogfightResult:
        running.fly_out(self.fights, self.sortie.opponents, self._step)  # it may outlast the agents
        return DogfightResult.of(self.fights)

    def replay(self) -> DogfightReplay | None:
        self.result()
        return self.recorder.replay() if self.recorder else None

    def describe(self) -> str:
        fights = self.fights
        lines = (
            f"{name}: {Status(fights.status[0, n]).words}, at {fights.position[0, n].round()}, "
            f"shields {fights.shields[0, n]:.0f}, hull {fights.hull[0, n]:.0f}"
            for n, name in enumerate(craft_names(fights.mission))
        )
        return "\n".join((f"{fights.seconds[0]:.1f} s", *lines))

    def _step(self, steps: int) -> None:
        (self.recorder or self.fights).step(steps)
