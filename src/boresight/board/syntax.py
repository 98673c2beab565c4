"""The words, strings and labels of one line of a `.board` file."""

import re
from typing import NamedTuple

from boresight._base.errors import BoresightError, quote
from boresight.board.terrain import LARGEST
from boresight.hexes import Coords, grid

MISREAD = "so MegaMek will misread it"

_DECIMAL = re.compile(r"([+-]?[0-9]{1,10})(\.[0-9]*)?")
_TOKEN = re.compile(
    r"""
      "(?P<quoted> (?: [^"\\]++ | \\.? )*+ ) "?
    | (?: ' (?P<single> [^']* ) '? | [\u201c\u201d] (?P<curly> [^\u201c\u201d"]* ) .? )
    | (?P<comment> [\#/].* )
    | (?P<bare> (?: [^\s"\#/;]++ | ;[ \t]*(?=\w+:) | ; )++ )
    """,
    re.VERBOSE,
)
_KEYWORD_AND_STRING = re.compile(r'([a-z]+) "([^"\\]*)"')
_ESCAPE = re.compile(r'\\(["\\nrt])')
_UNESCAPED = {"n": "\n", "r": "\r", "t": "\t"}
_ESCAPED = str.maketrans({'"': r"\"", "\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


class Word(NamedTuple):
    """A word or a string. `quoted` means in the straight double quotes that MegaMek wants."""

    text: str
    quoted: bool


def split_line(line: str) -> tuple[list[Word], str]:
    """A line's words, and its comment."""
    if tidy := _KEYWORD_AND_STRING.fullmatch(line):  # most lines that are not hexes are tags
        return [Word(tidy[1], False), Word(tidy[2], True)], ""
    words: list[Word] = []
    for token in _TOKEN.finditer(line):
        text = token[kind := token.lastgroup or ""]
        if kind == "comment":
            return words, text.rstrip()
        if kind == "quoted" and "\\" in text:
            text = _ESCAPE.sub(lambda escape: _UNESCAPED.get(escape[1], escape[1]), text)
        words.append(Word(text, kind == "quoted"))
    return words, ""


def read_whole(text: str, name: str) -> int:
    """A number, cut toward zero as MegaMek cuts it."""
    decimal = _DECIMAL.fullmatch(text)
    if decimal is None or abs(int(decimal[1])) > LARGEST:
        raise BoresightError(f"the {name} must be a whole number, not {quote(text)}")
    return int(decimal[1])


def quoted(text: str) -> str:
    """Text as a string that `split_line` reads back unchanged."""
    return f'"{text.translate(_ESCAPED)}"'


def labels(width: int, height: int) -> list[str]:
    """The labels of each row, with a space between them."""
    columns = [f"{x:02}" for x in range(1, width + 1)]
    rows = (f"{y:02}" for y in range(1, height + 1 if width else 0))
    return [f"{row} ".join(columns) + row for row in rows]


def read_note_label(label: str, width: int, height: int) -> Coords | None:
    """The hex that a note's label names. An ambiguous label is split as MegaMek splits it."""
    if not re.fullmatch(r"[0-9]{3,14}", label):
        return None
    try:
        if grid.on_board(coords := Coords.parse(label, (width, height)), width, height):
            return coords
    except BoresightError:
        pass
    column, row = divmod(int(label), 1000 if int(label) > 9999 else 100)
    return Coords(column - 1, row - 1) if 0 < column <= width and 0 < row <= height else None


def note_label(coords: Coords, width: int, height: int) -> str:
    """A label that `read_note_label` reads back as this hex."""
    if read_note_label(coords.label, width, height) == coords:
        return coords.label
    return f"{coords.x + 1:02}{coords.y + 1:03}"
