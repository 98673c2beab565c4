"""Calls that between them reach every kernel, with each type of array that it can be given."""

import dataclasses

import numpy as np

from boresight import air, arena, bridges, dogfight, ground, hexes, orbit
from boresight.board import Board, Hex
from boresight.envs import AirPolicy, cockpit


def run_every_kernel() -> None:
    """Make one small call of each search and batch."""
    valley = dataclasses.replace(arena.AirScenario.built_in("valley"), rounds=1)
    arena.fight(valley)
    arena.fight(valley, bots={"Blue": AirPolicy(lambda seen, mask: 0)})
    orbit.warm_up()
    dogfight.warm_up()
    cockpit.warm_up()
    board, venue = Board(1, 1), air.Venue.LOW_ALTITUDE
    hexes.shortest_path([[1]], (0, 0), (0, 0))
    ground.route(board, (0, 0), (0, 0), "mek")
    bridges.batch.all_sites(board)
    river = Board(1, 3)
    river[0, 1] = Hex(0, "water:1")
    bridges.plan_crossing(river, (0, 0), (0, 2), "tracked")
    for dtype in (np.int32, np.int64):
        air.batch.clamp_altitude(np.zeros(2, dtype))
    cell, zero = (0, 0), 0
    for between in (hexes.batch.distance, hexes.batch.bearing, hexes.batch.directions):
        between(cell, cell)
    ground.batch.sight(board, cell, cell)
    bridges.batch.bridge_site_issue(board, cell, zero)
    hexes.batch.line(cell, cell)
    hexes.batch.translated(cell, zero)
    hexes.batch.relative_angle(cell, zero, cell)
    hexes.batch.in_arc(cell, zero, cell, zero)
    hexes.batch.side_struck(cell, zero, cell)
    air.batch.in_dead_zone(venue, cell, zero, cell, zero)
    air.batch.dead_zone_blocks_attack(venue, cell, zero, zero, cell, zero)
    air.batch.effective_range(venue, cell, zero, cell, zero)
    air.batch.hexes_until_off_board(cell, zero, board, zero)
    air.batch.hexes_to_nearest_edge(cell, board)
    air.batch.reachable_altitude_band(zero, zero, zero)
