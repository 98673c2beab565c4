"""The workbench's server: its answers and its guards."""

import json
import re
import subprocess
import sys
from urllib.parse import urlencode
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from support import CORPUS, needs_corpus, run_python
from workbench_kit import BATTLE, BOARD, ENCOUNTER, POSE, ask

from boresight import air, dogfight
from boresight.board import Board
from boresight.view import layout
from boresight.workbench import questions, shelf, sketches


def test_the_air_tab_agrees_with_the_shot_command():
    command = "shot 10,13 8 18,7 6 --unit Avocet --facing NE --target-facing NE --json"
    done = subprocess.run(
        [sys.executable, "-m", "boresight", *command.split(), "--target-velocity", "3"],
        capture_output=True,
    )
    expected, found = json.loads(done.stdout), ask("air", ENCOUNTER)["answer"]["shot"]
    assert expected["can_fire"] and {key: found[key] for key in expected} == expected


def test_no_move_under_the_pointer_beats_the_best():
    best = ask("air", ENCOUNTER)["answer"]["best"]
    assert ask("air-move", ENCOUNTER | {"pointer": best["position"]})["answer"] == best
    other = ask("air-move", ENCOUNTER)["answer"]
    assert other["score"] < best["score"] and "less than the best move" in other["reason"]
    assert ask("air-move", ENCOUNTER | {"pointer": [29, 0]})["answer"] is None


def test_over_a_ground_map_the_pointer_need_only_be_near_a_move():
    board = {"source": "ground"}
    start = ask("air-start", board)["answer"]
    aircraft = [pose | {"unit": "Avocet"} for pose in start["aircraft"]]
    encounter = {"board": board, "venue": start["venue"], "aircraft": aircraft}
    x, y = (best := ask("air", encounter)["answer"]["best"])["position"]
    assert ask("air-move", encounter | {"pointer": [x, y + 2]})["answer"] == best
    assert ask("air-move", encounter | {"pointer": [x, y + 4]})["answer"] is None


@settings(max_examples=50)
@given(arrays(np.bool_, (5, 6)), st.integers(0, 3), st.integers(0, 3))
def test_an_outline_encloses_just_the_hexes_of_its_mask(mask, left, top):
    twice_area = moment = 0
    for loop in sketches.outline(mask, (left, top)).split("M")[1:]:
        points = np.array(re.findall(r"-?\d+", loop), int).reshape(-1, 2).cumsum(axis=0)
        assert (points[0] == points[-1]).all()
        (x1, y1), (x2, y2) = points[:-1].T, points[1:].T
        twice_area += (x1 * y2 - x2 * y1).sum()
        moment += (np.array([x1 + x2, y1 + y2]) * (x1 * y2 - x2 * y1)).sum(axis=1)
    area, (ys, xs) = layout.COLUMN * 2 * layout.HALF_HEIGHT, np.nonzero(mask)
    assert twice_area == 2 * area * mask.sum()
    assert np.all(moment == 6 * area * np.sum(layout.centre((xs + left, ys + top)), axis=1))


@given(*[st.integers(0, 4)] * 4)
def test_a_blocks_rim_passes_through_the_outer_corners_of_its_hexes(left, top, wider, taller):
    def corners(data):
        steps = re.findall(r"h(-?\d+)|(-?\d+) ?(-?\d+)", data)
        points = np.cumsum([(int(h or x), int(y or 0)) for h, x, y in steps], axis=0)
        return {*map(tuple, points.tolist())}

    block = layout.block_outline((left, top), (left + wider, top + taller))
    traced = sketches.outline(np.ones((taller + 1, wider + 1), np.bool_), (left, top))
    assert corners(block) == corners(traced)


def test_a_window_has_only_its_own_hexes():
    window = {"board": BOARD, "first": [8, 8], "last": [10, 9]}
    for labelled, labels in ((True, "0909 1009 1109 0910 1010 1110"), (False, "1010")):
        picture = ask("detail", window | {"labelled": labelled})["answer"]["picture"]
        texts = [element.text or "" for element in ElementTree.fromstring(picture).iter()]
        assert [text for text in texts if text.isdecimal()] == labels.split()


@pytest.mark.parametrize("size", [(1, 1), (2, 40), (3, 3)])
def test_the_smallest_boards_open_in_both_tabs(size):
    open_in_both_tabs(Board(*size).dumps())


