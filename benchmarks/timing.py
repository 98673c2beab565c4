"""Timing calls, and making rows of the results."""

import os
import timeit
from pathlib import Path

CORPUS = Path(os.environ["BORESIGHT_CORPUS"]) if "BORESIGHT_CORPUS" in os.environ else None


def best(*calls, number=1, repeat=15, names=None):
    """The least seconds that each call takes. They take turns, so that noise falls on all alike."""
    timers = [timeit.Timer(call, globals=names) for call in calls]
    runs = [[timer.timeit(number) / number for timer in timers] for _ in range(repeat)]
    return [min(times) for times in zip(*runs, strict=True)]


def seconds(value):
    unit, scale = next(pair for pair in _UNITS if value >= pair[1] or pair[0] == "ns")
    return f"{value / scale:.3g} {unit}"


_UNITS = (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9))


def versus(work, ours, peer, theirs, target=None):
    """A row for work that should be `target` times as fast as a peer."""
    ratio = theirs / ours
    goal = (f"{target:.3g}x", _verdict(ratio >= target)) if target else ("", "")
    return work, seconds(ours), f"{peer}: {seconds(theirs)}", f"{ratio:,.1f}x", *goal


def under(work, ours, limit=None, show=seconds):
    """A row for work that has a limit, or no target at all."""
    goal = (f"under {show(limit)}", _verdict(ours < limit)) if limit else ("", "")
    return work, show(ours), "", "", *goal


def at_least(work, share, target):
    """A row for a share that should reach a target."""
    return work, f"{share:.0%}", "", "", f"{target:.0%}", _verdict(share >= target)


def _verdict(met):
    return "met" if met else "MISSED"
