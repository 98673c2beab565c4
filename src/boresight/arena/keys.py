"""Changing one value of a scenario, by a key such as `rounds` or `Blue.params.threat`."""

import re
from typing import Any, NamedTuple

from boresight._base.errors import BoresightError, quote, unknown

Table = dict[str, Any]


class Keys(NamedTuple):
    """The keys that one kind of scenario has at each level."""

    top: tuple[str, ...]
    side: tuple[str, ...]
    units: str  # the key of a side's list of units
    unit: tuple[str, ...]


def put(data: Table, key: str, value: object, keys: Keys) -> None:
    """Set a value, or remove it if it is None. A unit's key on a side is set on all its units."""
    if not _has_sides(data, keys):
        raise BoresightError("an earlier change has left no list of sides, each with its units")
    side, rest = _side_named(data, key.strip())
    path = re.findall(r"[^.\[\]]+", rest) or [""]
    first = path[0] = path[0].lower()
    if side is None and first not in keys.top:
        raise unknown("key", path[0], [*keys.top, *(each["name"] for each in data["sides"])])
    if side is None or first in keys.side:
        tables = [side or data]
    elif first in keys.unit:
        tables = side[keys.units]
    else:
        raise unknown("key", path[0], keys.side + keys.unit)
    for table in tables:
        _put(table, path, value)


def _has_sides(data: Table, keys: Keys) -> bool:
    return isinstance(sides := data.get("sides"), list) and all(
        isinstance(side, dict)
        and isinstance(side.get("name"), str)
        and isinstance(side.get(keys.units), list)
        for side in sides
    )


def _side_named(data: Table, key: str) -> tuple[Table | None, str]:
    """The side that a key starts with, by its name or as `sides[0]`, and the rest of the key."""
    if numbered := re.fullmatch(r"sides[.\[](\w+)\]?\.(.+)", key):
        return data["sides"][_place(data["sides"], numbered[1])], numbered[2]
    longest_first = sorted(data["sides"], key=lambda side: -len(side["name"]))
    for same in (str, str.lower):
        for side in longest_first:
            if same(key).startswith(same(f"{side['name']}.")):
                return side, key[len(side["name"]) + 1 :]
    return None, key


def _put(holder: Any, path: list[str], value: object) -> None:
    if not isinstance(holder, dict | list):
        raise BoresightError(f"{quote(holder)} is a plain value, with no {quote(path[0])} in it")
    step = _place(holder, path[0]) if isinstance(holder, list) else path[0]
    if path[1:]:
        inner = holder.setdefault(step, {}) if isinstance(holder, dict) else holder[int(step)]
        _put(inner, path[1:], value)
    elif value is None and isinstance(holder, dict):
        holder.pop(step, None)
    else:
        holder[step] = value  # type: ignore[index]


def _place(items: list[Any], written: str) -> int:
    places = [str(number) for number in range(len(items))]
    if written not in places:
        raise unknown("place in the list", written, places)
    return int(written)
