"""Fire, damage, heat, control and initiative, with loaded dice."""

import pytest
from arena_kit import LoadedDice, N, S, battle, craft, design, flat, referee
from msgspec.structs import replace

from boresight import BoresightError, air
from boresight.air import Attack, ShotIssue, Status, control, damage, fire, heat, initiative
from boresight.air.aircraft import Trigger
from boresight.air.salvos import default_attacks
from boresight.air.weapons import find
from boresight.hexes import Side

LOW = air.Venue.LOW_ALTITUDE


def test_a_hit_is_split_into_groups():
    groups = [find(name).damage_groups(0) for name in ("PPC", "LRM 20", "ISUltraAC5")]
    assert groups == [[10], [5, 5, 2], [4, 3]]


def test_armor_absorbs_first_and_half_the_rest_comes_off_the_structure():
    target = craft()
    assert damage.take_hit(referee(7), target, 25, Side.AFT) is air.Location.AFT
    assert (target.armor, target.structural_integrity) == ((40, 30, 30, 0), 4)
    assert target.damage_taken == 22
    damage.take_hit(referee(7), target, 8, Side.AFT)
    assert target.status is Status.DESTROYED


def test_the_wing_that_is_struck_is_the_near_one():
    struck = [damage.take_hit(referee(7), craft(), 1, side) for side in (Side.LEFT, Side.RIGHT)]
    assert struck == [air.Location.LEFT_WING, air.Location.RIGHT_WING]


@pytest.mark.parametrize(
    ("points", "lucky", "hits"), [(4, False, 0), (5, False, 1), (4, True, 1), (42, True, 3)]
)
def test_a_critical_is_rolled_for_threshold_structure_and_a_natural_12(points, lucky, hits):
    target = craft()
    damage.take_hit(referee(3, 8, 8, 8), target, points, Side.NOSE, lucky)
    assert target.sensor_hits == hits


@pytest.mark.parametrize(
    ("side", "rolls", "holds"),
    [
        (Side.NOSE, (2, 8), lambda c: not c.ready_weapons and c.crippled),
        (Side.NOSE, (5, 8), lambda c: c.ready_weapons),
        (Side.NOSE, (4, 8), lambda c: c.cooling == 9),
        (Side.NOSE, (6, 8), lambda c: c.avionics_hits == len(c.triggers) == 1),
        (Side.NOSE, (7, 8), lambda c: len(c.triggers) == 1),
        (Side.NOSE, (8, 8), lambda c: c.fire_control_hits == 1),
        (Side.LEFT, (5, 8, 2), lambda c: c.pilot_hits == 1 and c.out_of_control),
        (Side.AFT, (6, 8), lambda c: (c.safe_thrust, c.cooling) == (4, 8) and c.crippled),
        (Side.AFT, (4, 8, 9), lambda c: c.crippled and not c.lost),
        (Side.AFT, (4, 8, 10), lambda c: c.lost),
    ],
)
def test_critical_hits(side, rolls, holds):
    target = craft()
    damage.take_hit(referee(*rolls), target, 8, side)
    assert holds(target)


def test_the_third_engine_hit_and_the_sixth_pilot_hit_destroy():
    engine, pilot = craft(engine_hits=2), craft(pilot_hits=5)
    damage.take_hit(referee(6, 8), engine, 8, Side.AFT)
    damage.hurt_pilot(referee(), pilot)
    assert engine.lost and pilot.lost


def test_a_pilot_wakes_no_sooner_than_the_next_round():
    pilot, judge = craft(pilot_hits=2, knocked_out_in_round=1), referee(5)
    damage.rouse_pilot(judge, pilot)
    assert pilot.out_of_control
    judge.round = 2
    damage.rouse_pilot(judge, pilot)
    assert not pilot.out_of_control


def test_the_control_number():
    assert control.control_number(craft()) == 6
    assert control.control_number(craft(of=design("spheroid"))) == 8
    assert control.control_number(craft(velocity=14, thrust_spent=7, avionics_hits=3)) == 14


