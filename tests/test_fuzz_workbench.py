"""Whatever is asked or opened, the workbench answers in finite numbers or says what is wrong."""

import json
import re
import signal
from urllib.parse import quote

import pytest
from fuzz_kit import WORDS, garbled, mutated, seeded, survive
from install_kit import AVOCET
from support import ROOT
from workbench_kit import ATTACK, BATTLE, BOARD, ENCOUNTER, POSE, REPAIR, SCENE, TASK, TOOLS, ask

from boresight import BoresightError
from boresight.board import generate
from boresight.workbench import examples, questions

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # NumPy's word of a NaN

PATIENCE = 60  # seconds of CPU time, past which a question has hung
NOT_FINITE = re.compile(r"(?<![A-Za-z'])(nan|inf)(?![A-Zb-km-z'])")  # a path's command may follow
EDITED = BOARD | {"edits": [REPAIR | {"cf": 5}, REPAIR | {"action": "damage", "points": 1}]}
BUILD = {"action": "build", "hex": [19, 10], "exits": 5, "bridge_type": 1, "shallow_banks": True}
WHOLE_TASK = TASK | {"target_kind": "foot", "facing": 2, "mp": 4, "shallow_banks": False}
WHOLE_ENCOUNTER = ENCOUNTER | {"mover": 1, "posture": "defend", "enemy_moved": False}
MOONLIT = json.loads(examples.scene())
MOONLIT["entities"]["Moon"] = {
    "components": {
        "MeshPrimitive": {"position": [30.0, 0.0, 0.0]},
        "GravityMass": {"mass": 90.0, "radius": 2.0},
    }
}
SETTING = SCENE | {"scene": json.dumps(MOONLIT), "cannon": "Cannon", "ahead": [1.0, 0.0, 0.0]}
GOOD = [
    *((topic, EDITED) for topic in ("board", "board-file", "air-start", "map-start")),
    ("board", BOARD | {"edits": [BUILD]}),
    ("overview", BOARD),
    ("detail", {"board": EDITED, "first": [1, 1], "last": [4, 4], "labelled": True}),
    ("air", WHOLE_ENCOUNTER),
    ("air", ENCOUNTER | {"venue": "ground_map", "aircraft": [POSE | {"velocity": 1}, POSE]}),
    ("air-move", ENCOUNTER),
    *(("map", WHOLE_TASK | {"tool": tool, "tons": 20.0}) for tool in TOOLS),
    *(("hex", WHOLE_TASK | {"tool": tool, "pointer": [3, 3]}) for tool in TOOLS),
    ("dogfight", ATTACK | {"cut": "beside", "warheads": True}),
    ("dogfight", ATTACK | {"distance": 350.0, "angle": 90.0, "target_speed": 50.0}),
    ("orbit", SETTING | {"changes": {"speed": 9.0, "angle": 5.0, "ticks": 3, "galileo": False}}),
    ("orbit", SETTING | {"changes": {"moved": {"Moon": [9000.0, 0.0]}, "add_moon": True}}),
    ("orbit", SETTING | {"changes": {"aim_at": [3000.0, 0.0], "aim_by": "low", "removed": "Moon"}}),
    ("orbit-fire", SETTING | {"seconds": 1.0}),
    ("battle", BATTLE | {"scenario": "duel", "players": ["ace", ""]}),
]
SIZES = (0, 5e-324, 1e-160, 1e-99, 1e-30, 1e-9, 1e9, 1e30, 1e99, 1e100)
ODD = [None, -1, 0, 1.5, 2**31, 10**30, 10**400, 1e308, float("nan"), "", "\ud800", [], {}]
each_question = pytest.mark.parametrize(("topic", "question"), GOOD, ids=[each[0] for each in GOOD])


@pytest.fixture(autouse=True)
def hangs_raise():
    def ring(number, frame):
        raise TimeoutError

    earlier = signal.signal(signal.SIGVTALRM, ring)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, earlier)


def checked(work, *arguments):
    """The answer in a reply. A refusal is raised again, which is what `survive` allows."""
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
    reply = json.loads(work(*arguments))
    if "refusal" in reply:
        raise BoresightError(reply["refusal"])
    return reply["answer"]


def answer(topic, question):
    body = question if isinstance(question, bytes) else json.dumps(question).encode()
    found = checked(questions.answer, questions.ANSWERERS[topic], body)
    if b"nan" not in body and b"inf" not in body and topic != "overview":
        text = json.dumps(found)
        assert not (odd := NOT_FINITE.search(text)), text[max(odd.start() - 99, 0) : odd.end() + 30]
    return found


def opened(kind, data):
    return checked(questions.open_file, questions.OPENERS[kind], "mine", data)


