"""Whole commands, each in a new process. Peak memory is read in the units that Linux gives."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from battles import reference_match
from timing import under

# A child starts out as large as its parent, so a small go-between starts it and reports on it.
_MEASURE = (
    "import resource, subprocess, sys;"
    "done = subprocess.run(sys.argv[1:], capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss);"
    "sys.exit(done.returncode)"
)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "match.toml").write_text(reference_match(), "utf-8")
        battle = "battle match.toml --out replay.html"
        yield under("boresight battle, the first ever", run(battle, folder)[0], 30)
        taken, megabytes = min(run(battle, folder) for _ in range(5))
        yield under("boresight battle, warm, with a replay", taken, 2)
        yield under("... its peak memory", megabytes, 400, show="{:.0f} MB".format)
        for command in (
            "--help",
            "shot 0505 5 0510 3",
            "board generate 200 200 --out big.board --force",
            "board check big.board",
            "board draw big.board --out big.svg",
        ):
            yield under(f"boresight {command}", min(run(command, folder)[0] for _ in range(3)))


def run(command, folder, exit_codes=(0,)):
    """The seconds and peak megabytes of one command."""
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _MEASURE, sys.executable, "-m", "boresight", *command.split()],
        cwd=folder,
        env={**os.environ, "NUMBA_CACHE_DIR": str(Path(folder, "cache"))},
        capture_output=True,
    )
    assert done.returncode in exit_codes, command
    return time.perf_counter() - started, int(done.stdout) / 1024
