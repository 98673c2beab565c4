"""Atmospheric air combat by MegaMek's rules: geometry, flight, fire, battles and bots."""

from boresight.air import batch, bots
from boresight.air.aircraft import Aircraft, Status, new_aircraft
from boresight.air.battle import Battle, Force, Verdict
from boresight.air.blk import built_in_design, built_in_designs, load_design, parse_design
from boresight.air.designs import Design, Kind, Location, Mount, design
from boresight.air.flight import Flight, MoveIssue, Outcome, Step
from boresight.air.flight_rules import Handling
from boresight.air.flyers import check_move
from boresight.air.geometry import (
    AltitudeBand,
    clamp_altitude,
    dead_zone_blocks_attack,
    dead_zone_radius,
    effective_range,
    hexes_to_nearest_edge,
    hexes_until_off_board,
    in_dead_zone,
    reachable_altitude_band,
)
from boresight.air.geometry_rules import (
    MAXIMUM_ALTITUDE,
    MINIMUM_ALTITUDE,
    SAFE_DESCENT_PER_TURN,
    THRUST_PER_ALTITUDE_GAIN,
)
from boresight.air.match import play, take_move
from boresight.air.moves import Move, Moves, candidate_moves, every_move
from boresight.air.salvos import Attack
from boresight.air.shots import Shot, ShotIssue, Sighting, aim, sight
from boresight.air.sky import Pose, Sky
from boresight.air.venue import Venue
from boresight.air.weapons import Weapon

__all__ = [
    "MAXIMUM_ALTITUDE",
    "MINIMUM_ALTITUDE",
    "SAFE_DESCENT_PER_TURN",
    "THRUST_PER_ALTITUDE_GAIN",
    "Aircraft",
    "AltitudeBand",
    "Attack",
    "Battle",
    "Design",
    "Flight",
    "Force",
    "Handling",
    "Kind",
    "Location",
    "Mount",
    "Move",
    "MoveIssue",
    "Moves",
    "Outcome",
    "Pose",
    "Shot",
    "ShotIssue",
    "Sighting",
    "Sky",
    "Status",
    "Step",
    "Venue",
    "Verdict",
    "Weapon",
    "aim",
    "batch",
    "bots",
    "built_in_design",
    "built_in_designs",
    "candidate_moves",
    "check_move",
    "clamp_altitude",
    "dead_zone_blocks_attack",
    "dead_zone_radius",
    "design",
    "effective_range",
    "every_move",
    "hexes_to_nearest_edge",
    "hexes_until_off_board",
    "in_dead_zone",
    "load_design",
    "new_aircraft",
    "parse_design",
    "play",
    "reachable_altitude_band",
    "sight",
    "take_move",
]
