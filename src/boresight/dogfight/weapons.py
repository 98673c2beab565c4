"""The figures of every shot."""

from typing import NamedTuple

from boresight._base.terms import Term


class Weapon(Term):
    """A kind of shot. Each bolt is followed by its charged form."""

    REBEL_LASER = 0
    CHARGED_REBEL_LASER = 1
    IMPERIAL_LASER = 2
    CHARGED_IMPERIAL_LASER = 3
    ION = 4
    CHARGED_ION = 5
    TORPEDO = 6
    MISSILE = 7


class Figures(NamedTuple):
    damage: float
    speed: float  # m/s, on top of the shooter's
    life: float  # seconds


FIGURES = (
    Figures(250.0, 444.4, 2.0),
    Figures(500.0, 444.4, 3.0),
    Figures(200.0, 400.0, 2.0),
    Figures(400.0, 400.0, 3.0),
    Figures(200.0, 155.6, 5.0),
    Figures(400.0, 166.7, 5.0),
    Figures(10_000.0, 111.1, 60.0),
    Figures(3_000.0, 222.2, 30.0),
)
LONGEST_BOLT_LIFE = max(bolt.life for bolt in FIGURES[: Weapon.TORPEDO])
UNARMED = -1  # in place of a weapon
CHARGED = 1  # added to a bolt's number
DAMAGE_PER_SPEED = 2.25  # for each m/s of the shooter

# Degrees a second that a warhead can turn, after 1 to 6 seconds of lock.
TORPEDO_HOMING = (2.8, 5.6, 11.2, 16.9, 25.3, 33.8)
MISSILE_HOMING = (5.6, 11.2, 16.9, 28.1, 39.4, 50.6)
