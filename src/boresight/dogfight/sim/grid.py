"""A hashed grid of the small craft, so that a shot or a look round tries only those nearby.

A craft is listed in every cell that a shot could hit it from before the grid is next filled. So a
shot looks in one cell only.
"""

import math

from boresight._base.compiling import rule
from boresight._base.vectors import Vector
from boresight.dogfight.sim.state import Progress, Rows, World

FILL_EVERY = 8  # steps
CELLS_A_CRAFT = 8  # at most, as a cell is wider than twice the margin
END = -1


@rule
def cell_of(progress: Progress, point: Vector, shift: float) -> tuple[int, int, int]:
    per_metre = 1.0 / progress.cell
    return (
        math.floor((point[0] + shift) * per_metre),
        math.floor((point[1] + shift) * per_metre),
        math.floor((point[2] + shift) * per_metre),
    )


@rule
def bucket(cells: Rows, x: int, y: int, z: int) -> int:
    return (x * 73_856_093 ^ y * 19_349_663 ^ z * 83_492_791) & (len(cells) - 1)


@rule
def fill(fight: World, gridded: Rows) -> None:
    progress, cells = fight.progress, fight.cells
    for each in range(len(cells)):
        cells[each] = END
    for number in gridded:
        ship, link = fight.ships[number], number * CELLS_A_CRAFT
        if not ship.solid:
            continue
        low = cell_of(progress, ship.position, -progress.margin)
        high = cell_of(progress, ship.position, progress.margin)
        for x in range(low[0], high[0] + 1):
            for y in range(low[1], high[1] + 1):
                for z in range(low[2], high[2] + 1):
                    place = bucket(cells, x, y, z)
                    fight.links[link], cells[place] = cells[place], link
                    link += 1


@rule
def gather(fight: World, centre: Vector, radius: float) -> int:
    """Put in `near` every gridded craft within the radius, and some more. Gives how many."""
    progress, count = fight.progress, 0
    progress.looks += 1
    low, high = cell_of(progress, centre, -radius), cell_of(progress, centre, radius)
    for x in range(low[0], high[0] + 1):
        for y in range(low[1], high[1] + 1):
            for z in range(low[2], high[2] + 1):
                link = fight.cells[bucket(fight.cells, x, y, z)]
                while link != END:
                    number, link = link // CELLS_A_CRAFT, fight.links[link]
                    if fight.ships[number].gathered != progress.looks:
                        fight.ships[number].gathered, fight.near[count] = progress.looks, number
                        count += 1
    return count