def test_every_trigger_rolls_with_all_modifiers_and_only_the_first_failure_falls():
    pilot, judge = craft(damage_taken=45, triggers=(Trigger("a dive", 3),)), referee(10, 2, 5)
    control.roll_for_control(judge, pilot)
    assert sum("needed 11" in event.text for event in judge.events) == 2
    assert (pilot.pose.altitude, pilot.out_of_control, pilot.moves_randomly) == (5, True, True)

    pilot.triggers, pilot.damage_taken, judge.round, judge.dice = (), 0, 2, LoadedDice(6)
    control.roll_for_control(judge, pilot)
    assert not (pilot.out_of_control or pilot.moves_randomly)


@pytest.mark.parametrize(("venue", "armor_lost"), [("low_altitude", False), ("ground_map", True)])
def test_a_fall_to_the_ground_is_a_crash(venue, armor_lost):
    pilot = craft(altitude=3)
    control.lose_control(referee(6, 2, sky=flat(venue=venue)), pilot)
    assert (pilot.status, pilot.pose.altitude) == (Status.CRASHED, 0)
    assert (pilot.armor != pilot.design.armor) == armor_lost


def test_thrust_in_one_hex_tests_the_frame_and_then_the_pilot():
    pilot = craft(pilot_hits=2)
    control.bear_thrust(referee(10, 6), pilot, 9)  # needs 8 + 3, and then 2 + 1 + 4
    assert (pilot.structural_integrity, pilot.pilot_hits) == (5, 3)


def test_heat_builds_up_but_never_in_a_conventional_fighter():
    hot, cool = (craft(of=design(kind), heat=2, heat_made=16) for kind in air.Kind if kind < 2)
    cool.heat = 0
    heat.cool(hot)
    heat.cool(cool)
    assert (hot.heat, cool.heat) == (8, 0)


@pytest.mark.parametrize(
    ("level", "rolls", "holds"),
    [
        (4, (2,), lambda c: not c.overheated),
        (5, (4, 3), lambda c: c.overheated and c.pose.altitude == 4 and not c.out_of_control),
        (14, (3, 2), lambda c: c.shut_down and c.pose.altitude == 7),
        (19, (12, 12, 3), lambda c: "ammunition" in c.fate),
        (21, (12, 12, 12, 5), lambda c: c.pilot_hits == 1),
        (30, (12,) * 4, lambda c: c.shut_down),
    ],
)
def test_heat_rolls(level, rolls, holds):
    pilot = craft(of=design(nose=["SRM 6", "IS Ammo SRM-6"]), heat=level)
    heat.roll_for_heat(referee(*rolls), pilot)
    assert holds(pilot)


def test_below_14_heat_it_restarts_by_itself():
    pilot = craft(heat=13, shut_down=True)
    heat.roll_for_heat(referee(), pilot)
    assert not pilot.shut_down


def test_initiative_ties_roll_again_and_the_loser_is_first():
    assert initiative.roll_initiative(LoadedDice(7, 7, 9, 5, 3), [0, 1, 2]) == [1, 0, 2]


def test_the_larger_side_moves_several_at_a_time_and_dropships_go_first():
    aircraft = [craft(side=side) for side in (0, 0, 0, 0, 0, 1, 1)]
    aircraft.append(craft(side=1, of=design("spheroid")))
    for number, each in enumerate(aircraft):
        each.id = number
    assert initiative.move_order([0, 1], aircraft) == [7, 0, 1, 5, 2, 3, 4, 6]


def test_the_modifiers_that_megameks_recorded_shots_leave_out():
    gunship = replace(design(nose=["ISMediumPulseLaser", "ISTargeting Computer"]), omni=True)
    attacker, target = (
        craft(altitude=4, of=gunship),
        craft(10, 7, altitude=4, of=design("spheroid")),
    )
    shot = air.aim(LOW, attacker, target, gunship.weapons[0], terrain=3, second_target=True)
    assert dict(shot.modifiers) == {
        "gunnery": 4,
        "flying low": 1,
        "weapon": -2,
        "targeting computer": -1,
        "second target": 1,
    }


