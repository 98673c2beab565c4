"""The pilots of X-Wing (1993): their gunnery, one for your own game, and a simulator of them."""

from boresight.dogfight import batch, experiments
from boresight.dogfight.contacts import Command, Contact, Incoming
from boresight.dogfight.craft import Craft, built_in_craft
from boresight.dogfight.fights import Fights
from boresight.dogfight.gunnery import (
    Intercept,
    aspect,
    attack_range,
    breakoff_range,
    fire_mode,
    intercept,
    lead_distance,
    lead_tier,
)
from boresight.dogfight.mission import Flight, Mission, Side
from boresight.dogfight.pilot import Pilot
from boresight.dogfight.situation import Situation, assess
from boresight.dogfight.skills import Skill, SkillProfile
from boresight.dogfight.terms import Aspect, Ending, FireMode, Order, Reason, Status
from boresight.dogfight.weapons import Weapon

__all__ = [
    "Aspect",
    "Command",
    "Contact",
    "Craft",
    "Ending",
    "Fights",
    "FireMode",
    "Flight",
    "Incoming",
    "Intercept",
    "Mission",
    "Order",
    "Pilot",
    "Reason",
    "Side",
    "Situation",
    "Skill",
    "SkillProfile",
    "Status",
    "Weapon",
    "aspect",
    "assess",
    "attack_range",
    "batch",
    "breakoff_range",
    "built_in_craft",
    "experiments",
    "fire_mode",
    "intercept",
    "lead_distance",
    "lead_tier",
    "warm_up",
]


def warm_up() -> None:
    """Ready the simulator and the batches, and no other subject. `Pilot` needs no readying."""
    way = (1, 0, 0)
    batch.aspect(way, way, way, way)
    batch.fire_mode(1, Aspect.FRONT, 1, False)
    batch.lead_tier(1)
    batch.intercept(way, way, way, 1)
    fights = Fights(Mission.duel(Flight("T/F"), Flight("T/F")))
    fights.command(0, way)
    fights.step()
