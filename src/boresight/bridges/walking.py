"""The unit's moves in the search for a crossing: a turn, a step, or a step on to a new deck."""

from typing import Any

from boresight._base.compiling import rule, wide
from boresight.bridges import survey, trials
from boresight.bridges.counting import FEWEST
from boresight.bridges.survey import FIRST_NEW, Place
from boresight.bridges.trials import NONE, Book, Job, cell_of, place_of
from boresight.ground import steps
from boresight.hexes import grid

_OFF_THE_SIDE = 8  # the fuss of leaving a deck where it has no exit


@rule
def turn(job: Job, book: Book, index: int) -> None:
    """Turn one hexside, either way."""
    for sides in (1, 5):
        if not trials.is_full(book):
            turned = trials.branch(book, index)
            turned.facing = (turned.facing + sides) % 6
            turned.spent += steps.turn_cost(job.land.unit.kind)
            trials.keep(job, book, turned)


@rule
def advance(job: Job, book: Book, index: int) -> None:
    """Step to each tier of the hex ahead."""
    land, trial = job.land, book.trials[index]
    x, y = grid.translated(cell_of(trial), wide(trial.facing), 1)
    if not grid.on_board((x, y), land.goings.shape[1], land.goings.shape[0]):
        return
    own, ahead = trials.span_in(book, trial, cell_of(trial)), trials.span_in(book, trial, (x, y))
    exits = wide(book.notes[own].exits) if trial.tier >= FIRST_NEW else 0
    if trial.promises and not job.thorough:  # it boards a promised deck at once, or never
        if ahead != NONE:
            _board(job, book, index, exits, place_of(book.notes[ahead]))
        return
    if ahead == NONE or survey.leaves_headroom(land, place_of(book.notes[ahead])):
        for tier in range(FIRST_NEW):
            _step(job, book, index, exits, Place(x, y, tier), own != NONE or ahead != NONE)
    low, high = survey.tiers_in_a_step(land, place_of(trial))
    for tier in range(low, high):
        _board(job, book, index, exits, Place(x, y, tier))


@rule
def _cost(job: Job, trial: Any, exits: int, to: Place, spanned: bool) -> int:
    return survey.step_cost(job.land, place_of(trial), exits, wide(trial.facing), to, spanned)


@rule
def _moved(book: Book, index: int, exits: int, to: Place, cost: int) -> Any:
    moved = trials.branch(book, index)
    moved.x, moved.y, moved.tier = to
    moved.spent += cost
    moved.fuss += _OFF_THE_SIDE * (exits != 0 and not exits >> moved.facing & 1)
    return moved


@rule
def _step(job: Job, book: Book, index: int, exits: int, to: Place, spanned: bool) -> None:
    """Step to a place that is there already; and do so by an exit that a new span would open."""
    trial = book.trials[index]
    cost = _cost(job, trial, exits, to, spanned)
    if cost > 0 and not trials.is_full(book):
        trials.keep(job, book, _moved(book, index, exits, to, cost))
    opens, (x, y) = survey.opening(job.land, place_of(trial), to)
    opened = _cost(job, trial, exits, to, True) if opens else cost
    for tier in range(FIRST_NEW, job.land.chains.shape[2] if 0 < opened != cost else 0):
        if not trials.is_full(book):
            moved, site = _moved(book, index, exits, to, opened), Place(x, y, tier)
            if trials.may_promise(job, book, moved, site):
                trials.note_span(book, moved, site, wide(trial.facing))
                trials.keep(job, book, moved)


@rule
def _board(job: Job, book: Book, index: int, exits: int, deck: Place) -> None:
    """Step on to a deck, which must then be laid with an exit on that side."""
    trial = book.trials[index]
    if job.to_go[deck.y, deck.x, deck.tier, FEWEST] > job.most or trials.is_full(book):
        return
    cost, back = _cost(job, trial, exits, deck, True), wide(trial.facing + 3) % 6
    if cost > 0 and trials.may_promise(job, book, trial, deck):
        moved = _moved(book, index, exits, deck, cost)
        note = trials.note_span(book, moved, deck, back)
        note.exits |= 1 << back
        note.walked_on, note.near_side, moved.laying = True, back, moved.latest
        trials.keep(job, book, moved)
