"""The rules of line of sight between two ground units."""

from typing import Any, NamedTuple

from boresight._base.compiling import rule
from boresight.board import Hex
from boresight.board.records import held
from boresight.ground.terrain import UnitKind, standing_level
from boresight.hexes import grid, lines
from boresight.hexes.grid import Cell

BLOCKED = 1_000  # above any modifier
_SKY_HIGH = 2**30  # above any level
_POINTS_THAT_BLOCK = 3
_INDUSTRY_THAT_BLOCKS = 3
_FIELDS_THAT_BLOCK = 6
_SMOKE_HEIGHT = 2
_HEAVY_SMOKE = 2
_TALLEST_INDUSTRY = 10  # MegaMek overlooks anything taller
_LEFT, _RIGHT, _SHARED = 1, 2, 4  # the hexes to either side of a line, and those centred on it


class Skyline(NamedTuple):
    """What a hex puts in the way of sight. Heights are above its level."""

    level: int
    floor: int
    mek_stands: int
    built: int
    trees: int
    tree_points: int
    smoke_points: int
    industry: int
    fields: bool
    screen: bool
    crest: int  # a line wholly above this level passes it unhindered


def skyline(hex_: Hex) -> Skyline:
    """A hex as the rules of sight take it."""
    of, names = hex_.level_of, hex_.terrains
    industry = of("heavy_industrial") if 0 < of("heavy_industrial") <= _TALLEST_INDUSTRY else 0
    density = min(max(of("woods"), of("jungle"), 0), 3)
    smoke = 2 if of("smoke") == _HEAVY_SMOKE else int(of("smoke") > 0)
    soft = density, smoke, industry, "planted_fields" in names, "screen" in names
    levels = map(held, (hex_.level, hex_.floor, standing_level(hex_, UnitKind.MEK)))
    built, trees = map(held, (max(of("bldg_elev"), of("fuel_tank_elev"), 0), of("foliage_elev")))
    tallest = max(built, trees, industry, _SMOKE_HEIGHT * bool(smoke), "planted_fields" in names)
    crest = _SKY_HIGH if "screen" in names else held(max(hex_.level, hex_.floor)) + tallest
    return Skyline._make([*levels, built, trees, *soft, crest])


class _End(NamedTuple):
    cell: Cell
    top: int
    mek: bool
    submerged: bool
    dry: bool  # on land, or on top of water


class Tally(NamedTuple):
    """What lies along some of a line. `blocker` is the hex at which sight was lost."""

    points: int = 0
    industry: int = 0
    fields: int = 0
    target_cover: bool = False
    attacker_cover: bool = False
    blocked: bool = False
    blocker: Cell = (-1, -1)


@rule
def _end(table: Any, cell: Cell, mek: bool) -> _End:
    hex_ = table[cell[1], cell[0]]
    stands = hex_.mek_stands if mek else hex_.level
    return _End(cell, stands + int(mek), mek, stands + int(mek) < hex_.level, stands >= hex_.level)


@rule
def _add(tally: Tally, table: Any, cell: Cell, a: _End, b: _End) -> Tally:
    """The tally with one more hex in the way. `&` and `|` spare the processor a guess."""
    hex_ = table[cell[1], cell[0]]
    base = hex_.floor if a.submerged or b.submerged else hex_.level
    solid = base + hex_.built
    by_a, by_b = grid.distance(cell, a.cell) == 1, grid.distance(cell, b.cell) == 1
    # A feature counts if it rises above both units, or above one that it stands next to.
    over = min(max(a.top, b.top), min(a.top if by_a else _SKY_HIGH, b.top if by_b else _SKY_HIGH))
    if hex_.crest < over:
        return tally
    points = tally.points + hex_.tree_points * (base + hex_.trees > over)
    points += hex_.smoke_points * (base + _SMOKE_HEIGHT > over)
    industry = tally.industry + int((hex_.industry > 0) & (base + hex_.industry > over))
    crops_count = (base + 1 > over) | ((base + 1 > a.top) & (base + 2 > b.top))  # as in MegaMek
    fields = tally.fields + int(hex_.fields & crops_count)
    dense = (points >= _POINTS_THAT_BLOCK) | (industry >= _INDUSTRY_THAT_BLOCKS)
    blocked = (solid > over) | hex_.screen | dense | (fields >= _FIELDS_THAT_BLOCK)
    return Tally(
        points,
        industry,
        fields,
        tally.target_cover | (b.mek & by_b & (solid == b.top) & (a.top <= b.top)),
        tally.attacker_cover | (a.mek & by_a & (solid == a.top) & (b.top <= a.top)),
        blocked,
        cell,
    )


@rule
def modifier(tally: Tally) -> int:
    """The to-hit modifier, or `BLOCKED`."""
    if tally.blocked:
        return BLOCKED
    return tally.points + tally.industry + tally.fields // 2 + int(tally.target_cover)


@rule
def _walk(table: Any, a: _End, b: _End, course: lines.Course, wanted: int) -> Tally:
    """Tally a line. Only the `wanted` parts count, and nothing that is off the board."""
    tally, lowest = Tally(0, 0, 0, False, False, False, (-1, -1)), min(a.top, b.top)
    cell, miss = lines.next_on_line(course, a.cell, 0)
    while cell != b.cell:
        on_board = grid.on_board(cell, table.shape[1], table.shape[0])
        if on_board and table[cell[1], cell[0]].crest >= lowest and _part(miss) & wanted:
            tally = _add(tally, table, cell, a, b)
            if tally.blocked:
                break
        cell, miss = lines.next_on_line(course, cell, miss)
    return tally


@rule
def _part(miss: int) -> int:
    """Which part of a line a hex is in."""
    return _LEFT if miss < 0 else _RIGHT if miss > 0 else _SHARED


@rule
def look(
    table: Any, attacker: Cell, target: Cell, attacker_is_mek: bool, target_is_mek: bool
) -> Tally:
    """All that lies between two units."""
    a, b = _end(table, attacker, attacker_is_mek), _end(table, target, target_is_mek)
    through_surface = (a.submerged and b.dry) or (b.submerged and a.dry)
    if through_surface or attacker == target:
        return Tally(0, 0, 0, False, False, through_surface, attacker if a.submerged else target)
    course, sides = lines.course_of(attacker, target), _LEFT | _RIGHT
    if course.divided:
        # Each side is scored without the shared hexes, so this is not always the worse for the
        # attacker. That is how MegaMek does it.
        left, right = _walk(table, a, b, course, _LEFT), _walk(table, a, b, course, _RIGHT)
        lead = modifier(left) - modifier(right)
        sides = _LEFT if lead > 0 or (lead == 0 and left.attacker_cover) else _RIGHT
    return _walk(table, a, b, course, sides | _SHARED)
