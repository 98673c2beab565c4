"""The Air tab, in Chromium."""

import re

from page_kit import at_hex, drag, drop
from playwright.sync_api import expect

from boresight.board import generate


def test_air_drags_an_aircraft_into_the_dead_zone_and_flies_the_best_move(visit):
    page = visit("air")
    blue, red = page.get_by_role("form", name="Blue"), page.get_by_role("form", name="Red")
    shot = page.locator("#air-shots .verdict")
    expect(shot).to_contain_text("It can fire")
    drag(page, "Red aircraft", at_hex(page, "1313"))
    expect(red).to_contain_text("hex 1313")
    expect(shot).to_contain_text("dead zone")
    red.get_by_label("Altitude").fill(blue.get_by_label("Altitude").input_value())
    expect(shot).to_contain_text("It can fire")
    drag(page, "Blue facing", at_hex(page, "1111"))
    expect(blue.get_by_label("Facing")).to_have_value("0")
    expect(blue).to_contain_text("Edge ahead in 13")

    best = page.locator("#air-best b").first.inner_text().split()[0]
    page.mouse.move(*at_hex(page, "1110"))
    expect(page.locator("#air .tip")).to_contain_text(re.compile("1110 .*Orders: "))
    page.get_by_text("Fly it").click()
    expect(blue).to_contain_text(f"hex {best}")
    expect(page.locator("#air-shots h2")).to_contain_text("Red on Blue")
    page.get_by_role("radio", name="Ground map").check()
    expect(page.locator("#air-shots h2")).to_contain_text("= 1 + ")


def test_air_says_why_a_pose_cannot_be(visit):
    page = visit("air")
    page.get_by_role("form", name="Red").get_by_label("Altitude").fill("2")
    drag(page, "Red aircraft", at_hex(page, "1406"))
    expect(page.locator("#air .refused")).to_contain_text("terrain")
    page.get_by_role("form", name="Red").get_by_label("Altitude").fill("7")
    expect(page.locator("#air-best")).to_contain_text("Best of")


def test_a_large_board_sharpens_where_the_camera_rests(visit):
    page = visit("air")
    with page.expect_response("**/ask/overview"):
        drop(page, "large.board", generate(200, 200, seed=1).dumps())
    expect(page.get_by_role("form", name="Blue")).to_contain_text("hex 95,103")
    with page.expect_request("**/ask/detail") as request:
        page.mouse.move(850, 500)
        page.mouse.down()
        page.mouse.move(50, 500)
        page.mouse.up()
    window = request.value.post_data_json
    assert 90 < window["first"][0] < window["last"][0] < 160 and window["labelled"]


def test_no_words_are_cut_by_the_edge_of_the_view(visit):
    page = visit("air")
    cut = """glass => {
      const view = glass.getBoundingClientRect();
      return [...glass.querySelectorAll(".marks .label text")].map((text) => {
        const { left, right } = text.getBoundingClientRect();
        return left < view.left || right > view.right;
      });
    }"""
    for key in ("Shift+ArrowUp", "Shift+ArrowLeft", "Shift+ArrowLeft", "+", "0"):
        page.press("#air .glass", key)
        found = page.locator("#air .glass").evaluate(cut)
        assert found and not any(found)
    expect(page.locator("#air .marks")).to_contain_text("edge in 19")
