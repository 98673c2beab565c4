"""The global generators, which a bot may draw on in place of the one that it is given."""

import contextlib
import random
from collections.abc import Iterator

import numpy as np


@contextlib.contextmanager
def shared_dice(seed: int) -> Iterator[None]:
    """Seed the global generators for a game, so that a bot which draws on them plays alike."""
    states = random.getstate(), np.random.get_state()  # noqa: NPY002
    random.seed(seed)
    np.random.seed(seed % 2**32)  # noqa: NPY002
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002
