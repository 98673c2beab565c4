"""Pictures and pages. They only draw what the rest of the package has worked out."""

from boresight.view.crossings import draw_crossing
from boresight.view.drawing import Drawing, draw
from boresight.view.envelope import draw_envelope
from boresight.view.marks import Shade, Track
from boresight.view.overlays import DeadZone, Faults, Marker, Overlay
from boresight.view.pages import replay_page, save_replay
from boresight.view.reports import report_page, save_report
from boresight.view.tracks import draw_tracks

__all__ = [
    "DeadZone",
    "Drawing",
    "Faults",
    "Marker",
    "Overlay",
    "Shade",
    "Track",
    "draw",
    "draw_crossing",
    "draw_envelope",
    "draw_tracks",
    "replay_page",
    "report_page",
    "save_replay",
    "save_report",
]
