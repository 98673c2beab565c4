import collections
import copy
import math
import pickle
import runpy

import numpy as np
import pytest
from dogfight_kit import drone, fights, hunter
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, run_python

from boresight import BoresightError
from boresight.dogfight import Contact, Craft, FireMode, Incoming, Pilot, Reason, Skill, Weapon

DT, HERE, EAST, UP = 1 / 30, (0, 0, 0), (1, 0, 0), (0, 0, 1)


def ask(pilot, *contacts, dt=DT, **more):
    return pilot.decide(dt, HERE, EAST, contacts, up=UP, **more)


def parked(distance, craft="T/F", **more):
    """Dead ahead, and side on."""
    return Contact("it", (distance, 0, 0), HERE, (0, 1, 0), craft=craft, **more)


def fly(pilot, frame=None, axes=3, seconds=40):
    """Chase a target that flies a circle, in a game whose vectors are `frame` times ours."""
    frame = np.eye(3)[:axes, :axes] if frame is None else frame
    position, forward, seen = np.zeros(axes), frame[:, 0] / np.linalg.norm(frame[:, 0]), []
    for step in range(seconds * 30):
        sine, cosine = math.sin(step / 150), math.cos(step / 150)
        place, pace = (900 + 400 * cosine, 400 * sine, 200), (-80 * sine, 80 * cosine, 0)
        target = Contact(0, frame @ place[:axes], frame @ pace[:axes])
        seen.append(pilot.decide(DT, position, forward, [target], up=frame[:, -1]))
        forward = np.array(pilot.steer(DT))
        position = position + forward * seen[-1].throttle * pilot.top_speed * DT
    return seen


def test_the_pilot_and_gunnery_load_neither_numba_nor_scipy():
    code = """
import sys
from boresight import dogfight
pilot = dogfight.Pilot("ace")
pilot.decide(0.1, (0, 0), (1, 0), [dogfight.Contact(1, (500, 0), (0, 50))]), pilot.steer(0.1)
dogfight.assess("X-W", "T/F", "ace", 500).reasons
print({"numba", "scipy"} & set(sys.modules))
"""
    assert run_python(code)[0].strip() == "set()"


def test_it_searches_approaches_attacks_and_breaks_off():
    pilot = Pilot("veteran", "T/I", think_interval=0)
    seen = [ask(pilot, parked(d)) for d in (20_001, 4001, 901, 900, 400, 200, 120)]
    assert [(c.reason.words, c.trigger and c.fire_mode.words) for c in seen] == [
        ("searching", False),
        ("approaching", False),
        ("attack run", False),
        ("attack run", "single"),
        ("attack run", "dual"),
        ("attack run", "link"),
        ("breaking off", False),
    ]
    assert 67.5 <= abs(math.degrees(math.atan2(*seen[-1].direction[1::-1]))) <= 157.5


def test_it_aims_at_the_lead_point_but_fires_only_with_the_target_in_its_sights():
    command = ask(Pilot("ace"), Contact(7, (1800, 0, 0), (0, 100, 0)))
    assert (command.target, command.aim) == (7, (1800, 225, 0))
    assert ask(Pilot("ace"), Contact(7, (1000, 190, 190), HERE)).trigger
    assert not ask(Pilot("ace"), Contact(7, (1000, 210, 0), HERE)).trigger
    exact = Pilot(Skill.ACE.profile.but(exact_lead=True))
    assert ask(exact, Contact(7, (400, 0, 0), (0, 300, 0))).aim == (400, 300, 0)


@pytest.mark.parametrize("rate", [30, 144])
@pytest.mark.parametrize(("skill", "thinks"), [("novice", 4), ("veteran", 12), ("top_ace", 48)])
def test_it_thinks_at_its_skills_interval_whatever_the_frame_rate(rate, skill, thinks):
    pilot = Pilot(skill)
    frames = range(12 * rate - 1)
    assert len({ask(pilot, parked(3000 + n), dt=1 / rate).distance for n in frames}) == thinks


def test_a_novice_fires_three_volleys_a_think_and_an_ace_as_fast_as_it_reloads():
    for skill, volleys in (("novice", 3), ("ace", 7)):
        pilot = Pilot(skill)
        assert sum(ask(pilot, parked(500), dt=0.01).bolts for _ in range(290)) == volleys


ways = st.tuples(*[st.floats(-1, 1) | st.sampled_from([0, 1, -1])] * 3).filter(
    lambda v: math.hypot(*v) > 0.01
)


@given(ways, ways, st.floats(0, 0.5))
def test_steering_keeps_within_the_crafts_rates(forward, way, dt):
    pilot = Pilot("novice", "X-W")
    pilot.decide(
        dt, HERE, forward, [Contact(1, np.multiply(way, 1e3 / math.hypot(*way)), HERE)], up=UP
    )
    after = pilot.steer(dt)
    assert math.hypot(*after) == pytest.approx(1)
    pitches = [math.degrees(math.atan2(z, math.hypot(x, y))) for x, y, z in (forward, after)]
    assert abs(pitches[1] - pitches[0]) <= 21.1 * dt + 1e-5
    if max(map(abs, pitches)) < 89.9:
        yaw = math.atan2(after[1], after[0]) - math.atan2(forward[1], forward[0])
        assert abs(math.degrees(math.remainder(yaw, math.tau))) <= 58 / 2 * dt + 1e-5


