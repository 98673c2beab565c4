"""Scenario files, the battles fought from them, and their results and replays."""

from boresight.arena.air_replay import AirReplay
from boresight.arena.air_results import AirResult
from boresight.arena.air_scenario import AirScenario
from boresight.arena.dogfight_recording import DogfightRecorder
from boresight.arena.dogfight_replay import DogfightReplay
from boresight.arena.dogfight_results import DogfightResult
from boresight.arena.dogfight_running import Commander
from boresight.arena.dogfight_scenario import DogfightScenario
from boresight.arena.matchups import matchup, with_forces
from boresight.arena.replay import Replay
from boresight.arena.results import Result
from boresight.arena.running import fight, fight_many, record
from boresight.arena.scenario import Scenario, built_in_scenarios

__all__ = [
    "AirReplay",
    "AirResult",
    "AirScenario",
    "Commander",
    "DogfightRecorder",
    "DogfightReplay",
    "DogfightResult",
    "DogfightScenario",
    "Replay",
    "Result",
    "Scenario",
    "built_in_scenarios",
    "fight",
    "fight_many",
    "matchup",
    "record",
    "with_forces",
]
