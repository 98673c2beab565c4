"""The contract that every environment keeps, and policies as bots."""

import copy
import pickle
from types import ModuleType

import cloudpickle
import msgspec
import numpy as np
import pytest
from support import run_python

from boresight import BoresightError, arena, envs, tournaments

gymnasium = pytest.importorskip("gymnasium")
zoo = pytest.importorskip("pettingzoo.test")
checker = pytest.importorskip("gymnasium.utils.env_checker")

pytestmark = pytest.mark.filterwarnings("error")

VALLEY = arena.Scenario.built_in("valley").but({"rounds": 6})
DUEL = arena.Scenario.built_in("duel").but({"seconds": 60})
YAW, PITCH = (envs.DOGFIGHT_FIELDS.index(f"enemy_0.lead_{way}") for way in ("right", "above"))


def wander(seen, mask):
    """Any open action, but always the same one for the same observation."""
    legal = np.flatnonzero(mask)
    return legal[int(abs(seen.sum()) * 1e4) % len(legal)]


def chase(seen):
    one = np.ones_like(seen[..., 0])
    return np.stack([8 * seen[..., YAW], 20 * seen[..., PITCH], one, one / 4, one], axis=-1)


def act(env, seen):
    return wander(seen, env.action_masks()) if isinstance(env, envs.AirEnv) else chase(seen)


def finish(env, seen):
    """Play a single agent's episode out, and give its rewards."""
    rewards, done = [], False
    while not done:
        seen, reward, terminated, truncated, info = env.step(act(env, seen))
        assert seen in env.observation_space
        assert all(isinstance(value, int | float | np.ndarray) for value in info.values())
        rewards.append(reward)
        done = terminated or truncated
    return rewards


@pytest.mark.parametrize(
    ("name", "scenario"),
    [("Air", "valley"), ("Air", "ground"), ("Dogfight", "duel"), ("Dogfight", "strike")],
)
def test_gymnasiums_checker_passes(name, scenario):
    checker.check_env(gymnasium.make(f"boresight/{name}-v0", scenario=scenario).unwrapped)


@pytest.mark.parametrize(
    ("scenario", "bots"), [("valley", {}), ("canyon", {"Raider": "greedy"}), ("ground", {})]
)
def test_pettingzoos_turn_by_turn_tests_pass(scenario, bots):
    zoo.api_test(envs.AirAECEnv(scenario, bots=bots), num_cycles=60)
    zoo.seed_test(lambda: envs.AirAECEnv(scenario, bots=bots), num_cycles=5)


@pytest.mark.parametrize(
    ("scenario", "bots"), [(DUEL, {}), ("furball", {"Empire": "ace"}), ("strike", {})]
)
def test_pettingzoos_parallel_tests_pass(scenario, bots):
    def make():
        return envs.DogfightParallelEnv(scenario, bots=bots, steps_per_action=15)

    zoo.parallel_api_test(make(), num_cycles=200)
    zoo.parallel_seed_test(make, num_cycles=10)


def test_make_vec_batches_dogfights_natively_and_air_with_masks():
    batch = gymnasium.make_vec("boresight/Dogfight-v0", 4, scenario=DUEL, steps_per_action=30)
    assert isinstance(batch, envs.DogfightVectorEnv)
    batch = gymnasium.wrappers.vector.RecordEpisodeStatistics(batch)
    batch.reset(seed=0)
    assert any("episode" in batch.step(batch.action_space.sample())[4] for _ in range(61))

    batch = gymnasium.make_vec("boresight/Air-v0", 2, scenario=VALLEY)
    _, info = batch.reset(seed=0)
    assert np.array_equal(batch.call("action_masks"), info["action_mask"])
    batch.step(batch.action_space.sample(tuple(info["action_mask"])))


GAMES = [
    (envs.AirEnv, VALLEY, envs.AirPolicy(wander)),
    (envs.DogfightEnv, DUEL, envs.DogfightPolicy(chase)),
    (envs.DogfightEnv, DUEL, envs.DogfightPolicy(chase, batched=True)),
]


@pytest.mark.parametrize(("kind", "scenario", "policy"), GAMES)
@pytest.mark.parametrize("self_play", [False, True])
def test_a_policy_fights_in_the_arena_exactly_as_it_trained(kind, scenario, policy, self_play):
    env = kind(scenario, policy if self_play else None, side="Red")
    bots = {"Red": type(policy)(policy.policy, "agent")} | ({"Blue": policy} if self_play else {})
    bots = pickle.loads(cloudpickle.dumps(bots))
    for seed, result in enumerate(arena.fight_many(scenario, range(3), bots=bots)):
        finish(env, env.reset(seed=seed)[0])
        assert env.result() == result


