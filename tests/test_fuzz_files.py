"""A damaged file gives a result or a BoresightError, and what is accepted can then be used."""

import json
import tomllib
from importlib import resources

import pytest
from fuzz_kit import garbled, mutated, seeded, survive
from install_kit import AVOCET, blk, run
from support import ROOT

from boresight import BoresightError, air, arena, ground, megamek, orbit, tournaments, view
from boresight.arena.shelf import Shelf
from boresight.board import Board, combine, splitting
from boresight.bridges import batch as bridges

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

BOARD = """# Côte
size 3 3
option exit_roads_to_pavement false
option other "a b"
tag "Hills"
description "Two\\nlines, \\"quoted\\""
note 0202 "A ford"
hex 0101 0 "" ""
hex 0201 1 "woods:1;foliage_elev:2" "snow" # a comment
hex 0301 -1 "water:2;rapids:1" ""
hex 0102 0 "road:1:9;pavement:1" ""
// another
hex 0202 0 "water:1;bridge:2:9;bridge_cf:40;bridge_elev:1" ""
hex 0302 2 "building:2:8;bldg_elev:3;bldg_cf:40;bldg_class:1" ""
hex 0103 3 "cliff_top:1:7;rough:1" ""
hex 0203 0 "fuel_tank:1;fuel_tank_cf:15;fuel_tank_elev:1;fuel_tank_magn:100" ""
hex 0303 2 "building:1:1;bldg_elev:1;bldg_cf:15" ""
end
"""
MUL = """<?xml version="1.0" encoding="UTF-8"?>
<unit version="0.50.06">
<entity chassis="Avocet" model="" type="Aerodyne"><pilot gunnery="3" piloting="4"/></entity>
<entity chassis="Ogre" model="OG-1" type="Biped"><pilot name="Zoë &amp; co"/></entity>
<entity chassis="Pipit"/>
</unit>
"""
AIR = (ROOT / "tests/cases/many-keys-air.toml").read_text("utf-8")
DOGFIGHT = (ROOT / "tests/cases/many-keys-dogfight.toml").read_text("utf-8")
SCENE = resources.files("boresight.cli").joinpath("starters/scene.json.txt").read_text("utf-8")
SCENE = json.loads(SCENE)
for entity, component, props in [
    ("Planet", "GravityMass", {"softening": 0.1, "absorbs": True}),
    ("Cannon", "MassDriver", {"muzzleOffset": 0.5, "spread": 0.1, "interval": 1.0, "active": True}),
    ("Cannon", "ConicPath", {"bodyRadius": 0.3, "maxDistance": 60.0, "segments": 24, "dashes": 9}),
    ("Cannon", "ConicPath", {"dashFill": 0.5, "tickLength": 1.0, "width": 0.2, "color": [1, 0, 0]}),
    ("ball", "GravityBody", {"radius": 0.3, "velocity": [0.0, 1.0, 0.0]}),
]:
    SCENE["entities"][entity]["components"][component] |= props


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.blk").write_text(AVOCET, "utf-8")


def files(tmp_path, name, text, count, data=None):
    """Garbled copies of a file, and as many again with its JSON `data` mutated."""
    for seed, rng in seeded(count):
        (tmp_path / name).write_bytes(garbled(text.encode(), rng))
        yield f"{seed} by bytes", name
        if data:
            (tmp_path / name).write_text(json.dumps(mutated(data, rng)))
            yield f"{seed} by structure", name


def test_boards(tmp_path):
    def attempt(path):
        board = Board.load(path)
        board.save("saved.board")
        again = Board.load("saved.board")
        assert again == board
        assert again.dumps() == board.dumps()
        assert again.structures == board.structures
        assert all(map(str, board.problems))
        if board.levels.size < 100:
            assert view.draw(board, view.Faults(board.problems)).svg.encode()
            combine([board]), bridges.all_sites(board), ground.visibility(board, (0, 0))
            ground.reach(board, (0, 0), 3, 9, "mek"), air.Sky.over(board, "ground_map")

    assert survive(files(tmp_path, "a.board", BOARD, 300), attempt)


def test_fighters(tmp_path):
    def attempt(path):
        sides = [{"name": name, "bot": "greedy", "units": [{"file": path}]} for name in "AB"]
        keys = {"size": [8, 8], "rounds": 1, "sides": sides}
        arena.fight(arena.Scenario.from_keys(keys, Shelf(".", None), ""))

    assert survive(files(tmp_path, "b.blk", blk("Shrike", "SK-1"), 150), attempt)


def test_force_lists(tmp_path):
    assert survive(files(tmp_path, "a.mul", MUL, 300), megamek.load_mul)


