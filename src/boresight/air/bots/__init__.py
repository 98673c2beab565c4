"""Air bots: the contract that they keep, the built-in four, and the parts those are made of."""

from boresight.air.bots.baselines import Random, greedy
from boresight.air.bots.contract import Bot, BotFactory, Choice, Scored, View, make_bot
from boresight.air.bots.doctrine import Assessment, Doctrine, Weights
from boresight.air.bots.firefight import Exchange, Expectation, exchange
from boresight.air.bots.lookahead import Foresight, Lookahead
from boresight.air.bots.terms import TERMS

BUILT_IN: dict[str, Bot | BotFactory] = {
    "random": Random,
    "greedy": greedy,
    "doctrine": Doctrine,
    "lookahead": Lookahead,
}

__all__ = [
    "BUILT_IN",
    "TERMS",
    "Assessment",
    "Bot",
    "BotFactory",
    "Choice",
    "Doctrine",
    "Exchange",
    "Expectation",
    "Foresight",
    "Lookahead",
    "Random",
    "Scored",
    "View",
    "Weights",
    "exchange",
    "greedy",
    "make_bot",
]
