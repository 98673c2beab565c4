"""The colour of the ground, by theme, level and cover."""

from functools import lru_cache

import numpy as np

from boresight.board import Hex

# From the lowest ground to the highest.
_RAMPS = {
    "grass": ("#cfdfa8", "#e3d9a0", "#cdb07c", "#a88a68"),
    "desert": ("#f0e0b4", "#e3c48c", "#cc9f68", "#a87a52"),
    "snow": ("#dce5ec", "#e8eef3", "#f4f7fa", "#ffffff"),
    "lunar": ("#a9a9a9", "#bdbdbb", "#d1d1cd", "#e6e6e0"),
    "mars": ("#e6b691", "#d69c74", "#c0825e", "#a2684c"),
    "volcano": ("#a39a94", "#948983", "#847872", "#736762"),
}
_SUNKEN = "#8f9478"
_WATER = ("#c2e0ee", "#96c8e8", "#6eacdc", "#5592cb", "#457cb8")
_COVERS = {  # the first that a hex has
    "space": "#3a3f55",
    "magma": "#d9673b",
    "hazardous_liquid": "#b5cf4a",
    "ice": "#e0f2f6",
    "pavement": "#c4c4c0",
    "snow": "#f5f8fa",
    "swamp": "#9fbba0",
    "mud": "#b09673",
    "sand": "#efdfae",
    "tundra": "#c2c8b0",
    "planted_fields": "#e5dc86",
}
_LEAST_RANGE = 4


def ground_colour(hex_: Hex, lowest: int, highest: int) -> tuple[str, str]:
    """A hex's fill on a board with this range of levels, and its name in a legend."""
    if "water" in hex_.terrains and "ice" not in hex_.terrains:
        depth = min(max(hex_.level_of("water"), 0), len(_WATER) - 1)
        return _WATER[depth], f"depth {depth}{'+' * (depth == len(_WATER) - 1)}"
    base = max(lowest, 0)
    rise = (hex_.level - base) / max(highest - base, _LEAST_RANGE)
    ramp = _RAMPS.get(hex_.theme.lower(), _RAMPS["grass"])
    ground = (
        _blend(ramp, rise)
        if rise >= 0
        else _blend((ramp[0], _SUNKEN), hex_.level / min(lowest, -3))
    )
    for name, colour in _COVERS.items():
        if name in hex_.terrains:
            return _blend((colour, ground), 0.2), name.replace("_", " ")
    return ground, f"level {hex_.level}"


@lru_cache(maxsize=4_096)  # a board has far fewer colours than distinct hexes
def _blend(stops: tuple[str, ...], share: float) -> str:
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    places = np.linspace(0, 1, len(stops))
    return "#" + bytes(round(np.interp(share, places, channel)) for channel in channels).hex()
