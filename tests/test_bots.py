import pickle
from collections import Counter

import numpy as np
import pytest
from arena_kit import N, S, battle, bot, craft, design, flat, hovering
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support import CORPUS, needs_corpus

from boresight import BoresightError, air, arena
from boresight.air import Status
from boresight.air.bots import Choice, Scored, View, exchange
from boresight.air.events import Fired, Moved
from boresight.air.salvos import default_attacks
from boresight.board import Board
from boresight.hexes import Coords
from boresight.posture import BehaviorSettings


def fly(fight, *bots):
    """Every event of a battle, and the path of aircraft 0."""
    events = []
    air.play(fight, bots, after_round=lambda b: events.extend(b.events))
    return events, [e.path[-1] for e in events if isinstance(e, Moved) and e.unit == 0]


@pytest.mark.parametrize("name", ["greedy", "doctrine"])
@pytest.mark.parametrize("venue", list(air.Venue))
@pytest.mark.parametrize("kind", ["aerospace_fighter", "conventional_fighter", "spheroid"])
def test_it_closes_from_a_corner_and_keeps_firing(name, venue, kind):
    scale = venue.hexes_per_velocity
    hunter = craft(
        scale, scale, S, of=design(kind, nose=["Medium Laser"], left_wing=["Medium Laser"])
    )
    sponge = craft(9 * scale, 9 * scale, side=1, of=design(aft=["Small Laser"]), armor=(999,) * 4)
    sponge.piloting = 0
    sponge.design = replace(sponge.design, armor=sponge.armor)
    fight = battle(hunter, sponge, sky=flat(20 * scale, venue), rounds=40)
    fly(fight, bot(name), hovering)
    assert fight.aircraft[0].status is Status.FLYING
    assert fight.unit_rounds_with_a_shot >= fight.round // 3


def test_posture_changes_what_doctrine_does():
    def distance_at_the_end(posture):
        enemy = craft(25, 47, side=1)
        orders = BehaviorSettings(posture)
        fight = battle(craft(25, 3, S), enemy, sky=flat(50), orders=orders, rounds=8)
        return Coords(25, 3).distance(fly(fight, bot("doctrine"), hovering)[1][-1])

    assert distance_at_the_end("defend") <= 5
    assert distance_at_the_end("attack") >= 30


@pytest.mark.parametrize("edge", ["north", "east", "south", "west"])
@pytest.mark.parametrize("venue", list(air.Venue))
def test_a_destination_edge_is_where_doctrine_goes(edge, venue):
    orders = BehaviorSettings(destination_edge=edge)
    fight = battle(craft(30, 30), craft(3, 3, side=1), sky=flat(60, venue), orders=orders)
    fly(fight, bot("doctrine"), hovering)
    assert fight.aircraft[0].fate == f"fled by the {edge} edge"


def test_the_crippled_withdraw_by_their_own_edge():
    fight = battle(craft(15, 20, S, engine_hits=1), craft(15, 25, side=1))
    events, _ = fly(fight, bot("doctrine"), hovering)
    assert fight.aircraft[0].fate == "fled by the north edge"
    assert "its engine is hit" in events[0].why.reason


def terms_of(fight):
    """Doctrine's assessment of the mover's candidates, once any enemy due first has hovered."""
    if fight.mover.side:
        air.take_move(fight, hovering)
    moves = fight.candidates()
    return moves, bot("doctrine").assess(View(fight, fight.mover), moves)


def test_the_dead_zone_is_both_shelter_and_no_place_to_shoot_from():
    enemy = craft(10, 6, S, side=1, of=design(nose=["PPC"]))
    moves, scores = terms_of(battle(craft(), enemy, first=1))
    dead = air.batch.in_dead_zone("low_altitude", moves.position, moves.altitude, (10, 6), 7)
    assert not scores.term("threat")[dead].any() and scores.term("threat")[~dead].any()
    assert not scores.term("attack")[dead].any() and scores.term("attack")[~dead].any()


def test_an_unmoved_enemy_is_taken_to_be_anywhere_in_its_altitude_band():
    moves, scores = terms_of(battle(craft(), craft(10, 6, side=1, altitude=5)))
    dead_now = air.batch.in_dead_zone("low_altitude", moves.position, moves.altitude, (10, 6), 5)
    assert scores.term("attack")[dead_now].any() and scores.term("threat")[dead_now].any()


