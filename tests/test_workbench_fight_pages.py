"""The Dogfight and Battle tabs, in Chromium."""

import pytest
from page_kit import drag, pixel, saved
from playwright.sync_api import expect

from boresight import arena, dogfight
from boresight.view.wording import sentence


def test_dogfight_follows_the_attacker_the_skill_and_the_craft(visit):
    page = visit("dogfight")

    def agrees(attacker, target, skill, roll=0):
        numbers = page.locator("#attack .slider [type=number]").all()
        where = [float(number.input_value()) for number in numbers]
        found = dogfight.assess(attacker, target, skill, *where, roll, warheads=False)
        expect(page.locator("#gunnery .verdict")).to_have_text(found.headline)
        expect(page.locator("#reasons")).to_contain_text(sentence(found.reasons["lead"]))
        return found.headline

    drag(page, "Attacker", pixel(page, (0, -50)))
    assert "fires dual" in agrees("T/I", "X-W", "ace")
    drag(page, "Attacker", pixel(page, (-100, -10)))
    assert "rear cone" in agrees("T/I", "X-W", "ace")
    page.get_by_label("Its pilot").select_option("novice")
    assert "holds its fire" in agrees("T/I", "X-W", "novice")
    page.select_option("[name=target]", "ISD")
    assert "breaks off" in agrees("T/I", "ISD", "novice")
    page.get_by_label("From beside").check()
    page.mouse.click(*pixel(page, (0, -150)))
    assert "top cone" in agrees("T/I", "ISD", "novice", 90)


@pytest.mark.parametrize(("name", "player"), [("canyon", "random"), ("duel", "novice")])
def test_battle_fights_and_plays_the_replay(visit, name, player):
    page = visit("battle")
    page.get_by_label("Scenario").select_option(name)
    page.locator("#players select").first.select_option(player)
    page.get_by_label("Seed").fill("7")
    page.click("#run")
    side = page.locator("#players span").first.inner_text().rpartition(" ")[0]
    result = arena.fight(arena.Scenario.built_in(name), 7, bots={side: player})
    replay = page.frame_locator("#replay")
    expect(replay.locator("#verdict")).to_have_text(result.headline)
    expect(replay.locator("#play")).to_have_text("Pause")
    assert "seed 7" in saved(page, "#save-replay")
    page.click("#orbit-tab")  # a replay that is hidden has no size to draw at
    expect(page.locator("#conic")).to_contain_text("Ellipse")
    page.click("#battle-tab")
    expect(replay.locator("#verdict")).to_have_text(result.headline)


def test_a_seed_is_never_rounded(visit):
    page = visit("battle")
    seed = page.get_by_label("Seed")
    seed.fill(str(2**53 + 1))
    page.click("#run")
    expect(seed).to_be_focused()
    assert seed.evaluate("field => field.validity.rangeOverflow")
    seed.fill(str(2**53 - 1))
    page.click("#run")
    expect(page.frame_locator("#replay").locator("header")).to_contain_text(f"seed {2**53 - 1}")
