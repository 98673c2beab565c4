"""The pilot and the simulator: their speed, and who beats whom. Yuka is timed if npm is here."""

import json
import math
import shutil
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from commands import run
from timing import best, under, versus

from boresight import arena, dogfight, view
from boresight.dogfight import Contact, Craft, Fights, Flight, Mission, Pilot, Skill

YUKA = "yuka@0.7.8"
YUKA_STATED = 1 / 5e6
DUELS = 2_000
ORIGINALS = [skill for skill in Skill if skill is not Skill.LEGEND]


def duel(blue, red, count=1, craft="T/I", **more):
    return Mission.duel(Flight(craft, count, blue), Flight(craft, count, red)).but(**more)


def rows():
    dogfight.warm_up()
    yield from steps()
    yield from pilot()
    yield from outside()
    yield from replays()
    yield from ladder()
    yield from legend()


def steps():
    peer, times = yuka(1, 16)
    for skill in ("top ace", "legend"):
        for (count, fights), theirs in zip(((1, 2000), (16, 60)), times, strict=True):
            ours = craft_step(duel(skill, skill, count), fights)
            yield versus(f"a step of a living {skill}, {count}v{count}", ours, peer, theirs, 2)
        # The first minute, while most of them are alive and in one place.
        few = craft_step(duel(skill, skill, 16, seconds=60), 200)
        many = craft_step(duel(skill, skill, 500, seconds=60), 4)
        yield under("... in the first minute, 32 craft", few)
        yield under("... and 1,000 craft", many, 3 * few)
    yield under("top aces with no think time, 16v16", craft_step(thinking_always(16), 20))


def thinking_always(count):
    return duel(*[Skill.TOP_ACE.profile.but(think_interval=0)] * 2, count)


def craft_step(mission, count):
    """The least CPU seconds for a step of a living craft, setting up included."""
    times = []
    for _ in range(5):
        started = time.process_time()
        fights = Fights(mission, range(count)).run()
        times.append(time.process_time() - started)
    return min(times) / (
        30 * np.where(fights.status, fights.lost_at, fights.seconds[:, None]).sum()
    )


def yuka(*sizes):
    if not (shutil.which("node") and shutil.which("npm")):
        return "Yuka (stated, not measured)", [YUKA_STATED] * len(sizes)
    with tempfile.TemporaryDirectory() as folder:
        script = shutil.copy(Path(__file__).with_name("yuka.mjs"), folder)
        install = [shutil.which("npm"), "install", "--silent", "--prefix", folder, YUKA]
        subprocess.run(install, check=True)
        return "Yuka", json.loads(subprocess.check_output(["node", script, *map(str, sizes)]))


def pilot():
    def look():
        # Dead ahead, so that each decision is a whole attack and never a break's held course.
        return [Contact(n, (600.0 + 300 * n, 0.0, 0.0), (90.0, 0.0, 0.0)) for n in range(4)]

    def decide(flier, contacts=None):
        place, nose, up = (0.0, 0.0, 0.0), (1.0, 0.0, 0.0), (0.0, 0.0, 1.0)
        return flier.decide(1 / 60, place, nose, contacts or look(), up=up)

    for skill in ("ace", "legend"):
        keen = Pilot(skill, "T/I", think_interval=0)
        calls = partial(decide, keen, look()), partial(decide, keen)
        given, made = best(*calls, number=20, repeat=2000)
        yield under(f"a decision with four contacts, {skill}", given, 30e-6)
        yield under("... making them included", made, 30e-6)
    idle = Pilot("ace", "T/I", think_interval=3600)
    calls = partial(decide, idle, look()), partial(idle.steer, 1 / 60)
    waiting, steering = best(*calls, number=100, repeat=300)
    yield under("a frame between thinks", waiting)
    yield under("steering", steering)
    places, way = np.random.default_rng(1).normal(0, 900, (1_000_000, 3)), (1, 0, 0)
    cones, meetings = best(
        lambda: dogfight.batch.aspect((0, 0, 0), way, (0, 0, 1), places),
        lambda: dogfight.batch.intercept((0, 0, 0), places, (100, 0, 0), 500),
        repeat=5,
    )
    yield under("aspect, a million", cones)
    yield under("intercept, a million", meetings)


