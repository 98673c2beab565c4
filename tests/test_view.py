import itertools
import json
import math
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from boresight import BoresightError, air, arena, view
from boresight.air.events import Fired
from boresight.board import Board, Hex, generate
from boresight.dogfight import Craft, Reason, assess
from boresight.hexes import Coords
from boresight.view import layout
from boresight.view.wording import sentence

HOSTILE = "</script><img src=x onerror=alert(1)>&\x07"
COVERED_NAMES = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const things = all(".label text, #tools, #key");
  return all(".label[data-unit] text").filter((name) => things.some((thing) =>
    thing !== name && meet(name.getBoundingClientRect(), thing.getBoundingClientRect())
  )).map((name) => name.textContent);
}"""


def words(drawing):
    return [element.text for element in ElementTree.fromstring(drawing.svg).iter() if element.text]


def test_a_map_has_labels_figures_and_a_legend():
    found = words(view.draw(generate(16, 17, seed=2)))
    assert {"0101", "1617", "L1", "D1", "depth 1", "light woods", "road", "bridge"} <= set(found)


def test_users_text_stays_text_in_a_drawing():
    drawing = view.draw(
        Board(2, 2, Hex(1, "", HOSTILE)), view.Marker((0, 0), caption=HOSTILE), title=HOSTILE
    )
    assert words(drawing).count(HOSTILE.replace("\x07", "\ufffd")) == 2


def test_a_notebook_shows_a_board_however_small():
    assert Board(0, 0)._repr_svg_().startswith("<svg")


def test_bare_ground_costs_nothing_and_too_much_terrain_is_refused():
    assert len(view.draw(Board(2000, 2000)).svg) < 500_000
    with pytest.raises(BoresightError, match="a drawing can hold"):
        view.draw(Board(600, 600, Hex(1)))


@pytest.mark.parametrize(
    ("venue", "levels"), [("low_altitude", 0), ("low_altitude", 3), ("ground_map", 2)]
)
def test_the_drawn_dead_zone_ends_where_the_rule_does(venue, levels):
    radius = air.dead_zone_radius(venue, levels)
    dead = [air.in_dead_zone(venue, (0, 0), 1, (0, y), 1 + levels) for y in (radius, radius + 1)]
    assert dead == [True, False]
    corners = [tuple(map(float, c.split())) for c in layout.disc_outline(radius)[1:-1].split("L")]
    twice_area = sum(
        x1 * y2 - x2 * y1
        for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1], strict=True)
    )
    hexes = sum(len(Coords(0, 0).ring(r)) for r in range(radius + 1))
    assert twice_area / 2 == hexes * layout.COLUMN * 2 * layout.HALF_HEIGHT


@pytest.fixture
def watch(browser, tmp_path):
    """Opens a replay, and afterwards checks that the page raised no error and fetched nothing."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda r: r.url.startswith("http") and trouble.append(r.url))

    def open_replay(replay):
        view.save_replay(replay, tmp_path / "replay.html")
        page.goto((tmp_path / "replay.html").as_uri())
        return page

    yield open_replay
    page.close()
    assert trouble == []


@pytest.mark.parametrize("name", arena.built_in_scenarios("air"))
def test_every_round_of_a_replay_can_be_stepped_through(watch, name):
    replay = arena.record(arena.Scenario.built_in(name))
    page = watch(replay)
    for number, round_ in enumerate(replay.rounds[1:], 1):
        page.keyboard.press("ArrowRight")
        expect(page.locator("#clock")).to_have_text(f"Round {number} of {replay.result.rounds}")
        shots = [event for event in round_.events if isinstance(event, Fired)]
        assert page.locator("#log .shot").count() == len(shots)
        assert page.locator(".ray").count() == len({(shot.unit, shot.target) for shot in shots})
        assert sentence(round_.stances[0].reason) in page.inner_text("#sides")


