"""The board: hexes by position, NumPy layers over them, and what is wrong with it."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from boresight._base import files
from boresight._base.errors import BoresightError, at, expect, quote, unknown
from boresight.board import exits, reading, writing
from boresight.board.problems import TERRAIN_NAMES, Problem, faults
from boresight.board.sheet import Margins, Sheet, checked_size
from boresight.board.structures import Layout, Structure
from boresight.board.terrain import Hex
from boresight.hexes import Coords, grid
from boresight.hexes.grid import Cell


class _Layer(NamedTuple):
    values: NDArray[Any]
    value: Callable[[Hex], Any]
    settled: bool  # whether `value` is to see automatic exits


class Board:
    """A MegaMek map.

    `board[coords] = hex` is the only way to change its terrain. Layers are read-only arrays,
    indexed `[y, x]`, that follow such changes.

    >>> board = Board(3, 2)
    >>> board[1, 0] = Hex(2, "woods:1")
    >>> board.levels
    array([[0, 2, 0],
           [0, 0, 0]], dtype=int32)
    """

    def __init__(self, width: int, height: int, fill: Hex | None = None) -> None:
        width, height = checked_size(width, height)
        fill = Hex() if fill is None else _checked(fill)
        self._start(Sheet([fill], np.zeros((height, width), np.int32)))

    @classmethod
    def from_sheet(cls, sheet: Sheet) -> "Board":
        """A board that takes over a sheet. For this package's own use."""
        board = cls.__new__(cls)
        board._start(sheet)
        return board

    def _start(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._revision = 0
        self._entries: dict[Hex, int] = {}
        self._layers: dict[str, _Layer] = {}
        self._known_layout: Layout | None = None
        self._problems: tuple[Problem, ...] | None = None
        self._structures: tuple[Structure, ...] | None = None

    @classmethod
    def parse(cls, text: str) -> "Board":
        """The board in the text of a `.board` file. Invalid hexes are listed in `problems`."""
        if not isinstance(text, str):
            raise BoresightError(f"Board.parse takes text, not {quote(text)}. Use Board.load")
        return cls.from_sheet(reading.read(text))

    @classmethod
    def load(cls, path: files.PathLike) -> "Board":
        """The board in a `.board` file."""
        text = files.read_text(path)
        with at(path):
            return cls.parse(text)

    def dumps(self) -> str:
        """The text of this board's file, comments and notes included."""
        return writing.dumps(self._sheet)

    def save(self, path: files.PathLike) -> None:
        """Write the board as MegaMek does: in UTF-8 with CRLF line ends."""
        files.write(path, self.dumps().replace("\n", "\r\n"))

    def copy(self) -> "Board":
        """A board that can be changed without changing this one."""
        board = self.from_sheet(self.to_sheet())
        for key, layer in self._layers.items():
            board._layers[key] = layer._replace(values=layer.values.copy())
        return board

    def to_sheet(self) -> Sheet:
        """A copy of the hexes as they are written. For this package's own use."""
        return self._sheet.copy()

    @property
    def width(self) -> int:
        """The number of columns."""
        return int(self._sheet.index.shape[1])

    @property
    def height(self) -> int:
        """The number of rows."""
        return int(self._sheet.index.shape[0])

    @property
    def revision(self) -> int:
        """Rises with every change, so that tables made from the board can tell they are stale."""
        return self._revision

    @property
    def margins(self) -> Margins:
        """The tags, descriptions, notes and comments, which may be edited freely."""
        return self._sheet.margins

    @property
    def exit_roads_to_pavement(self) -> bool:
        """Whether a road with automatic exits leads on to pavement beside it."""
        return self._sheet.exit_roads_to_pavement

    @property
    def cut_off(self) -> Problem | None:
        """The warning that the file stopped among its hexes, with no `end`, if it did."""
        return self._sheet.origin.cut_off if self._sheet.origin else None

    def require_whole(self) -> None:
        """Refuse a board whose file was cut off, where going on would pass for a real answer."""
        if cut := self.cut_off:
            raise BoresightError(
                f"line {cut.line}: {cut.message}. Restore the rest, or add an `end` line to leave "
                "it clear"
            )

    def __contains__(self, coords: Cell | str) -> bool:
        return grid.on_board(self._read(coords), self.width, self.height)

    def __iter__(self) -> Iterator[Coords]:
        return map(self._sheet.coords, range(self._sheet.index.size))

    def locate(self, coords: Cell | str) -> Coords:
        """A hex of this board from a pair or a label; refused if it is off the board."""
        cell = self._read(coords)
        if not grid.on_board(cell, self.width, self.height):
            raise BoresightError(f"hex {cell} is off the {self.width}x{self.height} board")
        return cell

    def _read(self, coords: Cell | str) -> Coords:
        if isinstance(coords, str):
            return Coords.parse(coords, within=(self.width, self.height))
        return Coords.of(coords)

    def __getitem__(self, coords: Cell | str) -> Hex:
        cell = self.locate(coords)
        hex_ = self._written(cell)
        if not exits.depends_on_neighbours(hex_):
            return hex_
        height, width = self._sheet.index.shape
        beside = [grid.translated(cell, side, 1) for side in range(6)]
        around = [self._written(c) if grid.on_board(c, width, height) else None for c in beside]
        return exits.settled(hex_, around, self.exit_roads_to_pavement)

    def _written(self, cell: Cell) -> Hex:
        entry: int = self._sheet.index.item(cell[1], cell[0])
        return self._sheet.palette[entry]

    def __setitem__(self, coords: Cell | str, hex_: Hex) -> None:
        cell, palette = self.locate(coords), self._sheet.palette
        hex_ = Hex(_checked(hex_).level, hex_.terrain_text, hex_.theme)  # drops automatic exits
        entry = self._entries.setdefault(hex_, len(palette))
        if entry == len(palette):
            palette.append(hex_)
        self._sheet.index[cell.y, cell.x] = entry
        self._revision += 1
        self._known_layout = self._problems = self._structures = None
        touched = [near for near in (cell, *cell.neighbours()) if self._layers and near in self]
        for values, value, settled in self._layers.values():
            for near in touched:
                values[near.y, near.x] = value(self[near] if settled else self._written(near))

    @property
    def levels(self) -> NDArray[np.int32]:
        """The level of each hex; for water, its surface."""
        return self.table("levels", lambda hex_: hex_.level, np.int32)

    @property
    def terrain_names(self) -> list[str]:
        """The terrains that are written anywhere on the board."""
        used = np.flatnonzero(np.bincount(self._sheet.index.ravel()))
        return sorted({name for entry in used for name in self._sheet.palette[entry].terrains})

    def has(self, terrain: str) -> NDArray[np.bool_]:
        """Where a terrain is."""
        self._check_name(terrain)
        return self.table(f"has {terrain}", lambda hex_: terrain in hex_.terrains, np.bool_)

    def layer(self, terrain: str) -> NDArray[np.int32]:
        """A terrain's level in each hex, and 0 where it is absent: `layer("water")` is depth."""
        self._check_name(terrain)
        return self.table(f"level {terrain}", lambda hex_: hex_.level_of(terrain), np.int32)

    def exits(self, terrain: str) -> NDArray[np.uint8]:
        """The mask of sides through which a terrain leaves each hex, automatic exits included."""
        self._check_name(terrain)

        def mask(hex_: Hex) -> int:
            return hex_.terrains[terrain].exits & 63 if terrain in hex_.terrains else 0

        return self.table(f"exits {terrain}", mask, np.uint8, settle=[terrain])

    def table(
        self, key: str, value: Callable[[Hex], Any], dtype: DTypeLike, settle: Collection[str] = ()
    ) -> NDArray[Any]:
        """A layer of `value(hex)`, made once for each `key` and patched as the board changes.

        `value` sees automatic exits and real cliffs only in hexes with a terrain named in `settle`.
        """
        if key not in self._layers:
            sheet = self._sheet
            values = sheet.spread(value, dtype)
            for place in sheet.holding(settle):
                values.reshape(-1)[place] = value(self[sheet.coords(place)])
            self._layers[key] = _Layer(values, value, bool(settle))
        view = self._layers[key].values.view()
        view.flags.writeable = False
        return view

    def _check_name(self, terrain: str) -> None:
        expect(terrain, str, "terrain")
        if terrain not in TERRAIN_NAMES and terrain not in self.terrain_names:
            raise unknown("terrain", terrain, sorted(TERRAIN_NAMES))

    @property
    def structures(self) -> tuple[Structure, ...]:
        """The buildings, fuel tanks and bridges."""
        if self._structures is None:
            self._structures = self._layout().structures()
        return self._structures

    def _layout(self) -> Layout:
        if self._known_layout is None:
            self._known_layout = Layout.of(self._sheet)
        return self._known_layout

    def structures_at(self, coords: Cell | str) -> list[Structure]:
        """The structures that hold a hex. Where they overlap, the last owns it."""
        cell = self.locate(coords)
        nearby = Layout.around(self._sheet, cell).structures()
        return [each for each in nearby if cell in each.hexes]

    @property
    def ruins(self) -> dict[Coords, Structure]:
        """For each hex of a structure that has begun to fall, that structure as it first stood."""
        return self._sheet.ruins

    @property
    def problems(self) -> list[Problem]:
        """What is wrong with the hexes as they now are, and with the file that they came from."""
        if self._problems is None:
            self._problems = tuple(sorted(self._find_problems(), key=lambda p: p.line or 0))
        return list(self._problems)

    def _find_problems(self) -> Iterator[Problem]:
        sheet = self._sheet
        yield from sheet.origin.warnings if sheet.origin else ()
        found = {entry: each for entry, each in enumerate(map(faults, sheet.palette)) if each}
        for place, entry in sheet.where(found).items():
            for severity, message in found[entry]:
                yield Problem(severity, sheet.coords(place), sheet.line(place), message)
        yield from self._layout().mismatches()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._sheet.same_as(other._sheet)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_sheet, (self.to_sheet(),)

    def __repr__(self) -> str:
        return f"<Board {self.width}x{self.height}>"

    def _repr_svg_(self) -> str:
        from boresight import view

        return view.draw(self).svg


def _checked(hex_: object) -> Hex:
    if not isinstance(hex_, Hex):
        raise BoresightError(f'a board holds hexes such as Hex(1, "woods:1"), not {quote(hex_)}')
    return hex_
