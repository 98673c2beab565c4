"""At each of its limits the workbench answers, in little time and memory. Past it, it refuses."""

import contextlib
import json
import socket
import time
import tracemalloc

import pytest
from install_kit import AVOCET
from workbench_kit import BOARD, ENCOUNTER, POSE, REPAIR, SCENE, TOOLS, ask

from boresight import warm_up
from boresight._base import limits
from boresight.board import Board, Hex, generate
from boresight.workbench import examples, questions, shelf


@pytest.fixture(scope="module", autouse=True)
def compiled():
    warm_up()  # so that no cap is spent on the compiler


@contextlib.contextmanager
def capped(megabytes=100, seconds=20):
    """The seconds are CPU time, and only there to catch a hang."""
    started = time.process_time()
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * 2**20
        assert time.process_time() - started < seconds
    finally:
        tracemalloc.stop()


def flat(width, height):
    return {"source": shelf.put(f"size {width} {height}\nend\n")}


def scene(others=0, **more):
    """The cannon in a circular orbit, among so many far moons."""
    data = json.loads(examples.scene()) | more
    data["entities"]["Cannon"]["components"]["MassDriver"] |= {"speed": 9.2, "direction": [1, 0, 0]}
    for number in range(others):
        parts = {"MeshPrimitive": {"position": [999, number, 0]}, "GravityMass": {"mass": 0.01}}
        data["entities"][f"Moon {number}"] = {"components": parts}
    return data


def opened(kind, text):
    return json.loads(questions.open_file(questions.OPENERS[kind], "mine", text.encode()))


def task(board, tool, goal=(0, 0)):
    return {"board": board, "tool": tool, "start": [0, 0], "goal": goal, "pointer": goal, "mp": 999}


def hits(count):
    return [REPAIR, *[REPAIR | {"action": "damage", "points": 0}] * (count - 1)]


def window(hexes):
    return {"board": flat(hexes, 1), "first": [0, 0], "last": [hexes - 1, 0]}


# Each takes the limit of its name, or the next number.
SIZED = {
    "CARRIED_FILE_BYTES": lambda n: ask("orbit", {"scene": examples.scene().ljust(n)}),
    "EDITS": lambda n: ask("board", BOARD | {"edits": hits(n)}),
    "WINDOW_HEXES": lambda n: ask("detail", window(n)),
    "DRAWN_HEXES": lambda n: ask("map", task(flat(1, n), "bridges")),
    "SIGHTED_SIDE": lambda n: ask("map", task(flat(n, 2), "sight")),
    "SHOWN_ENTITIES": lambda n: opened("scene", json.dumps(scene(n - 3))),
    "SHOWN_SECONDS": lambda n: ask("orbit-fire", {"scene": json.dumps(scene(9)), "seconds": n}),
    "PREVIEW_SEGMENTS": lambda n: ask("orbit", SCENE | {"changes": {"ticks": n}}),
    "FIGHTER_CHARACTERS": lambda n: opened("unit", AVOCET.ljust(n)),
    "HEXES": lambda n: opened("board", f"size {n} 1\nend\n" if n % 2 else "size 2000 2000\nend\n"),
}


@pytest.mark.parametrize("name", SIZED)
def test_at_a_limit_and_just_past_it(name):
    limit = getattr(limits, name)
    with capped(megabytes=200):
        assert SIZED[name](limit)["answer"]
    with capped():
        assert f"{limit:,}" in SIZED[name](limit + 1)["refusal"]


@pytest.mark.parametrize(
    ("path", "text", "limit"),
    [
        ("/open/scene", examples.scene(), limits.CARRIED_FILE_BYTES),
        ("/open/unit", AVOCET + "#" + "é" * 100_000, limits.CARRIED_FILE_BYTES),
        ("/ask/board", json.dumps(BOARD), limits.QUESTION_BYTES),
    ],
    ids=["scene", "unit", "question"],
)
def test_a_body_may_be_as_long_as_its_limit(server, path, text, limit):
    assert json.loads(server.request(path, text.encode().ljust(limit))[1])["answer"]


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


def test_an_upload_that_is_given_up_is_no_error(server):
    with socket.create_connection(("127.0.0.1", server.port)) as page:
        page.sendall(b"POST /open/board HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\ns")
    assert server.ask("board", **BOARD)["answer"]  # and as it stops, its log is checked


def test_two_of_the_largest_fighters_fit_in_a_question():
    text = (AVOCET + "#").ljust(limits.FIGHTER_CHARACTERS, "\x01")  # six bytes each, in JSON
    question = ENCOUNTER | {"aircraft": [POSE | {"blk": opened("unit", text)["answer"]["blk"]}] * 2}
    assert len(json.dumps(question)) < limits.QUESTION_BYTES and ask("air", question)["answer"]


