"""The search for a crossing: fewest spans, then least movement, then the plainest bridge.

It walks the unit forward and puts a span wherever it steps on to a new deck. A span's banks are
there already, or one is promised: a span that must be built first. The unit then boards that one
too, or leaves it as a prop. So spans come in chains, and each chain is built from its end back.
"""

import heapq
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base import limits
from boresight._base.compiling import kernel, rule, wide
from boresight.bridges import rules, stock, survey
from boresight.bridges.rules import Bank
from boresight.bridges.stock import Stock
from boresight.bridges.survey import FIRST_NEW, GROUND, STANDING, UNBUILT, Counts, Place, Survey
from boresight.ground import steps
from boresight.ground.terrain import fits_under
from boresight.hexes import grid
from boresight.hexes.grid import Cell

ANY_FACING = NONE = -1
GAVE_UP = -2
WALKING, BOARDING, PROPPING = range(3)

_TRIALS_A_HEX = 24  # enough to walk all of a large board once

# What tells apart plans that are equal in spans and movement.
_CURVED, _MISNAMED, _BUILT_BACKWARD, _OFF_THE_SIDE = 1, 2, 4, 8


class Job(NamedTuple):
    """One search."""

    land: Survey
    to_go: Counts
    goal: Cell
    stock: Stock
    most: int  # spans
    thrifty: bool  # whether to keep apart ways that differ only in the builders they use up


def _fields(kind: type, names: str) -> list[tuple[str, type]]:
    return [(name, kind) for name in names.split()]


TRIAL = np.dtype(
    [
        ("needs", np.int64),  # of all its spans
        *_fields(np.int32, "x y tier spent parent"),
        *_fields(np.int32, "site_x site_y site_tier"),  # of the span that is to be settled next
        *_fields(np.int32, "span_x span_y span_tier"),  # of its latest span
        ("latest", np.int32),  # the trial that settled that span
        ("built", np.int32),  # the same, but for chains that have reached an anchor
        *_fields(np.int8, "facing stage exits spans bound site_side span_exits span_side repair"),
        ("fuss", np.int16),
    ],
    align=True,
)


@kernel
def search(job: Job, start: Place, facing: int) -> tuple[NDArray[Any], int]:
    """A* search. Returns its trials, and the one that reached the goal, or NONE, or GAVE_UP."""
    trials, count = np.zeros(1024, TRIAL), 0
    for side in range(6):
        if facing in (side, ANY_FACING):
            first = trials[count]
            first.x, first.y, first.tier = start
            first.facing, first.parent, first.latest, first.built = side, NONE, NONE, NONE
            count += 1
    queue = [(0, index) for index in range(count)]
    seen = {(NONE, NONE, NONE)}
    while queue:
        index = heapq.heappop(queue)[1]
        key = _key(job, trials[index])
        if key in seen:
            continue
        seen.add(key)
        if trials[index].stage == WALKING and (trials[index].x, trials[index].y) == job.goal:
            return trials[:count], index
        if count > limits.CROSSING_TRIALS + _TRIALS_A_HEX * job.land.goings.size:
            return trials[:count], GAVE_UP
        while count + 48 * job.to_go.shape[2] > len(trials):
            trials = np.concatenate((trials, trials))
        if trials[index].stage == WALKING:
            after = _advance(job, trials, index, _turn(job, trials, index, count))
        else:
            after = _settle(job, trials, index, count)
        for new in range(count, after):
            if _key(job, trials[new]) not in seen:
                heapq.heappush(queue, (_rank(job, trials[new]), new))
        count = after
    return trials[:count], NONE


@rule
def _place(trial: Any) -> Place:
    return Place(wide(trial.x), wide(trial.y), wide(trial.tier))


@rule
def _site(trial: Any) -> Place:
    return Place(wide(trial.site_x), wide(trial.site_y), wide(trial.site_tier))


@rule
def _span(trial: Any) -> Place:
    return Place(wide(trial.span_x), wide(trial.span_y), wide(trial.span_tier))


@rule
def _number(job: Job, place: Place) -> int:
    _, width, tiers, _ = job.to_go.shape
    return int((place.y * width + place.x) * tiers + place.tier)


@rule
def _key(job: Job, trial: Any) -> tuple[int, int, int]:
    """Trials with one key have the same future, so only the first is followed."""
    pose = (_number(job, _place(trial)) * 6 + trial.facing) * 64 + trial.exits
    site = (_number(job, _site(trial)) * 3 + trial.stage) * 2 + (trial.built == trial.latest)
    site = site * 2 + (trial.stage == PROPPING and trial.repair != 0)
    return pose, 0 if trial.stage == WALKING else site, trial.needs * job.thrifty


@rule
def _rank(job: Job, trial: Any) -> int:
    movement = trial.spent + grid.distance((wide(trial.x), wide(trial.y)), job.goal)
    return int(wide(trial.bound) << 48 | movement << 16 | trial.fuss)


