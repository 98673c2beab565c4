"""The search for a crossing: fewest spans, then least movement, then the plainest bridge.

It is an A* search that walks the unit forward, and promises a span wherever the unit steps on to a
new deck. Laying that span may promise others for it to lean on.
"""

import heapq
from typing import Any

import numpy as np

from boresight._base.compiling import carry_over, kernel, rule, wide
from boresight.bridges import laying, trials, walking
from boresight.bridges.survey import ALL_SIDES
from boresight.bridges.trials import NONE, NOTE, TRIAL, USED, Book, Job, cell_of
from boresight.hexes import grid

ANY_FACING = -1
GAVE_UP = -2
_RECALLED = 4  # spans: a quick search tells trials apart by only the latest
_SPANS, _MOVEMENT = 48, 16  # where each starts in a rank


@kernel
def search(job: Job, patience: int, to_beat: int) -> tuple[Book, int]:
    """The trials, and the one that reached the goal with a rank below `to_beat`, or NONE.

    After `patience` trials, the answer is GAVE_UP.
    """
    book = Book(np.zeros(1024, TRIAL), np.zeros(1024, NOTE), np.zeros(1, USED))
    _set_out(job, book)
    queue = [(0, index) for index in range(book.used[0].trials)]
    seen = {NONE}
    while queue:
        index = heapq.heappop(queue)[1]
        trial, used = book.trials[index], book.used[0]
        if trial.key in seen:
            continue
        seen.add(trial.key)
        if cell_of(trial) == job.goal and not trial.promises:
            return book, index
        if used.trials > patience:
            return book, GAVE_UP
        first = used.trials
        while not _expand(job, book, index):
            full, room = book, 2 * len(book.trials)
            book = Book(np.empty(room, TRIAL), np.empty(room, NOTE), book.used)
            carry_over(full.trials, used.trials, book.trials)
            carry_over(full.notes, used.notes, book.notes)
        last = used.trials
        _forget_from(book, first)
        for new in range(first, last):
            trial = book.trials[new]
            trial.key, order = _key(job, book, trial), _order(job, trial)
            if order < to_beat and trial.key not in seen:
                heapq.heappush(queue, (order, _kept(book, trial)))
    return book, NONE


@rule
def rank(spans: int, movement: int) -> int:
    """A number that is lower for a better crossing."""
    return spans << _SPANS | movement << _MOVEMENT


@rule
def _order(job: Job, trial: Any) -> int:
    movement = wide(trial.spent) + grid.distance(cell_of(trial), job.goal)
    return int(rank(wide(trial.bound), movement) | trial.fuss)


@rule
def _forget_from(book: Book, first: int) -> None:
    book.used[0].trials = first


@rule
def _kept(book: Book, trial: Any) -> int:
    """Put a trial after the last that is in use. Returns its new place."""
    book.trials[book.used[0].trials] = trial
    book.used[0].trials += 1
    return wide(book.used[0].trials - 1)


@rule
def _set_out(job: Job, book: Book) -> None:
    for side in range(6):
        if job.facing in (side, ANY_FACING):
            first = book.trials[book.used[0].trials]
            first.x, first.y, first.tier = job.start
            first.facing, first.parent, first.latest, first.laying = side, NONE, NONE, NONE
            first.key = _key(job, book, first)
            _kept(book, first)


@rule
def _expand(job: Job, book: Book, index: int) -> bool:
    """Add all that can follow a trial; or nothing, and say so, if the book has too little room."""
    trial, used = book.trials[index], book.used[0]
    before = used.trials, used.notes
    if trial.laying != NONE:
        laying.lay(job, book, index)
    else:
        walking.turn(job, book, index)
        walking.advance(job, book, index)
        # It makes no difference when a prop is laid, so that is tried only straight after a note.
        if trial.promises and trial.latest != book.trials[trial.parent].latest:
            laying.prop(job, book, index)
    if trials.is_full(book):
        used.trials, used.notes = before
        return False
    return True


@rule
def _key(job: Job, book: Book, trial: Any) -> int:
    """A hash of all that bears on what follows. Of trials with one key, only one is followed."""
    key = _mixed(_mixed(_number(job, trial) * 6 + trial.facing) + trial.needs * job.thrifty)
    index, passed = trials.next_span(book, trial.latest, 0)
    promises, recalled = wide(trial.promises), 0
    while index != NONE and (job.thorough or promises or recalled < _RECALLED):
        note = book.notes[index]
        promises, recalled = promises - (not note.laid), recalled + 1
        sides = _sides_that_matter(job, book, trial, note)
        if sides != NONE:
            lie = (note.exits & sides) << 6 | note.leans & sides
            state = lie << 2 | note.laid << 1 | (index == trial.laying)
            key ^= _mixed(~(_number(job, note) << 14 | state))
        index, passed = trials.next_span(book, index, passed)
    return key


@rule
def _sides_that_matter(job: Job, book: Book, trial: Any, span: Any) -> int:
    """The sides of a span that bear on what follows; or NONE if not even its place does."""
    apart = grid.distance(cell_of(trial), cell_of(span))
    more_to_lay = trial.promises or trial.spans < job.most
    if apart == 0 or not span.laid or (job.thorough and (more_to_lay or apart == 1)):
        return ALL_SIDES
    if trial.laying != NONE:
        site = cell_of(book.notes[trial.laying])
        if grid.distance(cell_of(span), site) == 1:
            return 1 << grid.nearest_directions(cell_of(span), site)[0]
    return NONE


@rule
def _number(job: Job, record: Any) -> int:
    _, width, tiers, _ = job.to_go.shape
    return int((record.y * width + record.x) * tiers + record.tier)


@rule
def _mixed(number: int) -> int:
    """A number with its bits stirred, so that two sets of them all but never XOR alike."""
    for _ in range(2):
        number *= 0x1E3779B97F4A7C15
        number ^= number >> 29 & 2**35 - 1
    return number
