"""Time Boresight beside its peers, and print each ratio against its target.

Real boards and fighters are read from the folder that BORESIGHT_CORPUS names. Without it,
generated boards and the built-in fighters stand in, and the report says so.
"""

import os
import platform
import sys

import battles
import boards
import commands
import dogfights
import geometry
import growth
import installs
import orbits
import rivals
import terrain
import training
import workbench
from rich import box
from rich.console import Console
from rich.table import Table

SUITES = {
    "geometry": geometry,
    "boards": boards,
    "terrain": terrain,
    "battles": battles,
    "rivals": rivals,
    "commands": commands,
    "growth": growth,
    "installs": installs,
    "orbits": orbits,
    "dogfights": dogfights,
    "training": training,
    "workbench": workbench,
}


def main():
    table = Table("work", "Boresight", "against", "ratio", "target", "", box=box.MARKDOWN)
    for name in sys.argv[1:] or SUITES:
        for row in SUITES[name].rows():
            table.add_row(*row)
    inputs = "the real corpus" if "BORESIGHT_CORPUS" in os.environ else "stand-ins for the corpus"
    print(f"Python {platform.python_version()} on {platform.machine()}, with {inputs}.")
    print("MegaMek's times are a stated baseline (0.49.3, warm JVM), and were not measured here.")
    Console(width=170).print(table)


if __name__ == "__main__":
    main()
