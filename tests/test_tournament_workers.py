"""Where games are played: in workers and on a cluster, whatever their bots do."""

import json
import os
import random
import signal
import subprocess
import sys
import textwrap
import threading
import time

import pytest
from install_kit import run
from tournament_kit import air, duel, games_of

from boresight import BoresightError, tournaments
from boresight.tournaments import Entrant


def test_any_number_of_workers_gives_the_same_games_even_with_a_bot_made_on_the_spot():
    def dicey(view, moves):
        return random.randrange(len(moves))

    for scenario, bots, games in ((air(), [dicey, "greedy"], 6), (duel(), None, 40)):
        assert games_of(scenario, games, bots=bots) == games_of(
            scenario, games, bots=bots, workers=2
        )


def unlucky(force, params, rng):
    trouble = params["troubles"].get(rng.bit_generator.seed_seq.entropy[0])

    def bot(view, moves):
        while trouble == "hang":
            time.sleep(0.01)
        if trouble == "die":
            os._exit(1)
        return 1 // 0 if trouble == "raise" else 0

    return bot


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bot_that_raises_hangs_or_dies_fails_only_its_own_games(workers, caplog):
    troubles = {2: "raise", 3: "hang"} | ({4: "die"} if workers > 1 else {})
    bots = [Entrant(unlucky, {"troubles": troubles}, "unlucky"), lambda view, moves: 0]
    report, _ = games_of(air(), 5, bots=bots, swap=False, workers=workers, timeout=2)
    failures = {game.seed: game for game in report.failures}
    assert list(failures) == list(troubles)
    assert report.failed + report.draws + sum(report.wins.values()) == 5
    assert "ZeroDivisionError" in failures[2].error and "1 // 0" in failures[2].traceback
    assert "stopped after 2 s at" in failures[3].error and __file__ in failures[3].error
    assert "game 2, seed 2, failed" in caplog.text and "1 // 0" in caplog.text


def test_a_killed_worker_costs_only_time(tmp_path):
    mark = str(tmp_path / "killed")

    def fragile(view, moves):
        if view.round == 2 and not os.path.exists(mark):  # noqa: PTH110
            os.mkdir(mark)  # noqa: PTH102
            os.kill(os.getpid(), signal.SIGKILL)
        return 0

    report, games = games_of(air(), 4, bots=[fragile, "greedy"], workers=2)
    assert (tmp_path / "killed").exists() and not report.failed
    assert games == games_of(air(), 4, bots=[fragile, "greedy"])[1]


def test_a_worker_ends_with_its_parent_and_no_bot_can_spoil_the_json(folder):
    (folder / "mine.py").write_text(
        "import os, random, time\n"
        "def hangs(view, moves):\n    os.write(2, b'here\\n')\n    time.sleep(600)\n"
        "def noisy(view, moves):\n    os.write(1, b'noise')\n"
        "    return random.randrange(len(moves))"
    )
    command = [sys.executable, "-m", "boresight"]
    words = "tournament air.toml --bot mine:hangs --bot random --games 1 --timeout 0 --workers 2"
    with subprocess.Popen([*command, *words.split()], stderr=subprocess.PIPE) as parent:
        assert b"here\n" in iter(parent.stderr.readline, b"")
        parent.kill()
        parent.communicate(timeout=30)  # it ends once the worker has let go of stderr
    rest = " air.toml --bot mine.py:noisy --bot random --json"
    alone, row = (
        subprocess.run([*command, *(words + rest).split()], capture_output=True).stdout
        for words in ("battle", "tournament --replay 1")
    )
    assert json.loads(alone) == json.loads(row)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BoresightError, match=r'pip install "\.\[cluster\]"'):
        tournaments.play(duel(), 2, scheduler="tcp://127.0.0.1:1")


@pytest.fixture
def cluster(tmp_path_factory):
    """A scheduler and two workers on loopback, in a folder with none of the user's files."""
    home, started = tmp_path_factory.mktemp("cluster"), []

    def start(words):
        common = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
        line = f"-m dask {words} {common} --scheduler-file scheduler.json".split()
        started.append(
            subprocess.Popen([sys.executable, *line], cwd=home, stderr=subprocess.DEVNULL)
        )

    try:
        start("scheduler --port 0")
        for _ in range(2):
            start("worker --nthreads 1 --no-nanny")
        file, deadline = home / "scheduler.json", time.monotonic() + 60
        while not (file.exists() and file.read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        yield json.loads(file.read_text())["address"], *started
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_cluster_is_sent_the_bots_and_outlives_a_worker(folder, capsys, cluster, monkeypatch):
    address, scheduler, worker, _ = cluster
    (folder / "my_helper.py").write_text("def pick(moves):\n    return len(moves) // 2\n")
    source = """
        import functools, time
        @functools.cache
        def pause():
            return 0.02
        def bot(view, moves):
            import my_helper
            time.sleep(pause())
            return my_helper.pick(moves)
    """
    (folder / "mine.py").write_text(textwrap.dedent(source))
    monkeypatch.delitem(sys.modules, "my_helper", raising=False)
    words = ["tournament", "air.toml", "--games", "30", "--bot", "mine:bot", "--bot", "random"]

    def kill_a_worker_midway():
        file, deadline = folder / "far.csv", time.monotonic() + 120
        while not file.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        worker.kill()

    killer = threading.Thread(target=kill_a_worker_midway, daemon=True)
    killer.start()
    assert run(capsys, *words, "--scheduler", address, "--out", "far.csv")[0] == 0
    assert worker.poll() is not None
    assert run(capsys, *words, "--workers", 1, "--out", "near.csv")[0] == 0
    assert (folder / "far.csv").read_bytes() == (folder / "near.csv").read_bytes()

    scheduler.kill()
    scheduler.wait()
    monkeypatch.setattr(tournaments.cluster, "_PATIENCE", 1)
    code, _, error = run(capsys, *words, "--scheduler", address)
    assert code == 2 and f"no Dask scheduler answers at {address}" in error
