"""Laying a promised span in the search for a crossing: its exits, and what it rests on.

Each exit rests on its bank as the board has it, or leans on a new span there, which is promised if
the trial has none yet. A promise is later boarded, or laid as a prop that is never walked on.
"""

from typing import Any, NamedTuple

from boresight._base.compiling import rule, wide
from boresight.bridges import rules, stock, survey, trials
from boresight.bridges.rules import Bank
from boresight.bridges.survey import FIRST_NEW, GROUND, Place
from boresight.bridges.trials import NONE, Book, Job, cell_of, place_of
from boresight.hexes import grid

_CURVED, _MISNAMED, _BUILT_BACKWARD = 1, 2, 4  # the fuss of each


class _End(NamedTuple):
    """One end of a span. It leans on a new deck if `place` is one."""

    side: int
    place: Place
    bank: Bank


@rule
def prop(job: Job, book: Book, index: int) -> None:
    """Choose each promise to be laid next, as a prop."""
    each, passed = trials.next_span(book, book.trials[index].latest, 0)
    while each != NONE and not trials.is_full(book):
        if not book.notes[each].laid:
            chosen = trials.branch(book, index)
            chosen.laying = each
            trials.keep(job, book, chosen)
        each, passed = trials.next_span(book, each, passed)


@rule
def lay(job: Job, book: Book, index: int) -> None:
    """Try each pair of exits, starting with the one that runs straight on from the near side."""
    promise = book.notes[book.trials[index].laying]
    for turns in range(6):
        first = wide(promise.near_side + turns) % 6
        for onward in range(3, 9):
            second = wide(promise.near_side + onward) % 6
            exits = 1 << first | 1 << second
            fits = onward % 6 > turns and not promise.exits & ~exits
            if fits and not rules.room_issue(job.land.footings, cell_of(promise), exits):
                _lay_between(job, book, index, first, second)


@rule
def _lay_between(job: Job, book: Book, index: int, first: int, second: int) -> None:
    """Try all that each of two exits could rest on."""
    trial, tiers = book.trials[index], job.land.chains.shape[2]
    a = _end_from(job, book, trial, first, GROUND)
    while a.place.tier < tiers:
        b = _end_from(job, book, trial, second, GROUND)
        while b.place.tier < tiers:
            for repair in (False, True):
                _lay_on(job, book, index, a, b, repair)
            b = _end_from(job, book, trial, second, max(b.place.tier + 1, FIRST_NEW))
        a = _end_from(job, book, trial, first, max(a.place.tier + 1, FIRST_NEW))


@rule
def _end_from(job: Job, book: Book, trial: Any, side: int, tier: int) -> _End:
    """The first end on one side at a tier or above; or with none, one that is past every tier."""
    land, promise = job.land, book.notes[trial.laying]
    x, y = grid.translated(cell_of(promise), side, 1)
    if tier == GROUND:
        bank = rules.bank_of(land.footings, cell_of(promise), side, land.shallow_banks)
        return _End(side, Place(x, y, tier), bank)
    last, tiers = trials.span_in(book, trial, (x, y)), land.chains.shape[2]
    if last != NONE:
        tier = wide(book.notes[last].tier) if book.notes[last].tier >= tier else tiers
    # Unless the search is thorough, a prop leads straight back to an anchor.
    direct = not (job.thorough or promise.walked_on)
    too_long = survey.chain_at(land, place_of(promise)) if direct else job.most
    while last == NONE and tier < tiers and land.chains[y, x, tier] >= too_long:
        tier += 1
    if tier == tiers or (last == NONE and trial.spans == job.most):
        return _End(side, Place(x, y, tiers), Bank(False, False, 0))
    # A promise can still be given the exit that a repair needs of it.
    laid, back = last != NONE and book.notes[last].laid, (side + 3) % 6
    points_back = not laid or bool(book.notes[last].exits >> back & 1)
    place = Place(x, y, tier)
    return _End(side, place, Bank(True, points_back, survey.level_at(land, place)))


@rule
def _need(job: Job, promise: Any, a: _End, b: _End, repair: bool) -> int:
    """What a span needs of its builder, if the rules allow it and its deck lies as promised."""
    gap, exits = job.land.footings[promise.y, promise.x], 1 << a.side | 1 << b.side
    if rules.banks_issue(a.bank, b.bank, exits, repair):
        return stock.NOTHING_WILL_DO
    level = rules.deck_level(wide(gap.level), a.bank, b.bank, repair)
    if level != survey.level_at(job.land, place_of(promise)):
        return stock.NOTHING_WILL_DO
    layable = rules.is_straight(exits) and not repair
    return stock.need_of(job.stock, gap.wet, layable, promise.walked_on)


@rule
def _lay_on(job: Job, book: Book, index: int, a: _End, b: _End, repair: bool) -> None:
    """Lay the span on two ends, if it can be built."""
    trial, used = book.trials[index], book.used[0]
    promise = book.notes[trial.laying]
    need = _need(job, promise, a, b, repair)
    if need == stock.NOTHING_WILL_DO or trials.is_full(book):
        return
    new, kept, notes = trials.branch(book, index), used.trials, used.notes
    span = trials.note_span(book, new, place_of(promise), NONE)
    span.exits, span.repair, span.laid = 1 << a.side | 1 << b.side, repair, True
    new.laying, new.promises, new.needs = NONE, trial.promises - 1, trial.needs + need
    new.fuss += _fuss(job, span)
    fits = stock.suffices(job.stock, new.needs)
    for end in (a, b):
        fits = fits and (end.place.tier == GROUND or _lean(job, book, new, span, end))
    if fits:
        trials.keep(job, book, new)
    if used.trials == kept or _waits_for_itself(book, new, span):
        used.trials, used.notes = kept, notes


@rule
def _lean(job: Job, book: Book, trial: Any, span: Any, end: _End) -> bool:
    """Lean a span on a new deck, and promise that unless it is laid. False if it cannot be."""
    span.leans |= 1 << end.side
    last, back = trials.span_in(book, trial, (end.place.x, end.place.y)), (end.side + 3) % 6
    if last != NONE and book.notes[last].laid:
        return True
    if not trials.may_promise(job, book, trial, end.place):
        return False
    trials.note_span(book, trial, end.place, back).exits |= span.repair << back
    trial.fuss += _BUILT_BACKWARD
    return True


@rule
def _fuss(job: Job, span: Any) -> int:
    """How far a span is from plain: straight, and a repair if it joins an old span."""
    land, exits = job.land, wide(span.exits)
    a, b = rules.banks_of(land.footings, cell_of(span), exits, land.shallow_banks)
    curved, misnamed = not rules.is_straight(exits), span.repair != (a.survives or b.survives)
    return int(_CURVED * curved + _MISNAMED * misnamed)


@rule
def waits_for(span: Any, other: Any) -> bool:
    """Whether a span leans on another, or would cover a bank that the other is to rest on."""
    if grid.distance(cell_of(span), cell_of(other)) != 1:
        return False
    side = grid.nearest_directions(cell_of(span), cell_of(other))[0]
    return bool(span.leans >> side & 1 or (other.exits & ~other.leans) >> (side + 3) % 6 & 1)


@rule
def _awaited(book: Book, trial: Any, span: Any) -> tuple[int, int]:
    """A bit for each span that this one waits for, and for each that waits for it."""
    before = after = 0
    for side in range(6):
        index = trials.span_in(book, trial, grid.translated(cell_of(span), side, 1))
        if index != NONE:
            other = book.notes[index]
            before |= waits_for(span, other) << wide(other.number)
            after |= waits_for(other, span) << wide(other.number)
    return before, after


@rule
def _waits_for_itself(book: Book, trial: Any, span: Any) -> bool:
    """Whether a span would have to be built before itself, so that no order will do."""
    (before, after), followed = _awaited(book, trial, span), 0
    while after and before != followed and not before & after:
        other = book.notes[trials.next_span(book, trial.latest, ~before | followed)[0]]
        before |= _awaited(book, trial, other)[0]
        followed |= 1 << wide(other.number)
    return before & after != 0