def outside():
    for count in (1, 1024):
        fights = Fights(duel("ace", "ace", craft=Craft.named("T/I").but(hull=1e9)), range(count))

        def step(fights=fights):
            fights.command(0, fights.position[:, 1] - fights.position[:, 0], 1.0, True)
            fights.step()

        (taken,) = best(step, number=200)
        yield under(f"a command and a step, for each of {count:,} duels", taken / count)


def replays():
    mission = duel("top_ace", "top_ace", 8, Craft.named("X-W").but(hull=1e6), seconds=300)
    page = view.replay_page(arena.record(arena.DogfightScenario("Long", mission)))
    megabytes = len(page.encode()) / 1e6
    yield under("the page of a five-minute 8v8 with no losses", megabytes, 5, "{:.1f} MB".format)
    with tempfile.TemporaryDirectory() as folder:
        battle = "battle furball --out replay.html"
        yield under("boresight battle furball, the first ever", run(battle, folder)[0], 30)
        yield under("... warm, with a replay", min(run(battle, folder)[0] for _ in range(3)))


def ladder():
    for blue in ORIGINALS:
        yield (
            f"T/I duels, {blue.words} against each skill",
            outcomes(blue, ORIGINALS),
            "",
            "",
            "",
            "",
        )
    for seconds in (300, 600):
        result = outcomes(Skill.TOP_ACE, [Skill.NOVICE], seconds=seconds)
        yield f"top ace against novice within {seconds} s", result, "", "", "", ""
    slow = Skill.TOP_ACE.profile.but(name="top ace thinking once a second", think_interval=1)
    for skill in (*(each.profile for each in ORIGINALS if each >= Skill.VETERAN), slow):
        yield f"{skill.name} against novice", habits(skill), "", "", "", ""


def legend():
    """Its tactics were tuned on seeds from 1,000,000 up."""
    for name, mission in legends_matches():
        result = f"{outcome(mission)}\n{outcome(mission.swapped(), 1)}"
        yield f"legend as each side: {name}", result, "", "", "", ""


def legends_matches():
    def match(craft, red="top_ace", count=1, against=1, **more):
        return Mission.duel(
            Flight(craft, count, "legend", **more), Flight(craft, against, red, **more)
        )

    for craft in ("T/I", "X-W", "Y-W", "A-W", "B-W", "T/F", "T/B", "GUN", "T/A"):
        yield craft, match(craft)
    for craft in ("T/I", "X-W"):
        yield f"{craft}, no warheads", match(craft, warheads=0)
        yield f"{craft}, 4v4", match(craft, count=4, against=4)
    yield "T/I, from 800 m", match("T/I").but(separation=800)
    yield "T/I, alone against 3", match("T/I", against=3)
    yield "T/I, against a veteran", match("T/I", "veteran")
    keen = Skill.LEGEND.profile.but(name="keen top ace", duellist=False)
    yield "T/I, against its own aim and think interval", match("T/I", keen)
    yield "T/I, against itself", match("T/I", "legend")


def outcomes(blue, reds, **more):
    return "\n".join(outcome(duel(blue, red, **more)) for red in reds)


def outcome(mission, side=0):
    winners = Fights(mission, range(DUELS)).run().winner
    low, high = wilson(np.sum(winners == side), DUELS)
    won, drawn = np.mean(winners == side), np.mean(winners < 0)
    return f"{100 * won:.1f} ({100 * low:.1f}-{100 * high:.1f}), {100 * drawn:.1f} drawn"


def wilson(wins, games, z=1.96):
    middle, spread = wins + z * z / 2, z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    return (middle - spread) / (games + z * z), (middle + spread) / (games + z * z)


def habits(skill):
    fights, doing = Fights(duel(skill, "novice"), range(DUELS)), []
    while not fights.over.all():
        doing.append(fights.reason[~fights.over, 0])
        fights.step(30)
    breaking = np.mean(np.concatenate(doing) == dogfight.Reason.BREAKING_OFF)
    hitting = fights.hits[:, 0].sum() / fights.bolts_fired[:, 0].sum()
    return (
        f"median {np.median(fights.seconds):.0f} s, {breaking:.0%} breaking off, {hitting:.1%} hit"
    )
