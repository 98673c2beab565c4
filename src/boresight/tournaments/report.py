"""What a tournament found."""

from msgspec import Struct

from boresight.tournaments.games import Game
from boresight.tournaments.statistics import Rate


class Standing(Struct, frozen=True):
    """One rival's record. `survivors` is its mean, and `losses` are counted by cause."""

    name: str
    games: int
    wins: int
    win_rate: Rate
    survivors: float
    losses: dict[str, int]


class Comparison(Struct, frozen=True):
    """Whether one rival is better than another, going by the seeds on which one won more."""

    rival: str
    against: str
    ahead: int  # seeds
    behind: int
    p_value: float
    verdict: str  # better, worse, even or unsettled
    more_games: int  # about how many more would settle it
    words: str


class Summary(Struct, frozen=True):
    """Some games. The wins, the draws and those that failed add up to `games`."""

    games: int
    wins: dict[str, int]
    draws: int
    failed: int
    draw_rate: Rate
    standings: list[Standing]
    shot_share: float  # the mean of each game's
    length: float  # likewise
    lengths: dict[int, int]  # games, by whole rounds or seconds


class MatchReport(Summary, frozen=True):
    """The games of the same rivals at one value of the sweep."""

    value: str
    comparisons: list[Comparison]


class Report(Summary, frozen=True):
    """The whole tournament, and each of its matches."""

    title: str
    kind: str
    seed: int
    swept: str
    pairing: str
    resumed: int  # games that the CSV file already had
    verdict: str
    matches: list[MatchReport]
    failures: list[Game]  # the first few

    def __str__(self) -> str:
        return self.verdict
