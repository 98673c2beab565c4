"""What checking a board found, and what checking many came to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from boresight._base.text import counted
from boresight.board import Board, Problem
from boresight.board.problems import Severity
from boresight.megamek.names import first_few

_MOST_MESSAGES = 12
_MOST_PLACES = 3


class Report(NamedTuple):
    """One file's check. It has either a `board`, or the reason that it is `unreadable`."""

    path: str
    board: Board | None
    problems: list[Problem]
    refused: bool  # by MegaMek
    unreadable: str | None = None

    @property
    def errors(self) -> int:
        """How many of the problems are errors."""
        return sum(problem.severity == "error" for problem in self.problems)

    @property
    def warnings(self) -> int:
        """How many of the problems are warnings."""
        return len(self.problems) - self.errors

    @property
    def verdict(self) -> str:
        """The outcome, in a few words."""
        counts = f"{counted(self.errors, 'error')}, {counted(self.warnings, 'warning')}"
        outcome = "unreadable" if self.unreadable else counts if self.problems else "ok"
        return outcome + ". MegaMek will refuse it" * self.refused

    def digest(self) -> list[tuple[Severity, str]]:
        """A few lines that tell the faults: errors first, and each message only once."""
        if self.unreadable:
            return [("error", self.unreadable.removeprefix(f"{self.path}: "))]
        by_message: dict[str, list[Problem]] = {}
        for problem in sorted(self.problems, key=lambda problem: problem.severity != "error"):
            by_message.setdefault(problem.message, []).append(problem)
        groups = list(by_message.values())
        lines = [(group[0].severity, _words(group)) for group in groups[:_MOST_MESSAGES]]
        if rest := groups[_MOST_MESSAGES:]:
            more = counted(sum(map(len, rest)), "more problem")
            lines.append((rest[0][0].severity, f"and {more}, which --all lists"))
        return lines


def _words(group: list[Problem]) -> str:
    first = group[0]
    if len(group) == 1:
        return str(first)
    places = ", ".join(first_few(list(map(_place, group)), _MOST_PLACES))
    return f"{first.severity}, {len(group):,} times: {first.message.rstrip('.')} [{places}]"


def _place(problem: Problem) -> str:
    line = f"line {problem.line}"
    return f"hex {problem.coords} on {line}" if problem.coords else line


@dataclass
class Tally:
    """Counts over many reports. It keeps no board, so a pack of any size can be checked."""

    sound: int = 0
    with_warnings: int = 0  # and no errors
    with_errors: int = 0
    unreadable: int = 0
    refused: list[str] = field(default_factory=list)

    @property
    def files(self) -> int:
        """How many reports were added."""
        return self.sound + self.with_warnings + self.with_errors + self.unreadable

    def add(self, report: Report) -> None:
        """Count a report."""
        if report.unreadable:
            self.unreadable += 1
        elif report.errors:
            self.with_errors += 1
        elif report.problems:
            self.with_warnings += 1
        else:
            self.sound += 1
        if report.refused:
            self.refused.append(report.path)

    def __str__(self) -> str:
        counts = {
            "ok": self.sound,
            "with warnings": self.with_warnings,
            "with errors": self.with_errors,
            "unreadable": self.unreadable,
        }
        parts = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
        return f"Checked {counted(self.files, 'file')}: {parts}."
