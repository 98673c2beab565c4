"""A board as its file states it, before anything is worked out from neighbours."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from boresight._base import limits
from boresight._base.errors import BoresightError, whole
from boresight.board.problems import Problem
from boresight.board.terrain import Hex
from boresight.hexes import Coords

Lines = range | NDArray[np.int64]  # the line of each hex that a file gave, in row order


@dataclass
class Margins:
    """Everything in a board file that does not bear on play. All of it is saved again."""

    tags: list[str] = field(default_factory=list)
    descriptions: list[str] = field(default_factory=list)
    notes: list[tuple[Coords, str]] = field(default_factory=list)
    backgrounds: list[str] = field(default_factory=list)
    options: list[tuple[str, str]] = field(default_factory=list)  # those that MegaMek ignores
    heading: list[str] = field(default_factory=list)  # comments above `size`
    comments: list[tuple[int, str]] = field(default_factory=list)  # after this many hex lines
    after_end: str = ""

    def copy(self) -> "Margins":
        """Margins that can be changed without changing these."""
        lists: dict[str, Any] = {k: v[:] for k, v in vars(self).items() if isinstance(v, list)}
        return replace(self, **lists)


@dataclass(frozen=True)
class Origin:
    """What reading a file found out about the file itself."""

    warnings: Sequence[Problem]
    lines: Lines
    cut_off: Problem | None


@dataclass
class Sheet:
    """Each distinct hex once, and an index into them for every position.

    A large board has only some hundreds of distinct hexes, so work is done once for each of those
    and spread over the board by NumPy.
    """

    palette: list[Hex]
    index: NDArray[np.int32]
    exit_roads_to_pavement: bool = True
    margins: Margins = field(default_factory=Margins)
    origin: Origin | None = None
    ruins: dict[Coords, Any] = field(default_factory=dict)  # a file has no place for these

    def spread(self, value: Callable[[Hex], Any], dtype: DTypeLike) -> NDArray[Any]:
        """`value(hex)` for every position."""
        values: NDArray[Any] = np.array([value(hex_) for hex_ in self.palette], dtype)
        return values.take(self.index)

    def where(self, entries: Collection[int]) -> dict[int, int]:
        """The places that have one of these palette entries, in row order, and which each has."""
        if not entries:
            return {}
        wanted = bytearray(len(self.palette))
        for entry in entries:
            wanted[entry] = True
        places = np.frombuffer(wanted, np.bool_).take(self.index).ravel().nonzero()[0]
        return dict(zip(places.tolist(), self.index.take(places).tolist(), strict=True))

    def holding(self, terrains: Iterable[str]) -> dict[int, int]:
        """`where` the hexes are that have any of these terrains."""
        lacks = frozenset(terrains).isdisjoint
        return self.where([n for n, hex_ in enumerate(self.palette) if not lacks(hex_.terrains)])

    def coords(self, place: int) -> Coords:
        """The hex at a place in row order."""
        y, x = divmod(place, self.index.shape[1])
        return Coords(x, y)

    def line(self, place: int) -> int | None:
        """The line of the file that gave the hex at a place in row order."""
        if self.origin and place < len(self.origin.lines):
            return int(self.origin.lines[place])
        return None

    def same_as(self, other: "Sheet") -> bool:
        """Whether the two have the same hexes, road option and margins."""
        numbers: dict[Hex, int] = {}
        mine, theirs = (
            sheet.spread(lambda hex_: numbers.setdefault(hex_, len(numbers)), np.int32)
            for sheet in (self, other)
        )
        return (
            np.array_equal(mine, theirs)
            and self.exit_roads_to_pavement == other.exit_roads_to_pavement
            and self.margins == other.margins
        )

    def copy(self) -> "Sheet":
        """A sheet that can be changed without changing this one."""
        margins = self.margins.copy()
        return replace(
            self,
            palette=self.palette[:],
            index=self.index.copy(),
            margins=margins,
            ruins=dict(self.ruins),
        )


def checked_size(width: int, height: int) -> tuple[int, int]:
    """A board's width and height, refused if it would be too large."""
    width = whole(width, "a board's width", 0, limits.HEXES)
    height = whole(height, "a board's height", 0, limits.HEXES)
    if width * height > limits.HEXES:
        raise BoresightError(
            f"a {width}x{height} board has {width * height:,} hexes; the limit is {limits.HEXES:,}"
        )
    return width, height
