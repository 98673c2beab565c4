"""The orbit command, its pictures and its page."""

import csv
import json
import shutil
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright
from support import ROOT
from typer.testing import CliRunner

from boresight import BoresightError, orbit
from boresight.cli import app

HOSTILE = "=[/b]</script><img src=x onerror=alert(1)>"
SCENE = (ROOT / "examples/cannon.json").read_text("utf-8")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scene.json").write_text(SCENE.replace("Cannon", HOSTILE))
    return lambda line: CliRunner().invoke(app, ["orbit", *line.split()], catch_exceptions=False)


def test_a_scene_is_drawn_in_its_colours_and_layers_and_names_stay_text(run, tmp_path):
    assert HOSTILE in run("scene.json --fire 1 --out a.svg --out a.csv").stdout
    elements = list(ElementTree.parse(tmp_path / "a.svg").iter())
    strokes = [element.get("stroke") for element in elements if element.tag.endswith("path")]
    assert strokes == ["#ffc740", "#5fe0c0", "#ebf2ff", "#ff801f"]
    assert any(HOSTILE in (element.text or "") for element in elements)
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert {row["shot"] for row in rows} == {f"'{HOSTILE}", f"'{HOSTILE} shot 1"}


def test_a_lesson_needs_no_scene_and_can_aim(run):
    shots = json.loads(run("--planet earth --height 400km --speed 4,7.67,11 --json").stdout)
    found = [(shot["kind"], shot["landAngle"] > 0) for shot in shots]
    assert found == [("ellipse", True), ("ellipse", False), ("hyperbola", False)]
    assert json.loads(run("--planet mars --aim 60 --by least --json").stdout)[0]["landAngle"] == 60
    assert run("--planet mars --aim 60 --by low --speed 0.1").exit_code == 1


@pytest.mark.parametrize("options", ["--speed nan", "--height 4mi", "--out a.txt", "scene.json"])
def test_bad_options_are_refused(run, options):
    with pytest.raises(BoresightError):
        run(f"--planet earth {options}")


def test_a_notebook_shows_each_thing():
    things = orbit.Scene.parse(SCENE), orbit.Lesson(), orbit.Lesson().shot(0)
    for thing in (*things, orbit.Conic.from_launch((0, 11), (12, 0), 1100)):
        assert ElementTree.fromstring(thing._repr_svg_()).find("{*}path") is not None


def test_the_slider_shows_one_shot_at_a_time(run, tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    run("--planet earth --speed 4 --out a.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto((tmp_path / "a.html").as_uri())
        expect(page.locator("#caption")).to_contain_text("lands 12.4°")
        page.locator("#speed").press("End")
        expect(page.locator("#caption")).to_have_text("hyperbola, escapes")
        expect(page.locator(".shot:visible")).to_have_count(1)
