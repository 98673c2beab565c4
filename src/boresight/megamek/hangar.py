"""Finding fighters by name among many units' files."""

import logging
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from boresight._base import files
from boresight._base.errors import BoresightError, quote
from boresight._base.text import plain
from boresight.air import blk
from boresight.air.designs import Design
from boresight.megamek import names, sources
from boresight.megamek.sources import Source
from boresight.megamek.units import Unit, is_mek, read_unit

VARIABLE = "BORESIGHT_MEGAMEK"
_NAME_CHANGES = "name_changes.txt"
_MOST_WARNINGS = 10

_Index = dict[str, list[Unit]]


class Hangar:
    """The units under some folders. Files are read on the first question, and only once.

    A file that cannot be read is passed over, with a warning through the `boresight` logger.
    """

    def __init__(self, folders: Iterable[Path], root: Path | None = None) -> None:
        self.root = root  # the install, or None for the built-in fighters
        self.unreadable: list[str] = []  # files and zips that may hold fighters
        self._folders = list(folders)

    def fighter(self, name: str) -> Design:
        """The fighter of this name. A chassis will do, if it has only one model."""
        fighters = self._resolved(name)
        if len({names.fold(unit.name) for unit in fighters}) > 1:
            raise names.ambiguous(name, sorted({unit.name for unit in fighters}))
        designs = {unit.design() for unit in fighters}  # copies of one file are no ambiguity
        if len(designs) > 1:
            raise names.ambiguous(name, [self.place(unit) for unit in fighters])
        return designs.pop()

    def search(self, words: str = "") -> list[Unit]:
        """The fighters whose names hold each of the words, in the order of their names."""
        keys = sorted(names.holding(words, self._blks))
        return [unit for key in keys for unit in self._blks[key] if unit.heading.is_fighter]

    def matching(self, words: str) -> list[Unit]:
        """The fighters of just this name, else those that `search` finds, else as `fighter`."""
        found, key = self.search(words), names.fold(words)
        exact = [unit for unit in found if names.fold(unit.name) == key]
        return exact or found or (self._resolved(words) if key else [])

    def named(self, name: str) -> list[Unit]:
        """The units of any type that have just this name, or once had it."""
        keys = self._later_names(names.fold(name))
        found = _first(self._blks, keys)
        if not found and self.root:
            found = built_in_hangar().named(name) or _first(self._meks, keys)
        return found

    def place(self, unit: Unit) -> str:
        """Where a unit's file lies in the install. `fighter` takes this in place of a name."""
        path = Path(unit.source.path)
        if self.root and path.is_relative_to(self.root):
            return path.relative_to(self.root).as_posix()
        return "built in"

    def unknown(self, name: str) -> BoresightError:
        """The error for a name that no unit here has."""
        known = [unit.name for unit in self.search()]
        if self.root is None:
            return BoresightError(
                f"{quote(name)} is not a built-in fighter ({', '.join(known)})."
                f"{names.suggestion(name, known)} For MegaMek's, give its folder with --megamek "
                f"or {VARIABLE}"
            )
        return names.missing("fighter", name, self.root, known, self.unreadable)

    def _resolved(self, name: str) -> list[Unit]:
        found = self.named(name) or self._loosely_named(name)
        if not found:
            raise self.unknown(name)
        if fighters := [unit for unit in found if unit.heading.is_fighter]:
            return fighters
        raise BoresightError(
            f"{quote(found[0].name)} cannot be flown: {found[0].why_not_flown}. "
            "Name an aerospace or conventional fighter"
        )

    def _loosely_named(self, name: str) -> list[Unit]:
        key = names.fold(name)
        units = [unit for same in self._blks.values() for unit in same]
        models = [unit for unit in units if names.fold(unit.heading.chassis) == key]
        return models or [unit for unit in units if names.ends_in(unit.source.path, name)]

    def _later_names(self, key: str) -> list[str]:
        keys = [key]
        while (key := self._changes.get(key, key)) not in keys:
            keys.append(key)
        return keys

    @cached_property
    def _sources(self) -> list[Source]:
        endings = ".blk", ".mtf", _NAME_CHANGES
        return [source for folder in self._folders for source in sources.walk(folder, endings)]

    @cached_property
    def _changes(self) -> dict[str, str]:
        texts = [files.unix_lines(each.text()) for each in self._sources if _lists_changes(each)]
        rows = (line.split("|") for text in texts for line in text.split("\n") if "|" in line)
        return {names.fold(old): names.fold(new) for old, new, *_ in rows}

    @cached_property
    def _blks(self) -> _Index:
        # A file's name need not be its unit's, so every heading is read.
        return self._index(s for s in self._sources if not (is_mek(s) or _lists_changes(s)))

    @cached_property
    def _meks(self) -> _Index:
        return self._index(filter(is_mek, self._sources))

    def _index(self, found: Iterable[Source]) -> _Index:
        index: _Index = {}
        faults = []
        for source in found:
            try:
                unit = read_unit(source)
            except BoresightError as error:
                faults.append(str(error))
                self.unreadable += [] if is_mek(source) else [source.path]
            else:
                index.setdefault(names.fold(unit.name), []).append(unit)
        for line in names.first_few(faults, _MOST_WARNINGS):
            logging.getLogger("boresight").warning("warning: %s", plain(line))
        return index


@cache
def built_in_hangar() -> Hangar:
    """The fighters that come with Boresight."""
    return Hangar([Path(blk.__file__).with_name("data")])


def _lists_changes(source: Source) -> bool:
    return source.path.lower().endswith(_NAME_CHANGES)


def _first(index: _Index, keys: list[str]) -> list[Unit]:
    return next((index[key] for key in keys if key in index), [])