def test_pointing_at_an_edge_and_hugging_one_both_cost():
    moves, scores = terms_of(battle(craft(3, 15, velocity=4), craft(28, 28, side=1)))
    room = air.batch.hexes_until_off_board(moves.position, moves.facing, flat(), 99)
    cost = scores.term("edge")
    assert (cost[(moves.x == 0) & (room > 9)] < 0).all()
    assert (cost[(moves.x == 2) & (room < moves.velocity // 2)] < 0).any()
    assert not cost[(moves.x > 2) & (room > 9) & (moves.y > 2) & (moves.y < 27)].any()


def test_low_flying_and_heat_make_fire_more_costly():
    def scores(**state):
        return terms_of(battle(craft(**state), craft(10, 4, S, side=1), first=1))[1]

    assert scores(altitude=4).term("crash").min() < scores(altitude=10).term("crash").min()
    assert scores(heat=4).term("heat").any() and not scores().term("heat").any()


def test_doctrine_does_not_fly_one_circle_for_ever():
    unarmed = design(aft=["Small Laser"])
    fight = battle(
        craft(altitude=10, of=design(nose=["Small Laser"])),
        craft(altitude=1, side=1, of=unarmed),
        rounds=12,
    )
    events, ends = fly(fight, bot("doctrine"), hovering)
    assert any(isinstance(event, Fired) for event in events)
    assert max(Counter(ends).values()) <= 4


def test_doctrine_keeps_its_best_alternatives_with_terms_that_add_up():
    events, _ = fly(battle(craft(), craft(10, 2, S, side=1), rounds=1), bot("doctrine"), hovering)
    considered = events[0].why.considered
    assert considered[0].path == events[0].path
    assert [c.score for c in considered] == sorted((c.score for c in considered), reverse=True)
    assert len({c.position for c in considered}) == 4
    assert all(sum(c.terms.values()) == pytest.approx(c.score, abs=0.05) for c in considered)


def test_greedy_holds_its_altitude_and_takes_the_best_exchange():
    fight = battle(craft(), craft(12, 6, S, side=1))
    moves, view = fight.candidates(), View(fight, fight.mover)
    dealt, taken, _ = exchange(view, moves)
    index = bot("greedy")(view, moves).move
    assert moves.altitude[index] == 7
    assert (dealt - taken)[index] == (dealt - taken)[moves.altitude == 7].max() > 0


@settings(max_examples=30)
@given(
    st.sampled_from(air.Venue),
    *[st.sampled_from(["aerospace_fighter", "spheroid"])] * 2,
    st.integers(0, 5),
)
def test_compiled_scoring_expects_what_the_referee_would_allow(venue, mine, theirs, facing):
    guns = {"nose": ["Medium Laser"], "left_wing": ["(R) Light PPC"], "aft": ["ISSmallPulseLaser"]}
    me = craft(20, 20, altitude=2, of=design(mine, **guns))
    enemy = craft(22, 17, facing, 3, side=1, of=design(theirs, **guns), moved=True)
    sky, fight = flat(40, venue), battle(me, enemy, sky=flat(40, venue))
    fight.aircraft[1].moved, enemy = True, fight.aircraft[1]
    moves = air.candidate_moves(sky, me.handling, me.pose, 6)
    dealt, taken, _ = exchange(View(fight, fight.aircraft[0]), moves)

    def expected(attacker, target):
        mounts = [
            attacker.design.weapons[a.weapon] for a in default_attacks(sky, attacker, [target])
        ]
        return sum(s.odds * s.damage for s in (air.aim(venue, attacker, target, m) for m in mounts))

    for index in np.flatnonzero(moves.outcome == 0)[:: len(moves) // 60 + 1]:
        moved = replace(me, pose=moves[index].end)
        assert dealt[index] == pytest.approx(expected(moved, enemy), rel=1e-5)
        assert taken[index] == pytest.approx(expected(enemy, moved), rel=1e-5)


def test_a_view_cannot_change_the_battle_but_can_try_a_move_on_a_copy():
    fight = battle(craft(), craft(side=1))
    view = View(fight, fight.mover)
    with pytest.raises(AttributeError, match="read-only"):
        view.enemies[0].heat = 30
    assert view.try_move(["forward", "forward"]).aircraft[0].pose.position == (10, 8)
    assert (fight.mover.id, fight.mover.pose.position, fight.events) == (0, (10, 10), [])


def test_a_bot_can_choose_its_own_targets():
    def picky(view, moves):
        return hovering(view, moves)

    picky.fire = lambda view: [air.Attack(0, 2)]
    aircraft = craft(10, 14, N), craft(10, 11, side=1), craft(11, 4, side=1)
    events, _ = fly(battle(*aircraft, rounds=1), picky, hovering)
    assert [event.target for event in events if isinstance(event, Fired)] == [2]


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (10**9, "candidates run from 0"),
        (-1, "candidates run from 0"),
        (None, "not a move"),
        (1.0, "not a move"),
        (["left", "forward", "forward"], r"from hex 1111 is illegal at step 1 \(left\)"),
        (["forward"], "illegal at its end"),
        (["foward"], "Did you mean 'forward'"),
        (Choice(0, considered=[Scored(0, float("nan"))]), "must be a number"),
        (Choice(0, considered=[Scored(0, 1.0, [1])]), "holds Scored"),
        (Choice(0, evade=np.array([1, 2])), "evade must be True or False"),
        (air.Move(craft().pose, 0, air.Outcome.FLIES), "Return an index"),
    ],
)
def test_the_referee_refuses_a_bots_bad_answer_by_name(answer, complaint):
    with pytest.raises(BoresightError, match=f"round 1, Blue's bot, flying Test: .*{complaint}"):
        fly(battle(craft(), craft(side=1)), lambda view, moves: answer, hovering)


def test_a_bot_is_never_asked_to_steer_one_that_is_out_of_control():
    fight = battle(craft(shut_down=True), craft(side=1), rounds=1)
    assert fly(fight, lambda view, moves: 1 / 0, hovering)[1] == [(10, 8)]


def test_a_battle_copied_or_pickled_mid_round_goes_on_the_same():
    fight = arena.Scenario.built_in("valley").battle()
    air.take_move(fight, bot("greedy"))
    copies = fight.copy(), pickle.loads(pickle.dumps(fight)), fight
    first, *rest = (fly(each, bot("greedy"), bot("greedy")) for each in copies)
    assert rest == [first, first]


@pytest.mark.parametrize("name", arena.built_in_scenarios("air"))
def test_random_battles_end_in_sound_states(name):
    scenario = arena.Scenario.built_in(name)

    def check(fight):
        for each in fight.flying():
            assert fight.sky.top(each.pose.position) < each.pose.altitude <= 10
            assert min(*each.armor, each.heat, each.structural_integrity - 1) >= 0

    verdicts = [
        air.play(scenario.battle(s), [bot("random"), bot("doctrine")], check) for s in range(8)
    ]
    wins = Counter(verdict.winner for verdict in verdicts)  # a defender may well be left to a draw
    assert wins[1] > wins[0]


def real_match(heading, *files, start=""):
    units = ", ".join(f"{{ file = '{file}', count = 2 {start} }}" for file in files)
    sides = "".join(f'\n[[sides]]\nname = "{name}"\nunits = [{units}]' for name in "AB")
    return arena.Scenario.parse(heading + sides, folder=CORPUS / "units")


REFERENCE = "Corsair CSR-V12.blk", "Sabre SB-29.blk"


@needs_corpus
def test_doctrine_wins_the_reference_match_twice_as_often_as_greedy():
    scenario = real_match("rounds = 30", *REFERENCE, start=", altitude = 5, velocity = 3")
    wins = Counter(
        bots.get(arena.fight(scenario, seed, bots=bots).winner)
        for seed in range(50)
        for bots in ({"A": "doctrine", "B": "greedy"}, {"A": "greedy", "B": "doctrine"})
    )
    assert wins["doctrine"] >= max(2 * wins["greedy"], 50)


@needs_corpus
@pytest.mark.parametrize("venue", ["low_altitude", "ground_map"])
def test_every_real_fighter_flies_and_fires(venue):
    files = sorted(CORPUS.glob("units/*.blk"))
    assert files
    for file in files:
        assert arena.fight(real_match(f'venue = "{venue}"\nrounds = 10', file)).shot_share > 0, file


@needs_corpus
def test_battles_over_real_hills_are_decided_by_fire_and_not_by_the_terrain():
    boards = {path: Board.load(path) for path in sorted(CORPUS.glob("boards/*.board"))}
    hilly = [path for path, b in boards.items() if b.width >= 30 and 4 <= b.levels.max() <= 8]
    results = [
        arena.fight(real_match(f'board = "{path.as_posix()}"', *REFERENCE)) for path in hilly
    ]
    fates = [unit.fate for result in results for side in result.sides for unit in side.units]
    assert len(hilly) >= 20
    assert np.mean([result.shot_share for result in results]) > 0.3
    assert np.mean([result.winner is not None for result in results]) > 0.6
    assert fates.count("crashed into the terrain") < len(fates) / 20


def test_steps_by_name_can_evade_and_masked_alternatives_are_left_out():
    choice = Choice(["decelerate", "forward"], True, considered=[Scored(0, 1), Scored(1, -np.inf)])
    events, _ = fly(battle(craft(), craft(side=1), rounds=1), lambda view, moves: choice, hovering)
    assert (events[0].orders, len(events[0].why.considered)) == ("decelerate, evade, forward", 1)
