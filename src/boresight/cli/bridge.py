"""`boresight bridge`: check, list, plan, place and repair spans."""

from typing import Annotated

import typer
from typer import Argument, Option

from boresight._base.errors import BoresightError, quote
from boresight._base.text import counted
from boresight.cli import crossing
from boresight.cli.board_files import load_whole, save_board
from boresight.cli.options import AsJson, BoardFile, Force, MegaMek, NewBoard, Picture, Shallow
from boresight.cli.output import SAID_NO, check_new_files, say, say_json, say_written
from boresight.view.colours import AMBER
from boresight.view.wording import verdict

app = typer.Typer(
    no_args_is_help=True,
    help="Check, list, plan, place and repair bridge spans.",
    epilog=crossing.EXAMPLE,
)

Site = Annotated[str, Argument(help="The span's hex: 0423, or zero-based x,y.")]
Exits = Annotated[str, Argument(help="The two sides that it joins, as N-S; or their mask, as 9.")]
Repair = Annotated[bool, Option("--repair", help="Ask about repairing, and not building.")]
SpanType = Annotated[int, Option("--type", help="1 light, 2 medium, 3 heavy, 4 hardened.")]
Strength = Annotated[
    int | None, Option(help="The tons that it bears. By default, as engineers build.")
]


@app.command(epilog="Example: boresight bridge check river.board 0505 N-S")
def check(
    path: BoardFile,
    site: Site,
    exits: Exits,
    repair: Repair = False,
    shallow_banks: Shallow = False,
    megamek: MegaMek = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a span may go in a hex, and why not. Exits with 1 if it may not."""
    from boresight import bridges

    where = load_whole(path, megamek), site, _mask(exits)
    issue = (bridges.bridge_repair_issue if repair else bridges.bridge_site_issue)(
        *where, shallow_banks
    )
    reason = bridges.explain(*where, repair=repair, shallow_banks=shallow_banks)
    if as_json:
        say_json({"issue": issue.name, "reason": reason})
    else:
        say(verdict(issue.name, reason))
    raise typer.Exit(SAID_NO if issue else 0)


@app.command(epilog="Example: boresight bridge sites river.board --out sites.svg")
def sites(
    path: BoardFile,
    repair: Repair = False,
    shallow_banks: Shallow = False,
    out: Picture = None,
    force: Force = False,
    megamek: MegaMek = None,
    as_json: AsJson = False,
) -> None:
    """List every hex where a span may go, with the ways that it may lie."""
    import numpy as np

    from boresight import bridges, view
    from boresight.hexes import Coords

    check_new_files(out, force=force)
    board = load_whole(path, megamek)
    valid = bridges.batch.all_sites(board, repair=repair, shallow_banks=shallow_banks) == 0
    names = np.array([bridges.exit_names(exits) for exits in bridges.ORIENTATIONS])
    found = {
        Coords(x, y): names[valid[y, x]].tolist()
        for y, x in np.argwhere(valid.any(axis=2)).tolist()
    }
    if out:
        counts = {(*cell,): len(ways) for cell, ways in found.items()}
        shade = view.Shade(
            "a site, with the ways that a span may lie", valid.any(axis=2), AMBER, counts
        )
        view.draw(board, shade, title=path.stem).save(out)
    if as_json:
        say_json([{"coords": cell, "exits": ways} for cell, ways in found.items()])
        return
    for cell, ways in found.items():
        say(f"{cell}: {' '.join(ways)}")
    say(f"{counted(len(found), 'site')} to {'repair' if repair else 'build on'}.")
    say_written(out)


app.command(epilog=crossing.EXAMPLE)(crossing.plan)


@app.command("place", epilog="Example: boresight bridge place river.board 0505 N-S --out new.board")
@app.command("repair", epilog="Example: boresight bridge repair old.board 0505 N-S --out new.board")
def place(
    context: typer.Context,
    path: BoardFile,
    site: Site,
    exits: Exits,
    out: NewBoard,
    bridge_type: SpanType = 2,
    cf: Strength = None,
    shallow_banks: Shallow = False,
    megamek: MegaMek = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Put a span on the board: a new one with `place`, or a fallen one with `repair`."""
    from boresight import bridges

    board = load_whole(path, megamek)
    if cf is None:
        if bridge_type not in (1, 2):
            raise BoresightError(f"engineers build types 1 and 2. Give --cf for type {bridge_type}")
        cf = bridges.engineer_cf(bridge_type, bridges.is_over_water(board[site]))
    build = bridges.place_repaired_bridge if context.info_name == "repair" else bridges.place_bridge
    build(board, site, _mask(exits), bridge_type, cf, shallow_banks)
    save_board(board, out, force, as_json)


def _mask(typed: str) -> int:
    from boresight import bridges

    if typed.isascii() and typed.isdigit() and len(typed) < 10:
        return int(typed)
    sides = typed.replace(",", "-").split("-")
    if len(sides) != 2:
        raise BoresightError(f"{quote(typed)} is not two sides. Type them as N-S or NE-SW")
    return bridges.exits_for(*sides)
