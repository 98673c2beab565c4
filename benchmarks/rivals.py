"""Tournaments through the command, and the bots' results on what they were not tuned to."""

import gc
import tempfile
import time
from pathlib import Path

from battles import FIRST_SEED, reference_match, scenario_text
from commands import run
from timing import CORPUS, at_least, under, versus

from boresight import arena, tournaments, warm_up
from boresight.air.bots import Lookahead
from boresight.board import Board

GAMES = 434
MEGABYTES = "{:.0f} MB".format


def rows():
    yield from speed()
    yield from doctrine()
    yield from lookahead()


def speed():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "match.toml").write_text(reference_match(), "utf-8")
        run("battle match.toml", folder)
        run("battle duel", folder)
        one, two = (
            run(f"tournament match.toml --games {GAMES} --workers {n}", folder) for n in (1, 2)
        )
        yield under(f"{GAMES} games of the reference match, two workers", two[0], 120)
        yield versus("... against one worker", two[0], "one", one[0], 1.7)
        for games in (1_000, 30_000):
            command = f"tournament duel --games {games} --workers 1 --out {games}.csv"
            taken, megabytes = run(command, folder)
            yield under(f"{games:,} duels with a CSV file, one worker", taken)
            yield under("... peak memory", megabytes, show=MEGABYTES)


def doctrine():
    reference = arena.Scenario.parse(reference_match())
    mirror = tournaments.play(reference, 200, seed=FIRST_SEED, swap=False)
    yield at_least("doctrine against itself, 200 games: shot share", mirror.shot_share, 0.4)
    yield at_least("... decided", 1 - mirror.draw_rate.share, 0.6)
    losses = [pair for standing in mirror.standings for pair in standing.losses.items()]
    by_fire = sum(n for cause, n in losses if cause not in ("accident", "crashed", "fled"))
    yield at_least("... losses that follow enemy fire", by_fire / sum(n for _, n in losses), 0.5)
    report = tournaments.play(reference, 400, bots=["doctrine", "greedy"], seed=FIRST_SEED)
    yield record("doctrine against greedy", *report.wins.values(), report.draws, 4)


def lookahead():
    warm_up()
    scenarios, times, wins = list(unseen_scenarios()), [], [0, 0, 0]
    for number, scenario in enumerate(scenarios):
        bots, seed = ["lookahead", "doctrine"], FIRST_SEED + 100 * number
        report = tournaments.play(scenario, 10, bots=bots, seed=seed)
        wins = [a + b for a, b in zip(wins, (*report.wins.values(), report.draws), strict=True)]
        gc.freeze()  # or a full collection of Numba's and SciPy's objects lands in some move
        arena.fight(scenario, seed, bots={"North": timed(times)})
    yield record(f"lookahead against doctrine, {len(scenarios)} unseen match-ups", *wins, 2)
    yield under("a lookahead move in those, mean", sum(times) / len(times), 0.05)
    yield under("... slowest", max(times), 0.05)


def unseen_scenarios():
    """Real boards, and the half of the real fighters that `lookahead` was not tuned on."""
    units = [f'unit = "{name}"' for name in ("Avocet", "Dunlin", "Godwit", "Pipit")]
    boards = [f"size = [32, 34]\nterrain = {{ seed = {FIRST_SEED + n} }}" for n in range(4)]
    if CORPUS:
        units = [f"file = '{file}'" for file in sorted(CORPUS.resolve().glob("units/*.blk"))[1::2]]
        boards = [f"board = '{file}'" for file in flyable(CORPUS.resolve().glob("boards/*.board"))]
    for number, unit in enumerate(units):
        forces = [f"{unit}, count = 2", f"{units[number - 1]}, count = 2"][: 1 + number % 2]
        yield arena.Scenario.parse(scenario_text(boards[number % len(boards)], *forces))


def flyable(files):
    for file in sorted(files):
        board = Board.load(file)
        if min(board.width, board.height) >= 30 and board.levels.max() <= 6:
            yield file


def timed(times):
    class Timed(Lookahead):
        def __call__(self, view, moves):
            started = time.perf_counter()
            choice = super().__call__(view, moves)
            times.append(time.perf_counter() - started)
            return choice

    return Timed


def record(work, wins, losses, draws, target):
    ratio = wins / max(losses, 1)
    verdict = "met" if ratio >= target else "MISSED"
    return (
        f"{work}, {draws} drawn",
        f"{wins} wins",
        f"{losses} losses",
        f"{ratio:.1f}x",
        f"{target}x",
        verdict,
    )
