"""Playing a battle out between bots, with the referee checking all that they order."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from numbers import Integral, Real
from typing import TypeGuard

from boresight._base.errors import BoresightError, at, expect, flag, listed, quote
from boresight._base.users_code import blamed_on_bot
from boresight.air.aircraft import Aircraft
from boresight.air.battle import Battle, Verdict
from boresight.air.bots.contract import Bot, Choice, Scored, View
from boresight.air.events import Considered, Why
from boresight.air.flight import Step, read_steps
from boresight.air.flyers import check_move
from boresight.air.moves import Move, Moves
from boresight.air.salvos import Attack

_MOST_CONSIDERED = 8


def play(
    battle: Battle, bots: Sequence[Bot], after_round: Callable[[Battle], None] | None = None
) -> Verdict:
    """Play to a verdict, with one bot for each force.

    `after_round` may read each round's `events`, which then hold the bots' alternatives too.
    """
    expect(battle, Battle, "battle")
    bots = listed(bots, "bots")
    if any(bot is None for bot in bots):
        raise BoresightError("each force needs a bot, not None")
    if after_round is not None and not callable(after_round):
        raise BoresightError(f"after_round must be a function, not {quote(after_round)}")
    if len(bots) != len(battle.forces):
        raise BoresightError(f"{len(battle.forces)} forces need as many bots, not {len(bots)}")
    play_on(battle, bots, after_round)
    assert battle.verdict is not None
    return battle.verdict


def play_on(
    battle: Battle, bots: Sequence[Bot | None], after_round: Callable[[Battle], None] | None = None
) -> None:
    """Play until there is a verdict, or the move falls to a side that has no bot."""
    while battle.verdict is None:
        while craft := battle.mover:
            if (bot := bots[craft.side]) is None:
                return
            take_move(battle, bot, explain=after_round is not None)
        battle.end_round(_chosen_attacks(battle, bots))
        if after_round:
            after_round(battle)
        if battle.verdict is None:
            battle.begin_round()


def take_move(battle: Battle, bot: Bot, explain: bool = False, moves: Moves | None = None) -> None:
    """Offer the mover's candidates, which may be given, to a bot, and carry out its choice."""
    expect(battle, Battle, "battle")
    explain = flag(explain, "explain")
    moves = battle.candidates() if moves is None else moves
    craft = battle.mover
    assert craft is not None  # or there would have been no candidates
    with _answering(battle, craft):
        with blamed_on_bot():  # reading its answer can run the bot's code too
            answer = bot(View(battle, craft), moves)
            choice = answer if isinstance(answer, Choice) else Choice(answer)
            steps = _steps(moves, choice.move, flag(choice.evade, "evade"))
            weighed = _weighed(moves, choice.considered)
        considered = [_considered(battle, craft, moves, scored) for scored in weighed if explain]
        battle.move(steps, Why(str(choice.reason), len(moves), considered))


def _chosen_attacks(battle: Battle, bots: Sequence[Bot | None]) -> dict[int, list[Attack]]:
    attacks = {}
    for craft in battle.flying():
        if fire := getattr(bots[craft.side], "fire", None):
            with _answering(battle, craft):
                with blamed_on_bot():
                    chosen = fire(View(battle, craft))
                if chosen is not None:
                    attacks[craft.id] = battle.checked_attacks(craft.id, chosen)
    return attacks


def _steps(moves: Moves, move: object, evade: bool) -> list[Step]:
    steps = read_steps(move) if _is_steps(move) else moves.steps(_index(moves, move))
    if evade:
        throttle = sum(step in (Step.ACCELERATE, Step.DECELERATE) for step in steps)
        steps.insert(throttle, Step.EVADE)
    return steps


def _is_steps(move: object) -> TypeGuard[Sequence[Step | str]]:
    return isinstance(move, list | tuple) and not isinstance(move, Move)


def _index(moves: Moves, move: object) -> int:
    if not isinstance(move, (int, Integral)) or isinstance(move, bool):
        hint = ". A factory takes exactly (force, params, rng)" if callable(move) else ""
        raise BoresightError(
            f"it answered {quote(move)}, which is not a move. Return an index into the candidates, "
            f"a list of steps or a Choice{hint}"
        )
    if not 0 <= int(move) < len(moves):
        raise BoresightError(
            f"it chose move {quote(int(move))}, which is illegal: the candidates run from 0 to "
            f"{len(moves) - 1}"
        )
    return int(move)


def _weighed(moves: Moves, considered: Sequence[Scored] | None) -> list[Scored]:
    """A bot's alternatives, checked whether or not they are kept. Infinite ones were masked out."""
    weighed = []
    for scored in islice(considered or (), _MOST_CONSIDERED):
        if not (isinstance(scored, Scored) and isinstance(scored.terms, Mapping)):
            raise BoresightError(
                f"`considered` holds Scored(move, score, terms), not {quote(scored)}"
            )
        terms = {str(name): _score(value) for name, value in scored.terms.items()}
        move, evade = _index(moves, scored.move), flag(scored.evade, "evade")
        checked = Scored(move, _score(scored.score), terms, evade)
        if all(map(math.isfinite, (checked.score, *terms.values()))):
            weighed.append(checked)
    return weighed


def _considered(battle: Battle, craft: Aircraft, moves: Moves, scored: Scored) -> Considered:
    steps = _steps(moves, scored.move, scored.evade)
    flight = check_move(battle.sky, craft.handling, craft.pose, steps)
    return Considered(
        *flight.end[:4],
        thrust=flight.thrust,
        outcome=flight.outcome.name.lower(),
        evading=flight.evading,
        path=list(flight.path),
        score=_rounded(scored.score),
        terms={name: _rounded(value) for name, value in scored.terms.items()},
    )


def _score(score: object) -> float:
    if not isinstance(score, (float, Real)) or math.isnan(score):
        raise BoresightError(f"a score must be a number, not {quote(score)}")
    return float(score)


def _rounded(score: float) -> float:
    return round(score, 2) + 0.0  # adding 0 turns -0.0 into 0.0


def _answering(battle: Battle, craft: Aircraft) -> at:
    return at(f"round {battle.round}, {battle.forces[craft.side].name}'s bot, flying {craft.name}")
