"""`boresight board`: check, show, draw, combine and generate maps."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from boresight._base.errors import BoresightError, at, member, whole
from boresight.cli import check
from boresight.cli.board_files import load_board, load_whole, save_board
from boresight.cli.options import AsJson, BoardFile, Force, MegaMek, NewBoard, VenueName
from boresight.cli.output import say, say_json, say_written

if TYPE_CHECKING:
    from boresight.board import Board

app = typer.Typer(
    no_args_is_help=True,
    help="Check, show, draw, combine and generate .board maps.",
    epilog=check.EXAMPLE,
)


app.command(epilog=check.EXAMPLE)(check.check)


@app.command(epilog="Example: boresight board show valley.board --hex 0423")
def show(
    path: BoardFile,
    hex_: Annotated[str | None, Option("--hex", help="One hex: 0423, or zero-based x,y.")] = None,
    megamek: MegaMek = None,
    as_json: AsJson = False,
) -> None:
    """Sum up a board, or tell all that is in one hex."""
    board = load_board(path, megamek)
    facts = _hex_facts(board, hex_) if hex_ else _board_facts(board)
    if as_json:
        say_json(facts)
        return
    for name, value in facts.items():
        if value or value == 0:
            say(f"{name + ':':<14}{_words(value)}")


def _board_facts(board: "Board") -> dict[str, Any]:
    levels = board.levels
    terrains = {name: int(board.has(name).sum()) for name in board.terrain_names}
    return {
        "width": board.width,
        "height": board.height,
        "levels": {"lowest": int(levels.min()), "highest": int(levels.max())}
        if levels.size
        else {},
        "terrains": dict(Counter(terrains).most_common()),
        "structures": dict(Counter(structure.kind for structure in board.structures)),
        "problems": dict(Counter(problem.severity for problem in board.problems)),
        "tags": board.margins.tags,
        "descriptions": board.margins.descriptions,
    }


def _hex_facts(board: "Board", typed: str) -> dict[str, Any]:
    from boresight.hexes import Direction

    coords = board.locate(typed)
    hex_ = board[coords]
    exits = {
        name: " ".join(side.name for side in Direction if terrain.has_exit(side))
        for name, terrain in hex_.terrains.items()
    }
    return {
        "label": coords.label,
        "position": coords._asdict(),
        "level": hex_.level,
        "terrains": {name: terrain.level for name, terrain in hex_.terrains.items()},
        "exits": {name: sides for name, sides in exits.items() if sides},
        "theme": hex_.theme,
        "notes": [text for where, text in board.margins.notes if where == coords],
        "problems": [problem.message for problem in board.problems if problem.coords == coords],
    }


def _words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {each}" for name, each in value.items())
    return "; ".join(value) if isinstance(value, list) else str(value)


@app.command(epilog="Example: boresight board draw valley.board --out map.png --dead-zone 0809")
def draw(
    path: BoardFile,
    out: Annotated[Path, Option(help="The picture to write: .svg or .png.")],
    dead_zone: Annotated[str | None, Option(help="Show the dead zone round this hex.")] = None,
    altitude: Annotated[int, Option(help="The altitude of the pose in that hex.")] = 5,
    target_altitude: Annotated[int | None, Option(help="By default, 1 to 3 levels away.")] = None,
    venue: VenueName = "low_altitude",
    width: Annotated[int | None, Option(help="The width of a PNG, in pixels.")] = None,
    megamek: MegaMek = None,
    as_json: AsJson = False,
) -> None:
    """Draw a board, with its problems marked."""
    from boresight import air, view

    board, where = load_board(path, megamek), member(air.Venue, venue, "venue")
    overlays: list[view.Overlay] = [view.Faults(board.problems)]
    if target_altitude is not None and not dead_zone:
        raise BoresightError("--target-altitude needs --dead-zone, the hex that it is seen from")
    if dead_zone:
        overlays.append(view.DeadZone(where, dead_zone, altitude, target_altitude))
        overlays.append(view.Marker(dead_zone, caption=f"altitude {altitude}"))
    view.draw(board, *overlays, title=path.stem).save(out, width)
    if as_json:
        say_json({"file": str(out)})
    else:
        say_written(out)


@app.command(epilog="Example: boresight board combine a.board b.board --turn 2 --out wide.board")
def combine(
    paths: Annotated[list[Path], Argument(help="Sheets of one size, row by row.")],
    out: NewBoard,
    across: Annotated[int | None, Option(help="Sheets in a row. By default, all.")] = None,
    turn: Annotated[list[int] | None, Option(help="Turn this sheet, from 1, by 180°.")] = None,
    megamek: MegaMek = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Lay sheets together as one board."""
    from boresight import board

    sheets = [load_whole(path, megamek) for path in paths]
    for number in set(turn or []):
        with at(paths[whole(number, "--turn", 1, len(paths)) - 1]):
            sheets[number - 1] = board.turned(sheets[number - 1])
    save_board(board.combine(sheets, across), out, force, as_json)


@app.command(epilog="Example: boresight board generate 32 34 --seed 7 --canyons 1 --out new.board")
def generate(
    width: Annotated[int, Argument(help="Columns.")],
    height: Annotated[int, Argument(help="Rows.")],
    out: NewBoard,
    seed: Annotated[int, Option(help="The same seed gives the same board.")] = 1,
    hills: Annotated[int, Option(help="The highest level.")] = 3,
    woods: Annotated[float, Option(help="The share of land that is wooded.")] = 0.2,
    rivers: Annotated[int, Option(help="How many, west to east.")] = 1,
    canyons: Annotated[int, Option(help="How many, west to east.")] = 0,
    roads: Annotated[int, Option(help="How many, north to south, with bridges.")] = 1,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a board of seeded terrain."""
    from boresight import board

    made = board.generate(
        width,
        height,
        seed=seed,
        hills=hills,
        woods=woods,
        rivers=rivers,
        canyons=canyons,
        roads=roads,
    )
    save_board(made, out, force, as_json)
