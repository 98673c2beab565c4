"""Hex geometry on MegaMek's grid: `Coords` for one hex, `batch` for many."""

from boresight.hexes import batch
from boresight.hexes.arcs import Arc, Side
from boresight.hexes.coords import Coords, Direction, Edge, Line
from boresight.hexes.fields import Path, cost_field, shortest_path

__all__ = [
    "Arc",
    "Coords",
    "Direction",
    "Edge",
    "Line",
    "Path",
    "Side",
    "batch",
    "cost_field",
    "shortest_path",
]
