"""Playing a schedule's games in this process, whatever their bots do."""

import bdb
import contextlib
import math
import re
import signal
import sys
import threading
import traceback
from collections import defaultdict
from collections.abc import Iterable, Iterator
from types import FrameType

from msgspec.structs import replace

from boresight import arena, dogfight
from boresight._base.errors import BoresightError
from boresight._base.users_code import Frames, frames_of, users_place
from boresight.tournaments.games import Game, decided
from boresight.tournaments.schedule import Schedule, Setup


class _Hung(BaseException):
    """Raised in a bot that has run out of time. A bot's `except Exception` does not catch it."""


def warm_up(schedule: Schedule) -> None:
    """Load the compiled code that its games need, so that no bot's time is spent on that."""
    if schedule.scenario.kind == "air":
        arena.fight(arena.matchup("Avocet", "Avocet").but({"rounds": 1}))
    else:
        dogfight.warm_up()


def play_together(schedule: Schedule, numbers: Iterable[int]) -> list[Game]:
    """Games between our own bots, in as few batches as can be."""
    by_setup: defaultdict[int, list[tuple[Setup, Game]]] = defaultdict(list)
    for setup, game in map(schedule.fixture, numbers):
        by_setup[id(setup)].append((setup, game))
    played: list[Game] = []
    for fixtures in by_setup.values():
        setup, games = fixtures[0][0], [game for _, game in fixtures]
        results = arena.fight_many(setup.scenario, [game.seed for game in games], bots=setup.bots)
        played += map(decided, games, results)
    return sorted(played, key=lambda game: game.number)


def play_guarded(schedule: Schedule, number: int, timeout: float | None = None) -> Game:
    """A game with a user's code in it. If that fails, the game says how."""
    setup, game = schedule.fixture(number)
    try:
        with _alarm(timeout):
            result = arena.fight(
                setup.scenario, game.seed, bots=setup.bots, modules=schedule.modules
            )
    except _Hung as hang:
        return hung(game, timeout, frames_of(hang))
    except (Exception, SystemExit) as error:
        words = str(error) if isinstance(error, BoresightError) else repr(error)
        raised = error.__cause__ or (None if isinstance(error, BoresightError) else error)
        trace = "".join(traceback.format_exception(raised)) if raised else ""
        return replace(game, error=words, traceback=trace)
    return decided(game, result)


def hung(game: Game, timeout: float | None, frames: Frames) -> Game:
    """A game whose time ran out in these frames."""
    place = users_place(frames)
    remedy = "If it is only slow, play again with a longer timeout"
    return replace(game, error=f"it was stopped after {timeout:g} s{place}. {remedy}")


def may_end_now(game: Game, timeout: float | None) -> bool:
    """Whether a game ran out of less time than this."""
    stopped = re.match(r"it was stopped after (\d+(\.\d+)?(e-\d+)?) s", game.error)
    return stopped is not None and float(stopped[1]) < float(f"{timeout or math.inf:g}")


@contextlib.contextmanager
def _alarm(timeout: float | None) -> Iterator[None]:
    """Raise `_Hung` after a time, where signals allow: in the main thread, and not on Windows."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not (timeout and in_main_thread and hasattr(signal, "setitimer")):
        yield
        return

    def ring(number: int, frame: FrameType | None) -> None:
        if not isinstance(getattr(sys.gettrace(), "__self__", None), bdb.Bdb):  # a debugger
            raise _Hung

    earlier = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, timeout, timeout)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)
