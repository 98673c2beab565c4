"""Reading a scene's JSON into entities."""

import json
from typing import Any

from boresight._base import files
from boresight._base.errors import BoresightError, at, nearest, quote, unknown
from boresight.orbit.components import COMPONENTS, Component, props, text
from boresight.orbit.entities import Entity


def parse(source: str) -> tuple[str, dict[str, Entity], list[str]]:
    """The scene's name, its entities and any warnings."""
    data, name, entities = _table(_decode(source), "a scene"), "", {}
    warnings: list[str] = []
    if "entities" in data or isinstance(data.get("name"), str):
        name, data = text(data.get("name"), "name"), _table(data.get("entities"), "entities")
    for id_, entry in data.items():
        notes: list[str] = []
        with at(place := f"entity {quote(id_)}"):
            entities[id_] = _entity(_table(entry, "it"), notes)
        warnings += [f"{place}: {note}" for note in notes]
    return name, entities, warnings


def _decode(source: str) -> Any:
    try:  # this decoder lets NaN through, to be refused where its entity and prop are known
        return json.loads(files.unix_lines(source), object_pairs_hook=_once_each, parse_int=float)
    except json.JSONDecodeError as error:
        raise BoresightError(f"line {error.lineno}: this is not JSON: {error.msg}") from None
    except RecursionError:
        raise BoresightError("this JSON is nested too deeply to be a scene") from None


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for key, value in pairs:
        if key in table:
            raise BoresightError(f"the key {quote(key)} is given twice. Rename or remove one")
        table[key] = value
    return table


def _table(value: Any, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BoresightError(f"{name} must be a JSON object, not {quote(value)}")
    return value


def _entity(entry: dict[str, Any], notes: list[str]) -> Entity:
    parts, tags = [], entry.get("tags", [])
    if not isinstance(tags, list):
        raise BoresightError(f"tags must be a list, not {quote(tags)}")
    for name, given in _table(entry.get("components"), "components").items():
        if name in COMPONENTS:
            with at(name):
                parts.append(_component(COMPONENTS[name], _table(given, "its props"), notes))
        else:
            notes.append(f"skipped the {unknown('component', name, COMPONENTS)}")
    return Entity(*parts, tags=[text(tag, "each of tags") for tag in tags])


def _component(kind: type[Component], given: dict[str, Any], notes: list[str]) -> Component:
    known = props(kind)
    extra = {key: value for key, value in given.items() if key not in known}
    for key in extra:
        if guess := nearest(key, known):
            notes.append(f"{kind.__name__}: {quote(key)} has no effect. Did you mean {guess!r}?")
    return kind(extra=extra, **{known[key][0]: given[key] for key in given if key in known})
