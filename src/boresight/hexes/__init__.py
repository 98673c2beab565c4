"""Hex geometry on MegaMek's grid: `Coords` for one hex, `batch` for many."""

from boresight.hexes import batch
from boresight.hexes.arcs import Arc, Side
from boresight.hexes.coords import Coords, Direction, Edge, Line

__all__ = ["Arc", "Coords", "Direction", "Edge", "Line", "Side", "batch"]
