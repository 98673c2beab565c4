"""Tournaments: enough games, fairly paired, to say which of two is better."""

from boresight.arena.entrants import Entrant
from boresight.tournaments.games import Game, Showing
from boresight.tournaments.journal import read
from boresight.tournaments.report import Comparison, MatchReport, Report, Standing
from boresight.tournaments.running import play, record
from boresight.tournaments.statistics import Rate

__all__ = [
    "Comparison",
    "Entrant",
    "Game",
    "MatchReport",
    "Rate",
    "Report",
    "Showing",
    "Standing",
    "play",
    "read",
    "record",
]
