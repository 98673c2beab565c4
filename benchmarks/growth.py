"""Each feature on a small, a usual and a ten-times-usual input, with the peak memory of the last.

The ratio is the cost for each unit of work on the large input over that on the usual one. Up to
about 1 means that it grows no faster than its job; caches alone can bring it to 2.
"""

import itertools
import tracemalloc

import numpy as np
from timing import best, seconds

from boresight import air, arena, bridges, dogfight, ground, hexes, orbit, view, warm_up
from boresight.board import Board, combine, generate

WORST_GROWTH = 2.5
SIDES = (17, 66, 209)  # of square boards
ROWS = (1, 10_000, 100_000)
LOW = air.Venue.LOW_ALTITUDE
rng = np.random.default_rng(9)


def rows():
    warm_up()
    for work, job in BOARD_JOBS.items():
        yield growth(f"{work}, 17 to 209 hexes a side", SIDES, lambda n, job=job: on_board(job, n))
    for work, (call, make) in BATCHES.items():
        yield growth(f"{work}, 1 to 1e5 rows", ROWS, lambda n, c=call, m=make: batch(c, m(n)))
    for work, (sizes, job) in OTHER_JOBS.items():
        yield growth("{}, {} to {}".format(work, sizes[0], sizes[-1]), sizes, job)  # noqa: UP032
    for work, (call, make) in BATCHES.items():
        yield awkward(work, call, make(ROWS[-1]))


def growth(work, sizes, job):
    """A job gives a call to time, and the units of work in it."""
    times, each = [], []
    for call, units in map(job, sizes):
        times += best(call, repeat=3)
        each.append(times[-1] / units)
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    ratio = each[-1] / each[-2]
    verdict = "met" if ratio < WORST_GROWTH else "MISSED"
    shown = ", ".join(map(seconds, times))
    return work, shown, f"peak {peak:.1f} MB", f"{ratio:.1f}x", f"under {WORST_GROWTH}x", verdict


def awkward(work, call, arrays):
    """The time for arrays as they really come, over that for tidy ones."""
    forms = {
        "64-bit": [a.astype(f"{a.dtype.kind}8") for a in arrays],
        "strided": [np.repeat(a, 2, axis=0)[::2] for a in arrays],
        "read-only": [np.broadcast_to(a, a.shape) for a in arrays],
        "lists": [a.tolist() for a in arrays],
    }
    tidy, *times = best(*(lambda a=a: call(*a) for a in (arrays, *forms.values())), repeat=3)
    shown = ", ".join(f"{form} {time / tidy:.1f}x" for form, time in zip(forms, times, strict=True))
    return f"{work}, 1e5 awkward rows", seconds(tidy), shown, "", "", ""


