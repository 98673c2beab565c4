"""The workbench, with its real server and a headless Chromium. Memory is read as on Linux."""

import contextlib
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from playwright.sync_api import sync_playwright
from timing import under

from boresight.board import generate

# From a move of the pointer, to the end of the frame that shows the answer.
_TIME_ANSWERS = """picture => {
  window.waits = [];
  addEventListener("pointerrawupdate", event => (window.moved = event.timeStamp), true);
  new MutationObserver(() => {
    const moved = window.moved;
    requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - moved)));
  }).observe(picture, { childList: true });
}"""
# The time between frames, with the map dragged some pixels in each.
_TIME_PAN = """async glass => {
  const [gaps, at] = [[], n => ({ clientX: 400 + 300 * Math.sin(n / 20), clientY: 300 + n })];
  glass.dispatchEvent(new PointerEvent("pointerdown", at(0)));
  for (let n = 1, last = await new Promise(requestAnimationFrame); n <= 180; n++) {
    dispatchEvent(new PointerEvent("pointermove", at(n)));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  dispatchEvent(new PointerEvent("pointerup", at(180)));
  return gaps;
}"""
_DRAGS = (  # a tab, what is chosen in it, and the handle to drag
    ("air", "Low altitude", "Blue aircraft"),
    ("air", "Ground map", "Blue aircraft"),
    ("map", "Reach", "The unit's start"),
    ("map", "Sight", "The unit's start"),
    ("map", "Crossing", "The unit's goal"),
    ("dogfight", "From above", "Attacker"),
    ("orbit", "Galileo's parabola", "Speed and angle"),
)


def rows():
    with _server() as (address, pid), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        for tab, choice, handle in _DRAGS:
            _visit(page, address, tab)
            if tab in ("air", "map"):
                _open(page, tab, generate(64, 68, seed=1))
            page.locator(f"#{tab}").get_by_label(choice).check()
            page.wait_for_timeout(1_000)
            spent, waits = _cpu_seconds(pid), _drag(page, tab, handle)
            yield from _spread(f"a drag: {tab}, {choice.lower()}", waits, 0.05)
            yield under("... the server's CPU time", (_cpu_seconds(pid) - spent) / len(waits))
        for seed, tab in enumerate(("air", "map")):
            _visit(page, address, tab)
            yield under(f"200x200 shows: {tab}", _open(page, tab, generate(200, 200, seed=seed)), 2)
            for view, key in (("whole", "0"), ("close", "+")):
                page.locator(f"#{tab} [data-zoom='{key}']").click(click_count=6)
                page.wait_for_timeout(1_000)
                gaps = page.locator(f"#{tab} .glass").evaluate(_TIME_PAN)
                yield from _spread(f"... a frame of a pan, {view}", gaps, 1 / 29)
        for seed in range(100):
            _open(page, "map", generate(200, 200, seed=2 + seed))
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]
        work = "the server's peak memory, after 100 more"
        yield under(work, int(peak) / 1024, 600, show="{:.0f} MB".format)


@contextlib.contextmanager
def _server():
    command = [sys.executable, "-m", "boresight", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            while direct.open(f"{address}ready").read() != b"true":
                time.sleep(0.2)
            yield address, server.pid
        finally:
            server.terminate()


def _cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _visit(page, address, tab):
    page.goto("about:blank")
    page.goto(f"{address}#{tab}", wait_until="networkidle")


def _open(page, tab, board):
    """The seconds from choosing a board's file to its terrain and overlays being drawn."""
    file = {"name": "large.board", "mimeType": "text/plain", "buffer": board.dumps().encode()}
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Open board…").click()
    started = time.perf_counter()
    with page.expect_response("**/ask/overview"), page.expect_response(f"**/ask/{tab}"):
        chooser.value.set_files(file)
    page.wait_for_selector(f"#{tab} .terrain[aria-busy=false]")
    page.wait_for_selector(f"#{tab} .picture path", state="attached")
    return time.perf_counter() - started


def _drag(page, tab, handle):
    """The milliseconds that each of 60 moves, there and back again, waits for its answer."""
    box = page.get_by_label(handle).locator(".halo").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.locator(f"#{tab} .picture > g").evaluate(_TIME_ANSWERS)
    for move in range(1, 61):
        page.mouse.move(x + 45 * (5 - abs(move % 10 - 5)), y + move)
        page.wait_for_timeout(120)
    page.mouse.up()
    waits = page.evaluate("waits")
    assert len(waits) >= 50, "the drag missed its handle"
    return waits


def _spread(work, milliseconds, limit):
    cuts = statistics.quantiles(milliseconds, n=20)
    yield under(f"{work}: median", cuts[9] / 1000, limit)
    yield under("... 95th percentile", cuts[18] / 1000, limit)
