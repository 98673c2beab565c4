"""Many seeds in one call, and dogfight sides that are flown from outside."""

import itertools
from dataclasses import replace
from types import ModuleType

import pytest

from boresight import BoresightError, arena

DUEL = arena.Scenario.built_in("duel")


class Rammer:
    """Flies straight at the first craft of the other side, with the trigger down."""

    def __init__(self, steps_per_action=4):
        self.steps_per_action, self.asked_at = steps_per_action, []

    def command(self, fights, craft):
        self.asked_at.append(int(fights.steps.max()))
        enemy = fights.position[:, [-1 if craft[0] == 0 else 0]]
        fights.command(craft, enemy - fights.position[:, craft], trigger=True)


@pytest.mark.parametrize(
    ("scenario", "bots"),
    [
        (replace(arena.Scenario.built_in("valley"), rounds=3), {"Red": "random"}),
        (DUEL, {"Red": "novice"}),
        (DUEL, {"Red": Rammer()}),
        (DUEL, {"Red": Rammer(7), "Blue": Rammer(3)}),
    ],
)
def test_each_result_is_what_its_seed_gives_alone_and_in_a_replay(scenario, bots):
    results = arena.fight_many(scenario, iter([5, 2, 9]), bots=bots)
    assert results == [arena.fight(scenario, seed, bots=bots) for seed in (5, 2, 9)]
    assert results[1] == arena.record(scenario, 2, bots=bots).result
    assert arena.fight_many(scenario, [], bots=bots) == []


def test_each_commander_is_asked_at_its_own_interval_and_named_in_the_result():
    slow, quick = Rammer(7), Rammer(3)
    result = arena.fight(DUEL, bots={"Blue": slow, "Red": quick})
    assert (slow.asked_at[:3], quick.asked_at[:3]) == ([0, 7, 14], [0, 3, 6])
    assert [side.units[0].skill for side in result.sides] == ["Rammer", "Rammer"]


def test_a_craft_with_a_route_keeps_its_pilot():
    result = arena.fight(arena.Scenario.built_in("strike"), bots={"Empire": Rammer()})
    assert [unit.skill for unit in result.sides[1].units] == ["veteran"] + ["Rammer"] * 6


def test_a_commander_is_found_only_in_a_named_module_that_defines_it():
    module = ModuleType("mine")
    module.Rammer = Rammer
    exec("class Own(Rammer): pass\nown = Own()", vars(module))
    module.borrowed, modules = Rammer(), {"mine": module}
    result = arena.fight(DUEL, bots={"Red": "mine:own"}, modules=modules)
    assert result.sides[1].units[0].skill == "mine:own"
    with pytest.raises(BoresightError, match="unknown bot in mine: 'borrowed'"):
        arena.fight(DUEL, bots={"Red": "mine:borrowed"}, modules=modules)
    with pytest.raises(BoresightError, match="--bots mine"):
        arena.fight(DUEL, bots={"Red": "mine:own"})


class Broken(Rammer):
    def command(self, fights, craft):
        return 1 / 0


@pytest.mark.parametrize(
    ("seeds", "bots", "message"),
    [
        (3, {}, "a list or a range"),
        (itertools.count(), {}, "at most 1,000,000 seeds"),
        ([1], {"Red": len}, "cannot fly a dogfight"),
        ([1], {"Red": Rammer(0)}, "steps_per_action must be at least 1"),
        ([1], {"Rde": Rammer()}, "Did you mean 'Red'"),
        ([1], {"Red": Broken()}, r"Red's bot: ZeroDivisionError at .*test_fight_many"),
    ],
)
def test_bad_input_is_refused(seeds, bots, message):
    with pytest.raises(BoresightError, match=message):
        arena.fight_many(DUEL, seeds, bots=bots)
