"""MegaMek's `.board` maps: load, check, edit, save, tile and generate."""

from boresight.board.board import Board
from boresight.board.generating import generate
from boresight.board.problems import Problem
from boresight.board.sheet import Margins
from boresight.board.structures import Structure
from boresight.board.terrain import Hex, Terrain
from boresight.board.tiling import combine, turned

__all__ = [
    "Board",
    "Hex",
    "Margins",
    "Problem",
    "Structure",
    "Terrain",
    "combine",
    "generate",
    "turned",
]
