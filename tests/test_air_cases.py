"""Air geometry, flight and fire against MegaMek's answers."""

import numpy as np
import pytest
from support import CORPUS, needs_corpus, rows

from boresight import air
from boresight.air.damage import from_above_or_below
from boresight.board import Board
from boresight.hexes import Arc, Coords

VENUES = [air.Venue.LOW_ALTITUDE, air.Venue.GROUND_MAP]
SKIES = [air.Sky.over(Board(220, 220), venue) for venue in VENUES]


def test_venue_conversion():
    for venue, hexes, expected in rows("venue_conversion"):
        assert VENUES[venue].engagement_range(hexes) == expected


@pytest.mark.parametrize("form", [air, air.batch])
def test_dead_zone_and_range(form):
    for venue, x1, y1, alt1, x2, y2, alt2, dead, range_ in rows("dead_zone_and_range"):
        attacker, target = (VENUES[venue], (x1, y1), alt1), ((x2, y2), alt2)
        assert form.in_dead_zone(*attacker, *target) == dead
        assert form.dead_zone_blocks_attack(*attacker, False, *target) == dead
        assert not form.dead_zone_blocks_attack(*attacker, True, *target)
        assert form.effective_range(*attacker, *target) == range_


@pytest.mark.parametrize("form", [air, air.batch])
def test_edge_measures(form):
    for width, height, x, y, facing, maximum, expected in rows("hexes_until_off_board"):
        assert form.hexes_until_off_board((x, y), facing, Board(width, height), maximum) == expected
    for width, height, x, y, expected in rows("hexes_to_nearest_edge"):
        assert form.hexes_to_nearest_edge((x, y), Board(width, height)) == expected


@pytest.mark.parametrize("form", [air, air.batch])
def test_altitudes(form):
    for altitude, thrust, integrity, *expected in rows("altitude_band"):
        band = form.reachable_altitude_band(altitude, thrust, integrity)
        assert [band.lowest, band.highest, band.midpoint] == expected
    for altitude, expected in rows("clamp_altitude"):
        assert form.clamp_altitude(altitude) == expected


def pose(x, y, *rest):
    return air.Pose(Coords(x, y), *rest)


def test_moves():
    for venue, kind, thrust, start, steps, first_illegal, complete, end in rows("moves"):
        flight = air.check_move(
            SKIES[venue], air.Handling(kind, thrust), pose(*start), map(air.Step, steps)
        )
        assert flight.steps_flown == (len(steps) if first_illegal < 0 else first_illegal)
        assert flight.legal == complete
        if end:
            assert [*flight.end.position, *flight.end[1:], flight.thrust] == end


def test_exhaustive_search():
    for venue, kind, thrust, start, fastest, count, ends in rows("reachable"):
        found = []
        for moves in air.every_move(SKIES[venue], air.Handling(kind, thrust), pose(*start), thrust):
            if len(moves) and moves.velocity[0] > fastest:
                break
            columns = moves.x, moves.y, moves.facing, moves.velocity, moves.thrust
            level = (moves.altitude == start[3]) & (moves.velocity > 0)
            found += np.stack(columns, axis=-1)[level].tolist()
        assert len(found) == count
        assert sorted(found) == sorted(ends)


def test_to_hit():
    design = air.built_in_design("Avocet")
    for venue, here, there, location, reach, gunnery, state, needs, steep in rows("to_hit"):
        attacker = air.new_aircraft(design, pose(*here), gunnery=gunnery)
        target = air.new_aircraft(design, pose(*there))
        attacker.heat, attacker.pilot_hits, attacker.sensor_hits = state[:3]
        attacker.fire_control_hits, attacker.lost_control_in_round = state[3:5]
        attacker.thrust_spent, target.evading = 9 * state[5], bool(state[6])
        arc = [Arc.NOSE, Arc.LEFT_WING, Arc.RIGHT_WING, Arc.AFT][location]
        mount = air.Mount(air.Weapon("gun", "gun", 0, (5,) * reach), air.Location(location), arc)

        shot = air.aim(VENUES[venue], attacker, target, mount)
        assert shot.needs == needs
        if needs is not None:
            assert sum(value for _, value in shot.modifiers) == needs
            assert from_above_or_below(shot.sighting.rise, spheroid_target=False) == steep


@needs_corpus
def test_real_fighters_load_as_in_megamek():
    for file, *expected in rows("units"):
        design = air.load_design(CORPUS / "units" / file)
        craft = air.new_aircraft(design, pose(0, 0, 0, 5))
        assert expected == [
            design.tons,
            design.safe_thrust,
            craft.handling.max_thrust,
            design.structural_integrity,
            craft.cooling,
            list(design.armor),
            list(design.thresholds),
            [[mount.weapon.id, mount.location] for mount in design.weapons],
        ], file
