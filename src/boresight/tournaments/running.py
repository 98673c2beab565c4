"""Playing a tournament, and playing one of its games again for the replay."""

import contextlib
import functools
import logging
import os
from collections.abc import Callable, Iterable, Sequence

from boresight import arena
from boresight._base import files, limits
from boresight._base.errors import BoresightError, whole
from boresight._base.progress import progress_bar
from boresight._base.reals import real
from boresight._base.text import plain
from boresight.arena.own_bots import Modules
from boresight.tournaments import workers as here
from boresight.tournaments.cluster import on_cluster
from boresight.tournaments.fingerprint import Survey, survey
from boresight.tournaments.games import Game
from boresight.tournaments.journal import Journal
from boresight.tournaments.packing import pack
from boresight.tournaments.playing import may_end_now
from boresight.tournaments.report import Report
from boresight.tournaments.schedule import Bots, Schedule, Sweep, draw_up
from boresight.tournaments.seats import Brief
from boresight.tournaments.tally import Tally

Play = Callable[[Sequence[int]], Iterable[Game]]  # plays the games of some numbers

_FAILURES_LOGGED = 10


def play(
    scenario: arena.Scenario,
    games: int = 100,
    *,
    bots: Bots | None = None,
    sweep: Sweep | None = None,
    seed: int | None = None,
    swap: bool = True,
    modules: Modules | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    csv: files.PathLike | None = None,
    force: bool = False,
    timeout: float | None = limits.USUAL_GAME_SECONDS,
    progress: bool = True,
    on_game: Callable[[Game], object] | None = None,
) -> Report:
    """Play `games` games of each match, and say who is better.

    The rivals are the scenario's sides, or else each pair of `bots`. A `sweep` repeats that for
    each value of one key. If `csv` holds the first games of this tournament, it goes on from there,
    unless `force` has it start afresh. A game with a user's code in it is stopped after
    `timeout` seconds.
    """
    schedule = draw_up(scenario, bots, sweep, seed, swap, modules)
    total = whole(games, "games", 1, limits.GAMES) * len(schedule.matches)
    limit = None if timeout is None else real(timeout, "timeout", 0, limits.GAME_SECONDS)
    surveyed = functools.cache(lambda: survey(schedule))  # only a file or a worker needs it
    source = _source(schedule, surveyed, workers, scheduler, limit)
    rivals = len(schedule.matches[0].rivals)
    journal = None if csv is None else Journal(csv, surveyed().fingerprint, rivals)
    with contextlib.ExitStack() as stack:
        bar = stack.enter_context(progress_bar(progress))

        def played(numbers: Sequence[int]) -> Iterable[Game]:
            games = stack.enter_context(contextlib.closing(source(numbers))) if numbers else ()
            return bar.track(games, len(numbers), description="Playing")

        if journal:
            stack.callback(journal.close)
        tally = Tally(schedule)
        if journal and not force:
            tally = _resumed(schedule, journal, total, limit, played)
        resumed = tally.games
        for game in played(range(resumed + 1, total + 1)):
            if journal:
                journal.add(game)
            tally.add(game)
            if game.error:
                _log_failure(game, len(tally.failures))
            if on_game:
                on_game(game)
    return tally.report(resumed)


def record(
    scenario: arena.Scenario,
    game: int,
    *,
    bots: Bots | None = None,
    sweep: Sweep | None = None,
    seed: int | None = None,
    swap: bool = True,
    modules: Modules | None = None,
) -> arena.AirReplay | arena.DogfightReplay:
    """The replay of one game, by its number, of the tournament with these arguments."""
    schedule = draw_up(scenario, bots, sweep, seed, swap, modules)
    setup, fixture = schedule.fixture(whole(game, "game", 1, limits.GAMES))
    return arena.record(setup.scenario, fixture.seed, bots=setup.bots, modules=modules)


def _source(
    schedule: Schedule,
    surveyed: Callable[[], Survey],
    workers: int | None,
    scheduler: str | None,
    limit: float | None,
) -> Callable[[Sequence[int]], here.Games]:
    """What plays the games of some numbers."""

    @functools.cache
    def brief() -> Brief:
        guarded = schedule.runs_users_code
        return Brief(pack(schedule, surveyed().sources), guarded, limit if guarded else None)

    if scheduler is not None:
        if workers is not None:
            raise BoresightError("a scheduler has its own workers, so give one or the other")
        return lambda numbers: on_cluster(schedule, numbers, brief(), scheduler)
    if workers is not None and whole(workers, "workers", 1, limits.WORKERS) == 1:
        return lambda numbers: here.in_process(schedule, numbers, limit)
    count = workers or _cores()
    return lambda numbers: here.on_cores(schedule, numbers, brief(), min(count, len(numbers)))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _resumed(
    schedule: Schedule, journal: Journal, total: int, timeout: float | None, play: Play
) -> Tally:
    """The file's games, once those that were stopped have had any longer time that there now is."""

    def count() -> tuple[Tally, list[int]]:
        tally, stopped = Tally(schedule), []
        for game in journal.played():
            if game.number <= total:
                tally.add(game)
                stopped += [game.number] * may_end_now(game, timeout)
        return tally, stopped

    tally, stopped = count()
    if not stopped:
        return tally
    journal.amend(play(stopped))
    return count()[0]


def _log_failure(game: Game, so_far: int) -> None:
    if so_far <= _FAILURES_LOGGED:
        trace = game.traceback if so_far == 1 else ""
        words = f"{trace}game {game.number}, seed {game.seed}, failed: {game.error}"
        logging.getLogger("boresight").warning("%s", plain(words))