@pytest.mark.parametrize(
    ("altitude", "issues"),
    [
        (9, [ShotIssue.CLEAR, ShotIssue.DEAD_ZONE, ShotIssue.UPRIGHT]),
        (7, [ShotIssue.UPRIGHT, ShotIssue.CLEAR, ShotIssue.UPRIGHT]),
        (5, [ShotIssue.UPRIGHT, ShotIssue.DEAD_ZONE, ShotIssue.CLEAR]),
    ],
)
def test_a_spheroid_fires_its_nose_up_and_its_aft_down(altitude, issues):
    egg = craft(of=design("spheroid", nose=["PPC"], left_wing=["PPC"], aft=["PPC"]))
    target = craft(10, 9, altitude=altitude)
    assert [air.aim(LOW, egg, target, mount).issue for mount in egg.design.weapons] == issues


def test_ammunition_runs_out_and_a_refused_attack_is_explained():
    gunner = craft(of=design(nose=["ISRotaryAC5", "ISRotaryAC5 Ammo", "RL10"]))
    aircraft, judge = [gunner, craft(10, 7, side=1)], referee()
    fired = [
        len(fire.declare(judge, gunner, [Attack(0, 1), Attack(1, 1)], aircraft)) for _ in "1234"
    ]
    assert fired == [2, 1, 1, 0]
    assert "out of ammunition" in judge.events[-1].text


def test_the_default_salvo_stays_cool_but_never_leaves_a_lone_hot_weapon_idle():
    target = craft(10, 7, side=1)
    lasers = craft(of=design(nose=["Large Laser", "Large Laser", "Medium Laser", "Medium Laser"]))
    assert [a.weapon for a in default_attacks(flat(), lasers, [target])] == [0, 2, 3]
    furnace = design(nose=["ISERPPC"])
    assert default_attacks(flat(), craft(of=furnace), [target])
    assert not default_attacks(flat(), craft(of=furnace, heat=5), [target])


def face_to_face(**state):
    fight = battle(
        craft(10, 12, N, velocity=1, **state), craft(10, 6, S, velocity=1, side=1, **state)
    )
    fight.move(["forward"])
    fight.move(["forward"])
    return fight


def test_fire_is_simultaneous_so_both_can_die():
    fight = face_to_face(armor=(0, 0, 0, 0), structural_integrity=1)
    fight.referee.dice = LoadedDice()
    fight.end_round()
    assert fight.verdict == (None, "no side has an aircraft left in the fight")
    assert fight.shot_share == 1


def test_an_evading_fighter_holds_its_fire_and_the_log_says_why():
    fight = face_to_face()
    fight.aircraft[0].evading = True
    fight.end_round()
    assert any("it is evading" in getattr(event, "text", "") for event in fight.events)


def test_velocity_halves_from_the_second_round():
    fight = battle(craft(10, 20, velocity=5), craft(25, 25, velocity=5, side=1))
    fight.move(["forward"] * 5)
    fight.move(["forward"] * 5)
    fight.end_round()
    fight.begin_round()
    assert [each.pose.velocity for each in fight.aircraft] == [2, 2]


@pytest.mark.parametrize("attacks", [[Attack(5, 1)], [Attack(0, 9)], [Attack(0, 1)] * 2, [(0, 1)]])
def test_attacks_that_make_no_sense_are_refused(attacks):
    with pytest.raises(BoresightError):
        face_to_face().end_round({0: attacks})


def test_a_failed_roll_while_shut_down_does_not_outlast_the_restart():
    pilot = craft(shut_down=True, damage_taken=5)
    control.roll_for_control(referee(2), pilot)
    pilot.shut_down = False
    assert (pilot.out_of_control, pilot.pose.altitude) == (False, 7)
