"""A combat pilot for your own game loop. It loads no compiler and keeps no world of its own."""

from collections.abc import Hashable, Iterable

import numpy as np

from boresight._base import limits
from boresight._base.errors import BoresightError, member, quote, whole
from boresight._base.reals import real
from boresight._base.vectors import ORIGIN, scaled
from boresight.dogfight.brain import arms, defence, dice, steering, thinking
from boresight.dogfight.brain.state import Body, Flyer, arms_of, check_order, model_of, traits_of
from boresight.dogfight.contacts import Command, Contact, Incoming
from boresight.dogfight.craft import Craft, CraftLike
from boresight.dogfight.gunnery import OUT_OF_PLANE, VectorLike
from boresight.dogfight.lookout import OURS, THEIRS, Lookout
from boresight.dogfight.skills import Skill, SkillLike, profile_of
from boresight.dogfight.terms import NOBODY, Aspect, FireMode, Order, Reason
from boresight.dogfight.weapons import UNARMED, Weapon

_NONE = ()
_ASPECTS, _MODES, _REASONS = tuple(Aspect), tuple(FireMode), tuple(Reason)


class Pilot:
    """Searches, attacks, breaks off and evades, as the pilots of X-Wing do.

    >>> pilot = Pilot("ace", "T/I")
    >>> command = pilot.decide(1 / 60, (0, 0), (1, 0), [Contact("you", (900, 0), (-100, 0))])
    >>> command.why
    "attacks with cannons: 900 from 'you', in its front cone, single fire"

    `warheads` is true for the craft's usual load, or how many of each kind it has. Give each
    pilot its own `seed`, or they will all break the same way. A skill that aims at the exact
    intercept needs your game's `bolt_speed`, unless its bolts fly as X-Wing's do.
    """

    def __init__(
        self,
        skill: SkillLike = Skill.VETERAN,
        craft: CraftLike = "T/F",
        *,
        metres_per_unit: float = 1.0,
        think_interval: float | None = None,
        warheads: bool | int = True,
        order: Order | str = Order.ATTACK,
        bolt_speed: float | None = None,
        seed: int = 0,
    ) -> None:
        self.skill, self.craft = profile_of(skill), Craft.named(craft)
        scale = real(metres_per_unit, "metres_per_unit", 1e-9, 1e9)
        self._me = me = Flyer(
            *(ORIGIN, OURS, True, 0, ORIGIN, ORIGIN, OUT_OF_PLANE, model_of(self.craft)),
            skill=traits_of(self.skill, think_interval),
            arms=arms_of(self.craft, warheads),
        )
        me.orders.order = check_order(member(Order, order, "order"), self.craft)
        if bolt_speed is not None:
            me.arms.bolt_speed = real(bolt_speed, "bolt_speed", 1e-9, limits.METRES) * scale
        seeds = np.array([whole(seed, "seed", 0, limits.SEED)])
        me.mind.dice, me.mind.more_dice = (int(d[0, 0]) for d in dice.seeded(seeds, 1))
        self._lookout = Lookout(me, scale)
        self._ids: list[Hashable] = []  # of the contacts at its last think
        self._hit_by: list[Hashable] = []  # the last to hit it since then, if any has

    @property
    def top_speed(self) -> float:
        """At full throttle, in the game's units a second."""
        return self.craft.speed_m_s / self._lookout.scale

    def decide(
        self,
        dt: float,
        position: VectorLike,
        forward: VectorLike,
        contacts: Iterable[Contact] = (),
        *,
        up: VectorLike | None = None,
        speed: float | None = None,
        incoming: Iterable[Incoming] = _NONE,
        waypoint: VectorLike | None = None,
    ) -> Command:
        """Call this once a frame, `dt` seconds after the last.

        In 3D, `up` is the axis that it yaws about: the world's, or the craft's own. It makes for
        `waypoint` when it has nothing else to do. Contacts are read only when it is due to think.
        """
        me, seconds = self._me, real(dt, "dt", 0.0, limits.FIGHT_SECONDS)
        lookout = self._lookout
        lookout.place(position, forward, up, speed)
        if me.controls.direction == ORIGIN:
            me.controls.direction = me.forward
        if not thinking.is_due_in(me, seconds):
            me.mind.clock += seconds
            return self._command(UNARMED)
        # All is read before anything changes, so that a refused call costs it no think.
        others, numbers, large = lookout.look(contacts)
        warheads = () if incoming is _NONE else lookout.warheads(incoming)
        station = None if waypoint is None else lookout.vector(waypoint, "waypoint", lookout.scale)
        thinking.is_due(me, seconds)
        self._recognise(others, numbers)
        for weapon, place, pace in warheads:
            defence.warn(me, weapon, place, pace)
        if station is None:
            me.orders.duty = Reason.SEARCHING
        else:
            me.orders.duty, me.orders.station = Reason.FOLLOWING_WAYPOINTS, station
        everyone = range(len(others))
        thinking.review(me, others)
        thinking.think(me, others, everyone, everyone, large)
        launching = me.controls.launch
        return self._command(arms.launch(me, others[me.mind.target]) if launching else UNARMED)

    def steer(self, dt: float) -> tuple[float, ...]:
        """The new forward vector, `dt` after `decide`: toward its direction, within its rates."""
        if self._me.controls.direction == ORIGIN:
            raise BoresightError("the pilot has chosen no direction yet. Call `decide` first")
        me, seconds = self._me, real(dt, "dt", 0.0, limits.FIGHT_SECONDS)
        yaw = steering.arc(me.controls.yaw_rate * seconds)
        pitch = steering.arc(me.model.pitch_rate * seconds)
        forward = steering.turned(me.forward, me.up, me.controls.direction, yaw, pitch)
        return forward[: self._lookout.axes]

    def hit(self, by: Hashable = None, *, shields: float = 1.0, hull: float = 1.0) -> None:
        """Tell it of a hit, by which contact, and the shares of its shields and hull now left."""
        shields, hull = real(shields, "shields", high=1.0), real(hull, "hull", high=1.0)
        if not isinstance(by, Hashable):
            raise BoresightError(f"by must be a contact's id, not {quote(by)}")
        defence.take_hit(self._me, NOBODY, shields if self.craft.shields else 0.0, hull)
        self._hit_by = [by]

    def _recognise(self, others: list[Body], numbers: dict[Hashable, int]) -> None:
        """Find again the contacts that it remembers."""
        mind = self._me.mind
        if mind.target != NOBODY:
            mind.target = numbers.get(self._ids[mind.target], NOBODY)
        if mind.threat != NOBODY:
            mind.threat = numbers.get(self._ids[mind.threat], NOBODY)
        if self._hit_by:
            by = numbers.get(self._hit_by.pop(), NOBODY)
            mind.hit_by = by if by != NOBODY and others[by].side == THEIRS else NOBODY
        self._ids = list(numbers)

    def _command(self, warhead: int) -> Command:
        me, axes, scale = self._me, self._lookout.axes, self._lookout.scale
        controls, mind = me.controls, me.mind
        target = aim = distance = aspect = None
        if mind.target != NOBODY:
            target, aim = self._ids[mind.target], scaled(mind.aim, 1 / scale)[:axes]
            distance, aspect = mind.distance / scale, _ASPECTS[mind.aspect]
        trigger, launch = controls.volleys > 0, None if warhead == UNARMED else Weapon(warhead)
        mode, reason = _MODES[controls.fire_mode], _REASONS[mind.reason]
        way, throttle = controls.direction[:axes], controls.throttle
        bolts = arms.volley(me) if arms.is_firing(me) else 0
        return Command(
            way, throttle, trigger, mode, reason, bolts, launch, target, aim, distance, aspect
        )
