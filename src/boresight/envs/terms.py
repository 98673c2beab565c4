"""What both kinds of environment mean by an observation, a name and an outcome."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from boresight._base.compiling import rule
from boresight.dogfight.terms import NOBODY

AGENT = "agent"  # what results and replays call whoever sends the actions

Observation = NDArray[np.float32]


def field_names(
    own: tuple[str, ...], other: tuple[str, ...], enemies: int, friends: int
) -> tuple[str, ...]:
    """A name for each number in an observation, such as `enemy_0.ahead`."""
    slots = [f"enemy_{n}" for n in range(enemies)] + [f"friend_{n}" for n in range(friends)]
    return *own, *(f"{slot}.{name}" for slot in slots for name in other)


def agent_names(sides: Iterable[str]) -> list[str]:
    """Names such as `blue_0`, the form that PettingZoo asks for, from each craft's side."""
    names, called = [], Counter[str]()
    for side in sides:
        stem = re.sub("^[^a-z]+|[^a-z0-9]", "", anyascii(side).lower()) or "side"
        names.append(f"{stem}_{called[stem]}")
        called[stem] += 1
    return names


@rule
def outcome(side: int, winner: int, lost: bool, all_beaten: bool) -> int:
    """1 for a win, and -1 for a defeat. With no winner, to be lost is one unless every side is."""
    if winner != NOBODY:
        return 1 if winner == side else -1
    return -1 if lost and not all_beaten else 0
