"""Offline HTML pages: a battle's replay, and an index of other pages and pictures."""

import base64
import functools
from collections.abc import Sequence
from importlib import resources
from typing import NamedTuple

import jinja2
import msgspec

from boresight import air
from boresight._base import files
from boresight._base.errors import BoresightError, at, expect, quote
from boresight.arena import AirReplay, AirScenario, DogfightReplay, Replay, Scenario
from boresight.board import Board
from boresight.view import layout, space
from boresight.view.colours import SIDE_COLOURS
from boresight.view.drawing import bare_map
from boresight.view.overlays import AIRCRAFT_SHAPE
from boresight.view.terrain import Terrain

_AIR_MODULES = (
    *("camera", "marks", "labels"),
    *("air-model", "air-map", "air-chart", "air-panel", "air"),
)
_DOGFIGHT_MODULES = (
    *("vectors", "eye", "dogfight-model", "dogfight-scene", "dogfight-sights"),
    *("dogfight-chart", "dogfight-panel", "dogfight"),
)


class Exhibit(NamedTuple):
    """An entry on an index page. `link` and `picture` are files beside the page."""

    title: str
    text: str
    link: str
    picture: str


def replay_page(replay: Replay) -> str:
    """One HTML file that plays the replay, and asks nothing of any network."""
    if isinstance(replay, DogfightReplay):
        return _page("dogfight.html", replay, space.scenery(replay), _DOGFIGHT_MODULES)
    if not isinstance(replay, AirReplay):
        raise BoresightError(f"expected a replay, not {quote(replay)}. Use arena.record")
    with at("the replay's board"):
        board = Board.parse(replay.board)
    radii = [air.dead_zone_radius(replay.venue, levels) for levels in range(air.MAXIMUM_ALTITUDE)]
    scenery = {
        "extent": layout.extent(board.width, board.height),
        "origin": layout.centre((0, 0)),
        "step": (layout.COLUMN, layout.HALF_HEIGHT),
        "deadZones": [{"radius": r, "outline": layout.disc_outline(r)} for r in radii],
        "colours": SIDE_COLOURS,
        "aircraft": AIRCRAFT_SHAPE,
    }
    return _page("air.html", replay, scenery, _AIR_MODULES, map=bare_map(board))


def _page(name: str, replay: Replay, scenery: object, modules: Sequence[str], **more: str) -> str:
    return template(name).render(
        replay=replay,
        data=msgspec.to_builtins(replay),
        scenery=scenery,
        imports={"imports": {each: _script_url(each) for each in ("dom", "player", *modules)}},
        **more,
    )


def save_replay(replay: Replay, path: files.PathLike) -> None:
    """Write a replay as a page or as JSON, as the name says."""
    expect(replay, Replay, "replay")
    files.write(path, replay.dumps() if _is_json(path) else replay_page(replay))


def check_can_save(scenario: Scenario, path: files.PathLike) -> None:
    """Refuse, before a battle is fought, a replay of it that `save_replay` would refuse."""
    if not _is_json(path) and isinstance(scenario, AirScenario):
        Terrain(scenario.board)


def _is_json(path: files.PathLike) -> bool:
    return files.checked_suffix(path, "a replay", ".html", ".json") == ".json"


def index_page(title: str, exhibits: Sequence[Exhibit]) -> str:
    """A page of cards."""
    return template("index.html").render(title=title, exhibits=exhibits)


def _script_url(name: str) -> str:
    """A module as a URL that holds its own text, so that modules can import each other offline."""
    source = resources.files("boresight.view").joinpath(f"assets/{name}.js").read_bytes()
    return data_url("text/javascript", source)


def data_url(media_type: str, data: bytes) -> str:
    """A URL that holds a whole file."""
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


@functools.cache
def template(name: str, package: str = "boresight.view") -> jinja2.Template:
    """One of the pages in a package's `assets`, with autoescaping on."""
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(package, "assets"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return pages.get_template(name)
