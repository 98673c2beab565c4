"""A pilot's own dice: L'Ecuyer's combined generator of 1988.

Its products fit in 64 bits, so it rolls the same in Python as when compiled.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from boresight._base.compiling import rule
from boresight.dogfight.brain.state import Mind

_FIRST, _SECOND = 2_147_483_563, 2_147_483_399


@rule
def roll(mind: Mind) -> float:
    """A number from 0 up to 1."""
    mind.dice = mind.dice * 40_014 % _FIRST
    mind.more_dice = mind.more_dice * 40_692 % _SECOND
    return (mind.dice - mind.more_dice) % _FIRST / _FIRST


@rule
def between(mind: Mind, bounds: tuple[float, float]) -> float:
    low, high = bounds
    return low + (high - low) * roll(mind)


@rule
def either_way(mind: Mind, bounds: tuple[float, float]) -> float:
    """A size between the two, as likely negative as positive."""
    size = between(mind, bounds)
    return size if roll(mind) < 0.5 else -size


def seeded(seeds: NDArray[Any], pilots: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The `dice` and `more_dice` of each pilot, `[seed, pilot]`, all unrelated."""
    bits = _mixed(_mixed(seeds.astype(np.uint64))[:, None] + np.arange(pilots, dtype=np.uint64))
    return (bits >> 32) % (_FIRST - 1) + 1, (bits & 0xFFFFFFFF) % (_SECOND - 1) + 1


def _mixed(bits: Any) -> Any:
    """SplitMix64."""
    bits = bits + 0x9E3779B97F4A7C15
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB
    return bits ^ bits >> 31
