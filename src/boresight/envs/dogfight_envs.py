"""Dogfights for Gymnasium, singly and in batches, and for PettingZoo."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from boresight._base import limits
from boresight._base.errors import BoresightError, flag, quote, unknown, whole
from boresight.arena import DogfightScenario
from boresight.arena.dogfight_running import fighters
from boresight.arena.own_bots import Bots, Modules
from boresight.dogfight.sim.state import STEPS_A_SECOND
from boresight.envs import episodes
from boresight.envs.cockpit import STEPS_PER_ACTION, read_actions
from boresight.envs.dogfight_game import DogfightGame, Report, Sortie, craft_names, plan
from boresight.envs.dogfight_rules import ACTIONS, FIELDS
from boresight.envs.episodes import Episodes, Info, ScenarioLike
from boresight.envs.terms import Observation

Array = NDArray[Any]
Reports = tuple[
    dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
]


class _OneFight(Episodes[DogfightGame]):
    _sortie: Sortie

    def _begin(self, seed: int) -> DogfightGame:
        if self._game is None or self.record or self._game.recorder:
            self._game = DogfightGame(self._sortie, [seed], self.record)
        else:
            self._game.fights.reset(0, seed)  # much quicker than laying a fight out again
        return self._game


class DogfightEnv(_OneFight, gymnasium.Env[Observation, Array]):
    """One agent flies the first fighter of a side. Any others keep their pilots."""

    metadata = {"render_modes": ["ansi"], "render_fps": STEPS_A_SECOND // STEPS_PER_ACTION}  # noqa: RUF012

    def __init__(
        self,
        scenario: ScenarioLike = "duel",
        opponent: object = None,
        *,
        side: str | None = None,
        steps_per_action: int = STEPS_PER_ACTION,
        shaping: float = 1.0,
        record: bool = False,
        modules: Modules | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._sortie = _alone(scenario, opponent, side, modules, steps_per_action, shaping)
        self._show_by(record, render_mode)
        self.observation_space = episodes.unit_box(FIELDS)
        self.action_space = episodes.unit_box(ACTIONS)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Begin a new fight, and give the first observation."""
        super().reset(seed=(seed := episodes.checked_seed(seed)))
        ((seen, *_, info),) = self._begin(episodes.battle_seed(seed, self.np_random)).reports()
        return seen, info

    def step(self, action: Any) -> Report:
        """Fly one action."""
        (game := self._running()).fly(read_actions(action, "the agent")[None, None])
        return game.reports()[0]


class DogfightParallelEnv(_OneFight, ParallelEnv[str, Observation, Array]):
    """Each fighter is an agent, and all act at once. Sides in `bots` have none."""

    metadata = {"name": "boresight_dogfight_v0", "render_modes": ["ansi"]}  # noqa: RUF012

    def __init__(
        self,
        scenario: ScenarioLike = "duel",
        *,
        bots: Bots | None = None,
        steps_per_action: int = STEPS_PER_ACTION,
        shaping: float = 1.0,
        record: bool = False,
        modules: Modules | None = None,
        render_mode: str | None = None,
    ) -> None:
        loaded = episodes.scenario_of(scenario, DogfightScenario)
        flown = episodes.sides_left(loaded.sides, bots or {})
        craft = fighters(loaded.mission, *flown)
        self._sortie = plan(loaded, craft, bots or {}, modules or {}, steps_per_action, shaping)
        self._show_by(record, render_mode)
        names = craft_names(loaded.mission)
        self._places = {names[number]: place for place, number in enumerate(craft)}
        self.possible_agents, self.agents = list(self._places), []
        self.observation_spaces = {agent: episodes.unit_box(FIELDS) for agent in self._places}
        self.action_spaces = {agent: episodes.unit_box(ACTIONS) for agent in self._places}
        self._rng = np.random.default_rng()

    def observation_space(self, agent: str) -> gymnasium.Space[Observation]:
        """What an agent may see."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Array]:
        """What an agent may do."""
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Begin a new fight, and give each agent's first observation."""
        if (seed := episodes.checked_seed(seed)) is not None:
            self._rng = np.random.default_rng(seed)
        game = self._begin(episodes.battle_seed(seed, self._rng))
        self.agents = self.possible_agents[:]
        seen, *_, infos = self._by_agent(game)
        return seen, infos

    def step(self, actions: Mapping[str, Any]) -> Reports:
        """Fly one action for each agent."""
        (game := self._running()).fly(self._in_order(actions))
        return self._by_agent(game)

    def _in_order(self, actions: Mapping[str, Any]) -> Array:
        """The actions by `[fight, agent]`. One for an agent that is done is let be."""
        if not isinstance(actions, Mapping):
            raise BoresightError(f"actions must be a dict by agent, not {quote(actions)}")
        for agent in actions.keys() - self._places.keys():
            raise unknown("agent", agent, self.agents)
        rows = np.zeros((1, len(self._places), len(ACTIONS)))
        for agent in self.agents:
            if agent not in actions:
                raise BoresightError(f"{agent} has no action. Give one to each of `agents`")
            rows[0, self._places[agent]] = read_actions(actions[agent], agent)
        return rows

    def _by_agent(self, game: DogfightGame) -> Reports:
        reports = game.reports()
        seen, rewards, terminated, truncated, infos = {}, {}, {}, {}, {}
        for a in self.agents:
            seen[a], rewards[a], terminated[a], truncated[a], infos[a] = reports[self._places[a]]
        self.agents = [a for a in self.agents if not (terminated[a] or truncated[a])]
        return seen, rewards, terminated, truncated, infos