@pytest.mark.parametrize("text", [AIR, DOGFIGHT], ids=["air", "dogfight"])
def test_scenarios(tmp_path, text):
    def attempt(case):
        if isinstance(case, str):
            scenario = arena.Scenario.load(case)
        else:
            scenario = arena.Scenario.from_keys(case, Shelf(".", None), "")
        scenario.swapped()
        brief = {"rounds": 2} if scenario.kind == "air" else {"seconds": 5}
        replay = arena.record(scenario.but(brief))
        try:
            assert arena.Replay.parse(replay.dumps()) == replay
        except ValueError as error:
            raise AssertionError(f"its own replay is refused: {error}") from None

    attempt(data := tomllib.loads(text))
    assert survive(files(tmp_path, "a.toml", text, 100), attempt)
    assert survive(((seed, mutated(data, rng)) for seed, rng in seeded(150)), attempt)


def succeeds(capsys, *words):
    """Run a command, which may refuse its input but must not crash."""
    code, out, err = run(capsys, *words)
    assert (out + err).encode()
    if code:
        raise BoresightError(err)


def test_scenes(tmp_path, capsys):
    def attempt(path):
        outs = "--out", "a.svg", "--out", "a.csv"
        succeeds(capsys, "orbit", path, "--fire", 2, "--seconds", 1, *outs)
        rows = (tmp_path / "a.csv").read_text("utf-8").splitlines()
        assert not any("nan" in row.split(",")[1:] for row in rows)

    assert survive(files(tmp_path, "a.json", json.dumps(SCENE, indent=1), 40, SCENE), attempt)


@pytest.mark.parametrize("text", [AIR, DOGFIGHT], ids=["air", "dogfight"])
def test_replays(tmp_path, capsys, text):
    def attempt(path):
        replay = arena.Replay.load(path)
        assert arena.Replay.parse(replay.dumps()) == replay
        succeeds(capsys, "replay", path, "--out", "a.html")
        if replay.kind == "dogfight":
            view.draw_tracks(replay)

    saved = arena.record(arena.Scenario.parse(text)).dumps()
    assert survive(files(tmp_path, "a.json", saved, 40, json.loads(saved)), attempt)


def test_tournament_files(tmp_path):
    scenario = arena.Scenario.parse(DOGFIGHT)

    def attempt(path):
        list(tournaments.read(path))
        report = tournaments.play(scenario, 4, csv=path, workers=1, progress=False)
        assert view.report_page(report).encode()

    tournaments.play(scenario, 4, csv="whole.csv", workers=1, progress=False)
    text = (tmp_path / "whole.csv").read_bytes().decode()
    assert survive(files(tmp_path, "a.csv", text, 100), attempt)


def scene_of(path):
    scene = orbit.Scene.load(path)
    return scene.name, {id_: entity.components for id_, entity in scene.entities.items()}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("text", "read"),
    [
        (BOARD, Board.load),
        (blk("Hérøn"), air.load_design),
        (MUL, megamek.load_mul),
        (AIR.replace("All keys", "Côte"), lambda path: arena.Scenario.load(path).title),
        (DOGFIGHT.replace("All keys", "Zoë"), arena.Scenario.load),
        (json.dumps(SCENE, indent=1).replace("My cannon", "À l'eau"), scene_of),
        ((ROOT / "tests/cases/replay-1.json").read_text("utf-8") + "\n", arena.Replay.load),
    ],
    ids=["board", "blk", "mul", "air", "dogfight", "scene", "replay"],
)
def test_files_as_windows_saves_them(tmp_path, text, read, encoding):
    (tmp_path / "plain").write_text(text, "utf-8")
    (tmp_path / "windows").write_text(text, encoding, newline="\r\n")
    assert read("windows") == read("plain")


@pytest.mark.parametrize("word", ["C\xc3\xb4te", "É", "§¶°÷", "½"])
def test_utf_8_is_never_taken_for_windows_1252(word):
    board = Board(1, 1)
    board.margins.tags.append(word)
    board.save("a.board")
    assert Board.load("a.board").margins.tags == [word]


def test_a_board_reads_the_same_in_stretches_of_any_length(monkeypatch):
    text = BOARD.replace("hex 0203", "hex 0204")
    whole = Board.parse(text)
    for stretch in (1, 40, 100):
        monkeypatch.setattr(splitting, "_STRETCH", stretch)
        assert (Board.parse(text), Board.parse(text).problems) == (whole, whole.problems)


@pytest.mark.parametrize("key", ["rounds = 2", "seed = 4", "count = 1", "facing = 2"])
def test_a_number_too_long_to_print_is_refused(key):
    with pytest.raises(BoresightError):
        arena.fight(arena.Scenario.parse(AIR.replace(key, f"{key[:-1]}0x{'f' * 5_000}")))
