"""Input just past each limit is refused, and before any memory goes on it."""

import itertools
import math
import subprocess
import sys
import tracemalloc
import zipfile

import numpy as np
import pytest
from arena_kit import craft, design

from boresight import (
    BoresightError,
    air,
    arena,
    bridges,
    ground,
    hexes,
    megamek,
    orbit,
    tournaments,
    view,
)
from boresight._base import batching, limits
from boresight.board import Board, Hex
from boresight.dogfight import Craft, Fights, Flight, Mission, lead_tier
from boresight.megamek import mul
from boresight.orbit import ConicPath, Pool, Scene

DUEL = Mission.duel(Flight("T/F"), Flight("T/F"))
XWING, UP = Craft.named("X-W"), (0, 0, 1)


def long_file(size):
    with open("long.board", "wb") as file:  # noqa: PTH123
        file.truncate(size)
    return "long.board"


def long_zip(size):
    """A zip whose index claims so many bytes in all."""
    with zipfile.ZipFile("long.zip", "w") as archive:
        for number, first in enumerate(range(0, size, limits.FILE_BYTES)):
            archive.writestr(f"{number}.board", "")
            archive.filelist[-1].file_size = min(size - first, limits.FILE_BYTES)
    return "long.zip"


def valley(**changes):
    return arena.Scenario.built_in("valley").but(changes)


def tournament(games=2, **options):
    return tournaments.play(arena.Scenario.built_in("duel"), games, progress=False, **options)


def crossing(builders):
    return bridges.plan_crossing(Board(2, 2), (0, 0), (1, 1), "mek", builders=builders)


def staircase(places):
    """One row, of so many hexes times levels, none of which is within a step of another."""
    board = Board(math.isqrt(places) + 1, 1)
    for x, y in board:
        board[x, y] = Hex(3 * x)
    return board


def too_many(count):
    return np.broadcast_to(np.int32(1), (count, 2))


# Each takes the first number that is past the limit of its name.
PAST = {
    "FILE_BYTES": lambda n: Board.load(long_file(n)),
    "ZIP_BYTES": lambda n: next(iter(megamek.board_files(long_zip(n)))).read(),
    "BOARD_LINES": lambda n: Board.parse("size 1 1" + "\n" * (n - 1)),
    "FIGHTER_CHARACTERS": lambda n: air.parse_design(" " * n),
    "FORCE_LIST_CHARACTERS": lambda n: mul.parse("<unit/>".ljust(n)),
    "FORCE_LIST_UNITS": lambda n: mul.parse("<unit>" + '<entity chassis="A"/>' * n + "</unit>"),
    "COORDINATE": lambda n: hexes.Coords(0, -n),
    "HEXES": lambda n: Board.parse(f"size {n} 1"),
    "DRAWN_HEXES": lambda n: view.draw(Board(n, 1, Hex(1))),
    "PICTURE_PIXELS": lambda n: view.draw(Board(1, 1)).png(n),
    "SIGHT_STEPS": lambda n: ground.visibility(Board(1, math.isqrt(n) + 1), (0, 0)),
    "CROSSING_PLACES": lambda n: bridges.plan_crossing(staircase(n), (0, 0), (2, 0), "mek"),
    "ENTRY_COST": lambda n: hexes.cost_field([[n]], (0, 0)),
    "BUILDERS": lambda n: crossing([bridges.BridgeLayer()] * n),
    "BATCH": lambda n: hexes.batch.distance(too_many(n), (0, 0)),
    "AIRCRAFT": lambda n: arena.matchup(f"{n - 1}x Pipit", "Pipit"),
    "ROUNDS": lambda n: valley(rounds=n),
    "SAFE_THRUST": lambda n: design(safe_thrust=n),
    "VELOCITY": lambda n: craft(velocity=n),
    "EQUIPMENT": lambda n: design(nose=["PPC"] * n),
    "GAMES": tournament,
    "MATCHES": lambda n: tournament(sweep={"seconds": range(1, n + 1)}),
    "WORKERS": lambda n: tournament(workers=n),
    "GAME_SECONDS": lambda n: tournament(timeout=n),
    "MAGNITUDE": lambda n: orbit.preview((0, n), (1, 0), 1, 1),
    "BODIES": lambda n: Pool(size=n),
    "PREVIEW_SEGMENTS": lambda n: ConicPath(segments=n),
    "FRAME_SECONDS": lambda n: Scene({}).step(n),
    "DRAWN_SHOTS": lambda n: orbit.Lesson().shots(range(n)),
    "CRAFT": lambda n: Mission.duel(Flight("T/F", n - 1), Flight("T/F")),
    "FIGHT_SECONDS": lambda n: DUEL.but(seconds=n),
    "FIGHT_BYTES": lambda n: Fights(DUEL, itertools.count()),
    "SEED": lambda n: Fights(DUEL, n),
    "SEEDS": lambda n: arena.fight_many(valley(), itertools.repeat(1, n)),
    "METRES": lead_tier,
    "ARENA_METRES": lambda n: Flight("T/F", position=(n, 0, 0)),
    "WAYPOINTS": lambda n: Flight("T/F", waypoints=[UP] * n),
    "CANNONS": lambda n: XWING.but(lasers=[UP] * n),
    "TURRETS": lambda n: XWING.but(turrets=n),
    "FIGHT_TURRETS": lambda n: Mission.duel(Flight(XWING.but(turrets=1), n), Flight("T/F")),
    "WARHEADS": lambda n: XWING.but(torpedoes=n),
    "REPLAY_SAMPLES": lambda n: arena.DogfightRecorder(
        Mission.duel(Flight("T/F", 999), Flight("T/F"), n // 1_000 / 5), 1
    ),
}


@pytest.mark.parametrize("name", PAST)
def test_just_past_a_limit(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    limit = getattr(limits, name)
    tracemalloc.start()
    try:
        with pytest.raises(BoresightError, match=r"at (most|least)|limit|room for|can hold"):
            PAST[name](limit + 1 if isinstance(limit, int) else limit * 1.001)
        assert tracemalloc.get_traced_memory()[1] < 100 * 2**20
    finally:
        tracemalloc.stop()


def test_an_exhaustive_search_stops_at_its_limit_within_caps_on_memory_and_time():
    pytest.importorskip("resource")
    code = """if True:
        import resource
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
        from boresight import air, board
        from boresight._base import limits
        limits.SEARCH_LEGS //= 16  # to reach the whole of it takes most of a minute
        sky = air.Sky.over(board.Board(2000, 2000), "ground_map")
        list(air.every_move(sky, air.Handling(0, 20), air.Pose((1000, 1000), 0, 5, 3)))
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert "BoresightError: the search at velocity 5 passes the limit of 1,048,576" in done.stderr


@pytest.mark.parametrize("shapes", [((9, 1), (7,)), ((1, 5, 3), ()), ((1,), (2, 1, 31))])
def test_a_large_batch_is_worked_in_parts_with_the_same_answers(shapes, monkeypatch):
    a, b = (np.random.default_rng(1).integers(-99, 99, (*shape, 2)) for shape in shapes)
    whole = hexes.batch.distance(a, b), hexes.batch.translated(a, b[..., 0] % 6)
    monkeypatch.setattr(batching, "_PART", 4)
    assert np.array_equal(hexes.batch.distance(a, b), whole[0])
    assert np.array_equal(hexes.batch.translated(a, b[..., 0] % 6), whole[1])
