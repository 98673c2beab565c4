"""The page and its files. Every list of choices in it comes from the library's own tables."""

import base64
import functools
import hashlib
import json
from importlib import resources
from pathlib import PurePath

from boresight import air, dogfight, ground
from boresight._base import limits
from boresight.hexes import Direction
from boresight.posture import CombatPosture
from boresight.view import colours, layout, pages
from boresight.workbench import air_tab, battle_tab, examples, questions

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}


@functools.cache
def assets() -> dict[str, tuple[bytes, str]]:
    """The content and type of each script and style sheet. No other file is ever served."""
    return {
        file.name: (file.read_bytes(), _MEDIA_TYPES[suffix])
        for package in ("view", "workbench")
        for file in resources.files(f"boresight.{package}").joinpath("assets").iterdir()
        if (suffix := PurePath(file.name).suffix) in _MEDIA_TYPES
    }


def import_map() -> str:
    """Where each module is. They import one another by bare name, as they do in a replay."""
    scripts = sorted(name for name in assets() if name.endswith(".js"))
    return json.dumps({"imports": {PurePath(name).stem: f"/assets/{name}" for name in scripts}})


def digest(script: str) -> str:
    """The name by which a content security policy lets one inline script through."""
    return f"sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}"


@functools.cache
def render(ready: bool) -> str:
    """The page, which warns of the compiler unless it is `ready`."""
    craft = dogfight.built_in_craft().values()
    return pages.render(
        "workbench.html",
        "boresight.workbench",
        ready=ready,
        imports=import_map(),
        limits=limits,
        sides=air_tab.SIDES,
        colours=colours,
        boards={name: example.title for name, example in examples.boards().items()},
        venues=[venue.value for venue in air.Venue],
        designs=list(air.built_in_designs()),
        facings={side.value: side.name for side in Direction},
        altitudes=(air.MINIMUM_ALTITUDE, air.MAXIMUM_ALTITUDE),
        postures=[posture.value for posture in CombatPosture],
        kinds=[kind.name.lower() for kind in ground.UnitKind],
        attackers={each.code: each.name for each in craft if each.lasers},
        targets={each.code: each.name for each in craft},
        skills=[skill.words for skill in dogfight.Skill],
        catalogue=_catalogue(),
    )


def _catalogue() -> dict[str, object]:
    """What the page's scripts need."""
    return layout.for_scripts() | {
        "hexagon": f"M0 0{layout.HEXAGON}",
        "sides": air_tab.SIDES,
        "ceiling": air.MAXIMUM_ALTITUDE,
        "windowHexes": limits.WINDOW_HEXES,
        "fileBytes": {kind: opener.limit for kind, opener in questions.OPENERS.items()},
        "scene": examples.scene(),
        "scenarios": battle_tab.scenarios(),
    }
