"""What the tabs open on."""

import functools
from importlib import resources
from typing import NamedTuple

from boresight import air, arena
from boresight.board import Board, Hex, collapse, generate
from boresight.hexes import Coords


class Example(NamedTuple):
    """A built-in board, and the venue that it is meant for."""

    title: str
    board: Board
    venue: air.Venue


@functools.cache
def boards() -> dict[str, Example]:
    """A board to practise on, and those of the built-in scenarios, by name."""
    found = {"fallen-bridge": Example("Fallen bridge", _fallen_bridge(), air.Venue.LOW_ALTITUDE)}
    for name in arena.built_in_scenarios("air"):
        scenario = arena.AirScenario.built_in(name)
        found[name] = Example(scenario.title, scenario.board, scenario.venue)
    return found


def scene() -> str:
    """The JSON of Newton's cannon."""
    return resources.files("boresight.workbench").joinpath("assets/cannon.json").read_text("utf-8")


def _fallen_bridge() -> Board:
    board = generate(30, 20, seed=7)
    spans = next(each.hexes for each in board.structures if each.kind == "bridge")
    collapse(board, spans[len(spans) // 2])
    board["0504"] = board["0504"].with_terrain("woods", 7)
    board["2517"] = Hex(board["2517"].level, "rugh:1")
    board.margins.descriptions.append("A span is down, and two hexes are mistyped on purpose.")
    board.margins.notes.append((Coords(*spans[len(spans) // 2]), "The flood took this span."))
    return Board.parse(board.dumps())  # so that its problems have line numbers
