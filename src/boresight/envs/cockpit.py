"""Seeing from craft, steering them and scoring them, in many fights at once."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boresight._base.errors import BoresightError, quote, whole
from boresight._base.records import blank
from boresight.dogfight import Fights, Flight, Mission
from boresight.dogfight.sim.outside import Wish
from boresight.dogfight.sim.state import STEP, STEPS_A_SECOND
from boresight.envs import dogfight_rules
from boresight.envs.dogfight_rules import ACTIONS, FIELDS
from boresight.envs.terms import Observation

STEPS_PER_ACTION = 3

Actions = NDArray[np.float64]
Numbers = NDArray[np.int64]


@dataclass(slots=True)
class Score:
    """How the last action turned out for one agent."""

    reward: float
    terminated: bool
    truncated: bool
    outcome: int
    hits: int
    kills: int
    lead: float


def observe(fights: Fights, craft: Numbers) -> Observation:
    """What these craft see, by `[fight, craft, field]`."""
    seen = np.zeros((len(fights), len(craft), len(FIELDS)), np.float32)
    dogfight_rules.observe(fights.tables.ships, fights.tables.progress, craft, seen)
    return seen


def steer(fights: Fights, craft: Numbers, actions: Actions, steps: int) -> None:
    """Set the controls of these craft for so many steps, from `[fight, craft, action]`."""
    if not dogfight_rules.steer(fights.tables.ships, craft, actions, steps * STEP, blank(Wish, 1)):
        bad = actions[~np.isfinite(actions).all(axis=-1)][0]
        raise BoresightError(f"an action must be finite numbers, not {quote(bad.tolist())}")


def score(fights: Fights, craft: Numbers, shaping: float, scores: Any) -> None:
    """Bring a table of `Score`, by `[fight, craft]`, up to date."""
    dogfight_rules.score(fights.tables.ships, fights.tables.progress, craft, shaping, scores)


def read_actions(given: Any, whose: str, *rows: int) -> Actions:
    """One action, or so many rows of them, refused if they have any other shape."""
    shape = *rows, len(ACTIONS)
    try:
        actions = np.asarray(given)
    except (TypeError, ValueError):
        actions = np.asarray(None)
    numeric = actions.dtype.kind in "fiub"
    if not numeric or actions.shape != shape:
        found = f"shape {actions.shape}" if numeric and actions.ndim else quote(given)
        raise BoresightError(
            f"{whose}'s action must be numbers of shape {shape}, for {', '.join(ACTIONS)}; "
            f"not {found}"
        )
    return actions.astype(np.float64, order="C")


def checked_interval(steps_per_action: int) -> int:
    return whole(steps_per_action, "steps_per_action", 1, STEPS_A_SECOND)


def warm_up() -> None:
    fights, craft = Fights(Mission.duel(Flight("T/F"), Flight("T/F"))), np.zeros(1, np.int64)
    observe(fights, craft)
    steer(fights, craft, np.zeros((1, 1, len(ACTIONS))), 1)
    score(fights, craft, 1.0, blank(Score, 1, 1))
