"""A unit as a list shows it: what its file says that it is, and where that file lies."""

import re
from typing import NamedTuple

from boresight._base import files
from boresight._base.errors import BoresightError, at, quote
from boresight.air import blk
from boresight.air.designs import Design
from boresight.megamek.sources import Source

_MEK_FIELD = re.compile(r"^(chassis|model):(.*)", re.IGNORECASE | re.MULTILINE)


class Unit(NamedTuple):
    """A unit of any type, whose file has not yet been read in full."""

    heading: blk.Heading
    source: Source

    @property
    def name(self) -> str:
        """Its chassis and model."""
        return self.heading.name

    @property
    def why_not_flown(self) -> str | None:
        """What it is, if it is not a fighter."""
        if self.heading.is_fighter:
            return None
        return f"its type is {quote(self.heading.unit_type)}, which is not a fighter"

    def design(self) -> Design:
        """The fighter, ready to fly."""
        text = self.source.text()
        with at(self.source.path):
            return blk.parse_design(text)


def read_unit(source: Source) -> Unit:
    """The unit in a `.blk` file, or the mek in an `.mtf`."""
    data = source.read()
    try:
        text = data.decode()  # stock files are UTF-8, and detecting that costs more than the rest
    except UnicodeDecodeError:
        text = files.decode(data, source.path)
    heading = _mek_heading(text) if is_mek(source) else blk.read_heading(text)
    if not heading.chassis:
        raise BoresightError(f"{source.path}: this file names no unit. Mend it or remove it")
    return Unit(heading, source)


def is_mek(source: Source) -> bool:
    """Whether it is a mek's file, which never holds a fighter."""
    return source.path.lower().endswith(".mtf")


def _mek_heading(text: str) -> blk.Heading:
    text = files.unix_lines(text)
    if fields := {name.lower(): value.strip() for name, value in _MEK_FIELD.findall(text)}:
        return blk.Heading("Mek", fields.get("chassis", ""), fields.get("model", ""))
    _version, chassis, model, *_ = f"{text.lstrip()}\n\n".split("\n", 3)  # the older form
    return blk.Heading("Mek", chassis.strip(), model.strip())
