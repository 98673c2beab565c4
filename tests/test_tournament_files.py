"""A tournament's CSV file, and resuming from it."""

import csv
import subprocess
import sys
import time
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from support import ROOT, run_python
from tournament_kit import air, duel, games_of

from boresight import BoresightError, tournaments, view
from boresight.tournaments import journal, running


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


def test_a_resume_reads_the_file_once_and_looks_over_the_bots_once(folder, monkeypatch):
    games_of(duel(), 2, csv="games.csv")
    survey, lines = Mock(wraps=running.survey), Mock(wraps=journal._lines)
    monkeypatch.setattr(running, "survey", survey)
    monkeypatch.setattr(journal, "_lines", lines)
    assert games_of(duel(), 4, csv="games.csv", workers=2)[0].resumed == 2
    assert survey.call_count == lines.call_count == 1
