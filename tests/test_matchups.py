"""Battles with no scenario to write, names from an install, and changing a scenario's keys."""

import dataclasses
import json
import pickle
import re
import shlex
import shutil
import sys

import pytest
from install_kit import blk, mock_install, run, write
from support import CORPUS, needs_corpus

from boresight import BoresightError, arena

LANCE = """<unit>
  <entity chassis="Heron" model="H-2"><pilot gunnery="2" piloting="3"/></entity>
  <entity chassis="Ogre" model="OG-1"/>
</unit>"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    mock_install(tmp_path / "mm")
    write(tmp_path / "lance.mul", LANCE)
    return tmp_path


def designs(result):
    return [[unit["design"] for unit in side["units"]] for side in json.loads(result)["sides"]]


def test_a_scenario_names_an_installs_fighters_and_board(folder, monkeypatch):
    text = """board = "cote"
    sides = [{ name = "A", units = [{ unit = "heron h-2" }] },
             { name = "B", units = [{ unit = "Butcher B-1" }, { unit = "Pipit" }] }]"""
    with pytest.raises(BoresightError, match="cannot be read"):
        arena.Scenario.parse(text)
    monkeypatch.setenv("BORESIGHT_MEGAMEK", "mm")
    scenario = pickle.loads(pickle.dumps(arena.Scenario.parse(text)))
    assert [c.design.name for c in scenario.aircraft] == ["Hérøn H-2", "Shrike SK-1", "Pipit"]
    assert scenario.board.width == 4
    with pytest.raises(BoresightError, match="Did you mean 'Shrike SK-1'"):
        scenario.but({"A.unit": "Shrike SK-2"})


def test_lists_files_and_force_lists_fight_and_the_replay_needs_no_install(folder, capsys, caplog):
    write(folder / "Kite.blk", blk("Kite", "K-1", thrust=4))
    forces = "--blue", "lance.mul, 2x shrike sk-10", "--red", "Kite.blk, Kite K-1"
    code, out, _ = run(capsys, "battle", *forces, "--megamek", "mm", "--json", "--out", "r.json")
    assert code == 0 and "Blue leaves out Ogre OG-1" in caplog.text
    assert designs(out) == [["Hérøn H-2", "Shrike SK-10", "Shrike SK-10"], ["Kite K-1"] * 2]
    aircraft = arena.matchup(*forces[1::2], megamek="mm").aircraft
    assert (aircraft[0].gunnery, aircraft[0].piloting) == (2, 3)
    assert [craft.design.safe_thrust for craft in aircraft[-2:]] == [4, 9]
    words = ["--megamek", "mm", "--games", "2", "--workers", "2", "--set", "rounds=3", "--json"]
    assert json.loads(run(capsys, "tournament", *forces, *words)[1])["length"] <= 3
    shutil.rmtree(folder / "mm")
    assert run(capsys, "replay", "r.json", "--out", "r.html", "--json")[1] == out


def test_a_list_replaces_one_side_and_a_board_replaces_terrain(folder, capsys):
    words = "battle valley --red Skua --board côte --megamek mm --out r.json --json"
    assert designs(run(capsys, *words.split())[1]) == [["Avocet", "Avocet", "Dunlin"], ["Skua"]]
    assert arena.Replay.load("r.json").board.startswith("size 4 4")


def test_craft_and_skills_make_a_dogfight(folder, capsys):
    out = run(
        capsys, "battle", "--blue", "2x X-W ace", "--red", "tie fighter Top Ace, T/I", "--json"
    )
    units = [(u["craft"], u["skill"]) for s in json.loads(out[1])["sides"] for u in s["units"]]
    assert units == [("X-W", "ace"), ("X-W", "ace"), ("T/F", "top ace"), ("T/I", "veteran")]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--blue Avocet", "name a scenario, or both sides"),
        ("--blue Avocett --red Pipit", "Blue: 'Avocett' is not a built-in fighter"),
        ("--blue Shrike --red Pipit --megamek mm", "Shrike SK-10"),
        ("--blue Avocet --red Pipit --megamek nowhere", "not a MegaMek folder"),
        ("--blue 'X-W acee' --red T/I", "Did you mean 'ace'"),
        ("--blue X-W --red Avocet", "Red: unknown craft 'Avocet'"),
        ("--blue '600x Avocet' --red Pipit", "at most 512"),
        ("duel --board x", "open space"),
        ("valley --set rounds", "not a key and a value"),
        ("valley --set Blu.count=2", "Did you mean 'Blue'"),
        ("valley --set Blue.units[7].count=2", "place in the list '7'"),
        ("valley --set rounds=3 --set rounds.x=2", "plain value"),
        ("valley --set sides=3 --set Red.count=1", "sides"),
        ("strike --swap", "cannot swap"),
        ("valley --bot random --bot random --bot random", "more of --bot"),
    ],
)
def test_bad_options_are_explained(folder, capsys, words, message):
    code, _, error = run(capsys, "battle", *shlex.split(words))
    assert (code, message in error) == (2, True), error


def test_keys_reach_every_level_and_leave_the_original_alone():
    valley = arena.Scenario.built_in("valley")
    changes = {"rounds": 5, "blue.params.threat": 1, "sides[1].units[1].position": 1012}
    changed = valley.but(changes | {"Red.gunnery": 2})
    assert (changed.rounds, changed.bots[0]) == (5, ("doctrine", {"threat": 1}))
    assert [craft.gunnery for craft in changed.aircraft] == [4, 4, 4, 2, 2, 2]
    assert changed.aircraft[-1].pose.position.label == "1012"
    assert valley.but({"seed": valley.seed}) == valley == arena.Scenario.built_in("valley")
    with pytest.raises(BoresightError, match="has no keys"):
        dataclasses.replace(valley, rounds=3).but({"seed": 2})


@pytest.mark.parametrize("words", ["scenario", "dogfight in/fight", "scene", "bot in/hunter.py"])
def test_each_starter_works_as_it_says_and_replaces_nothing(folder, capsys, words):
    (folder / "in").mkdir()
    made = json.loads(run(capsys, "new", *words.split(), "--json")[1])
    text = (folder / made["file"]).read_text("utf-8")
    commands = re.findall(r"boresight (?:battle|tournament|orbit) .*?(?=\. |$)", text, re.MULTILINE)
    assert commands
    for command in (made["try"], *commands):
        quick = ["--games", 2, "--workers", 1] * ("tournament" in command)
        assert run(capsys, *shlex.split(command)[1:], *quick)[0] == 0, command
    code, _, error = run(capsys, "new", *words.split())
    assert code == 2 and "--force" in error


@needs_corpus
def test_real_fighters_meet_over_a_real_board_by_name(tmp_path, capsys):
    units = {f"fighters/Book/{f.name}": f.read_bytes() for f in CORPUS.glob("units/*.blk")}
    write(tmp_path / "data/mekfiles/unit_files.zip", units)
    board = min(
        CORPUS.glob("boards/**/*.board"), key=lambda file: abs(file.stat().st_size - 40_000)
    )
    write(tmp_path / "data/boards/Set" / board.name, board.read_bytes())
    forces = "--blue", "2x Corsair CSR-V12", "--red", "sabre sb-29, Yùn Y-2"
    code, out, error = run(
        capsys, "battle", *forces, "--board", board.stem, "--megamek", tmp_path, "--json"
    )
    assert code == 0, error
    assert designs(out) == [["Corsair CSR-V12"] * 2, ["Sabre SB-29", "Yun Y-2"]]
