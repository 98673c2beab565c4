"""A battle's replay as one offline page."""

from collections.abc import Sequence
from importlib import resources

import msgspec

from boresight import air
from boresight._base import files
from boresight._base.errors import BoresightError, at, expect, quote
from boresight.air.events import Moved
from boresight.arena import AirReplay, AirScenario, DogfightReplay, Replay, Scenario
from boresight.board import Board
from boresight.hexes import Coords
from boresight.view import layout, space
from boresight.view.colours import SIDE_COLOURS
from boresight.view.maps import bare_map
from boresight.view.pages import data_url, render
from boresight.view.terrain import Terrain
from boresight.view.wording import sentence

_AIR_MODULES = (
    *("camera", "marks", "labels"),
    *("air-model", "air-map", "air-chart", "air-panel", "air"),
)
_DOGFIGHT_MODULES = (
    *("vectors", "eye", "dogfight-model", "dogfight-scene", "dogfight-sights"),
    *("dogfight-chart", "dogfight-panel", "dogfight"),
)


def replay_page(replay: Replay) -> str:
    """One HTML file that plays the replay, and asks nothing of any network."""
    if isinstance(replay, DogfightReplay):
        return _page("dogfight.html", replay, space.scenery(replay), _DOGFIGHT_MODULES)
    if not isinstance(replay, AirReplay):
        raise BoresightError(f"expected a replay, not {quote(replay)}. Use arena.record")
    with at("the replay's board"):
        board = Board.parse(replay.board)
    return _page("air.html", replay, _air_scenery(replay, board), _AIR_MODULES, map=bare_map(board))


def _air_scenery(replay: AirReplay, board: Board) -> dict[str, object]:
    """What the page needs beside the replay."""
    radii = [air.dead_zone_radius(replay.venue, levels) for levels in range(air.MAXIMUM_ALTITUDE)]
    whys = [
        each.why for round_ in replay.rounds for each in round_.events if isinstance(each, Moved)
    ]
    stances = [each for round_ in replay.rounds for each in round_.stances if each]
    reasons = [each.reason for each in whys] + [each.reason for each in stances]
    ends = sorted({option.position for why in whys for option in why.considered})
    return layout.for_scripts() | {
        "extent": layout.extent(board.width, board.height),
        "deadZones": [{"radius": r, "outline": layout.disc_outline(r)} for r in radii],
        "colours": SIDE_COLOURS,
        "ceiling": air.MAXIMUM_ALTITUDE,
        "labels": {f"{x},{y}": str(Coords(x, y)) for x, y in ends},
        "sentences": [*{reason: sentence(reason) for reason in reasons}.items()],
    }


def _page(name: str, replay: Replay, scenery: object, modules: Sequence[str], **more: str) -> str:
    return render(
        name,
        replay=replay,
        data=msgspec.to_builtins(replay),
        scenery=scenery,
        imports={
            "imports": {each: _script_url(each) for each in ("dom", "drag", "player", *modules)}
        },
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


def _script_url(name: str) -> str:
    """A module as a URL that holds its own text, so that modules can import each other offline."""
    source = resources.files("boresight.view").joinpath(f"assets/{name}.js").read_bytes()
    return data_url("text/javascript", source)
