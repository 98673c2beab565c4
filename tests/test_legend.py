"""The legend: that it wins, that it keeps everyone's limits, and that it flies in a game."""

import math

import numpy as np
import pytest
from dogfight_kit import ATTACK, BREAKOFF, CONES, EAST, drone, duel, fights, hunter

from boresight import dogfight
from boresight.dogfight import Contact, Craft, Fights, Incoming, Pilot, Reason, Skill, Status
from boresight.dogfight.brain.arms import reload_time

DT, HERE, UP = 1 / 30, (0, 0, 0), (0, 0, 1)


def ask(pilot, *contacts, **more):
    return pilot.decide(0.1, HERE, EAST, contacts, up=UP, **more)


@pytest.mark.parametrize(
    ("craft", "count"), [("T/I", 1), ("X-W", 1), ("A-W", 1), ("T/B", 1), ("T/I", 4)]
)
def test_it_beats_a_top_ace_from_either_side(craft, count):
    mission = duel("legend", "top_ace", count, craft)
    assert np.mean(Fights(mission, range(100)).run().winner == 0) >= 0.9
    assert np.mean(Fights(mission.swapped(), range(100)).run().winner == 1) >= 0.9


def test_two_legends_settle_it_evenly():
    _, blue, red = np.bincount(Fights(duel("legend", "legend"), range(400)).run().winner + 1)
    assert blue + red > 380
    assert abs(blue - red) < 3 * np.sqrt(blue + red)


@pytest.mark.parametrize("craft", ["T/I", "X-W"])
def test_it_keeps_everyones_limits_and_thinks_ten_times_a_second(craft):
    kind = Craft.named(craft).but(hull=1e9)
    sim, seen = Fights(duel("legend", "top_ace", craft=kind), 3), []
    for _ in range(3000):
        sim.step()
        mine = sim.forward[0, 0], sim.speed[0, 0], sim.bolts_fired[0, 0], sim.distance[0, 0]
        seen.append([np.copy(each) for each in mine])
    nose, speed, bolts, distance = (np.array(each) for each in zip(*seen, strict=True))
    yaw, pitch = np.unwrap(np.arctan2(nose[:, 1], nose[:, 0])), np.arcsin(nose[:, 2])
    assert np.degrees(np.abs(np.diff(yaw)).max()) == pytest.approx(kind.yaw_deg_s * DT)
    assert np.degrees(np.abs(np.diff(pitch)).max()) == pytest.approx(kind.pitch_deg_s * DT)
    assert speed.max() <= kind.speed_m_s
    assert np.diff(speed).max() <= kind.accel_m_s2 * DT + 1e-9
    volleys = np.flatnonzero(np.diff(bolts))
    assert len(volleys) > 20
    assert (np.diff(volleys) * DT >= reload_time(np.diff(bolts)[volleys[:-1]])).all()
    assert np.diff(np.flatnonzero(np.diff(distance))[1:]).min() == 3


@pytest.mark.parametrize("cone", CONES)
def test_it_keeps_to_the_games_tables(cone):
    seen, place = dogfight.experiments.firing_pass("T/I", "legend", "T/F", cone), CONES.index(cone)
    assert 900 < seen.opens_fire <= ATTACK["top_ace"][place]
    assert seen.breaks_off == pytest.approx(BREAKOFF["T/F"][place] - 2, abs=2)
    assert seen.dual is None if cone == "rear" else seen.dual == pytest.approx(398, abs=2)


def test_it_fires_only_when_its_nose_is_on_the_intercept_of_the_games_own_bolts():
    def command(place):
        pilot = Pilot("legend", think_interval=0, bolt_speed=250, metres_per_unit=2)
        return pilot.decide(DT, (0, 0), (1, 0), [Contact(1, place, (0, 150))])

    assert not command((200, 0)).trigger
    assert command((200, 0)).aim == pytest.approx((200, 150))
    assert command((200, -120)).trigger
    assert command((200, -120)).why.startswith("tracks the exact intercept")


def test_it_holds_its_fire_when_the_games_bolts_could_never_catch_up():
    def fires(bolt_speed):
        pilot = Pilot("legend", bolt_speed=bolt_speed)
        return ask(pilot, Contact(1, (300, 0, 0), (90, 0, 0))).trigger

    assert (fires(80), fires(100), fires(200)) == (False, False, True)


@pytest.mark.parametrize("up", [None, UP])
def test_it_keeps_making_runs_at_a_still_contact_that_has_no_known_tail(up):
    axes, pilot, seen = 3 if up else 2, Pilot("legend", "T/I"), []
    place, nose, turret = np.array((-900.0, 300, 200)[:axes]), EAST[:axes], HERE[:axes]
    for _ in range(1800):
        seen.append(pilot.decide(DT, place, nose, [Contact(1, turret, turret)], up=up))
        nose = pilot.steer(DT)
        place += np.multiply(nose, seen[-1].throttle * pilot.top_speed * DT)
    assert Reason.DROPPING_BACK not in {command.reason for command in seen}
    assert sum(command.bolts for command in seen[900:]) > 5