def swapped(value):
    """Every copy of some JSON in which one plain value has been swapped for an odd one."""
    if isinstance(value, dict):
        return [value | {key: bad} for key, each in value.items() for bad in swapped(each)]
    if isinstance(value, list):
        places = enumerate(value)
        return [[*value[:n], bad, *value[n + 1 :]] for n, each in places for bad in swapped(each)]
    return ODD


def test_every_topic_is_tried():
    assert {topic for topic, _ in GOOD} == set(questions.ANSWERERS)


@each_question
def test_each_odd_value_in_each_place(topic, question):
    assert ask(topic, question)["answer"]
    cases = swapped(question)
    assert survive(enumerate(cases), lambda case: answer(topic, case)) < len(cases) / 2


@each_question
def test_mutated_questions(topic, question):
    cases = ((seed, mutated(question, rng)) for seed, rng in seeded(25))
    survive(cases, lambda case: answer(topic, case))


@each_question
def test_garbled_questions(topic, question):
    cases = ((seed, garbled(json.dumps(question).encode(), rng)) for seed, rng in seeded(10))
    survive(cases, lambda case: answer(topic, case))


def test_a_garbled_board_that_opens_works_in_both_tabs():
    def use(data):
        board = {"source": opened("board", data)}
        size = answer("board", board)["size"]
        answer("detail", {"board": board, "first": [0, 0], "last": [min(n - 1, 9) for n in size]})
        answer("board-file", board)
        start, places = answer("air-start", board), answer("map-start", board)
        start["aircraft"] = [pose | {"unit": "Avocet"} for pose in start["aircraft"]]
        asked = [("air", ENCOUNTER | start | {"board": board})]
        for tool in TOOLS:
            task = places | {"board": board, "tool": tool, "pointer": places["goal"]}
            asked += [("map", task), ("hex", task)]
        survive(enumerate(asked), lambda each: answer(*each))

    data = generate(5, 6, seed=3, woods=0.4).dumps().encode()
    assert survive(((seed, garbled(data, rng)) for seed, rng in seeded(25)), use)


def test_a_garbled_fighter_that_opens_can_be_flown():
    def use(data):
        fighter = POSE | {"blk": opened("unit", data)["blk"], "velocity": 1}
        for mover in (0, 1):
            answer("air", ENCOUNTER | {"aircraft": [fighter, POSE], "mover": mover})

    assert survive(((seed, garbled(AVOCET.encode(), rng)) for seed, rng in seeded(25)), use)


def change_and_fire(data):
    setting = {"scene": opened("scene", data), "seconds": 0.5}
    changes = [{}, {"add_moon": True}, {"aim_at": [3000, 0]}, {"speed": 9, "angle": 80, "ticks": 5}]
    asked = [("orbit", setting | {"changes": each}) for each in changes]
    survive(enumerate([*asked, ("orbit-fire", setting)]), lambda each: answer(*each))


def test_a_scene_of_wildly_different_sizes():
    def resized(rng):
        def number(match):
            return str(rng.choice(SIZES) if rng.random() < 0.3 else match[0])

        return re.sub(r"\d+\.\d+|\b(0|13|10|1100)\b", number, json.dumps(MOONLIT)).encode()

    assert survive(((seed, resized(rng)) for seed, rng in seeded(40)), change_and_fire)


@pytest.mark.parametrize(
    "scene", [MOONLIT, json.loads((ROOT / "examples/cannon.json").read_text("utf-8"))], ids=len
)
def test_a_spoilt_scene_that_opens_can_be_changed_and_fired(scene):
    def spoilt(seed, rng):
        if seed % 4:
            return json.dumps(mutated(scene, rng)).encode()
        return garbled(json.dumps(scene).encode(), rng)

    assert survive(((seed, spoilt(seed, rng)) for seed, rng in seeded(40)), change_and_fire)


def test_the_server_answers_any_request_with_a_page_or_a_refusal(server):
    statuses = set()
    for _, rng in seeded(40):
        word = quote(rng.choice(WORDS), safe="")
        battle = quote(garbled(json.dumps(BATTLE | {"scenario": "duel"}).encode(), rng))
        header = rng.choice(["Host", "Origin", "Content_Type", "Sec_Fetch_Site"])
        topic, question = rng.choice(GOOD)
        statuses |= {
            server.request(f"/replay?battle={battle}")[0],
            server.request(f"/assets/{word}")[0],
            server.request(f"/ask/{word}", b"{}")[0],
            server.request(f"/ask/{topic}", garbled(json.dumps(question).encode(), rng))[0],
            server.request(f"/open/{rng.choice([*questions.OPENERS])}?name={word}", word)[0],
            server.request("/ask/board", b"", **{header: word})[0],
            server.request("/ask/board", b"", Content_Length=f"{'9' * 20}{word}")[0],
        }
    assert {200, 400, 404} <= statuses and max(statuses) < 500
