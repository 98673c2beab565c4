"""Whole commands, each in a new process. Peak memory is read in the units that Linux gives."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from battles import reference_match
from timing import seconds, under

# A child starts out as large as its parent, so a small go-between starts it and reports on it.
_MEASURE = (
    "import resource, subprocess, sys;"
    "done = subprocess.run(sys.argv[1:], capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss);"
    "sys.exit(done.returncode)"
)
_KEEP_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}  # as an installed package has it
WARM_UP = "import boresight; boresight.warm_up()"
COMMANDS = (
    "--help",
    "shot 0505 5 0510 3",
    "gunnery T/I X-W 350",
    "units",
    "orbit --planet earth --height 400km --speed 7.7 --out orbit.svg",
    "board generate 200 200 --out big.board --force",
    "board check big.board",
    "board draw big.board --out big.svg",
    "sight big.board 3,3 190,190",
    "route big.board 3,3 190,190",
    "bridge sites big.board",
    "bridge plan big.board 3,3 190,190 --kind tracked",
    "battle furball --out replay.html",
    "tournament duel --games 1000",
    "demo",
)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "match.toml").write_text(reference_match(), "utf-8")
        battle = "battle match.toml --out replay.html"
        yield under("boresight battle, the first ever", run(battle, folder)[0], 30)
        taken, megabytes = min(run(battle, folder) for _ in range(5))
        yield under("boresight battle, warm, with a replay", taken, 2)
        yield under("... its peak memory", megabytes, 400, show="{:.0f} MB".format)
        for command in ("battle furball --out replay.html", "demo"):
            yield under(f"boresight {command}, the first ever", run(command, folder)[0])
        for command in COMMANDS:
            taken, megabytes = min(run(command, folder, (0, 1)) for _ in range(3))
            yield f"boresight {command}", seconds(taken), f"peak {megabytes:.0f} MB", "", "", ""
    with tempfile.TemporaryDirectory() as folder:
        for state in ("the first ever", "from the cache"):
            yield under(f"warm_up(), {state}", measure(["-c", WARM_UP], folder)[0])


def run(command, folder, exit_codes=(0,)):
    """The seconds and peak megabytes of one command."""
    return measure(["-m", "boresight", *command.split()], folder, exit_codes)


def measure(arguments, folder, exit_codes=(0,)):
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _MEASURE, sys.executable, *arguments],
        cwd=folder,
        env={**os.environ, **_KEEP_BYTECODE, "NUMBA_CACHE_DIR": str(Path(folder, "cache"))},
        capture_output=True,
    )
    assert done.returncode in exit_codes, arguments
    return time.perf_counter() - started, int(done.stdout) / 1024
