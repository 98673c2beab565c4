"""The board that the Air and Map tabs share: its facts, its pictures and its file.

A large board is shown as a bitmap, with the hexes in view drawn over it once they can be read.
"""

import msgspec

from boresight._base import limits
from boresight._base.errors import whole
from boresight._base.text import counted, plain
from boresight.board import Problem
from boresight.hexes.grid import Cell
from boresight.view import layout
from boresight.view.pages import data_url
from boresight.view.terrain import Terrain
from boresight.view.thumbnails import thumbnail
from boresight.workbench import shelf
from boresight.workbench.shelf import Version
from boresight.workbench.sketches import Answer, first_few, markup, samples

_OVERVIEW_PIXELS = 1_200


class Window(msgspec.Struct):
    """The hexes of a board from one corner to the opposite one."""

    board: Version
    first: Cell
    last: Cell
    labelled: bool = True


def summary(question: Version) -> Answer:
    """A board's size, words, problems and legend, and what its last edit did."""
    board, outcome, _ = shelf.get(question)
    problems = sorted(board.problems, key=lambda problem: problem.severity != "error")
    errors = sum(problem.severity == "error" for problem in problems)
    return {
        "size": (board.width, board.height),
        "extent": layout.extent(board.width, board.height),
        "words": first_few([*board.margins.descriptions, *board.margins.tags]),
        "tally": f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}",
        "problems": [_problem(problem) for problem in problems[: limits.LISTED_PROBLEMS]],
        "unlisted": len(problems[limits.LISTED_PROBLEMS :]),
        "legend": samples(Terrain(board, ((0, 0), (0, 0))).legend()),
        "outcome": outcome,
    }


def overview(question: Version) -> str:
    """The whole board as a bitmap, in a URL."""
    png = thumbnail(shelf.get(question).board, [], _OVERVIEW_PIXELS)
    return data_url("image/png", png)


def detail(question: Window) -> Answer:
    """A window of the board as SVG, and the box of the map that it fills."""
    board = shelf.get(question.board).board
    (left, top), (right, bottom) = window = (
        board.locate(question.first),
        board.locate(question.last),
    )
    width, height = (
        whole(right - left + 1, "its width", 1),
        whole(bottom - top + 1, "its height", 1),
    )
    whole(width * height, "the number of hexes in a window", high=limits.WINDOW_HEXES)
    # Inside the board, the box leaves out the jagged rim of the window.
    x1, y1 = layout.centre((left, top))
    x2, y2 = layout.centre((right, bottom))
    x1, y1 = x1 * (left > 0), y1 * (top > 0)
    full_width, full_height = layout.extent(board.width, board.height)
    x2 = x2 if right < board.width - 1 else full_width
    y2 = y2 if bottom < board.height - 1 else full_height
    box = x1, y1, x2 - x1, y2 - y1
    terrain = Terrain(board, window, question.labelled)
    return {"picture": markup(terrain.elements(), box), "box": box}


def file_text(question: Version) -> str:
    """The text of the board's file, with MegaMek's line ends."""
    return shelf.get(question).board.dumps().replace("\n", "\r\n")


def _problem(problem: Problem) -> Answer:
    place = [f"hex {problem.coords}"] * bool(problem.coords)
    place += [f"line {problem.line}"] * bool(problem.line)
    return {
        "severity": problem.severity,
        "hex": problem.coords,
        "place": ", ".join(place),
        "message": plain(problem.message),
    }