class DogfightVectorEnv(VectorEnv[Observation, Array, Array]):
    """Many of `DogfightEnv`, stepped as one batch. One that has ended resets on its next step."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        scenario: ScenarioLike = "duel",
        opponent: object = None,
        *,
        side: str | None = None,
        steps_per_action: int = STEPS_PER_ACTION,
        shaping: float = 1.0,
        modules: Modules | None = None,
        max_episode_steps: int | None = None,
        record: bool = False,
        render_mode: None = None,
    ) -> None:
        if flag(record, "record") or render_mode is not None:
            raise BoresightError(
                "a batch is neither recorded nor rendered. To watch a fight, give `arena.record` "
                "its seed and your policy"
            )
        self.num_envs = whole(num_envs, "num_envs", 1, limits.SEEDS)
        self._most_actions = max_episode_steps
        if max_episode_steps is not None:
            self._most_actions = whole(max_episode_steps, "max_episode_steps", 1)
        sortie = _alone(scenario, opponent, side, modules, steps_per_action, shaping)
        self._game = DogfightGame(sortie, range(self.num_envs))
        self._ended: Array | None = None
        self.single_observation_space = episodes.unit_box(FIELDS)
        self.single_action_space = episodes.unit_box(ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Start from a seed each, or from `seed`, `seed + 1` and so on."""
        if options:
            raise BoresightError(
                f"this batch takes no options, not {quote(options)}. Each fight resets by itself"
            )
        every = np.arange(self.num_envs)
        if seed is None:
            self._restart(every)
        else:
            first = whole(seed, "seed") if not np.iterable(seed) else None
            seeds = seed if first is None else range(first, first + self.num_envs)
            self._game.fights.reset(every, seeds)
            super().reset(seed=int(self._game.fights.seeds[0]))
        seen, *_, info = self._reports()
        return seen, info

    def step(self, actions: Any) -> tuple[Observation, Array, Array, Array, Info]:
        """Fly one action in each fight, and restart those that ended at the last step."""
        if self._ended is None:
            raise BoresightError("no episode has begun. Call `reset` first")
        self._game.fly(read_actions(actions, "the batch", self.num_envs)[:, None])
        if len(self._ended):
            self._restart(self._ended)
        return self._reports()

    def _restart(self, fights: Array) -> None:
        self._game.fights.reset(fights, self.np_random.integers(limits.SEED, size=len(fights)))

    def _reports(self) -> tuple[Observation, Array, Array, Array, Info]:
        seen, scores = self._game.look()
        fights = self._game.fights
        reward, terminated, truncated, outcome, hits, kills = (
            scores[name][:, 0].copy()
            for name in ("reward", "terminated", "truncated", "outcome", "hits", "kills")
        )
        if self._most_actions:
            truncated |= fights.steps >= self._most_actions * self._game.sortie.steps_per_action
        (self._ended,) = (terminated | truncated).nonzero()
        info = {"seed": fights.seeds.copy(), "seconds": fights.seconds}
        info |= {"outcome": outcome, "hits": hits, "kills": kills}
        masks = np.ones((len(info), self.num_envs), bool)  # Gymnasium's: every fight has every key
        info |= zip([f"_{name}" for name in info], masks, strict=True)
        return seen[:, 0], reward, terminated, truncated, info


def _alone(
    scenario: ScenarioLike,
    opponent: object,
    side: str | None,
    modules: Modules | None,
    steps_per_action: int,
    shaping: float,
) -> Sortie:
    loaded = episodes.scenario_of(scenario, DogfightScenario)
    side, bots = episodes.one_against_all(loaded.sides, side, opponent)
    craft = fighters(loaded.mission, side)[:1]
    return plan(loaded, craft, bots, modules or {}, steps_per_action, shaping)