@needs_corpus
def test_real_boards_open_in_both_tabs():
    for path in sorted(CORPUS.glob("boards/*.board"))[::8]:
        open_in_both_tabs(path.read_bytes().decode())


def open_in_both_tabs(text):
    board = {"source": shelf.put(text)}
    start, places = (ask(topic, board)["answer"] for topic in ("air-start", "map-start"))
    start["aircraft"] = [pose | {"unit": "Avocet"} for pose in start["aircraft"]]
    assert ask("air", ENCOUNTER | start | {"board": board})["answer"]["candidates"]
    for tool in ("bridges", "crossing", "reach", "sight"):
        assert ask("map", places | {"board": board, "tool": tool})["answer"]["words"]


def test_the_page_offers_every_bot_and_skill_of_the_library(server):
    catalogue = re.search(r'id="catalogue"[^>]*>(.*?)</script>', server.request("/")[1])[1]
    scenarios = json.loads(catalogue)["scenarios"]
    assert scenarios["valley"]["players"] == list(air.bots.BUILT_IN)
    assert scenarios["duel"]["players"] == [skill.words for skill in dogfight.Skill]


def test_the_page_says_when_it_may_wait_on_the_compiler(server):
    assert '<p id="compiling" role="status" >' in server.first_page
    assert '<p id="compiling" role="status" hidden>' in server.request("/")[1]


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "localhost:x", ""])
def test_another_host_name_is_refused(server, host):
    for path in ("/", "/ready", "/assets/dom.js"):
        assert server.request(path, Host=host)[0] == 403
    assert server.request("/", Host=f"localhost:{server.port}")[0] == 200


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_another_origin_is_refused(server, origin):
    assert server.request("/ask/board", json.dumps(BOARD), Origin=origin)[0] == 403
    assert server.request("/open/board", Board(1, 1).dumps(), Origin=origin)[0] == 403
    assert server.request("/ask/board", json.dumps(BOARD), Origin=server.address[:-1])[0] == 200


def test_another_site_may_link_to_the_page_but_start_no_battle(server):
    replay = f"/replay?{urlencode({'battle': json.dumps(BATTLE)})}"
    assert server.request(replay, Sec_Fetch_Site="cross-site")[0] == 403
    assert server.request(replay, Sec_Fetch_Site="same-origin")[0] == 200
    assert server.request("/", Sec_Fetch_Site="cross-site")[0] == 200


def test_a_request_names_no_path_and_no_module(server, tmp_path):
    Board(2, 2).save(path := tmp_path / "own.board")
    (scenario := tmp_path / "own.toml").write_text('kind = "air"')
    assert server.ask("board", source=str(path))["evicted"]
    assert (
        "unknown built-in"
        in server.ask("battle", **BATTLE | {"scenario": str(scenario)})["refusal"]
    )
    assert "unknown bot" in server.ask("battle", **BATTLE | {"players": ["own:Bot", ""]})["refusal"]
    aircraft = [POSE | {"unit": str(path)}, POSE]
    assert "unknown" in server.ask("air", **ENCOUNTER | {"aircraft": aircraft})["refusal"]
    for asset in ("../page.py", "..%2Fpage.py", "workbench.html", "cannon.json"):
        assert server.request(f"/assets/{asset}")[0] == 404


@pytest.mark.parametrize("kind", questions.OPENERS)
@pytest.mark.parametrize("data", [b"", b"\x81\x00\xff\x8d" * 9, b"[" * 9_999, b"{}"], ids=len)
def test_a_bad_file_is_refused_by_name(server, kind, data):
    assert server.open(kind, data, "wrong.txt")["refusal"].startswith("wrong.txt: ")


def test_a_port_that_is_taken_has_a_remedy(server):
    command = [sys.executable, "-m", "boresight", "serve", "--port", str(server.port)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and "is taken" in done.stderr and "--port" in done.stderr


def test_only_serve_needs_the_extra():
    code = """
import sys
sys.modules["fastapi"] = sys.modules["uvicorn"] = None  # as if they were not installed
from boresight.cli import main
for sys.argv[1:] in ["shot", "0505", "5", "0510", "5"], ["serve"]:
    try:
        main()
    except SystemExit as stop:
        print("exit", stop.code)
"""
    out, err = run_python(code, COLUMNS="200")
    assert re.findall(r"exit (\d)", out) == ["0", "2"] and 'pip install ".[serve]"' in err
