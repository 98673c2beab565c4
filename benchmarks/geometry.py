"""Distance and the dead zone, one at a time and by the million."""

import hexutil
import numpy as np
from timing import best, under, versus

from boresight import air, hexes
from boresight.hexes import Coords

MANY = 1_000_000
MEGAMEK_DEAD_ZONE = 8e-9


def rows():
    yield one_distance()
    # Freeing one large block makes the allocator keep its pages. Without that, NumPy's temporaries
    # are mapped afresh on every call, and the peer looks several times slower than it can be.
    np.ones(30_000_000, np.int8)
    rng = np.random.default_rng(0)
    for dtype, target in ((np.int32, 2), (np.int64, None)):
        yield many_distances(*rng.integers(0, 200, (2, MANY, 2), dtype), target)
    yield from dead_zones(rng)


def one_distance():
    a, b = Coords(3, 4), Coords(30, 17)
    # hexutil's hexes are pointy-topped, so its x is our doubled y.
    peer_a, peer_b = (hexutil.Hex(2 * y + x % 2, x) for x, y in (a, b))
    assert a.distance(b) == peer_a.distance(peer_b)
    ours, theirs = best("a.distance(b)", "peer_a.distance(peer_b)", number=50_000, names=locals())
    return versus("hex distance, one call", ours, "hexutil", theirs, 1 / 1.5)


def many_distances(a, b, target):
    ax, ay, bx, by = (np.ascontiguousarray(column) for column in (*a.T, *b.T))

    def plain_numpy():
        dq = bx - ax
        dr = by - ay - (bx >> 1) + (ax >> 1)
        return (np.abs(dq) + np.abs(dr) + np.abs(dq + dr)) >> 1

    assert (hexes.batch.distance(a, b) == plain_numpy()).all()
    ours, theirs = best(lambda: hexes.batch.distance(a, b), plain_numpy, number=5)
    return versus(f"hex distance, 1e6, {a.dtype}", ours, "NumPy", theirs, target)


def bare_read(arrays):
    return [np.bitwise_or.reduce(array, axis=None) for array in arrays]


def dead_zones(rng):
    venue, pose = air.Venue.GROUND_MAP, (Coords(100, 100), 5)
    for dtype in (np.int32, np.int64):
        here, there = rng.integers(0, 200, (2, MANY, 2), dtype)
        ours, theirs = rng.integers(1, 11, (2, MANY), dtype)
        for form, attackers in (("one attacker", pose), ("all differ", (here, ours))):
            arguments = venue, *attackers, there, theirs
            (taken,) = best(lambda a=arguments: air.batch.in_dead_zone(*a), number=3)
            work = f"dead zone, a pose of 1e6, {form}, {here.dtype}"
            yield versus(work, taken / MANY, "MegaMek", MEGAMEK_DEAD_ZONE, 4)
        (taken,) = best(lambda arrays=(here, ours, there, theirs): bare_read(arrays), number=3)
        yield under("... only reading those four arrays", taken / MANY)
    for work, form in (("one call", air), ("a batch of one", air.batch)):
        (taken,) = best(lambda f=form: f.in_dead_zone(venue, *pose, pose[0], 3), number=1000)
        yield under(f"dead zone, {work}", taken)
