"""Better, worse, or how many more games: a sign test on the seeds, put into words."""

from collections.abc import Sequence
from typing import NamedTuple

from boresight._base.text import counted
from boresight.tournaments import statistics
from boresight.tournaments.report import Comparison, MatchReport

_SEEDS_TO_CALL_EVEN = 30  # with none telling, at most one in ten is


class Pair(NamedTuple):
    """Two rivals, and the seeds on which the first won more games, fewer, and in all."""

    rival: str
    against: str
    ahead: int
    behind: int
    seeds: int
    failed: int  # games


def compare(pair: Pair, turns: int, alpha: float) -> Comparison:
    """The verdict on two rivals. `alpha` is the chance of a false one that can be borne."""
    rival, against, ahead, behind, seeds, _ = pair
    p_value, more = statistics.p_value(ahead, behind), 0
    score = f"ahead on {ahead:,} of {counted(seeds, 'seed')} and behind on {behind:,}"
    if p_value <= alpha:
        verdict = "better" if ahead > behind else "worse"
        chance = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
        words = f"{rival} is {verdict} than {against}: {score} ({chance})."
    elif not seeds and pair.failed:
        verdict, words = "unsettled", f"No verdict on {rival} and {against}: games failed."
    elif statistics.is_even(ahead, behind) or (
        ahead == behind == 0 and seeds >= _SEEDS_TO_CALL_EVEN
    ):
        verdict, words = "even", f"{rival} and {against} are as good as even: {rival} was {score}."
    else:
        verdict, more = "unsettled", _more_games(pair, turns, alpha)
        words = (
            f"Too close to call between {rival} and {against}: {rival} was {score}. "
            f"About {more:,} more games are needed."
        )
    return Comparison(rival, against, ahead, behind, p_value, verdict, more, words)


def in_words(swept: str, matches: Sequence[MatchReport]) -> str:
    """Every verdict, a line each."""
    return "\n".join(
        f"With {swept} = {match.value}: {each.words}" if swept else each.words
        for match in matches
        for each in match.comparisons
    )


def _more_games(pair: Pair, turns: int, alpha: float) -> int:
    if pair.ahead or pair.behind:
        return statistics.more_games(pair.ahead, pair.behind, pair.seeds * turns, alpha)
    return (_SEEDS_TO_CALL_EVEN - pair.seeds) * turns
