"""Fighting a dogfight scenario out, with each side under its pilots or flown from outside."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from boresight._base import limits
from boresight._base.errors import BoresightError, at, member, quote, unknown, whole
from boresight.air.match import blamed_on_bot
from boresight.arena import own_bots
from boresight.arena.dogfight_recording import DogfightRecorder
from boresight.arena.dogfight_replay import DogfightReplay
from boresight.arena.dogfight_results import DogfightResult
from boresight.arena.dogfight_scenario import DogfightScenario
from boresight.arena.own_bots import Bots, Modules
from boresight.dogfight import Fights, Flight, Mission, Order, Skill, SkillProfile
from boresight.dogfight.sim.state import STEPS_A_SECOND
from boresight.dogfight.skills import profile_of
from boresight.dogfight.terms import Goal

_MOST_STEPS = limits.FIGHT_SECONDS * STEPS_A_SECOND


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
    commands = []
    for side, source in bots.items():
        with at(f"{side}'s bot"):
            bot = own_bots.find(source, modules) if own_bots.is_own(source) else source
            if isinstance(bot, str | Skill | SkillProfile):
                scenario = scenario.with_skills({side: bot})
            else:
                commands.append(Command(side, fighters(scenario.mission, side), _checked(bot)))
                scenario = flown_by(scenario, side, own_bots.name_of(source))
    return scenario, commands


def fighters(mission: Mission, side: str) -> NDArray[np.int64]:
    """The craft of a side that are there to fight. Those with a route to fly keep their pilots."""
    if side not in (names := [each.name for each in mission.sides]):
        raise unknown("side", side, names)
    taken = [its.name == side and _fights(flight) for its, flight in mission.flights]
    if not any(taken):
        raise BoresightError(f"{quote(side)} has no fighter to fly: all its craft follow waypoints")
    return np.flatnonzero(np.repeat(taken, [flight.count for _, flight in mission.flights]))


def flown_by(scenario: DogfightScenario, side: str, name: str) -> DogfightScenario:
    """The scenario with a name in place of the skill of a side's fighters, for results to show."""

    def renamed(flight: Flight) -> Flight:
        skill = profile_of(flight.skill).but(name=name)
        return flight.but(skill=skill) if _fights(flight) else flight

    sides = [
        each.but(flights=[*map(renamed, each.flights)]) if each.name == side else each
        for each in scenario.mission.sides
    ]
    return replace(scenario, mission=scenario.mission.but(sides=sides))


def fly_out(fights: Fights, commands: list[Command], step: Callable[[int], None]) -> None:
    """Step fights that keep the same time to their ends, asking each commander when it is due."""
    stride = math.gcd(*(each.commander.steps_per_action for each in commands)) or _MOST_STEPS
    while not fights.over.all():
        now = int(fights.steps.max())
        for side, craft, commander in commands:
            if now % commander.steps_per_action == 0:
                with at(f"step {now}, {side}'s bot"), blamed_on_bot():
                    commander.command(fights, craft)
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
    whole(bot.steps_per_action, "steps_per_action", 1, _MOST_STEPS)
    return bot
