"""An air battle that waits for an action whenever the move falls to an agent."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from boresight._base.errors import BoresightError
from boresight.air import Aircraft
from boresight.air.bots import View
from boresight.air.match import play_on, take_move
from boresight.arena import AirReplay, AirResult, AirScenario
from boresight.arena.air_results import result_of
from boresight.arena.air_running import AirRecorder, FoundBot, line_up
from boresight.arena.entrants import entrant, seated
from boresight.arena.own_bots import Bots, Modules
from boresight.dogfight.terms import NOBODY
from boresight.envs import air_senses, terms
from boresight.envs.air_actions import COAST, Mask, Offer, idle_mask


class Standing(NamedTuple):
    """How it is going for some aircraft of one side."""

    lead: float
    outcome: int
    terminated: bool
    truncated: bool

    def reward(self, before: "Standing", shaping: float) -> float:
        return self.outcome + shaping * (self.lead - before.lead)


def opponents(
    scenario: AirScenario, flown: Collection[str], bots: Bots, modules: Modules
) -> list[FoundBot | None]:
    """Each side's bot, or None for those that agents fly."""
    scenario, _ = seated(scenario, {side: entrant(bot) for side, bot in bots.items()})
    entrants = line_up(scenario, dict.fromkeys(flown), modules)
    pairs = zip(scenario.sides, entrants, strict=True)
    return [None if side in flown else found for side, found in pairs]


class AirGame:
    def __init__(
        self, scenario: AirScenario, entrants: Sequence[FoundBot | None], seed: int, record: bool
    ) -> None:
        self.battle = battle = scenario.battle(seed)
        self._names = [each.name if each else terms.AGENT for each in entrants]
        self._bots = [each.made_for(battle, n) if each else None for n, each in enumerate(entrants)]
        self._recorder = AirRecorder(scenario, battle, self._bots) if record else None
        self._play_on()

    @property
    def mover(self) -> Aircraft | None:
        """The aircraft that is waiting for an action."""
        craft = self.battle.mover
        return craft if craft and self._bots[craft.side] is None else None

    @property
    def over(self) -> bool:
        return self.mover is None

    def observe(self, craft: int) -> terms.Observation:
        return air_senses.observe(View(self.battle, self.battle.aircraft[craft]))

    def mask(self, craft: int) -> Mask:
        return self._offer.mask if self.mover and self.mover.id == craft else idle_mask()

    def move(self, action: int) -> None:
        """Fly the mover, and play on. An action that is refused changes nothing."""
        choice = self._offer.choice(action)
        take_move(self.battle, lambda view, moves: choice, moves=self._offer.moves)
        del self._offer
        self._play_on()

    def standings(self, crews: Iterable[Sequence[int]]) -> Iterator[Standing]:
        """The standing of each agent, from the aircraft that it flies."""
        aircraft, verdict = self.battle.aircraft, self.battle.verdict
        winner = NOBODY if verdict is None or verdict.winner is None else verdict.winner
        leads, left = _leads(aircraft), {craft.side for craft in aircraft if not craft.lost}
        # With one side left, it may yet be a draw, so the beaten wait for the round's verdict.
        pending = verdict is None and len(left) < 2
        for crew in crews:
            side = aircraft[crew[0]].side
            lost = not pending and all(aircraft[each].lost for each in crew)
            outcome, done = terms.outcome(side, winner, lost, not left), lost or winner != NOBODY
            yield Standing(leads[side], outcome, done, verdict is not None and not done)

    def result(self) -> AirResult:
        while not self.over:
            self.move(COAST)
        if self.battle.verdict is None:
            raise BoresightError("a bot failed, so this battle has no verdict. Call `reset`")
        return result_of(self.battle, self.battle.verdict, self._names)

    def replay(self) -> AirReplay | None:
        result = self.result()
        return self._recorder.replay(self.battle, result) if self._recorder else None

    def describe(self) -> str:
        battle = self.battle
        names = terms.agent_names(battle.forces[craft.side].name for craft in battle.aircraft)
        lines = (
            f"{name}: {craft.status.value}, hex {craft.pose.position}, facing {craft.pose.facing}, "
            f"altitude {craft.pose.altitude}, health {_health(craft):.0%}"
            for name, craft in zip(names, battle.aircraft, strict=True)
        )
        return "\n".join((f"Round {battle.round}", *lines))

    @cached_property
    def _offer(self) -> Offer:
        assert self.mover is not None
        return Offer(View(self.battle, self.mover), self.battle.candidates())

    def _play_on(self) -> None:
        play_on(self.battle, self._bots, self._recorder.keep if self._recorder else None)

    def __getstate__(self) -> dict[str, Any]:
        # The offer holds megabytes of search, and is quicker to make again than to copy.
        return {name: value for name, value in vars(self).items() if name != "_offer"}


def _leads(aircraft: Sequence[Aircraft]) -> dict[int, float]:
    """For each side, the mean health of its aircraft less that of all the others."""
    sides = defaultdict[int, list[float]](list)
    for craft in aircraft:
        sides[craft.side].append(_health(craft))
    total = sum(map(sum, sides.values()))
    return {
        side: sum(own) / len(own) - (total - sum(own)) / (len(aircraft) - len(own))
        for side, own in sides.items()
    }


def _health(craft: Aircraft) -> float:
    full = sum(craft.design.armor) + craft.design.structural_integrity
    return 0.0 if craft.lost else (sum(craft.armor) + craft.structural_integrity) / full
