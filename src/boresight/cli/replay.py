"""`boresight replay`: make a page from a stored replay."""

from pathlib import Path
from typing import Annotated

import typer

from boresight.cli.options import AsJson
from boresight.cli.results import say_result

EXAMPLE = "Example: boresight replay game.json --out game.html"


def replay(
    file: Annotated[Path, typer.Argument(help="A replay saved as JSON.")],
    out: Annotated[Path | None, typer.Option(help="Write it as an .html page.")] = None,
    as_json: AsJson = False,
) -> None:
    """Report on a stored replay, or make a page of it."""
    from boresight import arena, view

    loaded = arena.Replay.load(file)
    assert isinstance(loaded, arena.AirReplay | arena.DogfightReplay)
    if out:
        view.save_replay(loaded, out)
    say_result(loaded.result, [out] if out else [], as_json)
