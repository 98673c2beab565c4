"""Finding a fighter in a large install, and checking a map pack."""

import tempfile
import zipfile
from importlib import resources
from pathlib import Path

from commands import run
from timing import CORPUS, best, under

from boresight.board import generate
from boresight.megamek import Install

UNITS = 10_000
LICENCE = "# A line of the licence comment that heads each file of a release of 2026.\n" * 20
ANSWERED = (0, 1)  # some real boards have errors
MEGABYTES = "{:.0f} MB".format


def rows():
    with tempfile.TemporaryDirectory() as folder:
        yield from finding(Path(folder))
        yield from checking(Path(folder))


def finding(folder):
    """The worst case: every unit is a `.blk`, so every one is opened."""
    built_in = resources.files("boresight.air").joinpath("data")
    models = sorted((CORPUS / "units" if CORPUS else Path(str(built_in))).glob("*.blk"))
    texts = [model.read_text("utf-8") for model in models]
    (folder / "data/mekfiles").mkdir(parents=True)
    with zipfile.ZipFile(
        folder / "data/mekfiles/unit_files.zip", "w", zipfile.ZIP_DEFLATED
    ) as zip_:
        for number in range(UNITS):
            heading = f"<Name>\nUnit{number}\n</Name>\n<Model>\nA\n</Model>\n"
            text = LICENCE + heading + texts[number % len(texts)]
            zip_.writestr(f"fighters/book {number % 50}/{number}.blk", text)
    name = f"Unit{UNITS - 1}"
    (taken,) = best(lambda: Install(folder).fighter(f"{name} A"), repeat=5)
    yield under(f"a fighter among {UNITS:,} zipped units", taken, 1)
    whole = min(run(f"units {name} --megamek .", folder)[0] for _ in range(5))
    yield under("... as boresight units, in a new process", whole, 1)


def checking(folder):
    if CORPUS:
        boards = [path.read_bytes() for path in sorted(CORPUS.glob("boards/*.board"))]
    else:
        boards = [generate(48, 51, seed=seed).dumps() for seed in range(197)]
    for name, copies in (("pack", 1), ("large", 10)):
        with zipfile.ZipFile(folder / f"{name}.zip", "w", zipfile.ZIP_DEFLATED) as zip_:
            for number, board in enumerate(boards * copies):
                zip_.writestr(f"{number}.board", board)
    taken, memory = min(run("board check pack.zip", folder, ANSWERED) for _ in range(5))
    yield under(f"boresight board check, a zip of {len(boards)} boards", taken, 3)
    yield under("... its peak memory", memory, show=MEGABYTES)
    memory = run("board check large.zip", folder, ANSWERED)[1]
    yield under("... and with ten times as many", memory, show=MEGABYTES)
    taken = run("board check pack.zip --out sheet.html", folder, ANSWERED)[0]
    yield under("... with a contact sheet", taken)
    size = (folder / "sheet.html").stat().st_size / 1e6
    yield under("... the size of the sheet", size, show="{:.1f} MB".format)
