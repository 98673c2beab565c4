"""`boresight route`: a ground unit's cheapest route, or its reach."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from boresight import view
from boresight._base.errors import BoresightError
from boresight.cli.board_files import load_whole
from boresight.cli.options import (
    AsJson,
    Beneath,
    BoardFile,
    Force,
    Kind,
    MegaMek,
    Picture,
    Start,
    Tons,
)
from boresight.cli.output import SAID_NO, check_new_files, say, say_json, say_written
from boresight.view.wording import verdict

if TYPE_CHECKING:
    from boresight.board import Board
    from boresight.ground import Reach
    from boresight.hexes.grid import Cell

EXAMPLE = "Example: boresight route river.board 0101 0117 --kind tracked --tons 60"


_USUAL_MP, _ANY_MP = 6, 2**30


def starts_on_deck(board: "Board", start: str, beneath: bool) -> bool:
    """A unit in a bridge's hex is on the deck, unless the user says otherwise."""
    return "bridge" in board[start].terrains and not beneath


def route(
    path: BoardFile,
    start: Start,
    goal: Annotated[str | None, Argument(help="Where to. Leave it out to list its reach.")] = None,
    kind: Kind = "mek",
    tons: Tons = None,
    facing: Annotated[
        str | None, Option(help="N to NW. By default the best, or N for reach.")
    ] = None,
    beneath: Beneath = False,
    mp: Annotated[int | None, Option(help="The points for its reach. By default 6.")] = None,
    out: Picture = None,
    force: Force = False,
    megamek: MegaMek = None,
    as_json: AsJson = False,
) -> None:
    """Find a ground unit's cheapest route, or its reach. Exits with 1 if there is no route."""
    from boresight import ground

    check_new_files(out, force=force)
    board = load_whole(path, megamek)
    on_deck = starts_on_deck(board, start, beneath)

    def reach(points: int) -> "Reach":
        way = facing or "N"
        return ground.reach(board, start, way, points, kind, tons=tons, on_deck=on_deck, climb=None)

    if goal is None:
        _report_reach(board, reach(_USUAL_MP if mp is None else mp), path, out, as_json)
        return
    if mp is not None:
        raise BoresightError("--mp is for a unit's reach. Leave out either it or the goal")
    found = ground.route(board, start, goal, kind, facing=facing, tons=tons, on_deck=on_deck)
    if found:
        words = str(found)
    else:
        barrier = ground.barrier(board, start, goal, kind, tons=tons, on_deck=on_deck)
        words = verdict("No route", str(barrier and barrier.reason))
    if out:
        overlay = (
            view.Track(f"a route of {found.cost} MP", found.hexes)
            if found
            else view.Shade("all that it can reach", reach(_ANY_MP).least >= 0)
        )
        view.draw(board, overlay, title=path.stem).save(out)
    if as_json:
        say_json({"route": found and found._asdict(), "reason": words})
    else:
        say(words)
        say_written(out)
    raise typer.Exit(0 if found else SAID_NO)


def _report_reach(
    board: "Board", reach: "Reach", path: Path, out: Path | None, as_json: bool
) -> None:
    costs = reach.least
    least: dict[Cell, int] = {cell: int(costs[cell.y, cell.x]) for cell in reach.hexes}
    if out:
        shade = view.Shade("in reach, with the MP", costs >= 0, figures=least)
        view.draw(board, shade, title=path.stem).save(out)
    if as_json:
        say_json([{"coords": cell, "cost": cost} for cell, cost in least.items()])
    else:
        say(", ".join(f"{cell} ({cost} MP)" for cell, cost in least.items()))
        say_written(out)
