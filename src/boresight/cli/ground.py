"""`boresight route` and `boresight sight`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from boresight.cli.board import BoardFile, Picture, load_whole
from boresight.cli.output import SAID_NO, AsJson, say, say_json

if TYPE_CHECKING:
    from boresight.board import Board
    from boresight.ground import Reach
    from boresight.view import Overlay

ROUTE_EXAMPLE = "Example: boresight route river.board 0101 0117 --kind tracked --tons 60"
SIGHT_EXAMPLE = "Example: boresight sight hills.board 0505 1012 --out sight.svg"

Start = Annotated[str, Argument(help="The unit's hex: 0423, or zero-based x,y.")]
Kind = Annotated[str, Option(help="mek, tracked, wheeled, hover or foot.")]
Tons = Annotated[float | None, Option(help="Its weight. By default every deck bears it.")]


def route(
    path: BoardFile,
    start: Start,
    goal: Annotated[str | None, Argument(help="Where to. Leave it out to list its reach.")] = None,
    kind: Kind = "mek",
    tons: Tons = None,
    facing: Annotated[
        str | None, Option(help="N to NW. By default the best, or N for reach.")
    ] = None,
    mp: Annotated[int, Option(help="The movement points for its reach.")] = 6,
    out: Picture = None,
    as_json: AsJson = False,
) -> None:
    """Find a ground unit's cheapest route, or its reach. Exits with 1 if there is no route."""
    from boresight import ground, view

    board = load_whole(path)
    if goal is None:
        reach = ground.reach(board, start, facing or "N", mp, kind, tons=tons, climb=None)
        _report_reach(board, reach, path, out, as_json)
        return
    found = ground.route(board, start, goal, kind, facing=facing, tons=tons)
    if found:
        _draw(board, path, out, view.Track(f"a route of {found.cost} MP", found.hexes))
        words = str(found)
    else:
        anywhere = ground.reach(board, start, facing or "N", 2**30, kind, tons=tons, climb=None)
        _draw(board, path, out, view.Shade("all that it can reach", anywhere.cost.max(axis=2) >= 0))
        end = board.locate(goal)
        nearest = min(anywhere.hexes, key=end.distance)
        step = ground.step(board, nearest, nearest.directions(end)[0], kind, tons=tons)
        words = f"No route. It can get as near as hex {nearest}, where {step.reason}."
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
    as_json: AsJson = False,
) -> None:
    """Tell what a ground unit can see. Exits with 1 if the target is out of its sight."""
    from boresight import ground, view

    board = load_whole(path)
    here = board.locate(start)
    answer = ground.sight(board, here, target, kind, target_kind) if target else None
    if out or not answer:
        visible, modifier = ground.visibility(board, here, kind, target_kind)
        hindered = {(x, y): f"+{modifier[y, x]}" for x, y in board if modifier[y, x] > 0}
        ends = [board.locate(target), here] if target else [here]
        hidden = view.Shade("out of sight", ~visible, "#1f2933", hindered)
        _draw(board, path, out, hidden, view.Track(f"seen from {here}", ends))
    if as_json:
        say_json(answer._asdict() if answer else {"modifier": modifier.tolist()})
    elif answer:
        say(f"{'Yes' if answer.visible else 'No'}: {answer.reason}.")
    else:
        say(f"{visible.sum():,} of {visible.size:,} hexes are in sight from {here}.")
    raise typer.Exit(SAID_NO if answer and not answer.visible else 0)


def _draw(board: "Board", path: Path, out: Path | None, *overlays: "Overlay") -> None:
    from boresight import view

    if out:
        view.draw(board, *overlays, title=path.stem).save(out)
