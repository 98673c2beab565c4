"""Expected values, and the way to the real boards and fighters."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
AIR_CASES = json.loads((ROOT / "tests/cases/air.json").read_text("utf-8"))
BOARD_CASES = json.loads((ROOT / "tests/cases/boards.json").read_text("utf-8"))["groups"]

CORPUS = Path(os.environ.get("BORESIGHT_CORPUS", "no-corpus")).resolve()
needs_corpus = pytest.mark.skipif(
    "BORESIGHT_CORPUS" not in os.environ, reason="BORESIGHT_CORPUS is not set"
)


def real_answers(group):
    """MegaMek's answers on the real boards, by file name."""
    text = (CORPUS.parent / "cases/real-boards.json").read_text("utf-8")
    return json.loads(text)[group]["boards"]


def hex_rows(board):
    """A board's hexes as the recorded cases have them."""
    return [
        [hex_.level, {name: [t.level, t.exits] for name, t in hex_.terrains.items()}]
        for hex_ in map(board.__getitem__, board)
    ]


def rows(group):
    return AIR_CASES[group]["rows"]


def run_python(code, cwd=None, **environment):
    """What a fresh interpreter prints to stdout and stderr."""
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=cwd,
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr
