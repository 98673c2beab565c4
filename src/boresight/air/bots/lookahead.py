"""The `lookahead` bot: it plays out the rest of the round for each of its most promising moves."""

import math
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from boresight.air.aircraft import Aircraft
from boresight.air.battle import Force, candidates_for
from boresight.air.bots import playout, terms
from boresight.air.bots.contract import Choice, Scored, View
from boresight.air.bots.doctrine import Assessment, Doctrine, weights_from
from boresight.air.bots.playout import Flying
from boresight.air.moves import Moves
from boresight.air.salvos import Attack

_NEIGHBOURS = 9  # the nearest aircraft, which are all that it plays out
_FEWEST_TRIED, _MOST_TRIED = 2, 40
_MOVES_IN_A_THOUGHT = 4_000  # scoring this many takes about as long as setting out to score any
_FIRE = 0.5  # thoughts, to work out a round's fire
_ALTERNATIVES = 4
_BOLD = {terms.ATTACK: 1.0, terms.THREAT: -0.7}  # added to doctrine's score, for a second opinion


class Foresight(NamedTuple):
    """What `lookahead` cares for. A scenario's `params` override these."""

    effort: float = 40.0  # thoughts for each move: about a millisecond for every two
    caution: float = 1.0  # harm that it suffers, as against harm that it does
    instinct: float = 0.2  # doctrine's own score
    next_round: float = 0.1  # the best that it could then do
    upset: float = 12.0
    worth: float = 150.0
    height: float = 2.0


class Lookahead:
    """Supposes that all who have yet to move will fly by doctrine, and picks by the outcome."""

    def __init__(self, force: Force, params: Mapping[str, Any], rng: np.random.Generator) -> None:
        self.foresight = weights_from(Foresight, params)
        self._doctrine = Doctrine(force, {}, rng)
        self._enemy = Doctrine(force, {"impatience": 0}, rng)
        self._stakes = self._doctrine.weights._replace(
            upset=self.foresight.upset, worth=self.foresight.worth
        )

    @property
    def stance(self) -> tuple[str, str] | None:
        """Its side's posture, and the reason for it."""
        return self._doctrine.stance

    def __call__(self, view: View, moves: Moves) -> Choice:
        assessment, flying = self._doctrine.assess(view, moves), _neighbourhood(view)
        replies, thoughts = self._replies(view, flying)
        count = min(max(int(self.foresight.effort / thoughts), _FEWEST_TRIED), _MOST_TRIED)

        tried = []
        for move, evade in islice(_shortlist(moves, assessment), count):
            after = playout.after_move(flying, view.me, moves[move], evade)
            for craft, theirs in replies:
                after = self._reply(view, after, craft, theirs)
            scores = self._fire(view, after) | self._for_itself(view, moves, assessment, move)
            tried.append((Scored(move, sum(scores.values()), scores, evade), after))
        tried.sort(key=lambda each: -each[0].score)
        best = [self._with_next_round(view, *each) for each in tried[:_ALTERNATIVES]]
        best.sort(key=lambda scored: -scored.score)
        return self._doctrine.choose(view, moves, best, assessment)

    def fire(self, view: View) -> list[Attack]:
        """The salvo that does most harm: a light one may bring down a target that is flying low."""
        if not self._doctrine.fire(view):
            return []
        salvo = playout.worst_salvo(view.sky, view.me, view.enemies, self._stakes)
        return salvo.attacks if salvo else []

    def _replies(self, view: View, flying: Flying) -> tuple[list[tuple[Aircraft, Moves]], float]:
        """Those to play out, as far as its effort reaches, and the thoughts that one try takes."""
        replies, thoughts = [], _FIRE
        for craft in (flying[id_] for id_ in view.waiting[1:] if id_ in flying):
            if not craft.out_of_control and thoughts * _FEWEST_TRIED < self.foresight.effort:
                replies.append((craft, moves := candidates_for(view.sky, craft)))
                thoughts += 1 + len(moves) / _MOVES_IN_A_THOUGHT
        return replies, thoughts

    def _reply(self, view: View, flying: Flying, craft: Aircraft, moves: Moves) -> Flying:
        bot = self._doctrine if craft.side == view.me.side else self._enemy
        assessment = bot.assess(view.supposing(craft, flying.values()), moves)
        best = int(assessment.total.argmax())
        return playout.after_move(flying, craft, moves[best], bool(assessment.evade[best]))

    def _fire(self, view: View, flying: Flying) -> dict[str, float]:
        """The terms for the whole side, once all have moved."""
        done, suffered = playout.exchange_of_fire(view.sky, flying, view.me.side, self._stakes)
        return {"attack": done, "threat": -self.foresight.caution * suffered}

    def _with_next_round(self, view: View, scored: Scored, flying: Flying) -> Scored:
        """A move's score with a term for the best that the aircraft could do after it."""
        prospect = 0.0
        if self.foresight.next_round and view.me.id in flying and view.round < view.rounds:
            later = playout.next_round(flying)
            me = later[view.me.id]
            moves = candidates_for(view.sky, me)
            then = self._doctrine.assess(view.supposing(me, later.values()), moves)
            prospect = self.foresight.next_round * then.terms[: terms.POSITION].sum(axis=0).max()
        scores = {**scored.terms, "next round": float(prospect)}
        return scored._replace(score=sum(scores.values()), terms=scores)

    def _for_itself(
        self, view: View, moves: Moves, assessment: Assessment, move: int
    ) -> dict[str, float]:
        """The terms that no reply changes."""
        own, (end, _, outcome) = assessment.terms[:, move].tolist(), moves[move]
        low = terms.fall_is_fatal(end.altitude - view.sky.top(end.position))
        return {
            "crash": own[terms.CRASH] * bool(outcome) - self.foresight.height * low,
            "position": sum(own[terms.EDGE :]),
            "instinct": self.foresight.instinct * sum(own),
        }


def _neighbourhood(view: View) -> Flying:
    """The mover and those nearest to it, with at least one enemy if there is one."""

    def away(craft: Aircraft) -> int:
        return craft.pose.position.distance(view.me.pose.position)

    nearest = sorted((*view.friends, *view.enemies), key=away)[:_NEIGHBOURS]
    return {c.id: c for c in (view.me, *nearest, *sorted(view.enemies, key=away)[:1])}


def _shortlist(moves: Moves, assessment: Assessment) -> Iterator[tuple[int, bool]]:
    """Moves and whether to evade: doctrine's best and the boldest in turn, in places apart."""
    total = assessment.total
    bold = total + sum(weight * assessment.terms[term] for term, weight in _BOLD.items())
    opinions, tried_firing = [total, bold], False
    while opinions[0][move := int(opinions[0].argmax())] > -math.inf:
        yield move, (evade := bool(assessment.evade[move]))
        if evade and not tried_firing:
            tried_firing = True
            yield move, False
        else:
            opinions.reverse()
        beside = (abs(moves.x - moves.x[move]) <= 1) & (abs(moves.y - moves.y[move]) <= 1)
        total[beside] = bold[beside] = -math.inf
