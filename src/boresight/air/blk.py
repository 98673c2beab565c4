"""Reading fighters from MegaMek's `.blk` files."""

import functools
import re
from importlib import resources
from typing import NamedTuple

from boresight._base import files, limits
from boresight._base.errors import BoresightError, at, expect, nearest, quote, unknown, whole
from boresight.air.designs import Design, Kind, Location, design

_KINDS = {
    "aero": Kind.AEROSPACE_FIGHTER,
    "aerospacefighter": Kind.AEROSPACE_FIGHTER,
    "convfighter": Kind.CONVENTIONAL_FIGHTER,
}
_TAG = re.compile(r"<([^<>/][^<>]*)>")
_HEADING = re.compile(
    r"\n[ \t]*+<(unittype|name|model)>[ \t]*+\n"
    r"\s*+(?:#.*\s*+)*+"  # blank lines and comments
    r"((?!</).*|)",  # the first value, if there is one
    re.IGNORECASE,
)
_WHOLE = re.compile(r"[0-9]{1,9}")
_DECIMAL = re.compile(r"[0-9]{1,9}(\.[0-9]+)?")
_EQUIPMENT_TAGS = {location.name: f"{location.words} equipment" for location in Location}


class _Line(NamedTuple):
    number: int
    text: str


class Heading(NamedTuple):
    """What a unit's file says that it is. A part that the file leaves out is empty."""

    unit_type: str
    chassis: str
    model: str

    @property
    def name(self) -> str:
        """The name that MegaMek lists it under."""
        return f"{self.chassis} {self.model}".strip()

    @property
    def is_fighter(self) -> bool:
        """Whether it is of a type that can be flown."""
        return self.unit_type.lower() in _KINDS


def read_heading(text: str) -> Heading:
    """The heading of any `.blk` unit. The rest is not parsed, so that thousands can be listed."""
    found: dict[str, str] = {}
    for block in _HEADING.finditer("\n" + files.unix_lines(text)):
        found.setdefault(block[1].lower(), block[2].strip())
        if len(found) == len(Heading._fields):
            break
    return Heading(found.get("unittype", ""), found.get("name", ""), found.get("model", ""))


def load_design(path: files.PathLike) -> Design:
    """The aerospace or conventional fighter in a `.blk` file."""
    text = files.read_text(path)
    with at(path):
        return parse_design(text)


def parse_design(text: str) -> Design:
    """The aerospace or conventional fighter in the text of a `.blk` file."""
    blocks = _Blocks(text)
    unit_type = blocks.first("UnitType")
    if unit_type.text.lower() not in _KINDS:
        raise BoresightError(
            f"line {unit_type.number}: this unit is a {quote(unit_type.text)}, not a fighter. "
            "Only Aero, AeroSpaceFighter and ConvFighter files can be flown"
        )
    blocks.first("fuel")  # MegaMek requires it, though no default rule burns any
    nose, right, left, aft = blocks.armor()
    return design(
        " ".join([blocks.first("Name").text, *blocks.texts("Model")[:1]]),
        kind=_KINDS[unit_type.text.lower()],
        tons=float(_checked(blocks.first("tonnage"), _DECIMAL, "tonnage")),
        safe_thrust=blocks.whole("SafeThrust"),
        armor=(nose, left, right, aft),
        heat_sinks=blocks.whole("heatsinks"),
        double_heat_sinks=bool(whole(blocks.whole("sink_type"), "<sink_type>", 0, 1)),
        omni="omni" in blocks.lines,
        clan="".join(blocks.texts("type")).lower().removeprefix("mixed (").startswith("clan"),
        equipment={location: blocks.texts(tag) for location, tag in _EQUIPMENT_TAGS.items()},
        not_modelled=_extras(blocks),
    )


def _extras(blocks: "_Blocks") -> list[str]:
    """What the file says outside its equipment lists that would bear on a fight."""
    quirks = [*blocks.texts("quirks"), *blocks.texts("weaponquirks")]
    found = [f"quirk {quirk}" for quirk in quirks]
    for tag, words in (("armor_type", "special armor"), ("cockpit_type", "special cockpit")):
        found += [f"{words} (type {value})" for value in blocks.texts(tag)[:1] if value != "0"]
    for tag in blocks.lines:
        if _is_stray_equipment(tag):
            found += [f"{item} (in the unknown block <{tag}>)" for item in blocks.texts(tag)]
    if blocks.texts("vstol")[:1] == ["1"]:
        found.append("VSTOL equipment")
    return found


@functools.lru_cache(maxsize=1024)  # every file of an install has much the same tags
def _is_stray_equipment(tag: str) -> bool:
    last_word = tag.rpartition(" ")[2]
    return tag not in _EQUIPMENT_TAGS.values() and bool(nearest(last_word, ["equipment"], 0.8))


class _Blocks:
    """The lines between each `<Tag>` and its `</Tag>`."""

    def __init__(self, text: str) -> None:
        text = files.unix_lines(text)
        whole(len(text), "a fighter's length in characters", high=limits.FIGHTER_CHARACTERS)
        self.lines: dict[str, list[_Line]] = {}
        opened: _Line | None = None
        values: list[_Line] = []
        for number, raw in enumerate(text.split("\n"), 1):
            line = raw.strip()
            if not line or line.startswith("#"):
                continue
            if opened is None:
                if tag := _TAG.fullmatch(line):
                    opened, values = _Line(number, tag[1].lower()), []
            elif line.lower() == f"</{opened.text}>":
                self.lines.setdefault(opened.text, values)
                opened = None
            else:
                values.append(_Line(number, line))
        if opened:
            tag_name = quote(f"<{opened.text}>")
            raise BoresightError(
                f"line {opened.number}: {tag_name} is never closed. Is it cut off?"
            )

    def texts(self, tag: str) -> list[str]:
        return [line.text for line in self.lines.get(tag.lower(), [])]

    def first(self, tag: str) -> _Line:
        if not self.lines.get(tag.lower()):
            raise BoresightError(f"the <{tag}> block, which a fighter needs, is missing or empty")
        return self.lines[tag.lower()][0]

    def whole(self, tag: str) -> int:
        return int(_checked(self.first(tag), _WHOLE, tag))

    def armor(self) -> list[int]:
        first, lines = self.first("armor"), self.lines["armor"]
        if len(lines) != 4:
            raise BoresightError(
                f"line {first.number}: <armor> has {len(lines)} values, but needs four: "
                "nose, right wing, left wing, aft"
            )
        return [int(_checked(line, _WHOLE, "armor")) for line in lines]


def _checked(line: _Line, pattern: re.Pattern[str], tag: str) -> str:
    if not pattern.fullmatch(line.text):
        form = "a whole number" if pattern is _WHOLE else "a number such as 50.0"
        raise BoresightError(f"line {line.number}: <{tag}> must be {form}, not {quote(line.text)}")
    return line.text


@functools.cache
def built_in_designs() -> dict[str, Design]:
    """The fighters that come with Boresight, by name."""
    folder = resources.files("boresight.air").joinpath("data")
    texts = [file.read_text("utf-8") for file in folder.iterdir() if file.name.endswith(".blk")]
    return {found.name: found for found in sorted(map(parse_design, texts), key=lambda d: d.name)}


def built_in_design(name: str) -> Design:
    """One of the fighters that come with Boresight."""
    expect(name, str, "name")
    for found in built_in_designs().values():
        if found.name.lower() == name.strip().lower():
            return found
    raise unknown("unit", name, built_in_designs())
