"""Air battles for Gymnasium and for PettingZoo."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from boresight._base.errors import BoresightError, quote
from boresight.arena import AirScenario
from boresight.arena.own_bots import Bots, Modules
from boresight.envs import episodes
from boresight.envs.air_actions import COUNT, Mask
from boresight.envs.air_game import AirGame, Standing, opponents
from boresight.envs.air_senses import FIELDS
from boresight.envs.episodes import Episodes, Info, ScenarioLike
from boresight.envs.masked import LegalActions
from boresight.envs.terms import Observation, agent_names


class AirEnv(Episodes[AirGame], gymnasium.Env[Observation, np.int64]):
    """One agent flies a whole side, an aircraft's move at each step, against bots."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        scenario: ScenarioLike = "valley",
        opponent: object = None,
        *,
        side: str | None = None,
        shaping: float = 1.0,
        record: bool = False,
        modules: Modules | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.scenario = episodes.scenario_of(scenario, AirScenario)
        self.shaping = episodes.checked_shaping(shaping)
        self._show_by(record, render_mode)
        sides = self.scenario.sides
        self.side, bots = episodes.one_against_all(sides, side, opponent)
        self._entrants = opponents(self.scenario, [self.side], bots, modules or {})
        aircraft = enumerate(self.scenario.aircraft)
        self._crew = [number for number, craft in aircraft if sides[craft.side] == self.side]
        self._flown = self._crew[0]
        self.observation_space = episodes.unit_box(FIELDS)
        self.action_space = self._actions = LegalActions()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Begin a new battle, and give the first observation."""
        super().reset(seed=(seed := episodes.checked_seed(seed)))
        seed = episodes.battle_seed(seed, self.np_random)
        self._game = game = AirGame(self.scenario, self._entrants, seed, self.record)
        return self._look(game)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Make one move, and play on until the next is due."""
        (game := self._running()).move(action)
        before, (seen, info) = self._standing, self._look(game)
        now = self._standing
        return seen, now.reward(before, self.shaping), now.terminated, now.truncated, info

    def action_masks(self) -> Mask:
        """Which actions are legal now."""
        return self._started().mask(self._flown)

    def _look(self, game: AirGame) -> tuple[Observation, Info]:
        (self._standing,) = game.standings([self._crew])
        self._flown = game.mover.id if game.mover else self._flown
        self._actions.legal = mask = self.action_masks()
        info = _info(game, self._flown, self._standing) | {"action_mask": mask.astype(np.int8)}
        return game.observe(self._flown), info


class AirAECEnv(Episodes[AirGame], AECEnv[str, Info, Any]):
    """Each aircraft is an agent, and they take turns by initiative. Sides in `bots` have none."""

    metadata = {  # noqa: RUF012
        "name": "boresight_air_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: ScenarioLike = "valley",
        *,
        bots: Bots | None = None,
        shaping: float = 1.0,
        record: bool = False,
        modules: Modules | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.scenario = episodes.scenario_of(scenario, AirScenario)
        self.shaping = episodes.checked_shaping(shaping)
        self._show_by(record, render_mode)
        sides = self.scenario.sides
        flown = episodes.sides_left(sides, bots or {})
        self._entrants = opponents(self.scenario, flown, bots or {}, modules or {})
        side_of = [sides[craft.side] for craft in self.scenario.aircraft]
        self._names = agent_names(side_of)
        self._ids = {name: n for n, name in enumerate(self._names) if side_of[n] in flown}
        self.possible_agents, self.agents = list(self._ids), []
        self.observation_spaces = {agent: _observation_space() for agent in self._ids}
        self._actions = {agent: LegalActions() for agent in self._ids}
        self.action_spaces = dict(self._actions)
        self._rng = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Info]:
        """What an agent may see."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """What an agent may do."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        """Begin a new battle."""
        if (seed := episodes.checked_seed(seed)) is not None:
            self._rng = np.random.default_rng(seed)
        seed = episodes.battle_seed(seed, self._rng)
        self._game = game = AirGame(self.scenario, self._entrants, seed, self.record)
        self.agents = self.possible_agents[:]
        vars(self).pop("_skip_agent_selection", None)  # PettingZoo's note of whose turn was next
        self.rewards, self.terminations, self.truncations, self.infos = {}, {}, {}, {}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._standings = self._standings_in(game)
        self._take_stock(game)

    def observe(self, agent: str) -> Info:
        """An agent's observation, with its action mask."""
        mask = self.action_masks(agent).astype(np.int8)
        return {"observation": self._started().observe(self._ids[agent]), "action_mask": mask}

    def action_masks(self, agent: str | None = None) -> Mask:
        """Which actions are legal now, by default for the selected agent."""
        return self._started().mask(self._ids[agent or self.agent_selection])

    def step(self, action: Any) -> None:
        """Move the selected agent, or pass with `None` if it is done."""
        agent = self.agent_selection if self.agents else None
        if agent and (self.terminations[agent] or self.truncations[agent]):
            if action is not None:
                raise BoresightError(f"{agent} is done, so step with None, not {quote(action)}")
            self._was_dead_step(action)
            return
        (game := self._running()).move(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._take_stock(game)

    def _take_stock(self, game: AirGame) -> None:
        before, self._standings = self._standings, self._standings_in(game)
        for agent, now in self._standings.items():
            self.rewards[agent] = now.reward(before[agent], self.shaping)
            self.terminations[agent], self.truncations[agent] = now.terminated, now.truncated
            self.infos[agent] = _info(game, self._ids[agent], now)
        self._accumulate_rewards()
        if game.mover:
            self.agent_selection = self._names[game.mover.id]
            self._actions[self.agent_selection].legal = self.action_masks()
        self._deads_step_first()

    def _standings_in(self, game: AirGame) -> dict[str, Standing]:
        standings = game.standings([self._ids[agent]] for agent in self.agents)
        return dict(zip(self.agents, standings, strict=True))


def _observation_space() -> spaces.Space[Info]:
    mask = spaces.Box(0, 1, (COUNT,), np.int8)
    return spaces.Dict({"observation": episodes.unit_box(FIELDS), "action_mask": mask})


def _info(game: AirGame, craft: int, standing: Standing) -> Info:
    battle = game.battle
    return {"seed": battle.seed, "round": battle.round, "craft": craft, "outcome": standing.outcome}
