"""Reading a *body*: what follows a hex line's label, up to the next hex line."""

import re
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


class BodyReader:
    """Reads the bodies of one file, and each distinct terrain entry only once."""

    def __init__(self) -> None:
        self._entries: dict[str, tuple[str, Terrain]] = {}

    def read(self, body: str) -> tuple[Hex, Remarks | None]:
        """The hex in a body, and whatever else there is to say."""
        warnings: list[str] = []
        if tidy := _AS_MEGAMEK_SAVES.fullmatch(body):
            level, terrains, theme = tidy.groups()
            hex_ = make_hex(int(level), self._terrains(terrains, warnings), theme)
            return hex_, Remarks(warnings, "", []) if warnings else None
        line, *later_lines = body.rstrip().split("\n")
        words, comment = split_line(line)
        hex_ = self._hex(words, warnings)
        remarks = Remarks(warnings, comment, later_lines)
        return hex_, remarks if any(remarks) else None

    def _hex(self, words: list[Word], warnings: list[str]) -> Hex:
        if len(words) > len(_DEFAULTS):
            raise BoresightError(
                f"{quote(words[-1].text)} is one value too many. "
                'Write: hex LABEL LEVEL "TERRAINS" "THEME"'
            )
        level, terrains, theme = words + _DEFAULTS[len(words) :]
        if not terrains.quoted:
            warnings.append(f"the terrain is not in double quotes, {MISREAD}")
        height = read_whole(level.text, "level")
        return make_hex(height, self._terrains(terrains.text, warnings), theme.text)

    def _terrains(self, text: str, warnings: list[str]) -> dict[str, Terrain]:
        terrains = {}
        for entry in text.split(";"):
            known = self._entries.get(entry)
            if known is None:
                if not entry.strip():
                    continue
                known = read_terrain(entry)
                if entry == "".join(entry.lower().split()):
                    self._entries[entry] = known
                else:
                    warnings.append(f"{quote(entry)} has capitals or spaces, {MISREAD}")
            terrains[known[0]] = known[1]
        return terrains
