"""Getting games played, here or on this machine's cores, and handing them back in order."""

import queue
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from boresight.arena import DogfightScenario
from boresight.tournaments import playing
from boresight.tournaments.games import Game
from boresight.tournaments.schedule import Schedule
from boresight.tournaments.seats import Brief, Seat

T = TypeVar("T")
Games = Generator[Game]

_CRAFT_IN_A_BATCH = 512
_BATCHES_A_WORKER = 4  # at the least, so that none is left with the last long one
_GAMES_AHEAD = 2_048  # of one that is slow to end, before the other workers wait for it


def in_process(schedule: Schedule, numbers: Sequence[int], timeout: float | None) -> Games:
    """The games, played by this very thread."""
    if schedule.runs_users_code:
        playing.warm_up(schedule)
        yield from (playing.play_guarded(schedule, number, timeout) for number in numbers)
    else:
        for batch in batches(schedule, numbers, 1):
            yield from playing.play_together(schedule, (game.number for game in batch))


def on_cores(schedule: Schedule, numbers: Sequence[int], brief: Brief, workers: int) -> Games:
    """The games, played by child processes."""
    seats = [Seat(brief) for _ in range(workers)]
    free: queue.SimpleQueue[Seat] = queue.SimpleQueue()
    for seat in seats:
        free.put(seat)

    def play(batch: list[Game]) -> list[Game]:
        seat = free.get()
        try:
            return seat.play(batch)
        finally:
            free.put(seat)

    threads = ThreadPoolExecutor(workers)
    try:
        work = batches(schedule, numbers, workers)
        yield from in_order(work, lambda batch: threads.submit(play, batch), Future.result, workers)
    finally:
        for seat in seats:
            seat.stop()
        threads.shutdown(cancel_futures=True)
        for seat in seats:
            seat.close()


def batches(schedule: Schedule, numbers: Sequence[int], workers: int) -> Iterable[list[Game]]:
    """Unplayed games, in lots that are worth a message. Our own dogfights are stepped together."""
    scenario, size = schedule.scenario, 1
    if isinstance(scenario, DogfightScenario) and not schedule.runs_users_code:
        share = len(numbers) // (workers * _BATCHES_A_WORKER)
        size = max(min(_CRAFT_IN_A_BATCH // scenario.mission.size, share), 1)
    for start in range(0, len(numbers), size):
        yield [schedule.fixture(number)[1] for number in numbers[start : start + size]]


def in_order(
    work: Iterable[list[Game]],
    submit: Callable[[list[Game]], T],
    collect: Callable[[T], list[Game]],
    workers: int,
) -> Games:
    """Keep a bounded number of games under way, and give each when all before it have ended."""
    under_way: deque[T] = deque()
    for batch in work:
        under_way.append(submit(batch))
        if len(under_way) > max(_GAMES_AHEAD // len(batch), _BATCHES_A_WORKER * workers):
            yield from collect(under_way.popleft())
    while under_way:
        yield from collect(under_way.popleft())
