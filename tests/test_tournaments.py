import csv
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
from hypothesis import given
from hypothesis import strategies as st
from install_kit import run
from msgspec.structs import replace
from support import ROOT, run_python

from boresight import BoresightError, arena, tournaments, view
from boresight.tournaments import Entrant, statistics, verdicts

AIR = """
size = [16, 16]
rounds = 6
[[sides]]
name = "Blue"
units = [{ unit = "Godwit" }]
[[sides]]
name = "Red"
bot = "random"
units = [{ unit = "Pipit", altitude = 2 }]
"""


def air(**changes):
    return arena.Scenario.parse(AIR).but(changes)


def duel():
    return arena.Scenario.built_in("duel")


def games_of(scenario, games, **options):
    played = []
    report = tournaments.play(scenario, games, on_game=played.append, **{"workers": 1} | options)
    return report, played


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    (tmp_path / "air.toml").write_text(AIR)
    return tmp_path


def test_each_seed_is_played_from_both_sides_and_each_game_can_be_replayed():
    report, games = games_of(air(), 5, seed=10)
    assert [(g.seed, g.swapped) for g in games] == [(10, 0), (10, 1), (11, 0), (11, 1), (12, 0)]
    assert sum(report.wins.values()) + report.draws == report.games == 5
    assert report.wins["Blue"] == sum(game.winner == "Blue" for game in games)
    starts = set()
    for game in games:
        replay = tournaments.record(air(), game.number, seed=10)
        assert (replay.result.winner, replay.result.rounds) == (game.winner, game.length)
        blue = [unit.name for unit in replay.units].index("Blue 1")
        starts.add((game.swapped, replay.rounds[0].units[blue].position[1] < 8))
    assert starts == {(0, True), (1, False)}


def test_sides_that_are_tied_to_the_map_stay_and_take_a_seed_for_each_game():
    for scenario in (air(**{"Red.position": "0808"}), arena.Scenario.built_in("strike")):
        report, games = games_of(scenario, 2)
        assert not report.pairing
        assert [game.seed for game in games] == [1, 2]


def test_three_sides_take_each_place_in_turn():
    third = '[[sides]]\nname = "Gold"\nbot = "greedy"\nunits = [{ unit = "Dunlin" }]'
    report, games = games_of(arena.Scenario.parse(AIR + third), 4)
    assert [(game.seed, game.swapped) for game in games] == [(1, 0), (1, 1), (1, 2), (2, 0)]
    assert len(report.matches[0].comparisons) == 3


def test_a_round_robin_ranks_skills_and_a_mirror_is_even():
    report, _ = games_of(duel(), 80, bots=["novice", "ace", "ace"])
    assert report.games == 240
    found = {(c.rival, c.against): c.verdict for m in report.matches for c in m.comparisons}
    assert found == {
        ("novice", "ace"): "worse",
        ("novice", "ace 2"): "worse",
        ("ace", "ace 2"): "even",
    }


def test_a_sweep_changes_the_value_and_params_reach_the_bot():
    report, _ = games_of(duel(), 60, sweep={"red.skill": ["novice", "top_ace"]})
    assert report.matches[0].wins["Blue"] > report.matches[1].wins["Blue"]
    assert "With red.skill = novice: Blue is better than Red" in report.verdict
    seen = set()

    def factory(force, params, rng):
        seen.add((force.name, params["style"]))
        return lambda view, moves: 0

    report, _ = games_of(air(), 2, bots=[Entrant(factory, {"style": 3}), "doctrine(threat=1)"])
    assert seen == {("Blue", 3), ("Red", 3)}
    assert list(report.wins) == ["factory(style=3)", "doctrine(threat=1)"]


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


@given(cut=st.integers(0, 1500))
def test_a_file_that_was_cut_off_anywhere_resumes_to_the_same_rows(tmp_path_factory, cut):
    path = tmp_path_factory.getbasetemp() / "cut.csv"
    scenario = duel().but({"Blue.name": "Côte"})
    whole = tournaments.play(scenario, 9, workers=1, csv=path, force=True)
    data = path.read_bytes()
    kept = data[: data.index(b"\n") + 1 + cut]
    path.write_bytes(kept)
    report, played = games_of(scenario, 9, csv=path)
    assert path.read_bytes().splitlines() == data.splitlines()
    assert report.resumed + len(played) == 9 and report.resumed >= kept.count(b"\n") - 1
    assert replace(report, resumed=0) == whole


