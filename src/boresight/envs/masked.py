"""The space of air actions."""

from typing import Any

import numpy as np
from gymnasium.spaces import Discrete

from boresight.envs.air_actions import COUNT, Mask, idle_mask


class LegalActions(Discrete[np.int64]):
    """A `Discrete` whose plain `sample()` draws among the actions that are `legal` now.

    Seeding forgets which those are until the next step, so the draw that follows is action 0. It
    suits any state, as it must: Gymnasium's checker seeds, draws, and only then resets.
    """

    def __init__(self) -> None:
        self.legal: Mask = idle_mask()
        super().__init__(COUNT)

    def seed(self, seed: int | None = None) -> Any:
        if seed is not None:
            self.legal = idle_mask()
        return super().seed(seed)

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if probability is not None:
            return super().sample(mask, probability)
        if mask is None:
            return np.int64(self.np_random.choice(np.flatnonzero(self.legal)))
        return super().sample(np.asarray(mask, np.int8))
