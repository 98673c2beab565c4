"""Getting games played by a Dask cluster. Each of its threads keeps a seat."""

import contextlib
import itertools
import logging
import queue
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from typing import Any

from boresight._base.errors import BoresightError, needs_extra
from boresight.tournaments.games import Game
from boresight.tournaments.schedule import Schedule
from boresight.tournaments.seats import Brief, Seat
from boresight.tournaments.workers import Games, batches, in_order

_PATIENCE = 10  # seconds, for the scheduler to answer and for its first worker to come

_idle: queue.SimpleQueue[Seat] = queue.SimpleQueue()  # on a worker


def on_cluster(schedule: Schedule, numbers: Sequence[int], brief: Brief, address: str) -> Games:
    """The games, played by the workers of the scheduler at an address."""
    run = f"boresight-{uuid.uuid4().hex}"
    with _connected(address) as client:
        from distributed import KilledWorker

        # As the result of a task, and not scattered, it can be had again if its worker is lost.
        sent = client.submit(_as_it_is, brief.packed, key=f"{run}-schedule")
        count = itertools.count()

        def submit(batch: list[Game]) -> tuple[list[Game], Any]:
            key, first = f"{run}-{next(count)}", batch[0].number
            return batch, client.submit(_play, sent, *brief[1:], batch, key=key, priority=-first)

        def collect(task: tuple[list[Game], Any]) -> list[Game]:
            while True:
                try:
                    return list(task[1].result())
                except KilledWorker:  # no game can kill a worker, so it was merely there
                    task = submit(task[0])

        threads = sum(client.nthreads().values())
        try:
            yield from in_order(batches(schedule, numbers, threads), submit, collect, threads)
        except (CancelledError, OSError) as error:
            raise BoresightError(
                f"the scheduler at {address} was lost. With a CSV file, play again to resume"
            ) from error
        finally:
            with contextlib.suppress(Exception):
                client.run(_close_idle_seats)


@contextlib.contextmanager
def _connected(address: str) -> Iterator[Any]:
    with needs_extra("cluster", "a scheduler"):
        from distributed import Client
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise BoresightError(
            f"no Dask scheduler answers at {address}: {error}. Start one with `dask scheduler`, "
            "and give the address that it prints"
        ) from None
    with client:
        if not client.nthreads():  # type: ignore[no-untyped-call]
            logging.getLogger("boresight").warning("Waiting for `dask worker %s`.", address)
        try:
            client.wait_for_workers(1, _PATIENCE)
            client.run(__import__, "boresight.tournaments")
        except TimeoutError:
            raise BoresightError(f"no worker has come. Run `dask worker {address}`") from None
        except ImportError:
            raise BoresightError("a worker has no Boresight. Install it on each") from None
        yield client


def _as_it_is(packed: bytes) -> bytes:
    return packed


def _play(packed: bytes, guarded: bool, timeout: float | None, batch: list[Game]) -> list[Game]:
    brief = Brief(packed, guarded, timeout)
    try:
        seat = _idle.get_nowait()
    except queue.Empty:
        seat = Seat(brief)
    if seat.brief != brief:
        seat.close()
        seat = Seat(brief)
    try:
        return seat.play(batch)
    finally:
        _idle.put(seat)


def _close_idle_seats() -> None:
    with contextlib.suppress(queue.Empty):
        while True:
            _idle.get_nowait().close()
