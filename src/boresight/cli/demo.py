"""`boresight demo`: a little of everything, behind one index page."""

from pathlib import Path
from typing import Annotated

import typer

from boresight._base import files
from boresight._base.errors import BoresightError
from boresight.cli.options import AsJson
from boresight.cli.output import say, say_json

EXAMPLE = "Example: boresight demo --out boresight-demo"


def demo(
    out: Annotated[Path, typer.Option(help="The folder to write.")] = Path("boresight-demo"),
    as_json: AsJson = False,
) -> None:
    """Fight battles and a tournament, draw maps, plan a crossing and fire Newton's cannon."""
    from boresight.cli.exhibits import write_all
    from boresight.view.pages import index_page

    index = out / "index.html"
    if index.exists() and "· Boresight</title>" not in files.read_text(index):
        raise BoresightError(f"{index}: this is not the demo's own page. Choose another --out")
    with files.writing(out):
        out.mkdir(parents=True, exist_ok=True)
    exhibits = write_all(out)
    files.write(index, index_page("Demo", exhibits))
    if as_json:
        say_json({"index": str(index), "exhibits": [exhibit._asdict() for exhibit in exhibits]})
        return
    for exhibit in exhibits:
        say(f"{exhibit.title}. {exhibit.text}")
    say(f"\nOpen {index.resolve().as_uri()}")