def on_board(job, side):
    board = generate(side + side % 2, side, seed=side, rivers=1 + side // 40, roads=side // 60)
    return job(board), board.levels.size


def afresh(call):
    """A job on a board that has none of its tables yet."""
    return lambda board: lambda: call(Board.from_sheet(board.to_sheet()))


def corners(board):
    dry = np.argwhere(board.layer("water") == 0)[:, ::-1].tolist()
    return tuple(dry[0]), tuple(dry[-1])


def reading(board):
    text = board.dumps()
    return lambda: (lambda read: (read.problems, read.structures))(Board.parse(text))


BOARD_JOBS = {
    "generate": lambda board: lambda: generate(board.width, board.height, seed=1),
    "read and check": reading,
    "write": afresh(Board.dumps),
    "combine four": lambda board: lambda: combine([board] * 4, 2),
    "draw": lambda board: lambda: view.draw(board).svg,
    "reach, any MP": afresh(lambda board: ground.reach(board, corners(board)[0], 3, 9_999, "mek")),
    "route": afresh(lambda board: ground.route(board, *corners(board), "mek")),
    "visibility": afresh(lambda board: ground.visibility(board, (8, 8))),
    "all bridge sites": afresh(bridges.batch.all_sites),
    "plan a crossing": afresh(lambda b: bridges.plan_crossing(b, *corners(b), "tracked", tons=30)),
}


def batch(call, arrays):
    return lambda: call(*arrays), len(arrays[0])


def cells(count):
    return rng.integers(60, size=(count, 2), dtype=np.int32)


def levels(count):
    return rng.integers(1, 6, size=count, dtype=np.int32)


def vectors(*scales):
    return lambda count: [rng.normal(0, scale, (count, 3)) for scale in scales]


def pairs(count):
    return [cells(count), cells(count)]


def poses(count):
    return [cells(count), levels(count), cells(count), levels(count)]


LAND = generate(60, 60, seed=3)
BATCHES = {
    "hex distance": (hexes.batch.distance, pairs),
    "bearing": (hexes.batch.bearing, pairs),
    "in arc": (hexes.batch.in_arc, poses),
    "hex lines": (hexes.batch.line, pairs),
    "dead zone": (lambda *a: air.batch.in_dead_zone(LOW, *a), poses),
    "effective range": (lambda *a: air.batch.effective_range(LOW, *a), poses),
    "sight": (lambda *a: ground.batch.sight(LAND, *a), pairs),
    "bridge sites": (lambda a, _: bridges.batch.bridge_site_issue(LAND, a, 9), pairs),
    "aspect": (dogfight.batch.aspect, vectors(900, 1, 1, 900)),
    "intercept": (lambda *a: dogfight.batch.intercept(*a, 1000), vectors(900, 900, 60)),
    "elements": (lambda *a: orbit.batch.elements(*a, 1100), vectors(11, 5)),
    "propagate": (lambda *a: orbit.batch.propagate(*a, 1100, 2), vectors(11, 5)),
    "landing": (lambda *a: orbit.batch.landing(*a, 1100, 3), vectors(11, 5)),
    "Kepler": (orbit.batch.solve_kepler, lambda count: list(rng.random((2, count)))),
}


def air_battle(count, bot="doctrine", fight=arena.fight):
    scenario = arena.matchup(f"{count}x Avocet", f"{count}x Dunlin").but(
        {"rounds": 8, "Blue.bot": bot}
    )
    return lambda: fight(scenario), count


def furball(count, fight=arena.fight):
    scenario = arena.matchup(f"{count}x X-W", f"{count}x T/I").but({"seconds": 40})
    return lambda: fight(scenario), count


def page(scenario):
    return view.replay_page(arena.record(scenario))


def decision(count):
    pilot = dogfight.Pilot("ace", think_interval=0)
    contacts = [
        dogfight.Contact(n, (300.0 + n, 40.0, 900.0), (0.0, 0.0, 80.0)) for n in range(count)
    ]
    return lambda: pilot.decide(
        0.02, (0.0, 0.0, 0.0), (0.0, 0.0, 1.0), contacts, up=(0, 1, 0)
    ), count


def preview(segments):
    path = orbit.ConicPath(segments=segments, dashes=segments // 3, ticks=segments // 20)
    return lambda: orbit.preview((0, 11), (12, 0), 1100, 10, path), segments


def duels(count):
    duel, seeds = arena.Scenario.built_in("duel"), itertools.count()
    return lambda: arena.fight_many(duel, itertools.islice(seeds, count)), count


OTHER_JOBS = {
    "an air battle, aircraft a side": ((1, 4, 40), air_battle),
    "... with lookahead": ((1, 4, 40), lambda count: air_battle(count, "lookahead")),
    "... to a page": ((1, 4, 40), lambda count: air_battle(count, fight=page)),
    "a dogfight, craft a side": ((1, 8, 80), furball),
    "... to a page ": ((1, 8, 80), lambda count: furball(count, page)),
    "duels with their results": ((1, 100, 1000), duels),
    "a pilot's decision, contacts": ((1, 4, 40), decision),
    "a preview, segments": ((24, 240, 2400), preview),
}