def test_it_leads_a_turning_target_into_its_turn():
    straight, turning = Pilot("legend"), Pilot("legend")
    ask(straight, Contact(1, (300, 0, 0), (100, 0, 0)))
    ask(turning, Contact(1, (300, 0, 0), (100, -8, 0)))
    now = Contact(1, (310, 0, 0), (100, 0, 0))
    assert ask(straight, now).aim[1] == 0
    assert ask(turning, now).aim[1] > 10


def test_it_jinks_under_guns_slows_on_a_tail_and_swings_wide_when_too_close():
    pilot = Pilot("legend")
    seen = [ask(pilot, Contact(1, (800, 0, 0), (-100, 0, 0))).reason for _ in range(32)]
    assert seen == ([Reason.JINKING] * 6 + [Reason.TRACKING] * 10) * 2
    unarmed = Contact(1, (800, 0, 0), (-10, 0, 0), craft="TUG")
    assert ask(Pilot("legend"), unarmed).reason is Reason.TRACKING
    assert ask(pilot, Contact(1, (170, 0, 0), (60, 0, 0))).throttle == pytest.approx(0.6)
    close = ask(pilot, Contact(1, (100, 0, 0), (60, 0, 0)))
    assert (close.reason, close.trigger, close.target) == (Reason.DROPPING_BACK, False, 1)
    assert abs(close.direction[1]) > 0.9


def test_it_turns_on_whoever_hits_it_and_crosses_the_nearest_warhead():
    pilot = Pilot("legend")
    both = Contact("prey", (500, 0, 0), (90, 0, 0)), Contact("hunter", (-700, 0, 0), (90, 0, 0))
    assert ask(pilot, *both).target == "prey"
    pilot.hit(by="hunter")
    assert ask(pilot, *both).target == "hunter"
    near, far = Incoming((200, 0, 0), (-300, 0, 0)), Incoming((0, 280, 0), (0, -300, 0))
    for warheads in ([near, far], [far, near]):
        dodge = ask(pilot, *both, incoming=warheads)
        assert (dodge.reason, abs(dodge.direction[1])) == (Reason.DODGING_WARHEAD, 1)
    past = Incoming((-20, 0, 0), (-300, 0, 0))
    assert ask(pilot, *both, incoming=[past]).reason is Reason.TRACKING


def test_it_stays_in_a_plane_and_gives_no_nan_at_one_point():
    rng, pilot = np.random.default_rng(1), Pilot("legend", "A-W")
    for _ in range(500):
        place, pace = (
            rng.normal(0, 400, 2) * rng.integers(2),
            rng.normal(0, 80, 2) * rng.integers(2),
        )
        warhead = Incoming(rng.normal(0, 900, 2) * rng.integers(2), rng.normal(0, 300, 2))
        contacts = [Contact(1, place, pace)]
        command = pilot.decide(0.1, (0, 0), (1, 0), contacts, incoming=[warhead][: rng.integers(2)])
        assert math.hypot(*command.direction) == pytest.approx(1)
        assert 0 <= command.throttle <= 1


def test_the_simulator_flies_the_very_same_legend():
    target = drone(position=(1500, 900, 400), hull=1e9).but(throttle=0.8, forward=(0, -1, 0))
    sim = fights(hunter("T/I", skill="legend", think_interval=0), target)
    pilot, bolts = Pilot("legend", "T/I", think_interval=0), 0
    for _ in range(1200):
        (own, its), (nose, _), (_, pace) = sim.position[0], sim.forward[0], sim.velocity[0]
        contacts = [Contact(1, its, pace)]
        command = pilot.decide(DT, own, nose, contacts, up=UP, speed=sim.speed[0, 0])
        bolts += command.bolts
        sim.step()
        assert (command.reason, bolts) == (sim.reason[0, 0], sim.bolts_fired[0, 0])
        assert pilot.steer(DT) == pytest.approx(sim.forward[0, 0], abs=1e-9)
    assert sim.hits[0, 0] > 20


@pytest.mark.parametrize(
    ("order", "craft", "status"),
    [("disable", "SHU", Status.DISABLED), ("attack", "CON", Status.DESTROYED)],
)
def test_it_carries_out_orders(order, craft, status):
    sim = fights(hunter("Y-W", skill="legend", order=order), drone(craft)).run()
    assert sim.status[0, 1] == status


def test_gunnery_explains_it():
    near = dogfight.assess("A-W", "X-W", Skill.LEGEND, 400, 90)
    assert (near.fires, near.warhead_run) == (True, False)
    assert near.lead_distance == near.intercept.point[0]
    far = dogfight.assess("T/I", "X-W", "legend", 1150, 90)
    assert not far.fires
    assert "sure to reach" in far.reasons["range"]


def test_it_does_not_straddle_a_target_narrower_than_its_cannons():
    target = drone(position=(600, 0, 0), hull=1e9).but(throttle=0.8)
    sim = fights(hunter("X-W", skill="legend"), target)
    sim.step(1800)
    assert sim.hits[0, 0] > 0.4 * sim.bolts_fired[0, 0] > 30
