"""Keeping users' text as text."""

import re

# Control characters but tab and line feed, the marks that reorder text, and what XML forbids.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_OBEYED = tuple("=+-@'")  # a spreadsheet takes these to start a formula, or the last to start text
_LONGEST_CELL = 10_000


def plain(text: object) -> str:
    """Text with nothing in it that a terminal would obey or a drawing would choke on."""
    return _UNPRINTABLE.sub("\ufffd", str(text))


def csv_cell(value: object) -> str:
    """One line of text that a spreadsheet will show, and not run."""
    text = plain(value).replace("\n", " ")[:_LONGEST_CELL]
    return f"'{text}" if text.lstrip().startswith(_OBEYED) and not _NUMBER.fullmatch(text) else text


def counted(count: int, noun: str) -> str:
    """A count with its noun, as in `1 error` or `2 hexes`."""
    ending = "es" if noun.endswith("x") else "s"
    return f"{count:,} {noun}{'' if count == 1 else ending}"
