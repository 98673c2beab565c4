"""Trained policies as bots, for battles, tournaments and self-play. They need no extra."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from boresight._base.errors import BoresightError, flag, quote
from boresight.air import Moves
from boresight.air.bots import Choice, View
from boresight.arena.own_bots import name_of
from boresight.dogfight import Fights, Status
from boresight.envs import air_senses, cockpit
from boresight.envs.air_actions import Mask, Offer
from boresight.envs.dogfight_rules import ACTIONS
from boresight.envs.terms import Observation


class _Policy:
    def __init__(self, policy: Callable[..., Any], name: str) -> None:
        if not callable(policy):
            raise BoresightError(f"a policy must be a function, not {quote(policy)}")
        self.policy = policy
        self.__name__ = name or name_of(policy)
        # As a function has, so that `module:name` can tell a module's own from one it imported.
        self.__module__ = _running_module()


class AirPolicy(_Policy):
    """An air bot that flies each aircraft by `policy(observation, mask)`."""

    def __init__(self, policy: Callable[[Observation, Mask], int], name: str = "") -> None:
        super().__init__(policy, name)

    def __call__(self, view: View, moves: Moves) -> Choice:
        offer = Offer(view, moves)
        return offer.choice(self.policy(air_senses.observe(view), offer.mask))


class DogfightPolicy(_Policy):
    """Flies each fighter of a side by `policy(observation)`.

    If `batched`, the policy is given the rows of all living craft in all fights, and returns rows.
    """

    def __init__(
        self,
        policy: Callable[[Observation], ArrayLike],
        name: str = "",
        *,
        steps_per_action: int = cockpit.STEPS_PER_ACTION,
        batched: bool = False,
    ) -> None:
        super().__init__(policy, name)
        self.steps_per_action = cockpit.checked_interval(steps_per_action)
        self.batched = flag(batched, "batched")

    def command(self, fights: Fights, craft: cockpit.Numbers) -> None:
        """Set the controls of these craft from the policy's answers."""
        flying = (fights.status[:, craft] == Status.FLYING.value) & ~fights.over[:, None]
        if flying.any():
            actions = np.zeros((*flying.shape, len(ACTIONS)))
            actions[flying] = self._answers(cockpit.observe(fights, craft)[flying])
            cockpit.steer(fights, craft, actions, self.steps_per_action)

    def _answers(self, seen: Observation) -> ArrayLike:
        if self.batched:
            return cockpit.read_actions(self.policy(seen), "the policy", len(seen))
        return [cockpit.read_actions(self.policy(row), "the policy") for row in seen]


def _running_module() -> str:
    """The name of the module whose top level is being run."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return str(frame.f_globals.get("__name__")) if frame else __name__
