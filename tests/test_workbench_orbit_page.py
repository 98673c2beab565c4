"""The Orbit tab, in Chromium."""

import json
import re

import pytest
from page_kit import answer_dialog, drag, drop, guards_unload, pixel, saved
from playwright.sync_api import expect

from boresight.orbit import Scene
from boresight.workbench import examples


def test_orbit_drags_aims_fires_and_saves(visit):
    page = visit("orbit")
    conic = page.locator("#conic")
    drag(page, "Speed and angle", pixel(page, (3800, -4000)))
    expect(conic).to_contain_text("Hyperbola, escapes.")
    page.get_by_label("Speed, typed").fill("9.3")
    expect(conic).to_contain_text("one lap")
    page.get_by_label("Galileo's parabola").uncheck()
    expect(page.locator("#orbit .legend")).not_to_contain_text("Galileo")

    page.mouse.click(*pixel(page, (2000, -2000)))
    expect(conic).to_contain_text(re.compile(r"lands 4[45]\.\d° round.*Aimed"))
    page.click("#fire")
    expect(conic).to_contain_text("The shot hits Planet")
    page.click("#add-moon")
    expect(page.locator("#moons")).to_contain_text(
        "Remove Moon"
    )  # the view is fitted again by then
    drag(page, "Moon", pixel(page, (-5000, 0)))

    scene = Scene.parse(text := saved(page, "#save-scene"))
    assert scene.position("Moon")[0] == pytest.approx(-5000 * 13 / 4000, abs=0.2)
    numbers = scene.next_shot("Cannon").report()
    page.click("#reset-scene")
    expect(conic).not_to_contain_text(str(numbers["landAngle"]))
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Open scene…").click()
    chooser.value.set_files({"name": "a.json", "mimeType": "text/plain", "buffer": text.encode()})
    expect(conic).to_contain_text(f"landAngle{numbers['landAngle']:.10g}")
    page.get_by_text("Remove Moon").click()
    expect(page.locator("#moons")).to_be_empty()


def test_a_changed_scene_is_not_dropped_unasked(visit):
    page = visit("orbit")
    moons = page.locator("#moons")
    assert not guards_unload(page)
    page.click("#add-moon")
    expect(moons).to_contain_text("Remove Moon")
    assert guards_unload(page)
    asked = answer_dialog(page, accept=False)
    page.click("#reset-scene")
    assert "not saved" in asked[0]
    with page.expect_event("dialog") as dialog:
        drop(page, "other.json", examples.scene())
    dialog.value.dismiss()
    assert "Moon" in saved(page, "#save-scene")
    assert not guards_unload(page)
    page.click("#add-moon")
    expect(moons).to_contain_text("Remove Moon 2")
    answer_dialog(page, accept=True)
    page.click("#reset-scene")
    expect(moons).to_be_empty()
    assert not guards_unload(page)


def test_a_shots_fate_is_not_told_of_a_later_orbit(visit):
    page = visit("orbit")
    page.click("#fire")
    page.wait_for_selector(".shot path", state="attached")
    page.get_by_label("Speed, typed").fill("20")
    expect(page.locator("#conic")).to_contain_text("escapes")
    page.click("#clear-shots")  # ends its flight
    page.evaluate(
        "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
    )
    assert "The shot" not in page.inner_text("#conic")


def test_orbit_says_why_a_far_cannon_has_no_dashes(visit):
    page = visit("orbit")
    scene = json.loads(examples.scene())
    cannon, planet = (scene["entities"][id_]["components"] for id_ in ("Cannon", "Planet"))
    cannon["MeshPrimitive"]["position"], cannon["MassDriver"]["speed"] = [0, 130, 0], 84
    planet["GravityMass"] = {"mass": 1.1e6, "radius": 100}
    drop(page, "far.json", json.dumps(scene))
    expect(page.locator("#conic .refused")).to_contain_text(
        re.compile("maxDistance of 100.*to 650")
    )
    cannon["ConicPath"]["maxDistance"] = 650
    drop(page, "far.json", json.dumps(scene))
    expect(page.locator("#orbit .legend")).to_contain_text("the exact orbit")
    expect(page.locator("#conic .refused")).to_have_count(0)
