"""Reading a scenario of any kind."""

import copy
import tomllib
from collections.abc import Mapping
from importlib import resources
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from boresight._base import files
from boresight._base.errors import BoresightError, at, expect, listed, quote, unknown
from boresight._base.text import plain
from boresight.arena.keys import Keys, put
from boresight.arena.shelf import Shelf


class _Script(NamedTuple):
    """A scenario as it was written."""

    data: dict[str, Any]
    shelf: Shelf
    title: str


class Scenario:
    """All that a battle starts from, but for its seed.

    Reading one gives whichever kind the file says. Read through a kind's own class to insist on it.
    """

    _kinds: ClassVar[dict[str, type["Scenario"]]] = {}
    _script: _Script | None = None  # no dataclass field, so `replace` cannot carry it over stale
    kind: ClassVar[str]
    keys: ClassVar[Keys]
    title: str
    seed: int  # for when no other is given

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if kind:
            cls.kind, cls._kinds[kind] = kind, cls

    @classmethod
    def load(cls, path: files.PathLike, *, megamek: files.PathLike | None = None) -> Self:
        """The scenario in a TOML file. The paths in it are relative to the file.

        Names are looked up in the folder `megamek`, or else in the one in BORESIGHT_MEGAMEK.
        """
        text, title = files.read_text(path), plain(Path(path).stem)
        with at(path):
            return cls.parse(text, folder=Path(path).parent, title=title, megamek=megamek)

    @classmethod
    def parse(
        cls,
        text: str,
        folder: files.PathLike = ".",
        title: str = "Battle",
        *,
        megamek: files.PathLike | None = None,
    ) -> Self:
        """The scenario in some TOML."""
        return cls.from_keys(_decode(text), Shelf(folder, megamek), title)

    @classmethod
    def from_keys(cls, data: dict[str, Any], shelf: Shelf, title: str) -> Self:
        """The scenario in a table of a file's keys."""
        kind = _kind_of(data)
        scenario = cls.of_kind(kind)._build(data, shelf, title)
        if not isinstance(scenario, cls):
            raise BoresightError(f"this scenario's kind is {kind!r}, and {cls.kind!r} is needed")
        object.__setattr__(scenario, "_script", _Script(data, shelf, title))
        return scenario

    @classmethod
    def of_kind(cls, kind: str) -> type["Scenario"]:
        """The class of the scenarios of one kind."""
        if kind not in cls._kinds:
            raise unknown("kind of scenario", kind, cls._kinds)
        return cls._kinds[kind]

    @classmethod
    def built_in(cls, name: str, *, megamek: files.PathLike | None = None) -> Self:
        """One of the scenarios that come with Boresight."""
        expect(name, str, "name")
        texts = built_in_scenarios()
        if name not in texts:
            raise unknown("built-in scenario", name, texts)
        return cls.parse(texts[name], megamek=megamek)

    @property
    def sides(self) -> list[str]:
        """The sides' names."""
        raise NotImplementedError

    @property
    def shelf(self) -> Shelf:
        """Where its boards and fighters came from."""
        return self._written().shelf

    def but(self, changes: Mapping[str, object]) -> Self:
        """The scenario as if it had been written with these values. None removes a key.

        >>> Scenario.built_in("valley").but({"Blue.gunnery": 2}).aircraft[0].gunnery
        2
        """
        expect(changes, Mapping, "changes")
        if not changes:
            return self
        listed(changes, "the keys", str)
        data, shelf, title = self._written()
        data = copy.deepcopy(data)
        told = (f"{key} = {quote(value)}" for key, value in changes.items() if value is not None)
        with at(", ".join(told) or "with keys removed"):
            for key, value in changes.items():
                put(data, key, value, self.keys)
            return self.from_keys(data, shelf, title)

    def swapped(self, turns: int = 1) -> Self | None:
        """The sides in each other's places, and with each other's dice.

        With three sides or more, each moves up by `turns`. There is no such scenario if this one
        ties a side to the map, with a position or a destination.
        """
        raise NotImplementedError

    def _written(self) -> _Script:
        if self._script is None:
            raise BoresightError(
                "this scenario has been rebuilt since it was read, so it has no keys"
            )
        return self._script

    @classmethod
    def _build(cls, data: dict[str, Any], shelf: Shelf, title: str) -> "Scenario":
        raise NotImplementedError


def built_in_scenarios(kind: str | None = None) -> dict[str, str]:
    """The TOML of each scenario that comes with Boresight, by name: all, or those of one kind."""
    folder = resources.files("boresight.arena").joinpath("scenarios")
    found = {file.name.removesuffix(".toml"): file.read_text("utf-8") for file in folder.iterdir()}
    texts = sorted(found.items())
    return {name: text for name, text in texts if not kind or _kind_of(_decode(text)) == kind}


def _decode(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(files.unix_lines(text))
    except (ValueError, RecursionError) as error:
        hint = (
            ". Write paths with / and not \\" if "\\" in str(error) or "hex" in str(error) else ""
        )
        raise BoresightError(f"this is not valid TOML: {error}{hint}") from None


def _kind_of(data: dict[str, Any]) -> str:
    sides = [] if "kind" in data else data.get("sides")
    if isinstance(sides, list) and any(isinstance(s, dict) and "flights" in s for s in sides):
        raise BoresightError('its sides have `flights`, so put kind = "dogfight" at the top')
    return str(data.get("kind", "air")).strip().lower()
