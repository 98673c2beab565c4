"""Reading the text of a `.board` file."""

import re

import numpy as np
from numpy.typing import NDArray

from boresight._base.errors import BoresightError, at, quote
from boresight._base.files import BYTE_ORDER_MARK
from boresight.board import splitting, syntax
from boresight.board.bodies import Remarks, read_body, stops_short
from boresight.board.problems import Problem
from boresight.board.sheet import Lines, Margins, Origin, Sheet, checked_size
from boresight.board.syntax import MISREAD, Word, read_whole
from boresight.board.terrain import Hex
from boresight.hexes import Coords

_CLEAR = Hex()


def read(text: str) -> Sheet:
    """The sheet that the text describes."""
    return _Reader().read(text)


def _line_numbers(bodies: list[str], given: NDArray[np.int32], first: int) -> Lines:
    """The line that each hex is on."""
    if "\n" not in "".join(bodies):
        return range(first, first + len(given))
    spans = np.array([body.count("\n") + 1 for body in bodies], np.int64).take(given)
    return np.asarray(spans.cumsum() - spans + first)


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
        head, bodies, given, labels, after_end = splitting.split(text)
        for number, line in enumerate(head, 1):
            self.read_other_line(line, number, hexes_before=0)
        if self.size is None:
            place = f"line {len(head) + 1}: a hex comes before" if bodies else "there is no"
            raise BoresightError(f"{place} `size` line. A board starts with: size WIDTH HEIGHT")

        lines = _line_numbers(bodies, given, len(head) + 1)
        sheet = self.read_hexes(bodies, given, lines, *self.size)
        if labels is not None:
            self.check_labels(sheet, labels, lines)
        ended = after_end is not None
        shortfall = self.check_count(sheet, lines, ended)
        if not (ended or shortfall) and bodies and stops_short(bodies[given[-1]]):
            self.warn(int(lines[-1]), "the file stops inside this line, so it looks cut off")
            shortfall = self.warnings[-1]
        self.place_notes(*self.size)
        self.margins.after_end = (after_end or "").rstrip()
        sheet.exit_roads_to_pavement = self.exit_roads_to_pavement
        sheet.origin = Origin(self.warnings, lines, None if ended else shortfall)
        return sheet

    def read_hexes(
        self, bodies: list[str], given: NDArray[np.int32], lines: Lines, width: int, height: int
    ) -> Sheet:
        missing = width * height - len(given)
        if missing < 0:
            raise BoresightError(
                f"line {lines[width * height]}: a {width}x{height} board has room for "
                f"{width * height:,} hexes, but the file gives {len(given):,}. Correct `size`"
            )
        index = np.pad(given, (0, missing), constant_values=len(bodies)) if missing else given
        sheet = Sheet([], index.reshape(height, width), margins=self.margins)
        remarks = {}
        for entry, body in enumerate(bodies):
            try:
                hex_, remark = read_body(body)
            except BoresightError as error:
                place = int(np.argmax(given == entry))
                where = f"line {lines[place]}, hex {sheet.coords(place)}"
                raise BoresightError(f"{where}: {error}") from None
            sheet.palette.append(hex_)
            if remark:
                remarks[entry] = remark
        sheet.palette += [_CLEAR] * bool(missing)

        for place, entry in sheet.where(remarks).items():
            self.take_remarks(remarks[entry], place, sheet.coords(place), int(lines[place]))
        return sheet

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

    def check_labels(self, sheet: Sheet, labels: str, lines: Lines) -> None:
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

    def check_count(self, sheet: Sheet, lines: Lines, ended: bool) -> Problem | None:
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
