"""The write-once mechanism, tried on a small package of rules in new interpreters."""

import pytest
from support import run_python

ASK = "from game import loops, rules; print(rules.is_far(5), loops.is_far(5))"


@pytest.fixture
def game(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    (folder / "__init__.py").write_text("")
    (folder / "figures.py").write_text("FAR = 3\n")
    (folder / "rules.py").write_text(
        "from boresight._base.compiling import rule\n"
        "from game.figures import FAR\n"
        "@rule\n"
        "def is_far(hexes):\n"
        "    return hexes > FAR\n"
    )
    (folder / "loops.py").write_text(
        "from boresight._base.compiling import kernel\n"
        "from game import rules\n"
        "@kernel\n"
        "def is_far(hexes):\n"
        "    return rules.is_far(hexes)\n"
    )
    return folder


def ask(game, prelude="", **environment):
    settings = {"PYTHONDONTWRITEBYTECODE": "1", "NUMBA_CACHE_DIR": ""} | environment
    return run_python(prelude + ASK, cwd=game.parent, **settings)[0].strip()


@pytest.mark.parametrize(("file", "old", "new"), [("rules.py", ">", "<"), ("figures.py", "3", "9")])
def test_a_change_in_another_file_never_leaves_the_cache_stale(game, file, old, new):
    assert ask(game) == "True True"
    assert list(game.glob("__pycache__/*.nbc"))
    (game / file).write_text((game / file).read_text().replace(old, new))
    assert ask(game) == "False False"


def test_it_works_with_nowhere_to_write(game):
    # A file in the way stops even root from making a cache folder.
    (game / "__pycache__").write_text("")
    nowhere = str(game / "__pycache__/home")
    assert ask(game, HOME=nowhere, XDG_CACHE_HOME=nowhere) == "True True"


def test_only_the_first_run_says_that_it_is_compiling(tmp_path):
    batch = "from boresight import hexes; hexes.batch.distance((0, 0), (1, 1))"
    first = run_python(batch, NUMBA_CACHE_DIR=str(tmp_path))[1]
    later = run_python(f"import boresight.view; {batch}", NUMBA_CACHE_DIR=str(tmp_path))[1]
    assert (first.count("compiling"), later) == (1, "")


def test_single_calls_and_boards_do_not_load_numba():
    code = """
import sys
from boresight import air, board, posture, view
air.in_dead_zone(air.Venue.GROUND_MAP, (0, 0), 1, (3, 3), 2)
view.draw(board.Board.parse(board.generate(9, 9, seed=1).dumps()))
print("numba" in sys.modules)
"""
    assert run_python(code)[0].strip() == "False"


def test_after_warming_up_nothing_compiles():
    code = """
import boresight, numpy as np
from boresight import air, arena, hexes
boresight.warm_up()
from numba.core import event
with event.install_recorder("numba:compiler_lock") as seen:
    for name in arena.built_in_scenarios():
        arena.fight(arena.Scenario.built_in(name), bots=None)
    many = np.ones((9, 4), np.int16)[:, ::2]
    hexes.batch.bearing(many, (3, 4))
    air.batch.effective_range("ground_map", many, 1, [[2, 3]], np.arange(9))
print(len(seen.buffer))
"""
    assert run_python(code)[0].strip() == "0"
