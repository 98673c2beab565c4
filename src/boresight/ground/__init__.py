"""Ground movement and line of sight on a MegaMek board."""

from boresight.ground import batch
from boresight.ground.barriers import Barrier, barrier
from boresight.ground.batch import visibility
from boresight.ground.routes import Reach, Route, reach, route
from boresight.ground.seeing import Sight, sight
from boresight.ground.steps import Step, StepIssue, step
from boresight.ground.terrain import UnitKind

__all__ = [
    "Barrier",
    "Reach",
    "Route",
    "Sight",
    "Step",
    "StepIssue",
    "UnitKind",
    "barrier",
    "batch",
    "reach",
    "route",
    "sight",
    "step",
    "visibility",
]
