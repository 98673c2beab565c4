"""Small battles, set up by hand, with dice that fall as a test says."""

import numpy as np

from boresight import air
from boresight.air.referee import Dice, Referee
from boresight.board import Board
from boresight.hexes import Coords, Edge
from boresight.posture import BehaviorSettings

N, NE, SE, S, SW, NW = range(6)


class LoadedDice(Dice):
    """Gives the listed rolls in order, be they for one die or two, and then sevens."""

    def __init__(self, *rolls):
        self.rolls = list(rolls)

    def two(self):
        return self.rolls.pop(0) if self.rolls else 7

    def one(self):
        return self.rolls.pop(0)

    def pick(self, count):
        return 0


def flat(size=30, venue="low_altitude"):
    return air.Sky.over(Board(size, size), venue)


def referee(*rolls, sky=None):
    return Referee(sky or flat(), LoadedDice(*rolls), round=1)


def design(kind="aerospace_fighter", safe_thrust=6, **equipment):
    return air.design(
        "Test",
        kind=kind,
        tons=50,
        safe_thrust=safe_thrust,
        armor=(40, 30, 30, 20),
        heat_sinks=10,
        equipment=equipment or {"nose": ["Large Laser"]},
    )


def craft(x=10, y=10, facing=N, altitude=7, velocity=2, *, side=0, of=None, **state):
    made = air.new_aircraft(
        of or design(), air.Pose(Coords(x, y), facing, altitude, velocity), side=side
    )
    for name, value in state.items():
        setattr(made, name, value)
    return made


def battle(*aircraft, sky=None, orders=None, first=0, **options):
    """A battle between sides 0 and 1, in which the side `first` moves first."""
    forces = [
        air.Force("Blue", Edge.NORTH, orders or BehaviorSettings()),
        air.Force("Red", Edge.SOUTH),
    ]
    battles = (
        air.Battle(sky or flat(), forces, aircraft, seed=seed, **options) for seed in range(99)
    )
    return next(each for each in battles if each.initiative[0] == first)


def bot(name, force=None, **params):
    return air.bots.make_bot(air.bots.BUILT_IN[name], force, params, np.random.default_rng(0))


def hovering(view, moves):
    """A target that stays where it is and holds its fire."""
    return ["decelerate"] * view.me.pose.velocity + ["hover"]


hovering.fire = lambda view: []