def test_it_flies_the_same_in_any_axes_scale_and_handedness():
    ours = fly(Pilot("ace", seed=3))
    assert {Reason.ATTACK_RUN, Reason.BREAKING_OFF} <= {command.reason for command in ours}
    y_up = np.array([[0, 1, 0], [0, 0, 1], [1, 0, 0]]) * 100
    theirs = fly(Pilot("ace", seed=3, metres_per_unit=0.01), y_up)
    assert np.allclose([y_up @ c.direction / 100 for c in ours], [c.direction for c in theirs])
    assert [c.bolts for c in ours] == [c.bolts for c in theirs]

    # In a mirror, a break to the left is a break to the right.
    mirror = np.array([[1, 0, 0], [0, 0, 1], [0, 1, 0]])
    first = [command.reason for command in ours].index(Reason.BREAKING_OFF)
    mirrored = fly(Pilot("ace", seed=3), mirror)[:first]
    assert np.allclose(
        [mirror @ c.direction for c in ours[:first]], [c.direction for c in mirrored]
    )


def test_in_a_plane_it_stays_in_the_plane():
    seen = fly(Pilot("ace"), axes=2)
    assert Reason.BREAKING_OFF in {command.reason for command in seen}
    assert np.allclose([math.hypot(x, y) for x, y in (c.direction for c in seen)], 1)


def test_the_simulator_flies_the_very_same_pilot():
    target = drone(position=(2500, 900, 400), hull=1e9).but(throttle=0.5, forward=(0, -1, 0))
    sim, pilot = (
        fights(hunter("T/I", think_interval=0), target),
        Pilot("top_ace", "T/I", think_interval=0),
    )
    bolts = 0
    while True:
        (own, its), (nose, _), (_, pace) = sim.position[0], sim.forward[0], sim.velocity[0]
        command = pilot.decide(DT, own, nose, [Contact(1, its, pace)], up=UP)
        bolts += command.bolts
        sim.step()
        assert (command.reason, bolts) == (sim.reason[0, 0], sim.bolts_fired[0, 0])
        if command.reason is Reason.BREAKING_OFF:
            break
        assert pilot.steer(DT) == pytest.approx(sim.forward[0, 0], abs=1e-12)
    assert bolts > 20


def test_a_warhead_run_has_no_lead_and_no_dual_fire_and_launches_on_a_lock():
    pilot, crossing = Pilot("ace", "A-W"), Contact(1, (2000, 0, 0), (0, 90, 0))
    seen = [ask(pilot, crossing, dt=0.5) for _ in range(60)]
    assert {(c.reason, c.throttle, c.direction) for c in seen} == {(Reason.WARHEAD_RUN, 0.75, EAST)}
    assert [(n / 2, c.launch) for n, c in enumerate(seen) if c.launch] == [(8, Weapon.MISSILE)]
    corvette = Contact(1, (390, 0, 0), (0, 9, 0), craft="CRV")
    assert ask(Pilot("ace", "X-W"), corvette).fire_mode is FireMode.SINGLE
    assert ask(Pilot("ace", "X-W", warheads=False), corvette).fire_mode is FireMode.DUAL


@pytest.mark.parametrize(
    ("place", "shares"),
    [
        ((300, 0, 0), {"head on": 4, "zooming": 1, "diving": 1, "split s": 1, "immelmann": 1}),
        ((-300, 0, 0), {"turning inside": 3, "scissors": 3, "split s": 1, "immelmann": 1}),
        ((0, 300, 0), {"zooming": 2, "diving": 2, "split s": 2, "immelmann": 2}),
    ],
)
def test_it_answers_a_threat_by_where_it_is(place, shares):
    threat = Contact(1, place, np.negative(place) / 3)
    seen = collections.Counter(ask(Pilot("ace", seed=n), threat).reason.words for n in range(800))
    assert {words: round(count / 100) for words, count in seen.items()} == shares


def test_hits_make_it_sidestep_break_flee_and_go_home():
    pilot = Pilot("ace", "T/I", think_interval=0)
    assert ask(pilot, parked(900)).aim == (900, 0, 0)
    pilot.hit("it")
    assert all(6 <= abs(off) <= 12 for off in np.subtract(ask(pilot, parked(900)).aim, (900, 0, 0)))
    pilot.hit("it")
    assert ask(pilot, parked(900)).reason is Reason.DRIVEN_OFF
    pilot.hit("it", hull=0.25)
    assert ask(pilot, parked(900))[::4][:2] == ((-1, 0, 0), Reason.GOING_HOME)

    pilot = Pilot("ace", "T/I")
    pilot.hit("it")
    assert ask(pilot, parked(-1000)).reason is Reason.FLEEING


