"""Many fights of one mission, stepped together."""

import functools
import itertools
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boresight._base import limits
from boresight._base.batching import as_array, numbers
from boresight._base.errors import BoresightError, expect, flag, quote, whole
from boresight._base.real_batching import within
from boresight._base.records import Table, dtype_of
from boresight.dogfight.brain import dice
from boresight.dogfight.mission import Mission
from boresight.dogfight.sim import outside, stepping
from boresight.dogfight.sim.building import lay_out
from boresight.dogfight.sim.state import STEP, STEPS_A_SECOND, World
from boresight.dogfight.terms import NOBODY, Ending, FireMode

Array = NDArray[Any]

_WISHES = tuple(outside.Wish.__dataclass_fields__)
MOST_STEPS = limits.FIGHT_SECONDS * STEPS_A_SECOND
_CRAFT_STEPS_A_CALL = 4_000_000  # few enough that Ctrl-C is answered soon


class _View:
    """A field of the state, as a read-only array that follows the fights as they go on."""

    def __init__(self, path: str) -> None:
        self.table, *self.fields = path.split(".")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, fights: "Fights | None", owner: type) -> Array:
        if fights is None:
            return self  # type: ignore[return-value]
        array = fights._field(self.table, *self.fields).view()
        array.flags.writeable = False
        fights.__dict__[self.name] = array
        return array


