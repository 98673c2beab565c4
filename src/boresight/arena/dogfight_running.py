"""Fighting a dogfight scenario out, with each side under its pilots or flown from outside."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from boresight._base.errors import BoresightError, at, expect, member, quote, whole
from boresight._base.sides import check_are_sides
from boresight._base.users_code import blamed_on_bot
from boresight.arena import own_bots
from boresight.arena.dogfight_recording import DogfightRecorder
from boresight.arena.dogfight_replay import DogfightReplay
from boresight.arena.dogfight_results import DogfightResult
from boresight.arena.dogfight_scenario import DogfightScenario
from boresight.arena.own_bots import Bots, Modules
from boresight.dogfight import Fights, Flight, Mission, Order, Skill, SkillProfile
from boresight.dogfight.fights import MOST_STEPS
from boresight.dogfight.skills import profile_of
from boresight.dogfight.terms import Goal


@runtime_checkable
class Commander(Protocol):
    """Flies a side's fighters in place of their pilots, in many fights at once."""

    steps_per_action: int

    def command(self, fights: Fights, craft: NDArray[np.int64]) -> None:
        """Set the controls of these craft, as `Fights.command` does."""


class Command(NamedTuple):
    """A side that is flown from outside."""

    side: str
    craft: NDArray[np.int64]
    commander: Commander

    def give(self, fights: Fights) -> None:
        with at(f"{self.side}'s bot"), blamed_on_bot():
            self.commander.command(fights, self.craft)


def fight_many(
    scenario: DogfightScenario, seeds: Iterable[int], bots: Bots, modules: Modules
) -> list[DogfightResult]:
    scenario, commands = line_up(scenario, bots, modules)
    fights = scenario.fights(seeds)
    fly_out(fights, commands, fights.step)
    return [DogfightResult.of(fights, number) for number in range(len(fights))]


def record(scenario: DogfightScenario, seed: int, bots: Bots, modules: Modules) -> DogfightReplay:
    scenario, commands = line_up(scenario, bots, modules)
    recorder = DogfightRecorder(scenario.mission, seed, scenario.title)
    fly_out(recorder.fights, commands, recorder.step)
    return recorder.replay()


def line_up(
    scenario: DogfightScenario, bots: Bots, modules: Modules
) -> tuple[DogfightScenario, list[Command]]:
    """The scenario with the skills among `bots` put in, and a command for each of the rest."""
    expect(bots, Mapping, "bots")
    commands = []
    for side, source in bots.items():
        with at(f"{side}'s bot"):
            bot = own_bots.find(source, modules) if own_bots.is_own(source) else source
            if isinstance(bot, str | Skill | SkillProfile):
                scenario = scenario.with_skills({side: bot})
            else:
                commands.append(Command(side, fighters(scenario.mission, side), _checked(bot)))
                scenario = flown_by(scenario, commands[-1].craft, own_bots.name_of(source))
    return scenario, commands


def fighters(mission: Mission, *sides: str) -> NDArray[np.int64]:
    """The craft of these sides that are there to fight. Those with a route keep their pilots."""
    check_are_sides(sides, [side.name for side in mission.sides])
    taken = [side.name in sides and _fights(flight) for side, flight in mission.flights]
    if not any(taken):
        raise BoresightError(
            f"{quote(sides[0])} has no fighter to fly, as all its craft follow waypoints. Give a "
            "flight the order to attack"
        )
    return np.flatnonzero(np.repeat(taken, [flight.count for _, flight in mission.flights]))


def flown_by(scenario: DogfightScenario, craft: NDArray[np.int64], name: str) -> DogfightScenario:
    """The scenario with a name, for results to show, as the skill of each flight these fill."""
    taken, numbers = set(craft.tolist()), itertools.count()

    def renamed(flight: Flight) -> Flight:
        filled = taken.issuperset([*itertools.islice(numbers, flight.count)])
        return flight.but(skill=profile_of(flight.skill).but(name=name)) if filled else flight

    sides = [side.but(flights=[*map(renamed, side.flights)]) for side in scenario.mission.sides]
    return replace(scenario, mission=scenario.mission.but(sides=sides))


def fly_out(fights: Fights, commands: list[Command], step: Callable[[int], None]) -> None:
    """Step fights that keep the same time to their ends, asking each commander when it is due."""
    stride = math.gcd(*(each.commander.steps_per_action for each in commands)) or MOST_STEPS
    while not fights.over.all():
        now = int(fights.steps.max())
        for command in commands:
            if now % command.commander.steps_per_action == 0:
                command.give(fights)
        step(stride)


def _fights(flight: Flight) -> bool:
    on_a_route = flight.order_given is Order.WAYPOINTS
    return not on_a_route and member(Goal, flight.goal, "goal") is not Goal.ARRIVE


def _checked(bot: object) -> Commander:
    if isinstance(bot, type) or not isinstance(bot, Commander):
        raise BoresightError(
            f"{quote(bot)} cannot fly a dogfight. Give a skill, such as 'ace', or a policy "
            "wrapped in envs.DogfightPolicy"
        )
    whole(bot.steps_per_action, "steps_per_action", 1, MOST_STEPS)
    return bot
