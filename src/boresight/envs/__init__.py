"""Training environments for Gymnasium and PettingZoo, and trained policies as bots.

The environments need the extra `rl`, and importing this registers their ids. Policies need none.
"""

import contextlib
import importlib
from typing import TYPE_CHECKING, Any

from boresight._base.errors import needs_extra
from boresight.envs.air_actions import EndPose, meaning
from boresight.envs.air_senses import FIELDS as AIR_FIELDS
from boresight.envs.dogfight_rules import ACTIONS as DOGFIGHT_ACTIONS
from boresight.envs.dogfight_rules import FIELDS as DOGFIGHT_FIELDS
from boresight.envs.policies import AirPolicy, DogfightPolicy

if TYPE_CHECKING:
    from boresight.envs.air_envs import AirAECEnv, AirEnv
    from boresight.envs.dogfight_envs import DogfightEnv, DogfightParallelEnv, DogfightVectorEnv

__all__ = [
    "AIR_FIELDS",
    "DOGFIGHT_ACTIONS",
    "DOGFIGHT_FIELDS",
    "AirAECEnv",
    "AirEnv",
    "AirPolicy",
    "DogfightEnv",
    "DogfightParallelEnv",
    "DogfightPolicy",
    "DogfightVectorEnv",
    "EndPose",
    "meaning",
]


def __getattr__(name: str) -> Any:
    """The environments, imported on use."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "air_envs" if name.startswith("Air") else "dogfight_envs"
    with needs_extra("rl", name):
        return getattr(importlib.import_module(f"{__name__}.{home}"), name)


with contextlib.suppress(ModuleNotFoundError):
    import gymnasium

    gymnasium.register("boresight/Air-v0", f"{__name__}:AirEnv")
    gymnasium.register(
        "boresight/Dogfight-v0",
        f"{__name__}:DogfightEnv",
        vector_entry_point=f"{__name__}:DogfightVectorEnv",
    )
