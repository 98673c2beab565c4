"""Scenario files, the battles fought from them, and their results and replays."""

from boresight.arena.replay import Replay
from boresight.arena.results import Result
from boresight.arena.running import fight, record
from boresight.arena.scenario import Scenario, built_in_scenarios

__all__ = ["Replay", "Result", "Scenario", "built_in_scenarios", "fight", "record"]
