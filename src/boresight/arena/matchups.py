"""A scenario from two typed lists, such as `2x Transit TR-10` or `4x X-W ace`."""

import logging
from typing import Any

from boresight._base import files
from boresight._base.errors import BoresightError, at, expect
from boresight._base.text import plain
from boresight.arena.scenario import Scenario
from boresight.arena.shelf import Shelf
from boresight.dogfight import Craft
from boresight.dogfight.skills import profile_of
from boresight.megamek import read_force
from boresight.megamek.counts import split_counts

_SIDES = ("Blue", "Red")
_LONGEST_TITLE = 80

Entry = dict[str, Any]


def matchup(blue: str, red: str, *, megamek: files.PathLike | None = None) -> Scenario:
    """Two forces against each other, with every other key at its default.

    >>> [craft.design.name for craft in matchup("2x Avocet", "Godwit").aircraft]
    ['Avocet', 'Avocet', 'Godwit']
    >>> matchup("4x X-W ace", "6x TIE fighter").kind
    'dogfight'
    """
    expect(blue, str, "blue")
    expect(red, str, "red")
    shelf = Shelf(".", megamek)
    kind = "dogfight" if _names_a_craft(blue) or _names_a_craft(red) else "air"
    sides = [
        {"name": name, Scenario.of_kind(kind).keys.units: _units(name, typed, kind, shelf)}
        for name, typed in zip(_SIDES, (blue, red), strict=True)
    ]
    title = f"{blue.strip()} against {red.strip()}"
    title = title if len(title) <= _LONGEST_TITLE else " against ".join(_SIDES)
    return Scenario.from_keys({"kind": kind, "sides": sides}, shelf, title)


def with_forces(scenario: Scenario, blue: str | None = None, red: str | None = None) -> Scenario:
    """A scenario with other units for its first side, its second, or both."""
    expect(scenario, Scenario, "scenario")
    changes = {
        f"sides[{side}].{scenario.keys.units}": _units(name, typed, scenario.kind, scenario.shelf)
        for side, (name, typed) in enumerate(zip(scenario.sides, (blue, red), strict=False))
        if typed is not None
    }
    return scenario.but(changes)


def _units(side: str, typed: str, kind: str, shelf: Shelf) -> list[Entry]:
    with at(side):
        if kind == "dogfight":
            return [_flight(count, words) for count, words in split_counts(typed)]
        roster = read_force(typed, shelf.install)
    for skipped in roster.skipped:
        logging.getLogger("boresight").warning("%s", plain(f"note: {side} leaves out {skipped}"))
    return [
        {
            "unit": shelf.keep(e.design),
            "count": e.count,
            "gunnery": e.gunnery,
            "piloting": e.piloting,
        }
        for e in roster.entries
    ]


def _flight(count: int, words: str) -> Entry:
    craft, skill = _split_craft(words)
    flight = {"craft": Craft.named(craft or next(iter(words.split()), "")).code, "count": count}
    return flight | {"skill": profile_of(skill).name} if skill else flight


def _names_a_craft(typed: str) -> bool:
    if typed.lower().endswith((".blk", ".mul")) or not typed.strip(", "):
        return False
    return any(_split_craft(words)[0] for _, words in split_counts(typed))


def _split_craft(text: str) -> tuple[str, str]:
    """The first words, if they name a craft, and the rest."""
    words = text.split()
    for count in (3, 2, 1):
        try:
            return Craft.named(" ".join(words[:count])).code, " ".join(words[count:])
        except BoresightError:
            continue
    return "", ""
