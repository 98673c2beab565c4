"""The options that several commands have, so that each is named and explained once."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

AsJson = Annotated[bool, Option("--json", help="Print the answer as JSON.")]
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]
MegaMek = Annotated[
    Path | None,
    Option(metavar="DIR", help="MegaMek's folder. By default, $BORESIGHT_MEGAMEK."),
]
VenueName = Annotated[str, Option(help="low_altitude or ground_map.")]
BoardFile = Annotated[Path, Argument(help="A .board file, or the name of one of MegaMek's.")]
NewBoard = Annotated[Path, Option(help="The .board file to write.")]
Picture = Annotated[Path | None, Option(help="Draw it over the map: .svg or .png.")]
Start = Annotated[str, Argument(help="The unit's hex: 0423, or zero-based x,y.")]
Kind = Annotated[str, Option(help="mek, tracked, wheeled, hover or foot.")]
Tons = Annotated[float | None, Option(help="Its weight. By default every deck bears it.")]
Beneath = Annotated[bool, Option("--beneath", help="It starts under a bridge, not on its deck.")]
Shallow = Annotated[bool, Option("--shallow-banks", help="Let water of depth 0 anchor a span.")]