@pytest.mark.parametrize("size", [(2_000, 2_000), (limits.HEXES, 1), (1, limits.HEXES)], ids=str)
def test_the_largest_boards_show_in_both_tabs(size):
    board, corner = flat(*size), [side - 1 for side in size]
    with capped(megabytes=300):
        assert ask("board", board)["answer"]["size"] == [*size] and ask("overview", board)["answer"]
        detail = ask("detail", {"board": board, "first": corner, "last": corner})["answer"]
        assert len(detail["picture"]) < 2_000
        start = ask("air-start", board)["answer"]
        start["aircraft"] = [pose | {"unit": "Dunlin"} for pose in start["aircraft"]]
        assert ask("air", ENCOUNTER | start | {"board": board})["answer"]["candidates"]
        assert ask("map-start", board)["answer"]
        for tool in TOOLS:
            assert "250,000" in ask("map", task(board, tool, corner))["refusal"]
            assert ask("hex", task(board, tool, corner))["answer"]["contents"]


def test_each_tool_works_on_its_largest_board():
    board = {"source": shelf.put(generate(500, limits.DRAWN_HEXES // 500, seed=1).dumps())}
    for tool in TOOLS:
        with capped(megabytes=300):
            assert ask("map", task(board, tool, (499, 499)))["answer"]["words"]
            assert ask("hex", task(board, tool, (499, 499)))["answer"]["contents"]


@pytest.mark.parametrize("more", [0, 1])
def test_only_so_many_problems_and_remarks_are_listed(more):
    count = limits.LISTED_PROBLEMS + more
    faulty = Board(count, 1, Hex(0, "rugh:1"))
    faulty.margins.descriptions += ["Words"] * count
    faulty.margins.notes += [(faulty.locate("0101"), "A note")] * count
    board = {"source": shelf.put(faulty.dumps())}
    facts, hex_ = ask("board", board)["answer"], ask("hex", task(board, "bridges"))["answer"]
    odd = scene()
    odd["entities"]["ball"]["components"] |= {f"Odd{number}": {} for number in range(count)}
    warnings = ask("orbit", {"scene": json.dumps(odd)})["answer"]["warnings"]
    lists = facts["problems"], facts["words"], hex_["notes"], warnings
    assert {*map(len, lists)} == {limits.LISTED_PROBLEMS} and facts["unlisted"] == more


def test_the_shelf_stays_within_its_limit_and_asks_for_an_evicted_file(monkeypatch):
    monkeypatch.setattr(limits, "SHELF_BYTES", 500_000)
    texts = [generate(16, 17, seed=seed).dumps() for seed in range(8)]
    keys = [shelf.put(text) for text in texts]
    assert ask("board", {"source": keys[-1]})["answer"]["size"] == [16, 17]
    assert ask("board", {"source": keys[0]})["evicted"]
    assert shelf.put(texts[0]) == keys[0]
    assert Board.parse(ask("board-file", {"source": keys[0]})["answer"]).dumps() == texts[0]


def test_a_full_shelf_takes_no_more_memory_than_its_limit():
    with capped(megabytes=limits.SHELF_BYTES / 2**20 + 40):  # and what one answer takes
        boards = [flat(300, 300 + number) for number in range(8)]
        for board in boards[1:]:
            for tool in TOOLS:
                ask("map", task(board, tool) | {"mp": 3})
    assert ask("board", boards[0])["evicted"] and ask("board", boards[-1])["answer"]


def test_a_real_shot_costs_no_previews_and_sets_off_no_other_cannon():
    busy = scene()
    cannon, ball = (busy["entities"][id_]["components"] for id_ in ("Cannon", "ball"))
    cannon["GravityBody"], cannon["ConicPath"]["segments"] = {"velocity": [9.2, 0, 0]}, 100_000
    ball |= {
        "MassDriver": {"pool": "ball", "active": True, "interval": 1e-9},
        "Pool": {"size": 999},
    }
    with capped():
        fate = ask("orbit-fire", {"scene": json.dumps(busy), "seconds": 100})["answer"]["fate"]
    assert "still flying" in fate


def test_a_scene_that_opens_is_saved_short_enough_to_open_again():
    text = json.dumps(scene(comment="@")).replace('"@"', "[" * 99 + "0," * 9_999 + "0" + "]" * 99)
    saved = ask("orbit", {"scene": text})["answer"]["setting"]["scene"]
    assert len(saved) <= limits.CARRIED_FILE_BYTES and json.loads(saved) == json.loads(text)


def test_a_scene_that_could_not_be_saved_again_is_refused():
    text = json.dumps(scene(comment="@"))
    assert "digits" in opened("scene", text.replace('"@"', "9" * 5_000))["refusal"]
    for depth in range(900, 1_000, 3):  # across the depth at which Python gives up
        reply = opened("scene", text.replace('"@"', "[" * depth + "]" * depth))
        assert "answer" in reply or "nested" in reply["refusal"]
