"""Reading MegaMek's `.mul` force lists."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from boresight._base import files, limits
from boresight._base.errors import BoresightError, quote, whole
from boresight.air.aircraft import DEFAULT_GUNNERY, DEFAULT_PILOTING, WORST_SKILL


class Listed(NamedTuple):
    """A unit as a force list has it."""

    name: str
    movement: str  # such as Aerodyne or Biped, where the list says
    pilot: dict[str, str]

    def skills(self) -> tuple[int, int]:
        """Its pilot's gunnery and piloting."""
        return self._skill("gunnery", DEFAULT_GUNNERY), self._skill("piloting", DEFAULT_PILOTING)

    def _skill(self, name: str, default: int) -> int:
        written = self.pilot.get(name, str(default))
        number = int(written) if re.fullmatch(r"[+-]?[0-9]{1,9}", written) else written
        return whole(number, name, 0, WORST_SKILL)


def parse(text: str) -> list[Listed]:
    """The units in the text of a force list."""
    whole(len(text), "a force list's length", high=limits.FORCE_LIST_CHARACTERS)
    root = _root(text)
    if root.tag.lower() != "unit":
        raise BoresightError(
            f"a force list starts with <unit>, not {quote(f'<{root.tag}>')}. "
            "Save the list from MegaMek's lobby"
        )
    entities = _children(root, "entity")
    whole(len(entities), "the number of units", high=limits.FORCE_LIST_UNITS)
    return [_listed(entity, number) for number, entity in enumerate(entities, 1)]


def _root(text: str) -> Element:
    # As text, so that the declared encoding, which an editor leaves stale, has no say.
    text = files.unix_lines(text)
    xml = text.lstrip()
    try:
        return ElementTree.fromstring(xml, forbid_dtd=True)
    except DefusedXmlException:
        raise BoresightError(
            "this has a <!DOCTYPE>, whose entities could fill the memory or read other files. "
            "MegaMek writes none, so remove it"
        ) from None
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(xml))
        raise BoresightError(
            f"line {line}: the XML is broken ({str(error).partition(':')[0]}). "
            "Save the list from MegaMek again"
        ) from None


def _listed(entity: Element, number: int) -> Listed:
    given = _attributes(entity)
    if not given.get("chassis"):
        raise BoresightError(f'entity {number} has no name. Give it chassis="" and model=""')
    pilots = _children(entity, "pilot")
    name = f"{given['chassis']} {given.get('model', '')}".strip()
    return Listed(name, given.get("type", ""), _attributes(pilots[0]) if pilots else {})


def _children(element: Element, tag: str) -> list[Element]:
    return [child for child in element if child.tag.lower() == tag]


def _attributes(element: Element) -> dict[str, str]:
    return {name.lower(): value.strip() for name, value in element.items()}