def test_a_file_grows_with_more_games_but_takes_none_from_a_changed_tournament(folder):
    def bot(height):
        return lambda view, moves: int((moves.altitude == height).argmax())

    same = {"bots": [bot(5), "greedy"], "csv": "games.csv"}
    games_of(air(), 2, **same)
    assert games_of(air(title="Renamed"), 3, **same | {"bots": [bot(5), "greedy"]})[0].resumed == 2
    assert games_of(air(), 1, **same)[0].games == 1
    before = (folder / "games.csv").read_bytes()
    hilly = air()
    hilly.board["0101"] = hilly.board["0101"].__class__(1)
    for scenario, changes in (
        (air(**{"Blue.gunnery": 3}), {}),
        (hilly, {}),
        (air(), {"seed": 2}),
        (air(), {"swap": False}),
        (air(), {"bots": [bot(6), "greedy"]}),
    ):
        with pytest.raises(BoresightError, match=r"games\.csv: its games are of another"):
            games_of(scenario, 4, **same | changes)
    assert (folder / "games.csv").read_bytes() == before
    assert [game.number for game in tournaments.read("games.csv")] == [1, 2, 3]


SCRIPT = """
import dataclasses, functools, json, random, sys, threading, types
from boresight import arena, tournaments
import sibling
from tuned import SIGN
DATA, SPACE, DICE = json.load(open("data.json")), types.SimpleNamespace(x=1), random.Random()

@functools.lru_cache
def helper():
    return 10

@dataclasses.dataclass(slots=True)
class Bot:
    weight: int
    def __call__(self, view, moves):
        import late
        return (helper() + SIGN + DATA[0] + SPACE.x + self.weight + sibling.N + late.N) % len(moves)

scenario, bots = arena.Scenario.load("air.toml"), [Bot(5), "random"]
report = tournaments.play(scenario, int(sys.argv[1]), bots=bots, csv="g.csv", workers=2)
print(report.resumed, report.failed)
"""


def test_a_script_resumes_unless_anything_that_its_bot_reads_has_changed(folder):
    texts = {"script.py": SCRIPT, "data.json": "[1]", "tuned.py": "SIGN = 1", "late.py": "N = 1"}
    texts["sibling.py"] = "import threading\nLOCK, N = threading.Lock(), 1"

    def play(games, file="script.py", old="", new=""):
        for name, text in texts.items():
            (folder / name).write_text(text.replace(old, new) if name == file else text)
        command = [sys.executable, "-B", "script.py", str(games)]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.stdout.strip() or done.stderr

    assert play(2) == "0 0"
    assert play(2, old="def helper():", new="def helper():  # a comment") == "2 0"
    changes = [(name, "1", "2") for name in texts if name != "script.py"]
    changes += [("script.py", *pair) for pair in (("10", "11"), ("x=1", "x=2"), ("(5)", "(6)"))]
    for change in changes:
        assert "its games are of another" in play(3, *change), change


def test_games_that_were_stopped_are_played_again_only_with_more_time(folder):
    def slow(force, params, rng):
        time.sleep(0.6 * (force.name == "Red"))
        return lambda view, moves: 0

    same = {"bots": [slow, "random"], "csv": "games.csv"}
    assert [game.number for game in games_of(air(), 2, timeout=0.5, **same)[0].failures] == [2]
    before = (folder / "games.csv").stat().st_ino
    assert games_of(air(), 2, timeout=0.5, **same)[0].failed == 1
    assert (folder / "games.csv").stat().st_ino == before
    assert games_of(air(), 3, timeout=30, **same)[0].failed == 0
    assert list(tournaments.read("games.csv")) == games_of(air(), 3, bots=same["bots"])[1]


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


def test_two_runs_cannot_share_a_file(folder):
    def meddle(game):
        if game.number == 1:
            games_of(duel(), 3, csv="games.csv")

    with pytest.raises(BoresightError, match="something else is writing"):
        tournaments.play(duel(), 3, workers=1, csv="games.csv", on_game=meddle)
    assert [game.number for game in tournaments.read("games.csv")] == [1, 2, 3]


def test_a_full_disk_is_an_error_and_the_file_resumes(folder):
    games_of(duel(), 4, csv="whole.csv")
    room = (folder / "whole.csv").stat().st_size - 20
    code = f"""if True:
        import resource, signal
        from boresight import BoresightError, arena, tournaments
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, -1))
        try:
            tournaments.play(arena.Scenario.built_in("duel"), 4, workers=1, csv="games.csv")
        except BoresightError as error:
            print(error)
    """
    assert "games.csv: cannot be written" in run_python(code, folder)[0]
    assert games_of(duel(), 4, csv="games.csv")[0].resumed == 3
    assert (folder / "games.csv").read_bytes() == (folder / "whole.csv").read_bytes()


