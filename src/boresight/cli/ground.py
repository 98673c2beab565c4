"""`boresight route` and `boresight sight`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from boresight._base.errors import BoresightError
from boresight.cli.board import load_whole
from boresight.cli.options import AsJson, BoardFile, Force, MegaMek, Picture
from boresight.cli.output import SAID_NO, check_new_files, say, say_json

if TYPE_CHECKING:
    from boresight.board import Board
    from boresight.ground import Reach
    from boresight.view import Overlay

ROUTE_EXAMPLE = "Example: boresight route river.board 0101 0117 --kind tracked --tons 60"
SIGHT_EXAMPLE = "Example: boresight sight hills.board 0505 1012 --out sight.svg"

Start = Annotated[str, Argument(help="The unit's hex: 0423, or zero-based x,y.")]
Kind = Annotated[str, Option(help="mek, tracked, wheeled, hover or foot.")]
Tons = Annotated[float | None, Option(help="Its weight. By default every deck bears it.")]
Beneath = Annotated[bool, Option("--beneath", help="It starts under a bridge, not on its deck.")]

_USUAL_MP = 6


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
    from boresight import ground, view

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
        _draw(board, path, out, view.Track(f"a route of {found.cost} MP", found.hexes))
        words = str(found)
    else:
        anywhere = reach(2**30).cost.max(axis=2) >= 0
        _draw(board, path, out, view.Shade("all that it can reach", anywhere))
        barrier = ground.barrier(board, start, goal, kind, tons=tons, on_deck=on_deck)
        words = f"No route: {barrier and barrier.reason}."
    if as_json:
        say_json({"route": found and found._asdict(), "reason": words})
    else:
        say(words)
    raise typer.Exit(0 if found else SAID_NO)


def _report_reach(
    board: "Board", reach: "Reach", path: Path, out: Path | None, as_json: bool
) -> None:
    from boresight import view

    least = {(x, y): int(min(c for c in reach.cost[y, x] if c >= 0)) for x, y in reach.hexes}
    _draw(
        board,
        path,
        out,
        view.Shade("in reach, with the MP", reach.cost.max(axis=2) >= 0, figures=least),
    )
    if as_json:
        say_json([{"coords": cell, "cost": cost} for cell, cost in least.items()])
    else:
        say(", ".join(f"{cell} ({least[cell]} MP)" for cell in reach.hexes))


def sight(
    path: BoardFile,
    start: Start,
    target: Annotated[str | None, Argument(help="Its target. Leave it out for every hex.")] = None,
    kind: Kind = "mek",
    target_kind: Kind = "mek",
    out: Picture = None,
    force: Force = False,
    megamek: MegaMek = None,
    as_json: AsJson = False,
) -> None:
    """Tell what a ground unit can see. Exits with 1 if the target is out of its sight."""
    from boresight import ground, view

    check_new_files(out, force=force)
    board = load_whole(path, megamek)
    here = board.locate(start)
    answer = ground.sight(board, here, target, kind, target_kind) if target else None
    if out or answer is None:
        visible, modifier = ground.visibility(board, here, kind, target_kind)
        hindered = {(x, y): f"+{modifier[y, x]}" for x, y in board if modifier[y, x] > 0}
        ends = [board.locate(target), here] if target else [here]
        hidden = view.Shade("out of sight", ~visible, "#1f2933", hindered)
        _draw(board, path, out, hidden, view.Track(f"seen from {here}", ends))
    if as_json:
        say_json({"modifier": modifier.tolist()} if answer is None else answer._asdict())
    elif answer is not None:
        say(f"{'Yes' if answer.visible else 'No'}: {answer.reason}.")
    else:
        say(f"{visible.sum():,} of {visible.size:,} hexes are in sight from {here}.")
    raise typer.Exit(0 if answer is None or answer.visible else SAID_NO)


def _draw(board: "Board", path: Path, out: Path | None, *overlays: "Overlay") -> None:
    from boresight import view

    if out:
        view.draw(board, *overlays, title=path.stem).save(out)
