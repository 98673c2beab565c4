"""Reading the text of a `.board` file.

One regular expression splits the text at its hex lines. What follows a label, up to the next hex
line, is a *body*; a large board has only some hundreds of distinct ones, and each is read once.
"""

import re
from collections import defaultdict
from itertools import count

import numpy as np
from numpy.typing import NDArray

from boresight._base import limits
from boresight._base.errors import BoresightError, at, quote, whole
from boresight._base.files import BYTE_ORDER_MARK, unix_lines
from boresight.board import syntax
from boresight.board.bodies import Remarks, read_body, stops_short
from boresight.board.problems import Problem
from boresight.board.sheet import Margins, Origin, Sheet, checked_size
from boresight.board.syntax import MISREAD, Word, read_whole
from boresight.board.terrain import Hex
from boresight.hexes import Coords

# Each pattern settles the usual line, which starts `hex `, before it tries any other form.
_HEX_LINE = re.compile(r'\n(?:hex |[ \t\xa0]*+[hH][eE][xX][ \t\xa0])[ \t\xa0]*+([^ \t\xa0\n"#/]++)')
_END_LINE = re.compile(r"\n(?=[^h])[ \t\xa0]*+[eE][nN][dD](?![^\s#/])")

_CLEAR = Hex()
_STRETCH = 2**20  # characters split at a time, since a string for every hex would take gigabytes


def read(text: str) -> Sheet:
    """The sheet that the text describes."""
    return _Reader().read(text)


