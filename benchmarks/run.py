"""Time Boresight beside its peers, and print each ratio against its target.

Real boards and fighters are read from the folder that BORESIGHT_CORPUS names. Without it,
generated boards and the built-in fighters stand in, and the report says so.
"""

import importlib
import os
import platform
import subprocess
import sys

from rich import box
from rich.console import Console
from rich.table import Table

SUITES = (
    *("geometry", "boards", "terrain", "battles", "rivals", "installs", "orbits", "dogfights"),
    *("training", "workbench", "commands", "growth", "exhaustive"),
)


def main(names):
    inputs = "the real corpus" if "BORESIGHT_CORPUS" in os.environ else "stand-ins for the corpus"
    print(f"Python {platform.python_version()} on {platform.machine()}, with {inputs}.")
    print("MegaMek's times are a stated baseline (0.49.3, warm JVM), and were not measured here.")
    sys.stdout.flush()
    # Each has a process of its own, so that none is slowed by what another has left in memory.
    runs = [subprocess.run([sys.executable, __file__, "--here", name]) for name in names or SUITES]
    return any(run.returncode for run in runs)


def run_here(name):
    table = Table(name, "Boresight", "against", "ratio", "target", "", box=box.MARKDOWN)
    for row in importlib.import_module(name).rows():
        table.add_row(*row)
    Console(width=170).print(table)
    sys.stdout.flush()
    os._exit(0)  # a process that has loaded pykep sometimes aborts as it shuts down


if __name__ == "__main__":
    if sys.argv[1:2] == ["--here"]:
        run_here(sys.argv[2])
    if not set(sys.argv[1:]) <= set(SUITES):
        sys.exit(f"Choose from: {', '.join(SUITES)}")
    sys.exit(main(sys.argv[1:]))
