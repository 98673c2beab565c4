"""What the search for a crossing keeps: its trials, and the spans that each of them relies on.

A span is first promised, with only its hex and level known, and later laid, which fixes its exits.
Each of these is a note that points to the note before, so trials share the spans that they have in
common. No order of building is kept: it follows from which spans lean on which.
"""

from typing import Any, NamedTuple

import numpy as np

from boresight._base import limits
from boresight._base.compiling import rule, wide
from boresight.bridges import survey
from boresight.bridges.counting import CHAINED, FEWEST
from boresight.bridges.stock import Stock
from boresight.bridges.survey import FIRST_NEW, GROUND, Counts, Place, Survey
from boresight.hexes import grid
from boresight.hexes.grid import Cell

NONE = -1
_NOTES_A_TRIAL = 3  # at most: a span, and a promise on each of its banks


def _fields(kind: type, names: str) -> list[tuple[str, type]]:
    return [(name, kind) for name in names.split()]


TRIAL = np.dtype(
    [
        ("key", np.int64),
        ("hexes", np.int64),  # the `_mark` of each span's hex, which spares most looks for one
        ("needs", np.int64),  # of the builders, for all its laid spans
        *_fields(np.int32, "x y tier spent parent"),
        ("latest", np.int32),  # note
        ("laying", np.int32),  # the note of a promise that is laid before the unit moves on
        ("fuss", np.int16),  # tells apart plans that are equal in spans and movement
        *_fields(np.int8, "facing spans promises bound"),
    ],
    align=True,
)
NOTE = np.dtype(
    [
        *_fields(np.int32, "x y tier earlier"),
        ("number", np.int8),  # the same in every note of one span
        ("exits", np.int8),  # of a promise, those that it must have
        ("leans", np.int8),  # the exits whose banks are new spans, which are built before it
        ("near_side", np.int8),  # toward the unit that boards it, or the span that leans on it
        *_fields(np.bool_, "laid repair walked_on"),
    ],
    align=True,
)
USED = np.dtype(_fields(np.int64, "trials notes"))


class Job(NamedTuple):
    """One search. A `thorough` one assumes nothing of how spans may serve each other."""

    land: Survey
    start: Place
    facing: int
    goal: Cell
    stock: Stock
    most: int  # spans
    thrifty: bool = False  # keep apart ways that differ only in the builders they use up
    thorough: bool = False
    promises: int = limits.SPANS  # the most that may be open at once
    to_go: Counts = np.empty((0, 0, 0, 0), np.uint8)  # if thorough, of only the decks walked on


class Book(NamedTuple):
    """Room for trials and notes, and one record of how many of each are `used`."""

    trials: Any
    notes: Any
    used: Any


@rule
def place_of(record: Any) -> Place:
    """Where a trial's unit stands, or where a note's span lies."""
    return Place(wide(record.x), wide(record.y), wide(record.tier))


@rule
def cell_of(record: Any) -> Cell:
    """The hex of a trial's unit, or of a note's span."""
    return wide(record.x), wide(record.y)


@rule
def is_full(book: Book) -> bool:
    """Whether there is no room for one more trial."""
    used = book.used[0]
    return bool(used.trials == len(book.trials) or used.notes + _NOTES_A_TRIAL > len(book.notes))


@rule
def branch(book: Book, parent: int) -> Any:
    """A copy of a trial, to be changed and then kept or written over."""
    book.trials[book.used[0].trials] = book.trials[parent]
    trial = book.trials[book.used[0].trials]
    trial.parent = parent
    return trial


@rule
def keep(job: Job, book: Book, trial: Any) -> None:
    """Keep a new trial if it can still get there with the spans allowed."""
    bound = trial.spans + (_least_to_go(job, trial) if job.thorough else _to_go(job, book, trial))
    if bound <= job.most and trial.promises <= job.promises:
        trial.bound = bound
        book.used[0].trials += 1


@rule
def _count(job: Job, place: Place, which: int) -> int:
    return wide(job.to_go[place.y, place.x, place.tier, which])


