"""One side's fighters, from a typed list, `.blk` files and `.mul` force lists."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from os.path import isfile
from typing import NamedTuple

from boresight._base import files, limits
from boresight._base.errors import BoresightError, at, quote, whole
from boresight.air.aircraft import DEFAULT_GUNNERY, DEFAULT_PILOTING
from boresight.air.blk import load_design
from boresight.air.designs import Design
from boresight.megamek import mul, names
from boresight.megamek.counts import split_counts
from boresight.megamek.hangar import Hangar
from boresight.megamek.install import Install, hangar_of

_FIGHTERS_MOVE = "aerodyne"
_SLIP = 0.8  # a name this like a fighter's is taken to be a slip of the hand
_MOST_SKIPPED_QUOTED = 5


@dataclass(frozen=True)
class Entry:
    """Some aircraft of one design, with pilots of one skill."""

    design: Design
    count: int = 1
    gunnery: int = DEFAULT_GUNNERY
    piloting: int = DEFAULT_PILOTING


class Skipped(NamedTuple):
    """A unit of a force list that stays on the ground."""

    name: str
    reason: str

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


class Roster(NamedTuple):
    """What a side flies, and what was left out of its force lists."""

    entries: list[Entry]
    skipped: list[Skipped]


def read_force(typed: str, install: Install | None = None) -> Roster:
    """The force in a list of names, `.blk` paths and `.mul` paths, each with an optional count.

    >>> [(each.count, each.design.name) for each in read_force("2x avocet, Pipit").entries]
    [(2, 'Avocet'), (1, 'Pipit')]
    """
    roster = Roster([], [])
    for count, name in [(1, typed)] if _is_unit_file(typed) else split_counts(typed):
        entries, skipped = _read_item(name, install)
        roster.entries.extend(replace(entry, count=count) for entry in entries)
        roster.skipped.extend(skipped)
        total = sum(entry.count for entry in roster.entries)
        whole(total, "the number of aircraft", high=limits.AIRCRAFT)
    return roster


def read_fighter(name: str, install: Install | None = None) -> Design:
    """The fighter that has this name, or is in this `.blk` file."""
    if name.lower().endswith(".blk") and (install is None or _is_unit_file(name)):
        return load_design(name)
    with at(f"{name}: no such file") if name.lower().endswith(".blk") else nullcontext():
        return hangar_of(install).fighter(name)


def load_mul(path: files.PathLike, install: Install | None = None) -> Roster:
    """The fighters of a `.mul` force list, one to an entry, with their pilots' skills."""
    text, hangar, roster = files.read_text(path), hangar_of(install), Roster([], [])
    with at(path):
        for number, listed in enumerate(mul.parse(text), 1):
            with at(f"entity {number}"):
                if reason := _why_skipped(listed, hangar):
                    roster.skipped.append(Skipped(listed.name, reason))
                else:
                    roster.entries.append(Entry(hangar.fighter(listed.name), 1, *listed.skills()))
        if not roster.entries:
            reasons = names.first_few(list(map(str, roster.skipped)), _MOST_SKIPPED_QUOTED)
            raise BoresightError("\n  ".join(["this list has no fighter to fly.", *reasons]))
    return roster


def _is_unit_file(text: str) -> bool:
    return text.lower().endswith((".blk", ".mul")) and isfile(text)


def _read_item(name: str, install: Install | None) -> Roster:
    if name.lower().endswith(".mul"):
        return load_mul(name, install)
    return Roster([Entry(read_fighter(name, install))], [])


def _why_skipped(listed: mul.Listed, hangar: Hangar) -> str | None:
    if units := hangar.named(listed.name):
        return min(units, key=lambda unit: not unit.heading.is_fighter).why_not_flown
    if listed.movement.lower() not in ("", _FIGHTERS_MOVE):
        return f"it moves as {quote(listed.movement)}, so it is not a fighter"
    # To leave out what may well be a fighter would change the battle, and still give a verdict.
    fighters = (unit.name for unit in hangar.search())
    if listed.movement or hangar.unreadable or names.near(listed.name, fighters, _SLIP):
        raise hangar.unknown(listed.name)
    if hangar.root:
        return "the install has no unit of this name"
    return "it is not a built-in fighter, and no MegaMek folder was given"
