"""Playing a schedule's games in this process, whatever their bots do."""

import bdb
import contextlib
import random
import signal
import sys
import threading
import traceback
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from types import FrameType

import numpy as np
from msgspec.structs import replace

from boresight import arena
from boresight._base.errors import BoresightError
from boresight._base.users_code import is_users_code
from boresight.air.bots import BUILT_IN
from boresight.arena import own_bots
from boresight.dogfight import Skill, SkillProfile
from boresight.tournaments.games import Game, decided
from boresight.tournaments.schedule import Schedule, Setup


class _Hung(BaseException):
    """Raised in a bot that has run out of time. A bot's `except Exception` does not catch it."""


def runs_users_code(schedule: Schedule) -> bool:
    """Whether any game may raise or hang. Our own bots end theirs, however long that takes."""
    setups = (setup for match in schedule.matches for setup in match.setups)
    return not all(_is_ours(bot) for setup in setups for bot in bots_of(setup))


def bots_of(setup: Setup) -> list[object]:
    """Whatever flies the sides of a game, but for a dogfight's own skills."""
    written = setup.scenario.bots if isinstance(setup.scenario, arena.AirScenario) else ()
    return [*(bot for bot, _ in written), *setup.bots.values()]


def _is_ours(bot: object) -> bool:
    if isinstance(bot, str):
        return not own_bots.is_own(bot)
    return isinstance(bot, Skill | SkillProfile) or bot in BUILT_IN.values()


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
        with shared_dice(game.seed), _alarm(timeout):
            result = arena.fight(
                setup.scenario, game.seed, bots=setup.bots, modules=schedule.modules
            )
    except _Hung as hang:
        frames = traceback.extract_tb(hang.__traceback__)[::-1]
        return hung(game, timeout, [(frame.filename, frame.lineno) for frame in frames])
    except (Exception, SystemExit) as error:
        words = str(error) if isinstance(error, BoresightError) else repr(error)
        raised = error.__cause__ or (None if isinstance(error, BoresightError) else error)
        trace = "".join(traceback.format_exception(raised)) if raised else ""
        return replace(game, error=words, traceback=trace)
    return decided(game, result)


def hung(game: Game, timeout: float | None, frames: Sequence[tuple[str, object]]) -> Game:
    """A game whose time ran out. `frames` are the files and lines that it was in, inmost first."""
    theirs = [(file, line) for file, line in frames if is_users_code(file) and file != "<string>"]
    place = " at {}, line {}".format(*theirs[0]) if theirs else ""
    remedy = "If it is only slow, start afresh with a longer timeout"
    return replace(game, error=f"it was stopped after {timeout:g} s{place}. {remedy}")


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
