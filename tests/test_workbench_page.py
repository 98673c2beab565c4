"""Each tab's main task, done in Chromium against the real server."""

import json
import re
from importlib import resources

import pytest
from playwright.sync_api import expect
from workbench_kit import HOSTILE

from boresight import arena, dogfight, ground
from boresight.board import Board, Hex, generate
from boresight.orbit import Scene
from boresight.view import layout
from boresight.workbench import examples

EXAMPLE = examples.boards()["fallen-bridge"].board

expect.set_options(timeout=15_000)


@pytest.fixture
def visit(browser, server):
    """Opens a tab, and afterwards checks that the page logged nothing and asked no other host."""
    page, trouble = browser.new_page(viewport={"width": 1280, "height": 720}), []
    own = server.address, f"blob:{server.address}", "data:"
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))

    def open_tab(name):
        page.goto(f"{server.address}#{name}")
        page.wait_for_selector(f"#{name} :is(.verdict, #save-replay)")
        return page

    yield open_tab
    page.close()
    assert trouble == []


def pixel(page, point):
    """Where a point of the open tab's drawing is on the screen."""
    script = "(glass, [x, y]) => new DOMPoint(x, y).matrixTransform(glass.getScreenCTM()).toJSON()"
    found = page.locator(".glass:visible").evaluate(script, list(point))
    return found["x"], found["y"]


def at_hex(page, label):
    return pixel(page, layout.centre(EXAMPLE.locate(label)))


def drag(page, handle, to):
    page.get_by_role("button", name=handle, exact=True).locator(".halo").hover()
    page.mouse.down()
    page.mouse.move(*to, steps=4)
    page.mouse.up()


def drop(page, name, text):
    script = """([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(script, [name, text])


def saved(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path().read_text("utf-8")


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


def test_dogfight_follows_the_attacker_the_skill_and_the_craft(visit):
    page = visit("dogfight")

    def agrees(attacker, target, skill, roll=0):
        numbers = page.locator("#attack .slider [type=number]").all()
        where = [float(number.input_value()) for number in numbers]
        found = dogfight.assess(attacker, target, skill, *where, roll, warheads=False)
        expect(page.locator("#gunnery .verdict")).to_have_text(found.headline)
        expect(page.locator("#reasons")).to_contain_text(found.reasons["lead"])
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


def test_orbit_drags_aims_fires_and_saves(visit):
    page = visit("orbit")
    conic = page.locator("#conic")
    drag(page, "Speed and angle", pixel(page, (3800, -4000)))
    expect(conic).to_contain_text("hyperbola, escapes")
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
    expect(page.locator("#conic")).to_contain_text("ellipse")
    page.click("#battle-tab")
    expect(replay.locator("#verdict")).to_have_text(result.headline)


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


def test_the_keyboard_is_enough(visit):
    page = visit("air")
    page.get_by_role("button", name="Blue aircraft").press("ArrowDown")
    expect(page.get_by_role("form", name="Blue")).to_contain_text("hex 1115")
    page.press("#air-tab", "ArrowRight")
    expect(page.locator("#site")).to_contain_text("Hex 1412")
    for key in ("Shift+ArrowLeft", "+", "0", "ArrowUp", "ArrowUp", "Enter"):
        page.press("#map .glass", key)
    expect(page.locator("#site")).to_contain_text(re.compile("Hex 1[56]0[89]"))


def guards_unload(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def answer_dialog(page, accept):
    """Answers the next question. The list that it returns then holds its words."""
    asked = []

    def answer(dialog):
        asked.append(dialog.message)
        dialog.accept() if accept else dialog.dismiss()

    page.once("dialog", answer)
    return asked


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


@pytest.mark.parametrize(("label", "entry"), [("MP", ""), ("MP", "2.5"), ("Tons", "0")])
def test_a_hidden_number_blocks_no_other_tool(visit, label, entry):
    page = visit("map")
    page.get_by_label("Reach").check()
    page.get_by_label(label, exact=True).fill(entry)
    page.get_by_label("Sight", exact=True).check()
    expect(page.locator("#finding")).to_contain_text("in sight")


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


@pytest.mark.parametrize("tab", ["air", "map", "dogfight", "orbit", "battle"])
def test_a_tab_fits_a_small_window(visit, tab):
    page = visit(tab)
    page.set_viewport_size({"width": 1024, "height": 640})
    spills = """() => [document.documentElement, ...document.querySelectorAll("aside, header")]
      .filter(each => each.scrollWidth > each.clientWidth).length"""
    assert page.evaluate(spills) == 0
    assert page.evaluate("document.documentElement.scrollHeight") == 640
