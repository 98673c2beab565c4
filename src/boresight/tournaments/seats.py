"""Playing games in a process of their own, so that a hung bot or a crash costs only that game.

A seat is a plain child process, and not one of `multiprocessing`'s. It therefore needs no
`__main__` guard in the user's script, and a Dask worker, which is a daemon, may have one too.
"""

import contextlib
import faulthandler
import os
import pickle
import queue
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import Any, BinaryIO, NamedTuple

import msgspec
from msgspec.structs import replace

from boresight._base.errors import BoresightError
from boresight._base.users_code import Frames
from boresight.tournaments import playing
from boresight.tournaments.games import Game
from boresight.tournaments.packing import unpack

_TRIES = 3
_SERVE = "from boresight.tournaments.seats import serve; serve()"
_ONE_CORE = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Brief(NamedTuple):
    """What a seat is told once: a packed schedule, and how to watch over a user's code in it."""

    packed: bytes
    guarded: bool
    timeout: float | None


class Seat:
    """A child process that holds a schedule and plays its games by number."""

    def __init__(self, brief: Brief) -> None:
        self.brief = brief
        self._child: subprocess.Popen[bytes] | None = None
        self._stopped = False

    def play(self, games: Sequence[Game]) -> list[Game]:
        """The games, played. If the process is killed, another plays them again."""
        batches = [[game] for game in games] if self.brief.guarded else [games]
        return [game for batch in batches for game in self._play(batch)]

    def stop(self) -> None:
        """Kill the process, from any thread. Games that it is playing end with no result."""
        self._stopped = True
        if child := self._child:
            child.kill()

    def close(self) -> bytes:
        """End the process, and answer with what it wrote as it died."""
        child, self._child = self._child, None
        if child is None:
            return b""
        with contextlib.suppress(OSError), child:
            child.kill()
            return child.stdout.read() if child.stdout else b""
        return b""

    def _play(self, games: Sequence[Game]) -> list[Game]:
        for _ in range(_TRIES):
            if self._stopped:
                break
            line = self._ask([game.number for game in games])
            if line.startswith((b"[", b'"')) and line.endswith(b"\n"):
                answer: list[Game] | str = msgspec.json.decode(line, type=list[Game] | str)
                if isinstance(answer, str):
                    raise BoresightError(answer)
                return answer
            if line.startswith(b"Timeout"):
                return [playing.hung(games[0], self.brief.timeout, self._last_frames())]
            self.close()
        if not self.brief.guarded:
            raise BoresightError(f"a worker died {_TRIES} times. If memory is short, use fewer")
        return [replace(games[0], error=f"its process died {_TRIES} times")]

    def _ask(self, numbers: list[int]) -> bytes:
        """The child's next line: its answer, or the first of its last words, or none."""
        messages: list[object] = [numbers] if self._child else [self.brief, numbers]
        child = self._child or self._start()
        assert child.stdin and child.stdout
        with contextlib.suppress(OSError):
            child.stdin.write(b"".join(map(pickle.dumps, messages)))
            child.stdin.flush()
        return child.stdout.readline()

    def _start(self) -> subprocess.Popen[bytes]:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_ONE_CORE | dict(os.environ) | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        return self._child

    def _last_frames(self) -> Frames:
        """Where a child was when it found its time up. It is ending itself."""
        assert self._child
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(1)
        return re.findall(r'File "(.*)", line (\d+)', self.close().decode(errors="replace"))


def serve() -> None:
    """The child's loop. It keeps its pipes from the bots, whose printing goes to stderr."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C does
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(orders, inbox), daemon=True).start()
    with contextlib.suppress(BrokenPipeError):
        brief: Brief = inbox.get()
        try:
            schedule = unpack(brief.packed)
        except BoresightError as error:
            answers.write(msgspec.json.encode(str(error)) + b"\n")
            return
        if brief.timeout:
            playing.warm_up(schedule)
        while numbers := inbox.get():
            if brief.timeout:
                # Its thread needs no GIL, so it ends even a bot that is stuck in compiled code.
                faulthandler.dump_traceback_later(brief.timeout, exit=True, file=answers)
            if brief.guarded:
                games = [playing.play_guarded(schedule, number) for number in numbers]
            else:
                games = playing.play_together(schedule, numbers)
            faulthandler.cancel_dump_traceback_later()
            answers.write(msgspec.json.encode(games) + b"\n")


def _listen(orders: BinaryIO, inbox: queue.SimpleQueue[Any]) -> None:
    """Pass on the parent's orders. When it has gone, end the process, even in mid-game."""
    try:
        while True:
            inbox.put(pickle.load(orders))
    finally:
        os._exit(0)
