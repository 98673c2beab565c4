"""The symbols for what stands in a hex, each drawn about the hex's centre."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import drawsvg as svg

from boresight.board import Hex
from boresight.view import layout
from boresight.view.colours import INK

_TREES = ((-15, -4), (14, -7), (1, 9), (-21, 12), (22, 9), (-1, -12), (-28, -2), (29, -2))
_TREE_COUNTS = {1: 3, 2: 6, 3: 8}
_TREE_COLOURS = {
    "woods": ("#6fa85a", "#3d7d42", "#245c33"),
    "jungle": ("#4fb08a", "#228563", "#135c48"),
}
_DENSITIES = ("light", "heavy", "ultra")
_ROOFS = {1: "#d8b9a0", 2: "#b98f7c", 3: "#8f8591", 4: "#666a7a", 5: "#55524e"}
_ROADS = {3: "#a5835a", 4: "#9a958a"}  # dirt and gravel

# Terrains that one path draws: its data, fill and stroke.
_MARKS = {
    "rough": ("M-24 6l6-9 7 9zM-3-6l6-9 7 9zM6 13l7-10 8 10z", "#9b8d76", "#6e6352"),
    "rubble": ("M-22-6h10v7h-10zM-4 4h12v8h-12zM6-12h9v8h-9zM16 2h7v6h-7z", "#8d8781", "#55504b"),
    "swamp": (
        "M-26 6h18m-9 0v-9m0 9l-6-7m6 7l6-7M6-2h18m-9 0v-9m0 9l-6-7m6 7l6-7",
        "none",
        "#3f6b55",
    ),
    "rapids": ("M-22-5q5-7 11 0t11 0 11 0 11 0M-22 7q5-7 11 0t11 0 11 0 11 0", "none", "#ffffff"),
    "planted_fields": ("M-26-10h52M-30-1h60M-26 8h52", "none", "#a9a041"),
    "heavy_industrial": ("M-20 12v-16l11 7v-7l11 7v-19h8v19h10v9z", "#7d7f86", "#44464c"),
    "fortified": ("M-24 8v-12h10v6h9v-6h10v6h9v-6h10v12", "none", "#6b5236"),
    "geyser": ("M0 12v-24m0 24q-2-18-14-18m14 18q2-18 14-18", "none", "#2f7fb5"),
    "fire": ("M0-16q14 14 10 22t-20 0q-2-6 4-12 2 5 4 4t2-14z", "#f08a2c", "#b8431b"),
    "smoke": ("M-18 8a8 8 0 0 1 2-15 11 11 0 0 1 21-3 9 9 0 1 1 7 18z", "#d9d9d9aa", "#8a8a8a"),
    "impassable": ("M-16-16l32 32m0-32l-32 32", "none", "#8c2f2f"),
}


class Look(NamedTuple):
    """All that decides a hex's symbols: its contents, and the exits that it has on the board."""

    hex: Hex
    road: int = 0
    bridge: int = 0


def symbols(look: Look) -> Iterator[tuple[str, list[Any]]]:
    """Each symbol in a hex from the ground up, with its name in a legend."""
    hex_ = look.hex
    for name, (data, fill, stroke) in _MARKS.items():
        if name in hex_.terrains:
            yield name.replace("_", " "), [svg.Path(data, fill=fill, stroke=stroke, stroke_width=2)]
    for name, colours in _TREE_COLOURS.items():
        if name in hex_.terrains:
            density = min(max(hex_.level_of(name), 1), 3)
            yield f"{_DENSITIES[density - 1]} {name}", _trees(density, colours[density - 1])
    if "road" in hex_.terrains:
        colour = _ROADS.get(hex_.level_of("road"), "#77756f")
        yield "road", [_spokes(look.road, colour, 14), _spokes(look.road, "#e8e4d4", 1.2)]
    if "bridge" in hex_.terrains:
        yield "bridge", [_spokes(look.bridge, "#4a3320", 24), _spokes(look.bridge, "#d2a765", 15)]
    if building := hex_.terrains.get("building"):
        roof = _ROOFS.get(building.level, _ROOFS[2])
        yield "building", [*_block(building.exits, INK, 42), *_block(building.exits, roof, 37)]
    if "fuel_tank" in hex_.terrains:
        tank = {"fill": "#ece9e2", "stroke": "#a8392c", "stroke_width": 3}
        yield "fuel tank", [svg.Circle(0, 0, 18, **tank), svg.Circle(0, 0, 7, **tank)]


def caption(hex_: Hex) -> str:
    """The figures at the foot of a hex: its level, depth, building height and bridge deck."""
    parts = [f"L{hex_.level}"] if hex_.level else []
    for name, letter in (("water", "D"), ("bldg_elev", "H"), ("bridge_elev", "B")):
        if name in hex_.terrains:
            parts.append(f"{letter}{hex_.level_of(name)}")
    return " ".join(parts)


def _trees(density: int, colour: str) -> list[Any]:
    crowns = _TREES[: _TREE_COUNTS[density]]
    return [
        svg.Circle(x, y, 10, fill=colour, stroke="#1f4a28", stroke_width=0.8) for x, y in crowns
    ]


def _spokes(exits: int, colour: str, width: float) -> Any:
    """Bands from the centre to each exit, or a stub where there is none."""
    ends = [layout.side_middle(side) for side in range(6) if exits >> side & 1] or [(0, 8), (0, -8)]
    data = "".join(
        "M{} {}L0 0L{} {}".format(*ends[number - 1], *end) for number, end in enumerate(ends)
    )
    return svg.Path(data, fill="none", stroke=colour, stroke_width=width, stroke_linejoin="round")


def _block(exits: int, colour: str, size: int) -> list[Any]:
    """A building, with wings that reach the sides where it goes on into the next hex."""
    body = svg.Rectangle(-size / 2, -size / 2 + 2, size, size - 4, fill=colour)
    # Between two neighbouring wings the roof runs right out to the corner that they share.
    infill = "".join(
        layout.polygon(
            [(0, 0), layout.side_middle(side - 1), layout.CORNERS[side], layout.side_middle(side)]
        )
        for side in range(6)
        if exits >> side & 1 and exits >> (side - 1) % 6 & 1
    )
    wings = [_spokes(exits, colour, size - 6), svg.Path(infill, fill=colour, stroke=colour)]
    return [body, *wings] if exits & 63 else [body]
