"""Fighting a dogfight out frame by frame, and keeping what is seen."""

from collections import defaultdict
from typing import Any

import msgspec
import numpy as np

from boresight._base import limits
from boresight._base.errors import BoresightError, whole
from boresight._base.vectors import Vector
from boresight.arena.dogfight_replay import (
    LEGENDS,
    STEPS_A_FRAME,
    DogfightReplay,
    Frame,
    Shot,
    Track,
    frames_in,
)
from boresight.arena.dogfight_results import DogfightResult, roll_call
from boresight.dogfight import Fights, Mission, Status
from boresight.dogfight.brain.state import model_of
from boresight.dogfight.sim.state import STEPS_A_SECOND
from boresight.dogfight.terms import NOBODY

_KEPT = (
    *("position", "forward", "speed", "throttle", "shields", "hull", "status", "reason"),
    *("target", "distance", "aspect", "lead", "fire_mode", "volleys"),
)


class DogfightRecorder:
    """Keeps the replay of one fight, whoever flies it. Step the fight through `step`."""

    def __init__(self, mission: Mission, seed: int, title: str = "Dogfight") -> None:
        _check_size(mission)
        self.fights, self.title = Fights(mission, whole(seed, "seed"), keep_spent=True), title
        self._seen: dict[str, list[Any]] = {name: [] for name in _KEPT}
        self._shots: list[Shot] = []
        self._homing: dict[tuple[int, int], list[Vector]] = defaultdict(list)
        self._keep_frame()

    def step(self, steps: int = 1) -> None:
        """As `Fights.step`."""
        fights, left = self.fights, whole(steps, "steps", 0)
        while left and not fights.ending[0]:
            now = min(left, STEPS_A_FRAME - int(fights.steps[0]) % STEPS_A_FRAME)
            fights.step(now)
            left -= now
            if fights.ending[0] or fights.steps[0] % STEPS_A_FRAME == 0:
                self._keep_frame()

    def replay(self) -> DogfightReplay:
        """The replay, once the fight has ended."""
        return DogfightReplay(
            title=self.title,
            result=DogfightResult.of(self.fights),
            steps=int(self.fights.steps[0]),
            legends={name: [term.words for term in kind] for name, kind in LEGENDS.items()},
            units=self._tracks(),
            shots=sorted(self._shots, key=lambda shot: shot.first_step),
        )

    def _keep_frame(self) -> None:
        fights = self.fights
        for name, frames in self._seen.items():
            frames.append(getattr(fights, name)[0].copy())
        for shot in fights.take_spent():
            self._keep_shot(shot, shot["last_step"])
        flying = fights.shots()
        if fights.ending[0]:
            for shot in flying:
                self._keep_shot(shot, fights.steps[0])
        for shot in flying[flying["target"] != NOBODY]:
            self._homing[shot["owner"], shot["first_step"]].append(_place(shot["position"]))

    def _keep_shot(self, shot: Any, last_step: int) -> None:
        owner, first = int(shot["owner"]), int(shot["first_step"])
        between = self._homing.pop((owner, first), []) if shot["target"] != NOBODY else []
        path = [_place(shot["origin"]), *between, _place(shot["position"])]
        struck, weapon = int(shot["struck"]), int(shot["weapon"])
        self._shots.append(Shot(owner, weapon, first, int(last_step), struck, path))

    def _tracks(self) -> list[Track]:
        seen = {name: np.stack(frames, axis=1) for name, frames in self._seen.items()}
        columns = _columns(seen)
        there = np.isin(seen["status"], (Status.FLYING, Status.DISABLED)).sum(axis=1)
        tracks = []
        for number, (name, side, craft, skill) in enumerate(roll_call(self.fights.mission)):
            rows = zip(*(c[number, : there[number] + 1].tolist() for c in columns), strict=True)
            track = Track(
                *(name, side, craft.code, craft.name, craft.craft_class, skill.name),
                box=_place(model_of(craft).box),
                attack_range=skill.attack_range_m,
                breakoff=craft.breakoff_m,
                frames=msgspec.convert(list(rows), list[Frame]),
            )
            tracks.append(track)
        return tracks


def _check_size(mission: Mission) -> None:
    samples = mission.size * frames_in(round(mission.seconds * STEPS_A_SECOND))
    if samples > limits.REPLAY_SAMPLES:
        most = int(mission.seconds * limits.REPLAY_SAMPLES / samples) - 1
        raise BoresightError(
            f"a replay of {mission.size:,} craft for {mission.seconds:g} s is past the limit of "
            f"{limits.REPLAY_SAMPLES:,} frames. Set `seconds` to {most} or less, or keep no replay"
        )


def _columns(seen: dict[str, Any]) -> list[Any]:
    """The fields of `Frame`, each `[craft, frame]`, and rounded so that a replay stays small."""
    aiming = seen["target"] != NOBODY
    figures = seen | {
        "distance": seen["distance"] * aiming,
        "lead": seen["lead"] * aiming[..., None],
        "fire_mode": np.where(seen["volleys"] > 0, seen["fire_mode"], NOBODY),
    }
    digits = {"position": 1, "forward": 3, "throttle": 2}
    return [
        figures[name].round(digits[name]) if name in digits else figures[name].round().astype(int)
        for name in Frame.__struct_fields__
    ]


def _place(point: Any) -> Vector:
    x, y, z = (round(float(part), 1) for part in point)
    return x, y, z
