"""Mock MegaMek installs, built from the built-in fighters, and a way to run commands on them."""

import sys
import zipfile
from importlib import resources

import pytest

from boresight import cli
from boresight.board import Board, Hex

AVOCET = resources.files("boresight.air").joinpath("data/avocet.blk").read_text("utf-8")
LICENCE = "# Unit data © 2026, under a licence of its own.\n#\n# <Name>\n# Not this\n\n"
TAGS_OF_2026 = """
<UUID>
0198c0de-0000-7000-8000-000000000001
</UUID>
<mul id:>
1234
</mul id:>
<quirks>
easy_pilot
</quirks>
<overview>
<p>The <b>name</b> of this <i>model</i> is “famous”.</p>
</overview>
"""


def blk(chassis, model="", unit_type="AeroSpaceFighter", thrust=6):
    """A unit's file as a release of 2026 has it."""
    heading = f"<UnitType>\n{unit_type}\n</UnitType>\n<Name>\n{chassis}\n</Name>\n"
    heading += f"<Model>\n{model}\n</Model>\n<SafeThrust>\n{thrust}\n</SafeThrust>\n"
    return LICENCE + TAGS_OF_2026 + heading + AVOCET  # of two like tags, the first wins


def board_text(width=2, height=2, terrain=""):
    return Board(width, height, Hex(0, terrain)).dumps()


def write(path, content):
    """Write text or bytes, or a dict of them as a zip."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, dict):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, each in content.items():
                archive.writestr(name, each)
    else:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def mock_install(folder):
    stock = {
        "fighters/Book 1/Shrike SK-1.blk": blk("Shrike", "SK-1"),
        "fighters/Book 1/Shrike SK-10.blk": blk("Shrike", "SK-10", thrust=7),
        "fighters/Book 2/Heron H-2.blk": blk("Hérøn", "H-2", thrust=8),
        "fighters/Book 2/unrelated.blk": blk("Skua"),
        "convfighter/Book 2/Tern T.blk": blk("Tern", "T", "ConvFighter"),
        "vehicles/Book 1/Badger B.blk": blk("Badger", "B", "Tank"),
        "meks/Book 1/Ogre OG-1.mtf": LICENCE + "chassis:Ogre\nmodel:OG-1\nmass:80\n",
    }
    changes = "# old|new\r\nButcher B-1|Butcher B-2\r\n\r\nButcher B-2|Shrike SK-1|\r\nA|B\r\nB|A"
    write(folder / "data/mekfiles/unit_files.zip", stock)
    write(folder / "data/mekfiles/name_changes.txt", changes)
    write(folder / "data/mekfiles/mine/Kite.BLK", blk("Kite", "K-1", thrust=9))
    write(folder / "data/boards/Set 1/4x4 Côte.board", board_text(4, 4))
    write(folder / "data/boards/Set 1/2x2 Hills.board", board_text())
    write(folder / "data/boards/Set 2/2x2 Hills.board", board_text(terrain="rough:1"))
    return folder


def run(capsys, *words):
    """A command's exit code, stdout and stderr."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setattr(sys, "argv", ["boresight", *map(str, words)])
        cli.main()
    return ended.value.code, *capsys.readouterr()
