"""Cost fields, paths, sight, reach, bridge sites and crossings."""

import time

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from timing import CORPUS, best, under, versus
from w9_pathfinding.envs import HexGrid, HexLayout
from w9_pathfinding.pf import AStar

from boresight import bridges, ground, hexes
from boresight.board import Board, Hex, generate

MEGAMEK_SIGHT = {(16, 17): 1.2e-6, (64, 68): 5e-6}
MEGAMEK_REACH = 1.2e-3


def rows():
    rng = np.random.default_rng(1)
    for size in ((64, 68), (512, 512)):
        yield from fields(rng, *size)
    for size, baseline in MEGAMEK_SIGHT.items():
        a, b = rng.integers(size, size=(2, 20_000, 2))
        times = best(
            *(lambda x=x, a=a, b=b: ground.batch.sight(x, a, b) for x in boards(size)), repeat=5
        )
        yield versus(
            "sight, a pair, {}x{}".format(*size), np.mean(times) / len(a), "MegaMek", baseline, 10
        )
    times = best(
        *(lambda x=x: ground.reach(x, (32, 34), 0, 8, "mek") for x in boards((64, 68))), number=20
    )
    yield versus("reach, 8 MP, 64x68", np.mean(times), "MegaMek", MEGAMEK_REACH, 20)
    large = generate(200, 200, seed=1, rivers=4)
    yield under(
        "all bridge sites, 200x200", *best(lambda: bridges.batch.all_sites(afresh(large))), 0.02
    )
    for side in (20, 2000):
        yield under(f"placing a span, {side}x{side}", placing(side))
    times = sorted(crossings(rng))
    yield under("a crossing, 64x68, median", np.median(times), 0.05)
    yield under(f"a crossing, 64x68, slowest of {len(times)}", times[-1], 0.05)


def afresh(board):
    """A copy with none of the tables that the board has worked out."""
    return Board.from_sheet(board.to_sheet())


def crossings(rng):
    """The time for each trip that has no route, between random hexes of a board just loaded."""
    for board in boards((64, 68)):
        for kind in ("tracked", "wheeled", "mek") * 20:
            trip = *map(tuple, rng.integers((64, 68), size=(2, 2)).tolist()), kind
            if not ground.route(board, *trip, tons=35):

                def plan(board=board, trip=trip):
                    bridges.plan_crossing(afresh(board), *trip, tons=35)

                yield best(plan, repeat=3)[0]


def boards(size):
    if not CORPUS:
        return [generate(*size, seed=seed, roads=0) for seed in range(5)]
    return [Board.load(path) for path in sorted(CORPUS.glob("boards/{}x{}*".format(*size)))]


def fields(rng, width, height):
    costs = rng.choice([1, 2, 3, 0], (height, width), p=[0.6, 0.2, 0.1, 0.1])
    costs[:2, :2] = costs[-2:, -2:] = 1
    start, goal = (0, 0), (width - 1, height - 1)
    graph = as_graph(costs)
    expected = np.nan_to_num(dijkstra(graph, indices=0), posinf=-1).reshape(costs.shape)
    assert (hexes.cost_field(costs, start) == expected).all()
    ours, theirs = best(lambda: hexes.cost_field(costs, start), lambda: dijkstra(graph, indices=0))
    yield versus(f"cost field, {width}x{height}", ours, "SciPy", theirs, 3)

    finder = AStar(HexGrid(np.where(costs, costs, -1).tolist(), layout=HexLayout.odd_q))
    assert sum(costs[y, x] for x, y in finder.find_path(start, goal)[1:]) == expected[-1, -1]
    assert hexes.shortest_path(costs, start, goal).cost == expected[-1, -1]
    ours, theirs = best(
        lambda: hexes.shortest_path(costs, start, goal), lambda: finder.find_path(start, goal)
    )
    yield versus(f"shortest path, {width}x{height}", ours, "w9-pathfinding", theirs, 3)


def as_graph(costs):
    height, width = costs.shape
    cells = np.argwhere(np.ones_like(costs))[:, ::-1]
    x, y = hexes.batch.neighbours(cells).reshape(-1, 2).T
    source = np.repeat(np.arange(costs.size), 6)
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    graph = csr_array(
        (costs[y[inside], x[inside]], (source[inside], (y * width + x)[inside])), dtype=float
    )
    graph.eliminate_zeros()
    return graph


def placing(side):
    board = Board(side, side)
    sites = [(x, y) for x in range(1, 19, 2) for y in range(1, 19, 3)]
    for site in sites:
        board[site] = Hex(0, "water:1")
    bridges.batch.all_sites(board)  # so that there is a table to keep up to date
    started = time.perf_counter()
    for site in sites:
        bridges.place_bridge(board, site, 9, 1, 30)
    return (time.perf_counter() - started) / len(sites)