class Fights:
    """One fight for each seed, at 30 steps a second. A seed gives the same fight in any company.

    The arrays are indexed `[fight]` or `[fight, craft]`, with craft in the mission's order. They
    are live, so copy any that you mean to keep. `Fights` copies and pickles, dice and all.
    """

    steps = _View("progress.step")
    ending = _View("progress.ending")  # an `Ending`
    winner = _View("progress.winner")  # a side, or -1

    side = _View("ships.side")
    status = _View("ships.status")  # a `Status`
    position = _View("ships.position")
    forward = _View("ships.forward")
    velocity = _View("ships.velocity")
    speed = _View("ships.speed")
    shields = _View("ships.shields")
    hull = _View("ships.hull")
    systems = _View("ships.systems")
    charge = _View("ships.charge")
    torpedoes = _View("ships.arms.torpedoes")
    missiles = _View("ships.arms.missiles")
    lock = _View("ships.arms.lock")
    homing = _View("ships.homing")  # warheads on their way to it

    direction = _View("ships.controls.direction")
    throttle = _View("ships.controls.throttle")
    volleys = _View("ships.controls.volleys")  # above 0 while the trigger is down
    fire_mode = _View("ships.controls.fire_mode")
    reason = _View("ships.mind.reason")
    target = _View("ships.mind.target")  # a craft, or -1; the next four are as of its last think
    distance = _View("ships.mind.distance")
    aspect = _View("ships.mind.aspect")
    aim = _View("ships.mind.aim")
    lead = _View("ships.mind.lead")  # from the target to that point

    bolts_fired = _View("ships.tally.bolts")
    warheads_fired = _View("ships.tally.warheads")
    hits = _View("ships.tally.hits")
    kills = _View("ships.tally.kills")
    lost_at = _View("ships.tally.lost_at")  # seconds, once it is out of the fight
    last_hit_by = _View("ships.tally.lost_to")  # a craft, or -1
    last_hit_with = _View("ships.tally.lost_by")  # a `Weapon`, or -1

    beaten = _View("teams.beaten")  # by `[fight, side]`
    decided_by = _View("teams.decided_by")  # the flight whose goal settled that, or -1

    def __init__(
        self, mission: Mission, seeds: int | Iterable[int] = 1, *, keep_spent: bool = False
    ) -> None:
        """`seeds` is one seed or many. With `keep_spent`, `take_spent` tells how shots ended."""
        expect(mission, Mission, "mission")
        self.mission = mission
        self._chart, self._start = lay_out(mission, flag(keep_spent, "keep_spent"))
        self.seeds = _seeds(seeds, limits.FIGHT_BYTES // sum(part.nbytes for part in self._start))
        self._world = World(*(_room_for(part, len(self.seeds)) for part in self._start))
        self._fields: dict[tuple[str, ...], Array] = {}
        self.reset(np.arange(len(self)), self.seeds)

    def __len__(self) -> int:
        return len(self.seeds)

    @property
    def over(self) -> NDArray[np.bool_]:
        """Which fights have ended. Stepping leaves those as they are."""
        return np.not_equal(self.ending, Ending.NOT_YET.value)

    @property
    def seconds(self) -> NDArray[np.float64]:
        """How long each fight has run."""
        return self.steps * STEP

    @property
    def tables(self) -> World:
        """The state itself, for kernels. Nothing that is done to it is checked."""
        return self._world

    def step(self, steps: int = 1) -> None:
        """Take every fight on by so many thirtieths of a second."""
        left = whole(steps, "steps", 0, MOST_STEPS)
        most = max(_CRAFT_STEPS_A_CALL // self._world.ships.size, STEPS_A_SECOND)
        while left > most and not self.over.all():
            stepping.advance(self._world, self._chart, most)
            left -= most
        stepping.advance(self._world, self._chart, left)

    def run(self) -> Self:
        """Fight them all to the end."""
        self.step(MOST_STEPS)
        return self

    def reset(self, fights: ArrayLike, seeds: int | Iterable[int]) -> None:
        """Start these fights again from these seeds, with every craft back under its own pilot."""
        which = _places(fights, "fights", len(self)).ravel()
        chosen = _seeds(seeds, len(self)) if len(which) else which
        if len(chosen) != len(which) or len(set(which.tolist())) != len(which):
            raise BoresightError(f"give {len(which)} different fights one seed each")
        for table, start in self._restarts:
            table[which] = start
        self.seeds[which] = chosen
        rolled = dice.seeded(chosen, len(self._start.ships))
        for name, values in zip(("dice", "more_dice"), rolled, strict=True):
            self._field("ships", "mind", name)[which] = values
        stepping.deploy(self._world.ships, self._world.groups, which)

    def command(
        self,
        craft: ArrayLike,
        direction: ArrayLike,
        throttle: ArrayLike = 1.0,
        trigger: ArrayLike = False,
        *,
        fire_mode: ArrayLike = FireMode.SINGLE,
        ions: ArrayLike = False,
        launch: ArrayLike = False,
        target: ArrayLike = NOBODY,
    ) -> None:
        """Take a craft, or a list of them, from its pilot in every fight, and set its controls.

        Each control broadcasts to `[fight]`, or `[fight, craft]` for a list, and holds until the
        next command; `launch` is tried once. A zero `direction` flies straight on. `target` is for
        the warhead lock: by default the craft keeps the one it has, or takes the nearest enemy.
        """
        which = _places(craft, "craft", len(self._start.ships))
        if as_array(direction, "direction").shape[-1:] != (3,):
            raise BoresightError(
                f"direction must end in an axis of x, y, z, not {quote(direction)}"
            )
        wishes = np.empty((len(self), *which.shape), dtype_of(outside.Wish))
        given = direction, throttle, trigger, fire_mode, ions, launch, target
        for name, values in zip(_WISHES, given, strict=True):
            try:
                wishes[name] = values
            except (TypeError, ValueError, OverflowError):
                shape = wishes[name].shape
                raise BoresightError(
                    f"{name} must be numbers that broadcast to {shape}, not {quote(values)}"
                ) from None
        table = wishes.reshape(len(self), which.size).view(Table)
        fault = outside.take_over(self._world.ships, which.ravel(), table)
        if fault != outside.FINE:
            name, values = _WISHES[fault], quote(given[fault])
            raise BoresightError(f"{name} must be {outside.RULES[fault]}, not {values}")

    def release(self, craft: ArrayLike) -> None:
        """Hand craft back to their own pilots, who start by searching."""
        which = _places(craft, "craft", len(self._start.ships))
        self._field("ships", "outside")[:, which] = False
        self._field("ships", "mind", "next_think")[:, which] = 0.0

    def shots(self, fight: int = 0) -> Array:
        """The shots in flight, as records with `position`, `velocity`, `weapon` and `owner`."""
        fight = whole(fight, "fight", 0, len(self) - 1)
        return self._field("shots")[fight, : self._field("progress", "shots")[fight]].copy()

    def take_spent(self, fight: int = 0) -> Array:
        """The shots that have ended since the last call, which must be at most a second ago."""
        fight, counts = whole(fight, "fight", 0, len(self) - 1), self._field("progress", "spent")
        spent, counts[fight] = self._field("spent")[fight, : counts[fight]].copy(), 0
        return spent

    def copy(self) -> Self:
        """Fights that go on from here by themselves."""
        twin = object.__new__(type(self))
        world = World(*(_room_for(part, len(self)) for part in self._start))
        for new, old in zip(world, self._world, strict=True):
            _bytes(new)[...] = _bytes(old)
        vars(twin).update(self.__getstate__(), _world=world, seeds=self.seeds.copy())
        return twin

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        # A view would come back as an array of its own, and follow nothing.
        kept = {k: v for k, v in vars(self).items() if not hasattr(type(self), k)}
        return kept | {"_fields": {}}

    @functools.cached_property
    def _restarts(self) -> list[tuple[Array, Array]]:
        """Each table that a fight must start afresh in, and how it starts."""
        parts = "progress", "ships", "groups", "teams"
        return [(_bytes(getattr(self._world, p)), _bytes(getattr(self._start, p))) for p in parts]

    def _field(self, *path: str) -> Array:
        if path not in self._fields:
            array = getattr(self._world, path[0]).view(np.ndarray)
            for name in path[1:]:
                array = array[name]
            self._fields[path] = array
        return self._fields[path]


def _room_for(part: Any, count: int) -> Any:
    many = np.zeros((count, *part.shape), part.dtype)
    return many.view(Table) if part.dtype.fields else many


def _bytes(part: Any) -> Array:
    """Records as opaque runs of bytes, which NumPy copies whole and not field by field."""
    return np.asarray(part).view(np.dtype((np.void, part.itemsize)))


def _seeds(seeds: Any, most: int) -> NDArray[np.int64]:
    given = itertools.islice(seeds, most + 1) if np.iterable(seeds) else [seeds]
    listed = [whole(seed, "seed", 0, limits.SEED) for seed in given]
    if not 1 <= len(listed) <= most:
        raise BoresightError(f"give from 1 to {most:,} seeds, the most that there is room for")
    return np.array(listed, np.int64)


def _places(values: ArrayLike, name: str, count: int) -> NDArray[np.int64]:
    if type(values) is int:
        return np.array(whole(values, name, 0, count - 1), np.int64)
    if as_array(values, name).dtype.kind == "b":
        raise BoresightError(f"{name} must be numbers, not a mask. Use np.flatnonzero")
    return within(numbers(values, name), 0, count - 1).values[..., 0].astype(np.int64)