@rule
def _least_to_go(job: Job, trial: Any) -> int:
    """The spans still to be promised, were each promise not yet being laid a deck on the way."""
    here = place_of(trial)
    ahead = _count(job, here, FEWEST) - (here.tier >= FIRST_NEW)
    return max(ahead - wide(trial.promises) + (trial.laying != NONE), 0)


@rule
def _to_go(job: Job, book: Book, trial: Any) -> int:
    """The spans still to be promised, if none does a second job."""
    onward, props, left = _onward(job, book, trial), 0, wide(trial.promises)
    index, passed = next_span(book, trial.latest, 0)
    while left:
        note, site = book.notes[index], place_of(book.notes[index])
        left -= not note.laid
        if not (note.laid or note.walked_on):
            # A prop takes the rest of its chain. If the way goes over it, that is in its count.
            chain = survey.chain_at(job.land, site)
            props += chain - 1
            if trial.laying == NONE and grid.distance(cell_of(trial), cell_of(note)) == 1:
                onward = min(onward, _count(job, site, FEWEST) - chain)
        index, passed = next_span(book, index, passed)
    return onward + props


@rule
def _onward(job: Job, book: Book, trial: Any) -> int:
    """The spans from where the unit stands, with any that must yet hold up the deck it is on."""
    here, came_from = place_of(trial), place_of(book.trials[trial.parent])
    if here.tier < FIRST_NEW:
        return _count(job, here, FEWEST)
    held_up = _count(job, here, CHAINED) - survey.chain_at(job.land, here)
    boarding = trial.laying != NONE and book.notes[trial.laying].walked_on
    if boarding and not survey.carries(job.land, came_from, here):
        return _count(job, here, FEWEST) - 1
    return min(held_up, _count(job, here, FEWEST) - 1)


@rule
def next_span(book: Book, note: Any, passed: int) -> tuple[int, int]:
    """From a note back, the first whose span has no bit in `passed`; and `passed` with its bit."""
    index = wide(note)
    while index != NONE and passed >> book.notes[index].number & 1:
        index = wide(book.notes[index].earlier)
    return index, passed if index == NONE else passed | 1 << wide(book.notes[index].number)


@rule
def span_in(book: Book, trial: Any, cell: Cell) -> int:
    """The latest note of a trial's span in a hex, or NONE."""
    index = wide(trial.latest) if trial.hexes & _mark(cell) else NONE
    while index != NONE and cell_of(book.notes[index]) != cell:
        index = wide(book.notes[index].earlier)
    return index


@rule
def _mark(cell: Cell) -> int:
    return 1 << (cell[0] % 8 * 8 + cell[1] % 8)


@rule
def may_promise(job: Job, book: Book, trial: Any, site: Place) -> bool:
    """Whether a deck is promised at a site already, or could be without barring the way so far."""
    last = span_in(book, trial, (site.x, site.y))
    if last != NONE:
        return bool(book.notes[last].tier == site.tier and not book.notes[last].laid)
    if trial.spans == job.most or survey.chain_at(job.land, site) > job.most:
        return False
    return survey.leaves_headroom(job.land, site) or not _has_entered(book, trial, site)


@rule
def _has_entered(book: Book, trial: Any, site: Place) -> bool:
    beneath = Place(site.x, site.y, GROUND)
    while trial.parent != NONE:
        parent = book.trials[trial.parent]
        if place_of(trial) == beneath and place_of(parent) != beneath:
            return True
        trial = parent
    return False


@rule
def note_span(book: Book, trial: Any, site: Place, near_side: int) -> Any:
    """A new note to change: a copy of the last for the span at a site, or else its promise."""
    last, index = span_in(book, trial, (site.x, site.y)), book.used[0].notes
    note = book.notes[index]
    if last == NONE:
        note.x, note.y, note.tier = site
        note.number, note.exits, note.leans, note.near_side = trial.spans, 0, 0, near_side
        note.laid = note.repair = note.walked_on = False
        trial.hexes |= _mark((site.x, site.y))
        trial.spans += 1
        trial.promises += 1
    else:
        book.notes[index] = book.notes[last]
    note.earlier, trial.latest = trial.latest, index
    book.used[0].notes += 1
    return note
