"""Counting games as they come, in the same memory however many there are."""

import itertools
from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from boresight.tournaments import verdicts
from boresight.tournaments.games import Game
from boresight.tournaments.report import MatchReport, Report, Standing
from boresight.tournaments.schedule import Schedule
from boresight.tournaments.statistics import CONFIDENCE, rate

_FAILURES_KEPT = 100


class _Count:
    def __init__(self, rivals: Iterable[str]) -> None:
        self.losses: dict[str, Counter[str]] = {rival: Counter() for rival in rivals}
        self.games = self.failed = 0
        self.played: Counter[str] = Counter()
        self.wins: Counter[str | None] = Counter()
        self.survivors: Counter[str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.length = self.shot_share = 0.0

    def add(self, game: Game) -> None:
        self.games += 1
        if game.error:
            self.failed += 1
            return
        self.wins[game.winner] += 1
        self.lengths[int(game.length)] += 1
        self.length += game.length
        self.shot_share += game.shot_share
        for showing in game.showings:
            self.played[showing.rival] += 1
            self.survivors[showing.rival] += showing.survivors
            self.losses[showing.rival].update(showing.losses)

    def summary(self) -> dict[str, Any]:
        ended = self.games - self.failed
        return {
            "games": self.games,
            "wins": {rival: self.wins[rival] for rival in self.losses},
            "draws": self.wins[None],
            "failed": self.failed,
            "draw_rate": rate(self.wins[None], ended),
            "standings": [self._standing(rival) for rival in self.losses],
            "shot_share": round(self.shot_share / max(ended, 1), 4),
            "length": round(self.length / max(ended, 1), 2),
            "lengths": dict(sorted(self.lengths.items())),
        }

    def _standing(self, rival: str) -> Standing:
        games, wins = self.played[rival], self.wins[rival]
        survivors = round(self.survivors[rival] / max(games, 1), 2)
        losses = dict(self.losses[rival].most_common())
        return Standing(rival, games, wins, rate(wins, games), survivors, losses)


class _MatchCount(_Count):
    """It also counts the seeds on which one rival won more games than another."""

    def __init__(self, rivals: list[str], turns: int) -> None:
        super().__init__(rivals)
        self.seeds = 0
        self.ahead: Counter[tuple[str, str]] = Counter()
        self._turns = turns
        self._on_this_seed: list[Game] = []

    def add(self, game: Game) -> None:
        super().add(game)
        self._on_this_seed.append(game)
        if len(self._on_this_seed) < self._turns:
            return
        games, self._on_this_seed = self._on_this_seed, []
        if not any(each.error for each in games):
            self.seeds += 1
            wins = Counter(each.winner for each in games if each.winner)
            self.ahead.update((a, b) for a in wins for b in self.losses if wins[a] > wins[b])


class Tally:
    """The games of a schedule so far, which must come in order."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._matches = [_MatchCount(match.rivals, schedule.turns) for match in schedule.matches]
        self._all = _Count(rival for match in schedule.matches for rival in match.rivals)
        self.failures: list[Game] = []

    @property
    def games(self) -> int:
        return self._all.games

    def add(self, game: Game) -> None:
        """Count the next game."""
        game = self._named_as_scheduled(game)
        self._all.add(game)
        self._matches[self._schedule.match_of(game.number)].add(game)
        if game.error and len(self.failures) < _FAILURES_KEPT:
            self.failures.append(game)

    def report(self, resumed: int) -> Report:
        """What the games so far show."""
        schedule, pairs = self._schedule, [self._pairs(count) for count in self._matches]
        alpha = (1 - CONFIDENCE) / sum(map(len, pairs))  # for all the verdicts together
        matches = [
            MatchReport(
                **count.summary(),
                value=match.value,
                comparisons=[verdicts.compare(pair, schedule.turns, alpha) for pair in its_pairs],
            )
            for match, count, its_pairs in zip(schedule.matches, self._matches, pairs, strict=True)
        ]
        return Report(
            **self._all.summary(),
            title=schedule.scenario.title,
            kind=schedule.scenario.kind,
            seed=schedule.seed,
            swept=schedule.swept,
            pairing=schedule.pairing,
            resumed=resumed,
            verdict=verdicts.in_words(schedule.swept, matches),
            matches=matches,
            failures=self.failures,
        )

    def _named_as_scheduled(self, game: Game) -> Game:
        """A CSV file has names with their control characters taken out."""
        rivals = self._schedule.matches[self._schedule.match_of(game.number)].rivals
        names = dict(zip((showing.rival for showing in game.showings), rivals, strict=True))
        if list(names) == rivals:
            return game
        showings = [replace(each, rival=names[each.rival]) for each in game.showings]
        return replace(game, showings=showings, winner=names.get(game.winner or ""))

    @staticmethod
    def _pairs(count: _MatchCount) -> list[verdicts.Pair]:
        return [
            verdicts.Pair(a, b, count.ahead[a, b], count.ahead[b, a], count.seeds, count.failed)
            for a, b in itertools.combinations(count.losses, 2)
        ]