@rule
def _branch(trials: Any, parent: int, count: int) -> Any:
    """A copy of a trial, to be changed and then kept or written over."""
    trials[count] = trials[parent]
    trials[count].parent = parent
    return trials[count]


@rule
def _keep(job: Job, trial: Any, count: int, to_go: int) -> int:
    """Keep a new trial if it can still get there with the spans allowed. Returns the new count."""
    if trial.spans + to_go > job.most:
        return count
    trial.bound = trial.spans + to_go
    return count + 1


@rule
def _to_go(job: Job, place: Place, state: int) -> int:
    return wide(job.to_go[place.y, place.x, place.tier, state])


@rule
def _span_in(trials: Any, latest: int, cell: Cell) -> int:
    """The trial that settled a span in a hex, from `latest` back; or NONE."""
    while latest != NONE and (trials[latest].span_x, trials[latest].span_y) != cell:
        latest = wide(trials[trials[latest].parent].latest)
    return latest


@rule
def _leaves_headroom(land: Survey, deck: Place) -> bool:
    stand = land.goings[deck.y, deck.x].stand
    return fits_under(land.unit.kind, stand, survey.level_at(land, deck))


@rule
def _turn(job: Job, trials: Any, index: int, count: int) -> int:
    """Turn one hexside, either way."""
    for turn in (1, 5):
        turned = _branch(trials, index, count)
        turned.facing = (turned.facing + turn) % 6
        turned.spent += steps.turn_cost(job.land.unit.kind)
        count = _keep(job, turned, count, _to_go(job, _place(turned), STANDING))
    return count


@rule
def _advance(job: Job, trials: Any, index: int, count: int) -> int:
    """Step forward, or choose a new deck to step on to."""
    land, trial = job.land, trials[index]
    here, facing, exits = _place(trial), wide(trial.facing), wide(trial.exits)
    x, y = grid.translated((here.x, here.y), facing, 1)
    if not grid.on_board((x, y), land.goings.shape[1], land.goings.shape[0]):
        return count
    overhead = _span_in(trials, wide(trial.latest), (x, y))
    if overhead != NONE and not _leaves_headroom(land, _span(trials[overhead])):
        return count
    fuss = _OFF_THE_SIDE if exits and not exits >> facing & 1 else 0
    for tier in range(FIRST_NEW):
        cost = survey.step_cost(land, here, exits, facing, Place(x, y, tier))
        if cost > 0:
            moved = _branch(trials, index, count)
            moved.x, moved.y, moved.tier, moved.exits = x, y, tier, 0
            moved.spent, moved.fuss = trial.spent + cost, trial.fuss + fuss
            count = _keep(job, moved, count, _to_go(job, _place(moved), STANDING))
    low, high = survey.tiers_in_a_step(land, here)
    for tier in range(low, high):
        site, boarding = Place(x, y, tier), _branch(trials, index, count)
        _aim(boarding, BOARDING, site, facing)
        boarding.fuss += fuss
        chained = survey.carries(land, here, site)
        to_go = _to_go(job, site, STANDING) + 1 if chained else _to_go(job, site, UNBUILT)
        count = _keep(job, boarding, count, min(to_go, _to_go(job, site, UNBUILT)))
    return count


@rule
def _aim(trial: Any, stage: int, site: Place, direction: int) -> None:
    trial.stage, trial.site_side = stage, (direction + 3) % 6
    trial.site_x, trial.site_y, trial.site_tier = site


@rule
def _bank(job: Job, trials: Any, trial: Any, side: int) -> Bank:
    """A bank of a trial's site, once the chains before this one are built."""
    cell = wide(trial.site_x), wide(trial.site_y)
    built = _span_in(trials, wide(trial.built), grid.translated(cell, side, 1))
    if built == NONE:
        return rules.bank_of(job.land.footings, cell, side, job.land.shallow_banks)
    points_back = bool(trials[built].span_exits >> (side + 3) % 6 & 1)
    return Bank(True, points_back, survey.level_at(job.land, _span(trials[built])))


@rule
def _is_clear(job: Job, trials: Any, index: int) -> bool:
    """Whether a trial's site has no span yet, and a deck there would not bar the way it came."""
    site = _site(trials[index])
    if _span_in(trials, wide(trials[index].latest), (site.x, site.y)) != NONE:
        return False
    while index != NONE and _place(trials[index]) != Place(site.x, site.y, GROUND):
        index = wide(trials[index].parent)
    return index == NONE or _leaves_headroom(job.land, site)


class _Lie(NamedTuple):
    """One way for a span to lie: its sides, and the tier promised on the second, or NONE."""

    first: int
    second: int
    promised: int
    repair: bool


