"""The Map tab and its board, in Chromium."""

import pytest
from page_kit import EXAMPLE, answer_dialog, at_hex, drag, drop, saved
from playwright.sync_api import expect

from boresight import ground
from boresight.board import Board


def test_map_repairs_damages_undoes_and_downloads(visit):
    page = visit("map")
    outcome = page.locator("#outcome")
    page.mouse.move(*at_hex(page, "2605"))
    expect(page.locator("#map .tip")).to_contain_text("can anchor a span")
    page.mouse.click(*at_hex(page, "1412"))
    page.get_by_label("CF", exact=True).fill("30")
    page.get_by_role("button", name="Repair").click()
    expect(outcome).to_contain_text("a bridge of 3 spans")
    page.get_by_role("button", name="Damage").click()
    expect(outcome).to_contain_text("CF 10 left")
    page.get_by_role("button", name="Damage").click()
    expect(outcome).to_contain_text("collapses")
    page.keyboard.press("Control+z")
    expect(outcome).to_contain_text("CF 10 left")
    page.click("#undo")
    expect(outcome).to_contain_text("3 spans")
    page.click("#redo")
    expect(outcome).to_contain_text("CF 10 left")

    page.mouse.click(*at_hex(page, "2011"))
    expect(page.locator("#site")).to_contain_text("Hex 2011")
    page.get_by_label("N-SE: build").check()
    page.get_by_role("button", name="Build").click()
    expect(outcome).to_contain_text("Hex 2011 has a span")
    board = Board.parse(saved(page, "#save-board"))
    assert [cell.label for cell in board if board[cell] != EXAMPLE[cell]] == ["2011", "1412"]
    assert board["1412"].level_of("bridge_cf") == 10
    assert board["2011"].terrains["bridge"].exits == 0b101

    page.click(".problem.error")
    expect(page.locator("#site")).to_contain_text("Hex 0504")
    frame = page.locator("#map .stage").bounding_box()
    assert at_hex(page, "0504")[0] == pytest.approx(frame["width"] / 2, abs=1)


def test_map_plans_a_crossing_and_shows_reach_and_sight(visit):
    page = visit("map")
    finding = page.locator("#finding")
    page.get_by_label("Crossing").check()
    for label in ("1510", "1416"):
        page.mouse.click(*at_hex(page, label))
    expect(finding).to_contain_text("Repair hex 1412")
    page.get_by_text("Build the plan").click()
    expect(finding).to_contain_text("it needs no span")
    board = Board.parse(saved(page, "#save-board"))
    expect(finding).to_contain_text(f"of {ground.route(board, '1510', '1416', 'tracked').cost} MP")

    page.get_by_label("Sight", exact=True).check()
    drag(page, "The unit's start", at_hex(page, "2008"))
    visible, _ = ground.visibility(board, "2008", "tracked", "mek")
    expect(finding).to_contain_text(f"in sight: {visible.sum()} of")
    page.mouse.move(*at_hex(page, "0803"))
    reason = ground.sight(board, "2008", "0803", "tracked", "mek").reason
    expect(page.locator("#map .tip")).to_contain_text(reason, ignore_case=True)
    page.get_by_label("Reach").check()
    page.get_by_label("MP", exact=True).fill("1")
    expect(finding).to_contain_text("with 1 MP: 2.")


def test_edits_outlive_the_servers_memory_of_a_board(visit, server):
    page = visit("map")
    drop(page, "mine.board", f"# mine\n{EXAMPLE.dumps()}")
    expect(page.locator(".problem.error")).to_contain_text("line 99")
    page.get_by_role("button", name="Repair").click()
    expect(page.locator("#outcome")).to_contain_text("3 spans")
    expect(page.locator("#map .terrain")).to_have_attribute("aria-busy", "false")
    assert server.open("board", "size 900 900\nend\n")["answer"]  # fills the shelf by itself
    with page.expect_request("**/open/board*"):
        assert "bridge" in Board.parse(saved(page, "#save-board"))["1412"].terrains


@pytest.mark.parametrize(("label", "entry"), [("MP", ""), ("MP", "2.5"), ("Tons", "0")])
def test_a_hidden_number_blocks_no_other_tool(visit, label, entry):
    page = visit("map")
    page.get_by_label("Reach").check()
    page.get_by_label(label, exact=True).fill(entry)
    page.get_by_label("Sight", exact=True).check()
    expect(page.locator("#finding")).to_contain_text("in sight")


def test_reopening_an_edited_board_offers_the_file_as_it_is(visit):
    page, text = visit("map"), f"# again\n{EXAMPLE.dumps()}"
    drop(page, "mine.board", text)
    expect(page.locator(".problem.error")).to_contain_text("line 99")
    page.get_by_role("button", name="Repair").click()
    expect(page.locator("#outcome")).to_contain_text("3 spans")
    asked = answer_dialog(page, accept=True)
    drop(page, "mine.board", text)
    expect(page.locator("#undo")).to_be_disabled()
    expect(page.locator("#outcome")).not_to_contain_text("3 spans")
    assert "edited mine.board" in asked[0]
    page.click("#redo")
    expect(page.locator("#outcome")).to_contain_text("3 spans")