@pytest.mark.parametrize(("kind", "scenario", "policy"), GAMES[:2])
def test_a_copy_or_a_pickle_goes_on_alone_to_the_same_replay(kind, scenario, policy, tmp_path):
    env = kind(scenario, "doctrine" if kind is envs.AirEnv else policy, record=True)
    seen, _ = env.reset(seed=5)
    for _ in range(4):
        seen, *_ = env.step(act(env, seen))
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    rewards = finish(env, seen)
    env.save_replay(tmp_path / "a.json"), env.save_replay(tmp_path / "a.html")
    assert arena.Replay.load(tmp_path / "a.json").result == env.result()
    assert "agent" in (tmp_path / "a.html").read_text("utf-8")
    replay, following = msgspec.json.encode(env.replay()), env.reset()[1]["seed"]
    for twin in twins:
        assert finish(twin, seen) == rewards
        assert msgspec.json.encode(twin.replay()) == replay
        assert twin.reset()[1]["seed"] == following


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_the_other_environments_copy_and_pickle_too(twin_of):
    def turn(env):
        env.step(env.action_space(env.agent_selection).sample())
        return env.last()

    def together(env):
        return env.step({agent: env.action_space(agent).sample() for agent in env.agents})

    def batch(env):
        return env.step(env.action_space.sample())

    for env, step in (
        (envs.AirAECEnv(VALLEY), turn),
        (envs.DogfightParallelEnv(), together),
        (envs.DogfightVectorEnv(3, DUEL.but({"seconds": 0.2})), batch),
    ):
        env.reset(seed=1)
        for number, agent in enumerate(getattr(env, "agents", [])):
            env.action_space(agent).seed(number)
        step(env)
        twin = twin_of(env)
        np.testing.assert_equal([step(env) for _ in range(4)], [step(twin) for _ in range(4)])


@pytest.mark.parametrize(
    ("scenario", "policy", "rival"), [(*GAMES[0][1:], "random"), (*GAMES[2][1:], "novice")]
)
def test_a_policy_enters_a_tournament_on_any_number_of_workers(scenario, policy, rival):
    played = [], []
    for workers, games in enumerate(played, 1):
        options = {"workers": workers, "on_game": games.append, "progress": False}
        tournaments.play(scenario, 4, bots=[policy, rival], **options)
    assert played[0] == played[1]
    assert len(played[0]) == 4
    assert not any(game.error for game in played[0])


def test_a_module_offers_the_policies_that_it_makes_and_none_that_it_imports():
    module = ModuleType("mine")
    vars(module).update(envs=envs, chase=chase, wander=wander, borrowed=GAMES[1][2])
    exec("ace = envs.DogfightPolicy(chase)\nflyer = envs.AirPolicy(wander)", vars(module))
    modules = {"mine": module}
    assert arena.fight(DUEL, bots={"Red": "mine:ace"}, modules=modules).sides[1].units[0].bolts
    assert arena.fight(VALLEY, bots={"Red": "mine:flyer"}, modules=modules).rounds
    with pytest.raises(BoresightError, match="Choose from: ace, flyer"):
        arena.fight(DUEL, bots={"Red": "mine:borrowed"}, modules=modules)


