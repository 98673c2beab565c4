"""Reading a *body*: what follows a hex line's label, up to the next hex line."""

import re
from functools import lru_cache
from typing import NamedTuple

from boresight._base.errors import BoresightError, quote
from boresight.board.syntax import MISREAD, Word, read_whole, split_line
from boresight.board.terrain import Hex, Terrain, make_hex, read_terrain

_AS_MEGAMEK_SAVES = re.compile(r' (-?[0-9]{1,9}) "([^"\\\n]*)" "([^"\\\n]*)"')
_DEFAULTS = [Word("0", quoted=False), Word("", quoted=True), Word("", quoted=True)]


class Remarks(NamedTuple):
    """What a body holds besides its hex."""

    warnings: list[str]
    comment: str
    later_lines: list[str]


def read_body(body: str) -> tuple[Hex, Remarks | None]:
    """The hex in a body, and whatever else there is to say."""
    warnings: list[str] = []
    if tidy := _AS_MEGAMEK_SAVES.fullmatch(body):
        level, terrains, theme = tidy.groups()
        hex_ = make_hex(int(level), _terrains(terrains, warnings), theme)
        return hex_, Remarks(warnings, "", []) if warnings else None
    line, *later_lines = body.rstrip().split("\n")
    words, comment = split_line(line)
    hex_ = _hex(words, warnings)
    remarks = Remarks(warnings, comment, later_lines)
    return hex_, remarks if any(remarks) else None


def stops_short(body: str) -> bool:
    """Whether the last body of a file has neither a line end nor all its values."""
    return "\n" not in body and not _AS_MEGAMEK_SAVES.match(body)


def _hex(words: list[Word], warnings: list[str]) -> Hex:
    if len(words) > len(_DEFAULTS):
        raise BoresightError(
            f"{quote(words[-1].text)} is one value too many. "
            'Write: hex LABEL LEVEL "TERRAINS" "THEME"'
        )
    level, terrains, theme = words + _DEFAULTS[len(words) :]
    if not terrains.quoted:
        warnings.append(f"the terrain is not in double quotes, {MISREAD}")
    return make_hex(read_whole(level.text, "level"), _terrains(terrains.text, warnings), theme.text)


def _terrains(text: str, warnings: list[str]) -> dict[str, Terrain]:
    terrains = {}
    for entry in text.split(";"):
        if entry and not entry.isspace():
            name, terrain, tidy = _entry(entry)
            terrains[name] = terrain
            if not tidy:
                warnings.append(f"{quote(entry)} has capitals or spaces, {MISREAD}")
    return terrains


@lru_cache(maxsize=4096)  # all boards draw on the same few hundred entries
def _entry(entry: str) -> tuple[str, Terrain, bool]:
    return *read_terrain(entry), entry == "".join(entry.lower().split())
