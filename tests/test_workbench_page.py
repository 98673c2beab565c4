"""What every tab shares: files, complaints, numbers, the keyboard and the window."""

import json
import re
from importlib import resources

import pytest
from page_kit import drop, saved
from playwright.sync_api import expect
from workbench_kit import HOSTILE

from boresight.board import Board, Hex
from boresight.workbench import examples


def test_a_bad_file_shows_the_librarys_message_and_keeps_the_work(visit):
    page = visit("map")
    page.get_by_role("button", name="Repair").click()
    expect(page.locator("#outcome")).to_contain_text("3 spans")
    before = saved(page, "#save-board")
    for name, text, message in (
        ("bad.board", "size 9999 9999\n", "4,000,000"),
        ("bad.json", "{", "line 1: this is not JSON"),
        ("bad.blk", "hello", "bad.blk: "),
        ("big.json", " " * 2**21, "past the limit"),
        ("notes.txt", "", "opens .board"),
    ):
        drop(page, name, text)
        expect(page.get_by_role("alert")).to_contain_text(message)
    assert saved(page, "#save-board") == before
    page.click("#undo")
    expect(page.locator("#finding")).to_contain_text("1 to repair")


def test_text_from_files_stays_text(visit):
    page = visit("map")
    board = Board(3, 3, Hex(0, "<img/src=x>:1", HOSTILE))
    board.margins.descriptions.append(HOSTILE)
    board.margins.notes.extend((cell, HOSTILE) for cell in board)
    drop(page, "<img src=x>.board", board.dumps())
    expect(page.locator("#problems")).to_contain_text(HOSTILE)
    expect(page.locator("#site")).to_contain_text(f"theme {HOSTILE}Note: {HOSTILE}")
    expect(page.locator("#boards")).to_contain_text("<img src=x>.board")

    fighter = resources.files("boresight.air").joinpath("data/pipit.blk").read_text("utf-8")
    drop(page, "a.blk", fighter.replace("Pipit", f"A {HOSTILE}"))
    expect(page.get_by_label("Fighter", exact=True).first).to_contain_text(HOSTILE)
    scene = json.loads(examples.scene()) | {"name": HOSTILE}
    scene["entities"][HOSTILE] = {
        "components": {"MeshPrimitive": {"position": [30, 0, 0]}, "GravityMass": {}, HOSTILE: {}}
    }
    drop(page, "a.json", json.dumps(scene))
    for place in ("#scene-name", "#moons", "#conic", "#orbit .glass"):
        expect(page.locator(place)).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 0


def test_the_keyboard_is_enough(visit):
    page = visit("air")
    page.get_by_role("button", name="Blue aircraft").press("ArrowDown")
    expect(page.get_by_role("form", name="Blue")).to_contain_text("hex 1115")
    page.press("#air-tab", "ArrowRight")
    expect(page.locator("#site")).to_contain_text("Hex 1412")
    for key in ("Shift+ArrowLeft", "+", "0", "ArrowUp", "ArrowUp", "Enter"):
        page.press("#map .glass", key)
    expect(page.locator("#site")).to_contain_text(re.compile("Hex 1[56]0[89]"))


@pytest.mark.parametrize(
    ("tab", "label", "good", "bad", "action", "answer"),
    [
        ("air", "Velocity", "2", "", "text=Red to move", "Red on Blue"),
        ("orbit", "Ticks, typed", "2", "2.5", "#add-moon", "Remove Moon"),
        ("orbit", "Follow a shot", "1", "", "#fire", "still flying after 1.0"),
    ],
)
def test_the_last_good_number_holds(visit, tab, label, good, bad, action, answer):
    page = visit(tab)
    field = page.get_by_label(label).first
    field.fill(good)
    field.fill(bad)
    page.locator(action).click(force=True)
    expect(page.locator(f"#{tab} aside")).to_contain_text(answer)
    expect(field).to_have_value(good)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_the_keyboard_keeps_its_place_when_a_button_goes(visit):
    page = visit("air")
    page.get_by_text("Fly it").press("Enter")
    expect(page.locator("#air-shots h2")).to_contain_text("Red on Blue")
    expect(page.get_by_text("Fly it")).to_be_focused()
    page.click("#map-tab")
    page.get_by_role("button", name="Repair").press("Enter")
    expect(page.locator("#site")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_label("Points of damage")).to_be_focused()


def test_a_complaint_goes_with_the_next_action(visit):
    page = visit("map")
    drop(page, "notes.txt", "")
    expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_role("button", name="Repair").press("Enter")
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("tab", ["air", "map", "dogfight", "orbit", "battle"])
def test_a_tab_fits_a_small_window(visit, tab):
    page = visit(tab)
    page.set_viewport_size({"width": 1024, "height": 640})
    spills = """() => [document.documentElement, ...document.querySelectorAll("aside, header")]
      .filter(each => each.scrollWidth > each.clientWidth).length"""
    assert page.evaluate(spills) == 0
    assert page.evaluate("document.documentElement.scrollHeight") == 640
