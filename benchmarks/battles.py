"""Bot moves and whole games."""

import time

from timing import CORPUS, under, versus

from boresight import air, arena, warm_up
from boresight.air.bots import Doctrine, make_bot

MEGAMEK_MOVE = 0.55
MEGAMEK_GAME = 58
GAMES = 100
FIRST_SEED = 50_000  # no weight was tuned on these

FAST_FIGHTER = (
    "design = { tons = 30, safe_thrust = 13, armor = [30, 20, 20, 20], "
    'equipment = { nose = ["ISERMediumLaser", "ISERLargeLaser"] } }'
)


def scenario_text(heading, *units):
    listed = ", ".join(f"{{ {unit} }}" for unit in units)
    sides = (f'[[sides]]\nname = "{name}"\nunits = [{listed}]' for name in ("North", "South"))
    return "\n".join([heading, *sides])


def reference_match():
    """Two Corsairs and two Sabres a side, over a flat 50x50 low-altitude board."""
    designs = ['unit = "Avocet"', 'unit = "Dunlin"']
    if CORPUS:
        files = (CORPUS.resolve() / f"units/{n}.blk" for n in ("Corsair CSR-V12", "Sabre SB-29"))
        designs = [f"file = '{file}'" for file in files]
    units = (f"{design}, count = 2, altitude = 5, velocity = 3" for design in designs)
    return scenario_text("size = [50, 50]\nrounds = 30", *units)


def rows():
    warm_up()
    reference = arena.Scenario.parse(reference_match())
    moves = move_times(reference, games=40)
    mean = sum(moves) / len(moves)
    yield versus("a doctrine move, reference match, mean", mean, "MegaMek", MEGAMEK_MOVE, 250)
    yield under("a doctrine move, reference match, slowest", max(moves), 0.02)
    for venue, count in (("ground_map", 4), ("low_altitude", 4), ("ground_map", 32)):
        heading = f'venue = "{venue}"\nsize = [200, 200]\nrounds = 20'
        text = scenario_text(heading, f"{FAST_FIGHTER}, count = {count}, velocity = 6")
        slowest = max(move_times(arena.Scenario.parse(text), games=32 // count))
        yield under(f"slowest move, thrust 13, {count} a side, 200x200 {venue}", slowest, 0.02)

    started = time.perf_counter()
    mirror = [arena.fight(reference, FIRST_SEED + game) for game in range(GAMES)]
    each = (time.perf_counter() - started) / len(mirror)
    yield versus("the reference match, doctrine on both sides", each, "MegaMek", MEGAMEK_GAME, 100)


def move_times(scenario, games):
    """Seconds for each move: search, scoring, reasons and the referee's check."""
    times = []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        battle = scenario.battle(seed)
        bots = [make_bot(Doctrine, force, {}, None) for force in battle.forces]
        while True:
            while craft := battle.mover:
                started = time.perf_counter()
                air.take_move(battle, bots[craft.side], explain=True)
                times.append(time.perf_counter() - started)
            battle.end_round()
            if battle.verdict:
                break
            battle.begin_round()
    return times
