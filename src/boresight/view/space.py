"""What a dogfight's page draws with: its colours, its cones and its shapes."""

from typing import Any

from boresight.arena import DogfightReplay
from boresight.arena.dogfight_replay import STEPS_A_FRAME
from boresight.dogfight import Reason
from boresight.dogfight.brain.attack import SIGHTS_DEG
from boresight.dogfight.sim.state import STEPS_A_SECOND
from boresight.view.colours import BREAKOFF, DIM, FIRE, LEAD, NIGHT, SIDE_COLOURS, SIDE_LIGHTS
from boresight.view.envelope import CONE_EDGES
from boresight.view.wording import sentence

# A shape is flat faces on a craft's right, which are mirrored. A corner is so far to the side, up
# and forward, where 1 is the edge of its hull.
_DART = [
    [(0, 0, 1.3), (0.24, 0, -0.9), (0, 0.3, -0.7)],
    [(0, 0, 1.3), (0.24, 0, -0.9), (0, -0.2, -0.8)],
]
_BOX = [
    [(0, 1, 1), (1, 1, 0.6), (1, 1, -1), (0, 1, -1)],
    [(0, -1, 1), (1, -1, 0.6), (1, -1, -1), (0, -1, -1)],
    [(1, 1, 0.6), (1, -1, 0.6), (1, -1, -1), (1, 1, -1)],
    [(0, 1, 1), (1, 1, 0.6), (1, -1, 0.6), (0, -1, 1)],
    [(0, 1, -1), (1, 1, -1), (1, -1, -1), (0, -1, -1)],
]
_SHAPES = {
    "fighter": [
        *_DART,
        [(0.12, 0, 0.3), (1.1, -0.12, -1), (0.24, 0, -0.7)],
        [(0, 0.26, -0.3), (0, 0.7, -1.05), (0, 0.3, -0.7)],
    ],
    "transport": _BOX,
    "utility": _BOX,
    "freighter": _BOX,
    "starship": [
        [(0, 0, 1), (1, 0, -0.8), (0, 0.8, -0.7)],
        [(0, 0, 1), (1, 0, -0.8), (0, -1, -0.7)],
        [(1, 0, -0.8), (0, 0.8, -0.7), (0, 0, -1)],
        [(1, 0, -0.8), (0, -1, -0.7), (0, 0, -1)],
        [(0, 0.65, -0.4), (0.2, 0.6, -0.7), (0, 1.3, -0.75)],
    ],
}


def scenery(replay: DogfightReplay) -> dict[str, Any]:
    """What the page needs beside the replay."""
    sentences = {reason.words: f"It {reason.sentence}" for reason in Reason}
    return {
        "stepsASecond": STEPS_A_SECOND,
        "stepsAFrame": STEPS_A_FRAME,
        "sentences": [sentence(sentences.get(words, words)) for words in replay.legends["reason"]],
        "coneEdges": CONE_EDGES,
        "sights": SIGHTS_DEG,
        "colours": SIDE_COLOURS,
        "lights": SIDE_LIGHTS,
        "paints": {"night": NIGHT, "fire": FIRE, "breakoff": BREAKOFF, "lead": LEAD, "dim": DIM},
        "shapes": _SHAPES,
    }
