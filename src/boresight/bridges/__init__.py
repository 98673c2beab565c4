"""Building and repairing bridges: where a span may go, why not, and who builds it."""

from boresight.bridges import batch
from boresight.bridges.builders import (
    BUILD_TURNS,
    ENGINEER_POINTS,
    BridgeLayer,
    EngineerPlatoon,
    bridge_layer_cf,
    engineer_cf,
)
from boresight.bridges.crossings import Crossing, Span, plan_crossing
from boresight.bridges.placing import InvalidSite, place_bridge, place_repaired_bridge
from boresight.bridges.rules import BridgeRepairIssue, BridgeSiteIssue
from boresight.bridges.sites import (
    ORIENTATIONS,
    bridge_repair_issue,
    bridge_site_issue,
    exit_names,
    exits_for,
    explain,
    is_anchoring_bank,
    is_bridge_repair_site,
    is_over_water,
    is_valid_bridge_exits,
    is_valid_bridge_site,
)

__all__ = [
    "BUILD_TURNS",
    "ENGINEER_POINTS",
    "ORIENTATIONS",
    "BridgeLayer",
    "BridgeRepairIssue",
    "BridgeSiteIssue",
    "Crossing",
    "EngineerPlatoon",
    "InvalidSite",
    "Span",
    "batch",
    "bridge_layer_cf",
    "bridge_repair_issue",
    "bridge_site_issue",
    "engineer_cf",
    "exit_names",
    "exits_for",
    "explain",
    "is_anchoring_bank",
    "is_bridge_repair_site",
    "is_over_water",
    "is_valid_bridge_exits",
    "is_valid_bridge_site",
    "place_bridge",
    "place_repaired_bridge",
    "plan_crossing",
]