def test_the_first_format_of_the_file_still_opens():
    games = list(tournaments.read(ROOT / "tests/cases/games-1.csv"))
    assert [(game.seed, game.swapped) for game in games] == [(1, 0), (1, 1), (2, 0), (2, 1)]
    assert all(game.length and game.showings[1].rival == "Red" for game in games)


@pytest.mark.parametrize("name", ["=1+1", "'quoted", "@x", " -A1", '<script>a,"b"\n</script>'])
def test_names_stay_text(folder, name):
    scenario = duel().but({"Blue.name": name})
    first, _ = games_of(scenario, 4, csv="games.csv")
    with (folder / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)
    assert first.wins[name] and games_of(scenario, 4, csv="games.csv")[0].wins == first.wins
    assert "<script" not in view.report_page(first)


def test_intervals_and_the_sign_test_agree_with_the_textbook():
    assert str(statistics.rate(81, 263)) == "31% (26% to 37%)"  # Newcombe's 0.2553 to 0.3662
    assert statistics.p_value(9, 1) == pytest.approx(22 / 1024)


def test_even_rivals_are_seldom_told_apart_and_the_games_asked_for_mostly_settle_it():
    dice = random.Random(1)

    def verdict(edge, seeds):
        ahead = sum(dice.random() < edge for _ in range(seeds))
        return verdicts.compare(verdicts.Pair("a", "b", ahead, seeds - ahead, seeds, 0), 2, 0.05)

    assert sum(verdict(0.5, 50).verdict in ("better", "worse") for _ in range(200)) <= 15
    unsettled = verdicts.compare(verdicts.Pair("a", "b", 13, 7, 20, 0), 2, 0.05)
    assert f"About {unsettled.more_games} more games" in unsettled.words
    seeds = 20 + unsettled.more_games // 2
    assert 65 <= sum(verdict(0.65, seeds).verdict == "better" for _ in range(100)) <= 92


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--games 0", "games must be at least 1"),
        ("--workers 0", "workers must be at least 1"),
        ("--timeout nan", "timeout must"),
        ("--bot doctrine", "bots to compare must be at least 2"),
        ("--bot doctrin --bot greedy", "Did you mean 'doctrine'"),
        ("--bot doctrine(thret=1) --bot greedy", "Did you mean 'threat'"),
        ("--bot doctrine(threat) --bot greedy", "not a list of parameters"),
        ("--bot greedy(a=1) --bot random", "takes no params"),
        ("--bot nobody:Bot --bot greedy", "there is no nobody.py"),
        ("--sweep Blue.gunery=1,2", "Did you mean 'gunnery'"),
        ("--sweep Blue.gunnery=1,99", "Blue.gunnery = 99"),
        ("--sweep rounds=1,2 --sweep Red.count=1,2", "only one key"),
        ("--sweep seed=1,2", "Sweep another key"),
        ("--sweep Red.bot=greedy --bot random --bot greedy", "would override"),
        ("--out air.toml", "writes one .csv file"),
        ("--out mine.csv", "not the columns of a tournament"),
        ("--scheduler x --workers 2", "one or the other"),
    ],
)
def test_bad_input_is_refused_before_any_game(folder, capsys, words, message):
    (folder / "mine.csv").write_text("my,own\n1,2\n")
    code, _, error = run(capsys, "tournament", "air.toml", *words.split())
    assert (code, message in error) == (2, True), error
    assert (folder / "mine.csv").read_text() == "my,own\n1,2\n"


def test_the_command_reports_and_battle_replays_any_row(folder, capsys):
    words = "tournament air.toml --games 4 --workers 1 --out g.csv --out r.html"
    code, text, _ = run(capsys, *words.split())
    assert code == 0 and "95% interval" in text and "Win rates" in (folder / "r.html").read_text()
    report = json.loads(run(capsys, *words.split(), "--json")[1])
    assert report["games"] == report["resumed"] == sum(report["wins"].values()) + report["draws"]
    for game in tournaments.read("g.csv"):
        swap = ["--swap"] * game.swapped
        alone = run(capsys, "battle", "air.toml", "--seed", game.seed, *swap, "--json")[1]
        assert alone == run(capsys, "tournament", "air.toml", "--replay", game.number, "--json")[1]
        assert json.loads(alone)["shot_share"] == pytest.approx(game.shot_share, abs=1e-4)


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
