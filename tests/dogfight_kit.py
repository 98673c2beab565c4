"""The game's tables, and short ways to set up a fight."""

from boresight.dogfight import Craft, Fights, Flight, Mission, Side

# Metres: front, rear, side, top, bottom.
ATTACK = {
    "top_ace": (1400, 1000, 1200, 1200, 1200),
    "ace": (1400, 1000, 1200, 1200, 1200),
    "veteran": (1100, 700, 900, 900, 900),
    "officer": (800, 400, 600, 600, 600),
    "novice": (800, 400, 600, 600, 600),
}
BREAKOFF = {
    **dict.fromkeys(("T/F", "B-W", "TRN", "SHU", "TUG"), (250, 120, 120, 120, 120)),
    **dict.fromkeys(("CON", "FRT", "CRV", "FRG"), (400, 400, 200, 400, 400)),
    "CRS": (1260, 1350, 790, 740, 810),
    "ISD": (1710, 1310, 1020, 820, 830),
}
CONES = ("front", "rear", "side", "top", "bottom")
EAST, WEST = (1, 0, 0), (-1, 0, 0)


def duel(blue, red, count=1, craft="T/I", **more):
    return Mission.duel(Flight(craft, count, blue), Flight(craft, count, red)).but(**more)


def drone(craft="T/F", position=(1000, 0, 0), **figures):
    """A parked target that does nothing."""
    kind = Craft.named(craft).but(**figures)
    return Flight(
        kind, order="waypoints", evades=False, throttle=0, position=position, forward=EAST
    )


def hunter(craft="X-W", **more):
    return Flight(craft, **{"skill": "top_ace", "position": (0, 0, 0), "forward": EAST} | more)


def fights(blue, red, seeds=1, **more):
    sides = [Side(n, f if isinstance(f, list) else [f]) for n, f in (("Blue", blue), ("Red", red))]
    return Fights(Mission(sides), seeds, **more)


def until(fights, done, seconds=200):
    """Step until `done()`, which must come about in time."""
    for _ in range(seconds * 30):
        if done():
            return
        fights.step()
    raise AssertionError("it never happened")