def _split(text: str) -> tuple[str, str, list[str], NDArray[np.int32]]:
    """What precedes the hexes, their labels, the distinct bodies, and which each hex has."""
    numbering: defaultdict[str, int] = defaultdict(count().__next__)
    labels, given = [], [np.empty(0, np.int32)]
    start = first = _next_hex_line(text, 0)
    while start < len(text):
        stop = _next_hex_line(text, start + _STRETCH)
        parts = _HEX_LINE.split(text[start:stop])
        labels.append(" ".join(parts[1::2]))
        entries = map(numbering.__getitem__, parts[2::2])
        given.append(np.fromiter(entries, np.int32, len(parts) // 2))
        start = stop
    return text[:first], " ".join(labels), list(numbering), np.concatenate(given)


def _next_hex_line(text: str, start: int) -> int:
    found = _HEX_LINE.search(text, start)
    return found.start() if found else len(text)


class _Reader:
    def __init__(self) -> None:
        self.size: tuple[int, int] | None = None
        self.exit_roads_to_pavement = True
        self.margins = Margins()
        self.warnings: list[Problem] = []
        self.notes: list[tuple[int, str, str]] = []  # line, label, text

    def read(self, text: str) -> Sheet:
        if text.startswith(BYTE_ORDER_MARK):
            self.warn(1, "MegaMek cannot read past a byte order mark. Save the file without one")
        text = "\n" + unix_lines(text)
        if len(text) > limits.BOARD_LINES:
            whole(text.count("\n"), "the number of lines", high=limits.BOARD_LINES)
        text, ended = self.cut_at_end(text)
        head, labels, bodies, given = _split(text)

        head_lines = head.split("\n")
        for number, line in enumerate(head_lines):
            self.read_other_line(line, number, hexes_before=0)
        if self.size is None:
            place = f"line {len(head_lines)}: a hex comes before" if bodies else "there is no"
            raise BoresightError(f"{place} `size` line. A board starts with: size WIDTH HEIGHT")

        sheet, lines = self.read_hexes(bodies, given, len(head_lines), *self.size)
        self.check_labels(sheet, labels, lines)
        shortfall = self.check_count(sheet, lines, ended)
        if not (ended or shortfall) and bodies and stops_short(bodies[given[-1]]):
            self.warn(int(lines[-1]), "the file stops inside this line, so it looks cut off")
            shortfall = self.warnings[-1]
        self.place_notes(*self.size)
        sheet.exit_roads_to_pavement = self.exit_roads_to_pavement
        sheet.origin = Origin(self.warnings, lines, None if ended else shortfall)
        return sheet

    def cut_at_end(self, text: str) -> tuple[str, bool]:
        end = _END_LINE.search(text)
        if end is None:
            return text, False
        self.margins.after_end = text[end.end() :].rstrip()
        return text[: end.start()], True

    def read_hexes(
        self, bodies: list[str], given: NDArray[np.int32], first_line: int, width: int, height: int
    ) -> tuple[Sheet, NDArray[np.int64]]:
        spans = np.array([body.count("\n") + 1 for body in bodies], np.int64).take(given)
        lines = spans.cumsum() - spans + first_line
        if len(given) > width * height:
            raise BoresightError(
                f"line {lines[width * height]}: a {width}x{height} board has room for "
                f"{width * height:,} hexes, but the file gives {len(given):,}. Correct `size`"
            )

        index = np.full(width * height, len(bodies), np.int32)
        index[: len(given)] = given
        sheet = Sheet([], index.reshape(height, width), margins=self.margins)
        remarks = []
        for entry, body in enumerate(bodies):
            try:
                hex_, remark = read_body(body)
            except BoresightError as error:
                place = int(np.argmax(given == entry))
                where = f"line {lines[place]}, hex {sheet.coords(place)}"
                raise BoresightError(f"{where}: {error}") from None
            sheet.palette.append(hex_)
            remarks.append(remark)
        sheet.palette.append(_CLEAR)

        for place, entry in sheet.where([*remarks, None]).items():
            if remark := remarks[entry]:
                self.take_remarks(remark, place, sheet.coords(place), int(lines[place]))
        return sheet, lines

    def take_remarks(self, remarks: Remarks, place: int, coords: Coords, line: int) -> None:
        warnings, comment, other_lines = remarks
        for warning in warnings:
            self.warn(line, warning, coords)
        if comment:
            self.margins.comments.append((place, comment))
        for number, other in enumerate(other_lines, line + 1):
            self.read_other_line(other, number, hexes_before=place + 1)

    def read_other_line(self, line: str, number: int, hexes_before: int) -> None:
        words, comment = syntax.split_line(line)
        if words and not self.obey(words, number):
            self.warn(number, f"skipped {quote(line.strip())}, which is not a line of a board file")
            comment = f"# {line.strip()}"
        if comment and self.size is None:
            self.margins.heading.append(comment)
        elif comment:
            self.margins.comments.append((hexes_before, comment))

    def obey(self, words: list[Word], number: int) -> bool:
        """Act on a line that is not a hex, or answer False if it means nothing."""
        match words[0].text.lower(), words[1:]:
            case "size", values:
                with at(f"line {number}"):
                    self.read_size(values)
            case "option", [name, value] if name.text.lower() == "exit_roads_to_pavement":
                self.exit_roads_to_pavement = value.text.lower() != "false"
            case "option", [name, value]:
                self.margins.options.append((name.text, value.text))
            case "tag", [_, *_] as values:
                self.margins.tags.append(self.read_string(values, number))
            case "description", [_, *_] as values:
                self.margins.descriptions.append(self.read_string(values, number))
            case "background", [_, *_] as values:
                self.margins.backgrounds.append(self.read_string(values, number))
            case "note", [label, _, *_] as values:
                self.notes.append((number, label.text, self.read_string(values[1:], number)))
            case _:
                return False
        return True

    def read_size(self, values: list[Word]) -> None:
        if len(values) != 2:
            raise BoresightError("`size` takes a width and a height, as in: size 16 17")
        size = checked_size(
            read_whole(values[0].text, "width"), read_whole(values[1].text, "height")
        )
        if self.size not in (None, size):
            raise BoresightError("this second `size` disagrees with the first. Delete one")
        self.size = size

    def read_string(self, words: list[Word], number: int) -> str:
        if len(words) > 1 or not words[0].quoted:
            self.warn(number, f"the text is not in one pair of double quotes, {MISREAD}")
        return " ".join(word.text for word in words)

    def check_labels(self, sheet: Sheet, labels: str, lines: NDArray[np.int64]) -> None:
        height, width = sheet.index.shape
        rows = min(height, len(lines) // max(width, 1) + 1)
        if labels == " ".join(syntax.labels(width, rows)):
            return
        for place, label in enumerate(each[0] for each in re.finditer("[^ ]+", labels)):
            coords = sheet.coords(place)
            if label.lstrip("0") != coords.label.lstrip("0"):
                message = f"this line is labelled {quote(label)}, but its place in the order makes"
                self.warn(
                    int(lines[place]), f"{message} it {coords.label}, and order decides", coords
                )
                return

    def check_count(self, sheet: Sheet, lines: NDArray[np.int64], ended: bool) -> Problem | None:
        given, wanted = len(lines), sheet.index.size
        if given == wanted:
            return None
        outcome = "; the rest are clear" if ended else " and no `end`, so it looks cut off"
        message = f"the file gives {given:,} of its {wanted:,} hexes{outcome}"
        self.warn(int(lines[-1]) + 1 if given else 1, message, sheet.coords(given))
        return self.warnings[-1]

    def place_notes(self, width: int, height: int) -> None:
        for number, label, text in self.notes:
            if coords := syntax.read_note_label(label, width, height):
                self.margins.notes.append((coords, text))
            else:
                self.warn(number, f"skipped a note for {quote(label)}, which is not on the board")
                self.margins.comments.append((0, f"# note {label} {syntax.quoted(text)}"))
        self.margins.comments.sort(key=lambda placed: placed[0])

    def warn(self, line: int, message: str, coords: Coords | None = None) -> None:
        self.warnings.append(Problem("warning", coords, line, message))