@rule
def _settle(job: Job, trials: Any, index: int, count: int) -> int:
    """Try each way to put a span at the site. For a prop, the first pair of sides that works."""
    land, trial, before = job.land, trials[index], count
    site, propping, back = _site(trial), trial.stage == PROPPING, wide(trial.site_side)
    if not _is_clear(job, trials, index):
        return count
    longest = land.chains[site.y, site.x, site.tier] - 1 if propping else job.most
    for pair in range(36):
        first, second = (back + pair // 6) % 6, (back + 3 + pair) % 6
        # A deck is boarded through an exit. A prop need not point back, unless it holds a repair.
        if back not in (first, second) and (trial.repair or not propping):
            continue
        if rules.room_issue(land.footings, (site.x, site.y), 1 << first | 1 << second):
            continue
        x, y = grid.translated((site.x, site.y), second, 1)
        for tier in range(FIRST_NEW - (second != back), land.chains.shape[2]):
            if tier < FIRST_NEW or land.chains[y, x, tier] <= longest:
                for repair in (False, True):
                    lie = _Lie(first, second, NONE if tier < FIRST_NEW else tier, repair)
                    count = _lay(job, trials, index, count, lie)
        if propping and count > before:
            break
    return count


@rule
def _need(job: Job, trials: Any, trial: Any, lie: _Lie) -> int:
    """What a span needs of its builder, if the rules allow it and its deck lies as it should."""
    land, site, exits = job.land, _site(trial), 1 << lie.first | 1 << lie.second
    gap = land.footings[site.y, site.x]
    a, b = _bank(job, trials, trial, lie.first), _bank(job, trials, trial, lie.second)
    if lie.promised != NONE:
        b = Bank(True, True, wide(land.levels[lie.promised - FIRST_NEW]))
    level = rules.deck_level(wide(gap.level), a, b, lie.repair)
    if rules.banks_issue(a, b, exits, lie.repair) or level != survey.level_at(land, site):
        return stock.NOTHING_WILL_DO
    layable = rules.is_straight(exits) and not lie.repair
    return stock.need_of(job.stock, gap.wet, layable, trial.stage == BOARDING)


@rule
def _lay(job: Job, trials: Any, index: int, count: int, lie: _Lie) -> int:
    """Put a span at the site if it can be built, and go on in each way that it allows."""
    land, trial = job.land, trials[index]
    site, boarding = _site(trial), trial.stage == BOARDING
    need = _need(job, trials, trial, lie)
    if need == stock.NOTHING_WILL_DO or not stock.suffices(job.stock, trial.needs + need):
        return count
    cost = survey.step_cost(land, _place(trial), wide(trial.exits), wide(trial.facing), site)
    if boarding and cost < 0:
        return count
    onward = boarding and lie.second != trial.site_side
    low, high = (WALKING, WALKING) if lie.promised == NONE else (PROPPING - onward, PROPPING)
    for stage in range(low, high + 1):
        new = _branch(trials, index, count)
        new.span_x, new.span_y, new.span_tier = site
        new.span_exits, new.span_side = 1 << lie.first | 1 << lie.second, trial.site_side
        new.latest, new.repair, new.spans = count, lie.repair, trial.spans + 1
        new.needs += need
        new.fuss += _fuss(land, site, lie)
        if boarding:
            new.x, new.y, new.tier = site
            new.exits, new.spent = new.span_exits ^ 1 << trial.site_side, trial.spent + cost
        count = _keep(job, new, count, _go_on(job, new, stage, lie))
    return count


@rule
def _go_on(job: Job, trial: Any, stage: int, lie: _Lie) -> int:
    """Close the chain, or turn to the span that was promised. Returns the spans still to go."""
    x, y = grid.translated((wide(trial.span_x), wide(trial.span_y)), lie.second, 1)
    promised, to_go = Place(x, y, lie.promised), _to_go(job, _place(trial), STANDING)
    _aim(trial, stage, promised, lie.second)
    if stage == WALKING:
        trial.built = trial.latest
        return to_go
    if stage == PROPPING:
        return to_go + wide(job.land.chains[y, x, lie.promised])
    turns = abs((lie.second - trial.facing + 3) % 6 - 3)
    trial.spent += turns * steps.turn_cost(job.land.unit.kind)
    trial.facing = lie.second
    return _to_go(job, promised, UNBUILT)


@rule
def _fuss(land: Survey, site: Place, lie: _Lie) -> int:
    """How far a span is from plain: straight, built going forward, and a repair if it is one."""
    exits = 1 << lie.first | 1 << lie.second
    a, b = rules.banks_of(land.footings, (site.x, site.y), exits, land.shallow_banks)
    curved, misnamed = not rules.is_straight(exits), lie.repair != (a.survives or b.survives)
    return _CURVED * curved + _MISNAMED * misnamed + _BUILT_BACKWARD * (lie.promised != NONE)
