"""A battle: rounds of initiative, movement, fire, heat and control, until there is a verdict."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import astuple

from boresight._base import limits
from boresight._base.errors import BoresightError, at, expect, flag, listed, quote, whole
from boresight._base.text import counted
from boresight.air import control, damage, fire, heat, initiative, movement
from boresight.air.aircraft import Aircraft, Status
from boresight.air.events import Event, Why
from boresight.air.flight import MoveIssue, Outcome, Step, checked_start, read_steps
from boresight.air.flight_rules import carried_over
from boresight.air.flyers import check_move
from boresight.air.moves import Moves, candidate_moves
from boresight.air.referee import Dice, Referee
from boresight.air.salvos import Attack, default_attacks
from boresight.air.sky import Sky
from boresight.hexes import Edge
from boresight.posture import BehaviorSettings


class Force(NamedTuple):
    """A side in a battle. `edge` is its home, and `orders` its posture and destination."""

    name: str
    edge: Edge
    orders: BehaviorSettings = BehaviorSettings()


class Verdict(NamedTuple):
    """How a battle ended. `winner` is a place in the list of forces, or None for a draw."""

    winner: int | None
    reason: str


def candidates_for(sky: Sky, craft: Aircraft) -> Moves:
    """The moves offered to an aircraft. Past safe thrust, they spend only what it can bear."""
    thrust = max(craft.safe_thrust, craft.structural_integrity)
    return candidate_moves(sky, craft.handling, craft.pose, thrust)


class Battle:
    """The state of a battle, which goes on by `move` for each `mover` and then by `end_round`.

    It can be copied and pickled at any point, dice included.
    """

    def __init__(
        self,
        sky: Sky,
        forces: Sequence[Force],
        aircraft: Sequence[Aircraft],
        *,
        seed: int,
        rounds: int = 40,
        aircraft_return: bool = True,
    ) -> None:
        forces, aircraft = listed(forces, "forces", Force), listed(aircraft, "aircraft", Aircraft)
        whole(len(aircraft), "the number of aircraft", high=limits.AIRCRAFT)
        if len(forces) < 2 or {craft.side for craft in aircraft} != set(range(len(forces))):
            raise BoresightError("a battle needs two forces or more, and aircraft for each of them")
        self.forces = tuple(forces)
        self.seed = whole(seed, "seed", 0, limits.SEED)
        self.rounds = whole(rounds, "rounds", 1, limits.ROUNDS)
        self.aircraft = [Aircraft(number, *astuple(c)[1:]) for number, c in enumerate(aircraft)]
        for craft in self.aircraft:
            with at(craft.name):
                _, craft.pose = checked_start(sky, craft.handling, craft.pose)
        self.referee = Referee(sky, Dice(self.seed), flag(aircraft_return, "aircraft_return"))
        self.verdict: Verdict | None = None
        self.initiative: list[int] = []
        self.unit_rounds = self.unit_rounds_with_a_shot = 0
        self._waiting: list[int] = []
        self._round_ended = True
        self.begin_round()

    @property
    def sky(self) -> Sky:
        """The airspace."""
        return self.referee.sky

    @property
    def round(self) -> int:
        """The present round, from 1."""
        return self.referee.round

    @property
    def events(self) -> list[Event]:
        """The log of the present round."""
        return self.referee.events

    @property
    def shot_share(self) -> float:
        """The share of living unit-rounds with a shot that needed 12 or less."""
        return self.unit_rounds_with_a_shot / self.unit_rounds

    @property
    def mover(self) -> Aircraft | None:
        """The aircraft whose move it is, or None when all have moved."""
        return self.aircraft[self._waiting[0]] if self._waiting else None

    @property
    def waiting(self) -> tuple[int, ...]:
        """The ids of the aircraft that have yet to move, in their order, the mover first."""
        return tuple(self._waiting)

    def flying(self) -> list[Aircraft]:
        """The aircraft that are on the map."""
        return [craft for craft in self.aircraft if craft.status is Status.FLYING]

    def candidates(self) -> Moves:
        """The moves offered to the mover."""
        return candidates_for(self.sky, self._mover())

    def move(self, steps: Iterable[Step | str], why: Why | None = None) -> None:
        """Move the mover by any legal path. An illegal one is refused, and changes nothing."""
        craft = self._mover()
        orders = read_steps(steps)
        flight = check_move(self.sky, craft.handling, craft.pose, orders)
        if flight.legal:
            movement.fly(self.referee, craft, flight, orders, why or Why())
        elif flight.issue is MoveIssue.TERRAIN and self.candidates().outcome[0] == Outcome.CRASHES:
            movement.drift(self.referee, craft, "no legal move clears the terrain ahead")
        else:
            done = flight.steps_flown
            step = f"step {done + 1} ({orders[done].name.lower()})" if orders[done:] else "its end"
            raise BoresightError(
                f"the move from hex {craft.pose.position} is illegal at {step}: {flight.reason}"
            )
        del self._waiting[0]
        self._move_the_helpless()

    def end_round(self, attacks: Mapping[int, Sequence[Attack]] | None = None) -> None:
        """Fire, heat and control rolls. Aircraft with no entry in `attacks` fire by default."""
        if self._waiting or self._round_ended:
            raise BoresightError("a round can end only once, and after every aircraft has moved")
        attacks = {} if attacks is None else attacks
        expect(attacks, Mapping, "attacks")
        checked = {id_: self.checked_attacks(id_, each) for id_, each in attacks.items()}
        self._exchange_fire(checked)
        for craft in self.aircraft:
            if not craft.lost:
                heat.cool(craft)
                heat.roll_for_heat(self.referee, craft)
            if craft.status is Status.FLYING:
                control.roll_for_control(self.referee, craft)
            if not craft.lost:
                damage.rouse_pilot(self.referee, craft)
            if craft.overheated:
                craft.lost_control_in_round, craft.moves_randomly = self.round, True
        self._round_ended = True
        self.verdict = self._judge()

    def begin_round(self) -> None:
        """Halve velocities, bring back those that are due, and roll initiative."""
        if self.verdict or not self._round_ended:
            raise BoresightError("a round can begin only after one that ended with no verdict")
        referee = self.referee
        referee.round, referee.events, self._round_ended = referee.round + 1, [], False
        for craft in self.aircraft:
            craft.moved = craft.evading = craft.overheated = False
            craft.thrust_spent = craft.heat_made = craft.damage_taken = 0
            craft.triggers = ()
            if craft.status is Status.AWAY and craft.returns_in_round == self.round:
                movement.come_back(referee, craft)
            if craft.status is Status.FLYING and self.round > 1:
                craft.pose = craft.pose._replace(velocity=carried_over(craft.pose.velocity))
        self.unit_rounds += sum(not craft.lost for craft in self.aircraft)
        self.initiative = initiative.roll_initiative(referee.dice, self._sides_left())
        self._waiting = initiative.move_order(self.initiative, self.flying())
        self._move_the_helpless()

    def copy(self, seed: int | None = None) -> "Battle":
        """A battle that goes on by itself: with the same dice, or with new ones from `seed`."""
        seed = None if seed is None else whole(seed, "seed", 0, limits.SEED)
        other = copy.copy(self)
        other.aircraft = [copy.copy(craft) for craft in self.aircraft]
        other._waiting = self._waiting[:]
        other.referee = copy.copy(self.referee)
        other.referee.events = self.events[:]
        other.referee.dice = copy.deepcopy(self.referee.dice) if seed is None else Dice(seed)
        other.seed = self.seed if seed is None else seed
        return other

    def checked_attacks(self, attacker: int, attacks: Sequence[Attack]) -> list[Attack]:
        """The attacks in plain numbers, refused if a weapon or a target does not exist."""
        last_id = len(self.aircraft) - 1
        weapons = self.aircraft[whole(attacker, "an attacker's id", 0, last_id)].design.weapons
        if not isinstance(attacks, Sequence) or not all(isinstance(a, Attack) for a in attacks):
            raise BoresightError(f"attacks must be a list of Attack, not {quote(attacks)}")
        checked = [
            Attack(
                whole(weapon, "weapon", 0, len(weapons) - 1), whole(target, "target", 0, last_id)
            )
            for weapon, target in attacks
        ]
        if len({attack.weapon for attack in checked}) < len(checked):
            raise BoresightError("a weapon can fire only once in a round")
        return checked

    def _mover(self) -> Aircraft:
        if self.mover is None:
            raise BoresightError("every aircraft has moved this round")
        return self.mover

    def _move_the_helpless(self) -> None:
        while (craft := self.mover) and craft.out_of_control:
            movement.drift(self.referee, craft, "it is out of control, and takes no orders")
            del self._waiting[0]

    def _exchange_fire(self, attacks: Mapping[int, Sequence[Attack]]) -> None:
        flying, declared = self.flying(), []
        for craft in flying:
            enemies = [other for other in flying if other.side != craft.side]
            orders = attacks.get(craft.id)
            if orders is None:
                orders = default_attacks(self.sky, craft, enemies)
            if not orders:
                fire.explain_silence(self.referee, craft, enemies)
            salvo = fire.declare(self.referee, craft, orders, self.aircraft)
            self.unit_rounds_with_a_shot += any(each.shot.odds for each in salvo)
            declared += salvo
        for each in declared:
            fire.resolve(self.referee, each)

    def _sides_left(self) -> list[int]:
        return sorted({craft.side for craft in self.aircraft if not craft.lost})

    def _judge(self) -> Verdict | None:
        left = self._sides_left()
        if len(left) == 1:
            beaten = [force.name for side, force in enumerate(self.forces) if side not in left]
            verb = "has" if len(beaten) == 1 else "have"
            return Verdict(left[0], f"{' and '.join(beaten)} {verb} no aircraft left in the fight")
        if not left:
            return Verdict(None, "no side has an aircraft left in the fight")
        if self.round == self.rounds:
            return Verdict(None, f"the limit of {counted(self.rounds, 'round')} was reached")
        return None
