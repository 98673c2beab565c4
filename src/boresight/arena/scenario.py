"""Reading a scenario of any kind."""

import tomllib
from importlib import resources
from pathlib import Path
from typing import Any, ClassVar, Self

from boresight._base import files
from boresight._base.errors import BoresightError, at, unknown


class Scenario:
    """All that a battle starts from, but for its seed.

    Reading one gives whichever kind the file says. Read through a kind's own class to insist on it.
    """

    _kinds: ClassVar[dict[str, type["Scenario"]]] = {}
    kind: ClassVar[str]
    title: str
    seed: int  # for when no other is given

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if kind:
            cls.kind, cls._kinds[kind] = kind, cls

    @classmethod
    def load(cls, path: files.PathLike) -> Self:
        """The scenario in a TOML file. The paths in it are relative to the file."""
        text = files.read_text(path)
        with at(path):
            return cls.parse(text, folder=Path(path).parent, title=Path(path).stem)

    @classmethod
    def parse(cls, text: str, folder: files.PathLike = ".", title: str = "Battle") -> Self:
        """The scenario in some TOML."""
        data = _decode(text)
        kind = _kind_of(data)
        if kind not in cls._kinds:
            raise unknown("kind of scenario", data["kind"], cls._kinds)
        scenario = cls._kinds[kind]._build(data, Path(folder), title)
        if not isinstance(scenario, cls):
            raise BoresightError(f"this scenario's kind is {kind!r}, and {cls.kind!r} is needed")
        return scenario

    @classmethod
    def built_in(cls, name: str) -> Self:
        """One of the scenarios that come with Boresight."""
        texts = built_in_scenarios()
        if name not in texts:
            raise unknown("built-in scenario", name, texts)
        return cls.parse(texts[name])

    @classmethod
    def _build(cls, data: dict[str, Any], folder: Path, title: str) -> "Scenario":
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