def test_a_replay_plays_scrubs_and_tells_why(watch):
    replay = arena.record(arena.Scenario.built_in("valley"))
    page = watch(replay)
    page.click("#play")
    expect(page.locator("#clock")).to_contain_text("Round 1 ")
    page.fill("#scrub", "2")
    expect(page.locator("#play")).to_have_text("Play")

    page.click("#sides [data-unit='1']")
    why = next(e.why for e in replay.rounds[2].events if e.unit == 1 and hasattr(e, "why"))
    expect(page.locator("#why")).to_contain_text(sentence(why.reason))
    assert page.locator("#why .total td").count() == len(why.considered) == 4
    assert page.locator(".path.ghost").count() == 3

    assert page.locator(".dead-zone path").count() >= 3
    page.uncheck("#show-dead-zone")
    assert page.locator(".dead-zone").count() == 0

    with page.expect_download() as download:
        page.click("#download")
    assert json.loads(download.value.path().read_text("utf-8")) == json.loads(replay.dumps())


@pytest.mark.parametrize("name", arena.built_in_scenarios("air"))
def test_nothing_covers_an_aircrafts_name_in_a_small_window(watch, name):
    replay = arena.record(arena.Scenario.built_in(name))
    page = watch(replay)
    page.set_viewport_size({"width": 1024, "height": 540})
    page.reload()
    expect(page.locator(".label[data-unit]")).to_have_count(len(replay.units))
    for _ in range(6):
        assert page.evaluate(COVERED_NAMES) == []
        page.keyboard.press("ArrowRight")


def test_aircraft_that_share_a_hex_stand_apart(watch):
    together = {"Blue.position": "1010", "Red.position": "1010", "rounds": 1}
    replay = arena.record(arena.Scenario.built_in("valley").but(together))
    page = watch(replay)
    expect(page.locator(".aircraft")).to_have_count(len(replay.units))
    script = "all => all.map((each) => each.getScreenCTM()).map(({ e, f }) => [e, f])"
    middles = page.locator(".aircraft").evaluate_all(script)
    assert min(math.dist(a, b) for a, b in itertools.combinations(middles, 2)) > 17  # pixels
    assert page.evaluate(COVERED_NAMES) == []


def test_users_text_stays_text_in_a_replay(watch):
    text = arena.built_in_scenarios()["valley"].replace('"Blue"', json.dumps(HOSTILE))
    page = watch(replace(arena.record(arena.Scenario.parse(text)), title=HOSTILE))
    page.fill("#scrub", "3")
    assert page.locator("img").count() == 0
    assert HOSTILE[:-1] in page.inner_text("h1")
    assert HOSTILE[:-1] in page.inner_text("#sides")


@pytest.mark.parametrize("name", arena.built_in_scenarios("dogfight"))
def test_a_dogfight_plays_in_each_camera_and_tells_why(watch, name):
    replay = arena.record(arena.Scenario.built_in(name))
    page = watch(replay)
    page.click("#play")
    expect(page.locator("#clock")).not_to_contain_text("0:00 ")
    page.click("#sides [data-unit='1']")
    page.fill("#scrub", "12")
    expect(page.locator("#reason")).to_contain_text(
        f"{Reason(replay.units[1].frames[60].reason).sentence}.", ignore_case=True
    )

    pictures = set()
    for camera in ("pair", "all", "chase"):
        page.select_option("#view", camera)
        pictures.add(page.locator("#space").screenshot())
    page.uncheck("#show-cones")
    assert page.locator("#space").screenshot() not in pictures and len(pictures) >= 2

    page.press("#scrub", "End")
    lost = [unit for side in replay.result.sides for unit in side.units if unit.fate]
    assert page.locator(".unit.lost").count() == len(lost) > 0


def test_users_text_stays_text_in_a_dogfight(watch):
    text = arena.built_in_scenarios()["duel"].replace('"Red"', json.dumps(HOSTILE))
    page = watch(replace(arena.record(arena.Scenario.parse(text)), title=HOSTILE))
    page.fill("#scrub", "3")
    assert page.locator("img").count() == 0
    assert HOSTILE[:-1] in page.inner_text("#why")
    situation = assess("T/I", Craft(HOSTILE), "ace", 500)
    assert any(HOSTILE[:-1] in line for line in words(view.draw_envelope(situation)))


def test_the_envelope_is_labelled_with_every_range():
    found = words(view.draw_envelope(assess("X-W", "CRS", "veteran", 900, 90, -90)))
    assert {"1,100", "700", "900", "1,260", "1,350", "790", "740", "810"} <= set(found)
