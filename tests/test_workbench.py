"""The workbench's server: its answers, its guards and its limits."""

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

from boresight import air, dogfight
from boresight._base import limits
from boresight.board import Board, generate
from boresight.view import layout
from boresight.workbench import examples, questions, shelf, sketches

BOARD = {"source": "fallen-bridge"}
REPAIR = {"action": "repair", "hex": [13, 11], "exits": 9}
POSE = {"unit": "Avocet", "position": [10, 13], "facing": 1, "altitude": 8, "velocity": 3}
ENCOUNTER = {
    "board": BOARD,
    "venue": "low_altitude",
    "aircraft": [POSE, POSE | {"position": [18, 7], "altitude": 6}],
    "layers": ["arcs", "dead_zone", "moves"],
    "pointer": [13, 11],
}
TASK = {"board": BOARD, "start": [17, 7], "goal": [18, 16], "kind": "tracked", "tons": 20}
ATTACK = {"attacker": "T/I", "target": "X-W", "skill": "ace", "distance": 350, "angle": 90}
SCENE = {"scene": examples.scene(), "ahead": [1, 0, 0], "seconds": 1, "seed": 1}
BATTLE = {"scenario": "valley", "seed": 1, "players": ["", ""]}
GOOD = [
    ("board", BOARD | {"edits": [REPAIR | {"cf": 5}, REPAIR | {"action": "damage", "points": 1}]}),
    ("detail", {"board": BOARD, "first": [1, 1], "last": [4, 4]}),
    ("air", ENCOUNTER),
    ("air-move", ENCOUNTER),
    *(("map", TASK | {"tool": tool}) for tool in ("bridges", "crossing", "sight")),
    ("map", TASK | {"tool": "reach", "mp": 4, "facing": 2}),
    ("hex", TASK | {"tool": "reach", "pointer": [3, 3]}),
    ("dogfight", ATTACK | {"target_speed": 50}),
    ("orbit", SCENE | {"changes": {"speed": 9, "angle": 5, "ticks": 3, "add_moon": True}}),
    ("orbit", SCENE | {"changes": {"aim_at": [3000, 0], "aim_by": "low"}}),
    ("orbit-fire", SCENE),
]
ODD = [None, -1, 0, 1.5, 2**31, 10**30, 10**400, 1e308, float("nan"), "", "\ud800", [], {}]


def ask(topic, question):
    """An answer from this process, which is quicker than one from the server."""
    return json.loads(questions.answer(questions.ANSWERERS[topic], json.dumps(question).encode()))


def spoilt(value):
    """Every copy of some JSON in which one plain value has been swapped for an odd one."""
    if isinstance(value, dict):
        return [value | {key: bad} for key, each in value.items() for bad in spoilt(each)]
    if isinstance(value, list):
        places = enumerate(value)
        return [[*value[:n], bad, *value[n + 1 :]] for n, each in places for bad in spoilt(each)]
    return ODD


@pytest.mark.parametrize(("topic", "question"), GOOD, ids=[topic for topic, _ in GOOD])
def test_any_odd_value_gets_an_answer_or_a_refusal(topic, question):
    assert ask(topic, question)["answer"]
    replies = [ask(topic, each) for each in spoilt(question)]
    assert sum("refusal" in reply for reply in replies) > len(replies) / 2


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


def test_a_window_has_only_its_own_hexes():
    window = {"board": BOARD, "first": [8, 8], "last": [10, 9]}
    for labelled, labels in ((True, "0909 1009 1109 0910 1010 1110"), (False, "1010")):
        picture = ask("detail", window | {"labelled": labelled})["answer"]["picture"]
        texts = [element.text or "" for element in ElementTree.fromstring(picture).iter()]
        assert [text for text in texts if text.isdecimal()] == labels.split()


def test_the_shelf_stays_within_its_limit_and_asks_for_an_evicted_file(monkeypatch):
    monkeypatch.setattr(limits, "SHELF_BYTES", 500_000)
    texts = [generate(16, 17, seed=seed).dumps() for seed in range(8)]
    keys = [shelf.put(text) for text in texts]
    assert ask("board", {"source": keys[-1]})["answer"]["size"] == [16, 17]
    assert ask("board", {"source": keys[0]})["evicted"]
    assert shelf.put(texts[0]) == keys[0]
    assert Board.parse(ask("board-file", {"source": keys[0]})["answer"]).dumps() == texts[0]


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


@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("/open/board", limits.FILE_BYTES),
        ("/open/unit", limits.CARRIED_FILE_BYTES),
        ("/open/scene", limits.CARRIED_FILE_BYTES),
        ("/ask/air", limits.QUESTION_BYTES),
    ],
)
def test_too_large_a_body_is_refused_before_it_is_sent(server, path, limit):
    status, text = server.request(path, b"", Content_Length=str(limit + 1))
    assert status == 413 and f"{limit:,}" in text
    assert server.request(path, b"0\r\n\r\n", Transfer_Encoding="chunked")[0] == 411


def test_too_much_work_is_refused(server):
    def refusal(topic, question):
        return server.ask(topic, **question)["refusal"]

    assert "4,000,000" in server.open("board", "size 5000 5000\nend\n")["refusal"]
    large = {"source": server.open("board", "size 600 600\nend\n")["answer"]}
    assert "8,000" in refusal("detail", {"board": large, "first": [0, 0], "last": [99, 99]})
    assert "250,000" in refusal("map", TASK | {"board": large, "tool": "sight"})
    assert "1,000" in refusal("board", BOARD | {"edits": [REPAIR] * 1_001})
    assert "600" in refusal("orbit-fire", SCENE | {"seconds": 601})
    assert "100,000" in refusal("orbit", SCENE | {"changes": {"ticks": 100_001}})
    crowd = json.loads(examples.scene())
    crowd["entities"] |= {str(number): {"components": {}} for number in range(200)}
    assert "at most 200" in server.open("scene", json.dumps(crowd))["refusal"]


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