def test_a_scenario_may_be_a_file(tmp_path):
    (path := tmp_path / "mine.toml").write_text(arena.built_in_scenarios()["furball"], "utf-8")
    assert len(envs.DogfightParallelEnv(path).possible_agents) == 16
    assert (
        envs.DogfightParallelEnv(str(path), bots={"Rebel": "ace"}).possible_agents[0] == "empire_0"
    )


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: envs.AirEnv("valey"), "Did you mean 'valley'"),
        (lambda: envs.AirEnv("duel"), "'air' is needed"),
        (lambda: envs.DogfightEnv(VALLEY), "'dogfight' is needed"),
        (lambda: envs.DogfightEnv(3), "a name, a path or a Scenario"),
        (lambda: envs.AirEnv("no/such.toml"), "cannot be read"),
        (lambda: envs.AirEnv(side="Bleu"), "Did you mean 'Blue'"),
        (lambda: envs.AirEnv(opponent="gredy"), "Did you mean 'greedy'"),
        (lambda: envs.AirEnv(shaping=float("nan")), "shaping must be a number"),
        (lambda: envs.AirEnv(render_mode="human"), "save_replay"),
        (lambda: envs.AirEnv().reset(seed=-1), "seed must be at least 0"),
        (lambda: envs.AirAECEnv(bots={"Blue": "random", "Red": "random"}), "every side"),
        (lambda: envs.AirAECEnv().step(0), "Call `reset` first"),
        (lambda: envs.DogfightEnv(opponent=chase), "wrapped in envs.DogfightPolicy"),
        (lambda: envs.DogfightEnv(opponent=GAMES[1][2], steps_per_action=6), "both the same"),
        (lambda: envs.DogfightEnv(steps_per_action=31), "at most 30"),
        (lambda: envs.DogfightVectorEnv(10**6), "there is room for"),
        (lambda: envs.DogfightVectorEnv(2).step(np.zeros((2, 5))), "Call `reset` first"),
        (lambda: envs.DogfightVectorEnv(2).reset(seed=[1]), "one seed each"),
        (lambda: envs.AirPolicy("doctrine"), "must be a function"),
        (lambda: arena.fight(DUEL, bots={"Red": envs.DogfightPolicy(len)}), "Red's bot.*shape"),
        (lambda: arena.fight(VALLEY, bots={"Red": envs.AirPolicy(lambda s, m: 3)}), "masked out"),
    ],
)
def test_bad_input_is_refused(make, message):
    with pytest.raises(BoresightError, match=message):
        make()


@pytest.mark.parametrize(("kind", "scenario", "policy"), GAMES[:2])
def test_each_stage_of_an_episode_refuses_what_it_cannot_do(kind, scenario, policy):
    env = kind(scenario, render_mode="ansi")
    seen, _ = env.reset(seed=0)
    assert "blue_0: flying" in env.render()
    before = env.render()
    assert env.result().length > 1 and env.render() == before
    finish(env, seen)
    with pytest.raises(BoresightError, match="the episode is over"):
        env.step(act(env, seen))
    with pytest.raises(BoresightError, match="record=True"):
        env.replay()


def test_without_the_extra_policies_fight_and_an_environment_says_what_to_install():
    code = """
import sys
sys.modules["gymnasium"] = sys.modules["pettingzoo"] = None
from boresight import BoresightError, arena, envs
idle = envs.DogfightPolicy(lambda seen: [0] * 5)
print(arena.fight(arena.Scenario.built_in("duel"), bots={"Red": idle}).winner)
try:
    from boresight.envs import AirEnv
except BoresightError as error:
    print(error)
"""
    winner, message = run_python(code)[0].splitlines()
    assert winner == "Blue"
    assert 'AirEnv needs the `rl` extra: run pip install ".[rl]"' in message


def test_after_warming_up_no_environment_compiles():
    code = """
import boresight
from boresight import envs
boresight.warm_up()
from numba.core import event
with event.install_recorder("numba:compiler_lock") as seen:
    for env in (*map(envs.AirEnv, ("valley", "canyon", "ground")), envs.DogfightVectorEnv(3)):
        env.reset(seed=0)
        env.action_space.seed(0)
        for _ in range(6):
            env.step(env.action_space.sample())
print(len(seen.buffer))
"""
    assert run_python(code)[0].strip() == "0"


def test_an_air_agent_cannot_sit_the_battle_out():
    env, total = envs.AirEnv("valley", "doctrine"), 0.0
    for seed in range(3):
        env.reset(seed=seed)
        done = False
        while not done:
            _, reward, *ended, _ = env.step(int(env.action_masks()[1]))
            total, done = total + reward, any(ended)
    assert total < -1


def test_opponents_take_parameters_and_numbered_sides_keep_their_numbers():
    with pytest.raises(BoresightError, match="Did you mean 'threat'"):
        envs.AirEnv("valley", "doctrine(thret=1)").reset()
    duel = arena.Scenario.built_in("duel").but({"Blue.name": "Team 1", "Red.name": "Team 2"})
    assert envs.DogfightParallelEnv(duel).possible_agents == ["team1_0", "team2_0"]
    env = envs.DogfightEnv(duel, "ace(volleys=0)")
    env.reset(seed=1)
    assert env.result().sides[1].units[0].bolts == 0


def test_a_batch_keeps_gymnasiums_time_limit():
    batch = gymnasium.make_vec("boresight/Dogfight-v0", 2, max_episode_steps=3, render_mode=None)
    batch.reset(seed=0)
    truncated = [bool(batch.step(np.zeros((2, 5)))[3].all()) for _ in range(7)]
    assert truncated == [False, False, True, False, False, False, True]
