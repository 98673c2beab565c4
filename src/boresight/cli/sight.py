"""`boresight sight`: what a ground unit can see."""

from typing import Annotated

import typer
from typer import Argument

from boresight import view
from boresight.cli.board_files import load_whole
from boresight.cli.options import AsJson, BoardFile, Force, Kind, MegaMek, Picture, Start
from boresight.cli.output import SAID_NO, check_new_files, say, say_json, say_written
from boresight.view.colours import SHADOW
from boresight.view.wording import verdict

EXAMPLE = "Example: boresight sight hills.board 0505 1012 --out sight.svg"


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
    import numpy as np

    from boresight import ground

    check_new_files(out, force=force)
    board = load_whole(path, megamek)
    here = board.locate(start)
    answer = ground.sight(board, here, target, kind, target_kind) if target else None
    if out or answer is None:
        visible, modifier = ground.visibility(board, here, kind, target_kind)
    if out:
        hindered = {(x, y): f"+{modifier[y, x]}" for y, x in np.argwhere(modifier > 0).tolist()}
        ends = [board.locate(target), here] if target else [here]
        hidden = view.Shade("out of sight", ~visible, SHADOW, hindered)
        view.draw(board, hidden, view.Track(f"seen from {here}", ends), title=path.stem).save(out)
    if as_json:
        say_json({"modifier": modifier.tolist()} if answer is None else answer._asdict())
    elif answer is not None:
        say(verdict("Yes" if answer.visible else "No", answer.reason))
    else:
        say(f"{visible.sum():,} of {visible.size:,} hexes are in sight from {here}.")
    if not as_json:
        say_written(out)
    raise typer.Exit(0 if answer is None or answer.visible else SAID_NO)
