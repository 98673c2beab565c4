"""A MegaMek install as it is: fighters and boards by name, force lists and map packs."""

from boresight.megamek.install import Install, find_board, find_install, read_board
from boresight.megamek.packs import board_files, check
from boresight.megamek.reports import Report, Tally
from boresight.megamek.rosters import Entry, Roster, Skipped, load_mul, read_fighter, read_force
from boresight.megamek.sources import Source
from boresight.megamek.units import Unit

__all__ = [
    "Entry",
    "Install",
    "Report",
    "Roster",
    "Skipped",
    "Source",
    "Tally",
    "Unit",
    "board_files",
    "check",
    "find_board",
    "find_install",
    "load_mul",
    "read_board",
    "read_fighter",
    "read_force",
]
