"""Splitting the text of a `.board` file at its hex lines.

What follows a label, up to the next hex line, is a *body*. A large board has only some hundreds of
distinct ones, so they are numbered here, and each is read once.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base import limits
from boresight._base.errors import whole
from boresight._base.files import unix_lines
from boresight.board import blanking

# Each pattern settles the usual line, which starts `hex `, before it tries any other form.
_HEX_LINE = re.compile(r'\n(?:hex |[ \t\xa0]*+[hH][eE][xX][ \t\xa0])[ \t\xa0]*+([^ \t\xa0\n"#/]++)')
_END_LINE = re.compile(r"\n(?=[^h])[ \t\xa0]*+[eE][nN][dD](?![^\s#/])")

_TIDY_SIZE_LINE = re.compile(r"\nsize ([0-9]{1,3}) ([0-9]{1,3})$", re.MULTILINE)
_BLANKED_LINE = re.compile(r"\nhex *( [^\n]*)")

_STRETCH = 2**17  # characters split at a time, since a string for every hex would take gigabytes


class Split(NamedTuple):
    """A file in parts, with LF line ends."""

    head: list[str]  # the lines before the first hex
    bodies: list[str]  # each distinct one
    given: NDArray[np.int32]  # the body of each hex
    labels: str | None  # with spaces between them, or None if all are known to be right
    after_end: str | None  # None if there is no `end`


def split(text: str) -> Split:
    """The parts of a board's text."""
    if len(text) >= limits.BOARD_LINES:
        whole(unix_lines(text).count("\n") + 1, "the number of lines", high=limits.BOARD_LINES)
    return _split_tidy(text) or _split_any(text)


def _split_any(text: str) -> Split:
    text = "\n" + unix_lines(text)
    end = _END_LINE.search(text)
    stop = end.start() if end else len(text)
    start = _next_hex_line(text, 0, stop)
    bodies, labels, given = _numbering(), [], [np.empty(0, np.int32)]
    for stretch in _stretches(text, start, stop):
        parts = _HEX_LINE.split(stretch)
        labels.append(" ".join(parts[1::2]))
        given.append(_numbers(bodies, parts[2::2]))
    head, after_end = text[:start].split("\n")[1:], text[end.end() :] if end else None
    return Split(head, list(bodies), np.concatenate(given), " ".join(labels), after_end)


def _split_tidy(text: str) -> Split | None:
    """The same in half the time, if the hexes stand together before `end`, as MegaMek has them."""
    start, stop = text.find("\nhex "), text.rfind("\nend")
    if not 0 < start < stop:
        return None
    head, tail = "\n" + unix_lines(text[: start + 1])[:-1], unix_lines(text[stop:])
    size, end = _TIDY_SIZE_LINE.search(head), _END_LINE.match(tail)
    if not (size and end) or _HEX_LINE.search(head) or _END_LINE.search(head):
        return None
    labels = blanking.labels(int(size[1]), int(size[2]))
    if hexes := _number_lines(_stretches(text, start, stop), labels):
        return Split(head.split("\n")[1:], *hexes, None, tail[end.end() :])
    return None


def _number_lines(
    stretches: Iterator[str], labels: blanking.Labels
) -> tuple[list[str], NDArray[np.int32]] | None:
    """The distinct bodies and which each line has, if all are hex lines with these labels."""
    lines, given = _numbering(), []
    for stretch in stretches:
        if (blanked := blanking.lines_without(labels, stretch)) is None:
            return None
        given.append(_numbers(lines, blanked))
        labels = labels[:, len(blanked) :]
    distinct = unix_lines(b"\n".join([b"", *lines, b""]).decode())
    found = _BLANKED_LINE.findall(distinct)
    if not len(found) == len(lines) == distinct.count("\n") - 1:
        return None
    bodies = _numbering()  # labels of two lengths leave two blanked lines for one body
    entries = _numbers(bodies, found).take(np.concatenate(given))
    return list(bodies), entries


def _stretches(text: str, start: int, stop: int) -> Iterator[str]:
    while start < stop:
        cut = _next_hex_line(text, start + _STRETCH, stop)
        yield text[start:cut]
        start = cut


def _next_hex_line(text: str, start: int, stop: int) -> int:
    found = _HEX_LINE.search(text, start, stop)
    return found.start() if found else stop


def _numbering() -> defaultdict[Any, int]:
    """A dict that gives each new key the next number."""
    return defaultdict(count().__next__)


def _numbers(numbering: defaultdict[Any, int], keys: list[Any]) -> NDArray[np.int32]:
    return np.fromiter(map(numbering.__getitem__, keys), np.int32, len(keys))
