"""MegaMek's `.board` maps: load, check, edit, save, tile and generate."""

from boresight.board.board import Board
from boresight.board.generating import generate
from boresight.board.problems import Problem
from boresight.board.sheet import Margins
from boresight.board.structures import Structure
from boresight.board.terrain import Hex, Terrain
from boresight.board.tiling import combine, turned
from boresight.board.wrecking import Damage, bear_load, collapse, cross_wall, damage

__all__ = [
    "Board",
    "Damage",
    "Hex",
    "Margins",
    "Problem",
    "Structure",
    "Terrain",
    "bear_load",
    "collapse",
    "combine",
    "cross_wall",
    "damage",
    "generate",
    "turned",
]
