"""What a count of wins shows, and what it does not."""

import math

from msgspec import Struct

CONFIDENCE = 0.95
_POWER = 0.8
_SLIGHTEST_EDGE = 0.55  # the share of telling seeds below which two are as good as even


class Rate(Struct, frozen=True):
    """A share, with its 95% Wilson interval."""

    share: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.share:.0%} ({self.low:.0%} to {self.high:.0%})"


def rate(count: int, games: int) -> Rate:
    """The share of some games."""
    from scipy.stats import binomtest

    if not games:
        return Rate(0.0, 0.0, 1.0)
    interval = binomtest(count, games).proportion_ci(CONFIDENCE, "wilson")
    return Rate(count / games, float(interval.low), float(interval.high))


def p_value(ahead: int, behind: int) -> float:
    """The chance that even rivals would split the telling seeds as unevenly as this."""
    from scipy.stats import binomtest

    return float(binomtest(ahead, ahead + behind).pvalue) if ahead + behind else 1.0


def is_even(ahead: int, behind: int) -> bool:
    """Whether there are enough telling seeds to show that neither has an edge worth the name."""
    share = rate(ahead, ahead + behind)
    return max(share.high, 1 - share.low) < _SLIGHTEST_EDGE


def more_games(ahead: int, behind: int, games: int, alpha: float) -> int:
    """About how many more games would show a difference of the size that has been seen."""
    from scipy.stats import norm

    telling = ahead + behind
    edge = max(max(ahead, behind) / telling, _SLIGHTEST_EDGE)
    spread = norm.isf(alpha / 2) / 2 + norm.ppf(_POWER) * math.sqrt(edge * (1 - edge))
    needed = max((spread / (edge - 0.5)) ** 2, 1 - math.log2(alpha), telling + 1)
    more = math.ceil((needed - telling) * games / telling)
    step = max(10 ** (len(str(more)) - 2), 2)
    return int(math.ceil(more / step) * step)