def test_it_dodges_warheads_avoids_hulls_and_follows_a_waypoint():
    for distance, reason in ((301, Reason.SEARCHING), (300, Reason.DODGING_WARHEAD)):
        assert ask(Pilot("ace"), incoming=[Incoming((-distance, 0, 0), EAST)]).reason is reason
    assert ask(Pilot(), parked(500, "FRG", hostile=False)).reason is Reason.AVOIDING_COLLISION
    assert ask(Pilot(), parked(900, "FRG", hostile=False), waypoint=(0, 5, 0)).direction == (
        0,
        1,
        0,
    )


def test_it_keeps_its_target_by_id_and_minds_the_quota():
    pilot = Pilot(think_interval=0)
    near, far = Contact("a", (900, 0, 0), HERE), Contact(-1, (2000, 0, 0), HERE)
    assert ask(pilot, near._replace(attackers=2), far).target == -1
    assert ask(pilot, far, near).target == -1
    assert ask(pilot, near).target == "a"


def test_it_copies_and_pickles_with_its_dice():
    pilot = Pilot(seed=5)
    ask(pilot, parked(900))
    twins = pilot, copy.deepcopy(pilot), pickle.loads(pickle.dumps(pilot))
    assert len({ask(twin, parked(50), dt=1) for twin in twins}) == 1


@pytest.mark.parametrize("place", [HERE, UP, (0, 0, 900), (0, 0, -900)])
def test_one_point_and_straight_up_give_no_nan(place):
    for seed in range(20):
        pilot = Pilot("ace", seed=seed)
        command = pilot.decide(DT, HERE, UP, [Contact(1, place, HERE)], up=UP)
        assert [math.hypot(*command.direction), math.hypot(*pilot.steer(DT))] == pytest.approx(
            [1, 1]
        )


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: Pilot("hero"), "Choose from: novice"),
        (lambda: Pilot(craft="TIE"), "Choose from: X-W"),
        (lambda: Pilot(metres_per_unit=0), "metres_per_unit must be at least"),
        (lambda: Pilot(think_interval=-1), "think_interval must be at least 0"),
        (lambda: Pilot(bolt_speed=0), "bolt_speed must be at least"),
        (lambda: Skill.ACE.profile.but(duellist=True), "Set exact_lead too"),
        (lambda: Pilot(order="disable"), "needs ion cannons"),
        (lambda: Pilot().steer(DT), "Call `decide` first"),
        (lambda: Pilot().decide(DT, HERE, HERE, up=UP), "forward must not be zero"),
        (lambda: Pilot().decide(DT, HERE, EAST), "needs `up`"),
        (lambda: Pilot().decide(math.nan, (0, 0), (1, 0)), "dt must be a number"),
        (lambda: ask(Pilot(), parked(math.nan)), "contact 'it': position must be a number"),
        (lambda: ask(Pilot(), parked(1), parked(2)), "the same id"),
        (lambda: ask(Pilot(), Contact(1, (0, 9), (1, 0))), "must have 3 numbers"),
        (lambda: ask(Pilot(), HERE), "must be a Contact"),
        (lambda: Pilot().decide(DT, HERE, (1, 0), up=UP), "forward must have 3 numbers"),
        (lambda: Pilot().decide(DT, HERE, EAST, parked(9), up=UP), "contacts must be a list"),
        (lambda: ask(Pilot(), incoming=None), "incoming must be a list"),
        (lambda: ask(Pilot(), incoming=[(HERE, EAST)]), "must be an Incoming"),
        (lambda: Pilot().hit(by=[1]), "by must be a contact's id"),
        (lambda: Craft("A", hull=0), "hull must be at least 1"),
        (lambda: Craft("A").but(sped_m_s=1), "Did you mean 'speed_m_s'"),
    ],
)
def test_bad_input_is_refused(call, complaint):
    with pytest.raises(BoresightError, match=complaint):
        call()


def test_a_refused_call_costs_no_think():
    pilot = Pilot("novice")
    for bad in ({"waypoint": (math.nan, 0, 0)}, {"incoming": [Incoming(HERE, EAST, "ion")]}):
        with pytest.raises(BoresightError):
            ask(pilot, parked(700), **bad)
    assert ask(pilot, parked(700)) == ask(Pilot("novice"), parked(700))


def test_the_example_game_shoots_an_idle_player_down(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame = pytest.importorskip("pygame")
    example = runpy.run_path(str(ROOT / "examples/dogfight.py"))
    game = example["Game"](Skill.ACE)
    for _ in range(60 * 60):
        game.step(1 / 60, collections.defaultdict(bool))
    assert game.player.hull <= 0

    pygame.init()
    pygame.time.set_timer(pygame.QUIT, 200, loops=1)
    example["main"]()
    assert pygame.display.get_surface().get_at((500, 360)) == pygame.Color(example["BLUE"])
    pygame.quit()
