"""`boresight bridge plan`: the fewest spans that open a route."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from boresight._base import limits
from boresight._base.errors import unknown, whole
from boresight.cli.board_files import check_new_board, load_whole, save_board
from boresight.cli.options import (
    AsJson,
    Beneath,
    BoardFile,
    Force,
    Kind,
    MegaMek,
    Picture,
    Shallow,
    Start,
    Tons,
)
from boresight.cli.output import SAID_NO, check_new_files, say, say_json, say_table, say_written
from boresight.cli.route import starts_on_deck
from boresight.view.wording import verdict

if TYPE_CHECKING:
    from boresight.bridges import Crossing
    from boresight.bridges.stock import Builder

EXAMPLE = "Example: boresight bridge plan river.board 0101 0117 --kind tracked --tons 60"

_TYPES = ("light", "medium", "heavy")


def plan(
    path: BoardFile,
    start: Start,
    goal: Annotated[str, Argument(help="Where it is to get to.")],
    kind: Kind = "mek",
    tons: Tons = None,
    engineers: Annotated[
        int | None, Option(help="Platoons at hand. With no builders named, as many as it takes.")
    ] = None,
    layer: Annotated[
        list[str] | None, Option(help="A bridge layer: light, medium or heavy. Repeat for each.")
    ] = None,
    facing: Annotated[str | None, Option(help="N to NW. By default the best.")] = None,
    beneath: Beneath = False,
    shallow_banks: Shallow = False,
    out: Picture = None,
    save: Annotated[Path | None, Option(help="Write the board with the spans built.")] = None,
    force: Force = False,
    megamek: MegaMek = None,
    as_json: AsJson = False,
) -> None:
    """Find the fewest spans that open a route. Exits with 1 if none would."""
    from boresight import bridges, view

    check_new_files(out, force=force)
    if save:
        check_new_board(save, force)
    board = load_whole(path, megamek)
    crew = None if engineers is None and not layer else _crew(start, engineers or 0, layer or [])
    crossing = bridges.plan_crossing(
        board,
        start,
        goal,
        kind,
        tons=tons,
        builders=crew,
        facing=facing,
        on_deck=starts_on_deck(board, start, beneath),
        shallow_banks=shallow_banks,
    )
    if out:
        view.draw_crossing(board, crossing, title=path.stem).save(out)
    if save and crossing:
        crossing.build(board)
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            save_board(board, save, force)
    if as_json:
        spans = [span._asdict() for span in crossing.spans]
        route = crossing.route and crossing.route._asdict()
        why = {"reason": crossing.reason, "obstacle": crossing.obstacle}
        say_json({"spans": spans, "route": route} | why)
    else:
        _report(crossing, len(layer or []))
        say_written(out)
    raise typer.Exit(0 if crossing else SAID_NO)


def _crew(start: str, engineers: int, layers: list[str]) -> list["Builder"]:
    from boresight.bridges import BridgeLayer, EngineerPlatoon

    for name in layers:
        if name.lower() not in _TYPES:
            raise unknown("bridge layer", name, _TYPES)
    platoons = [EngineerPlatoon(start)] * whole(engineers, "--engineers", 0, limits.BUILDERS)
    return [*(BridgeLayer(_TYPES.index(name.lower()) + 1) for name in layers), *platoons]


def _report(crossing: "Crossing", layers: int) -> None:
    from boresight.bridges import exit_names

    say(verdict("Yes" if crossing else "No crossing", crossing.reason))
    rows = [
        (
            f"{number}. {'repair' if span.repair else 'build'}",
            span.target,
            exit_names(span.exits),
            f"{_TYPES[span.bridge_type - 1]}, CF {span.cf}",
            f"layer {span.builder + 1}"
            if span.builder < layers
            else f"platoon {span.builder - layers + 1}",
            span.bank,
        )
        for number, span in enumerate(crossing.spans, 1)
    ]
    if rows:
        say_table(("", "hex", "sides", "span", "by", "from"), rows)
    if crossing:
        say(crossing.route)
