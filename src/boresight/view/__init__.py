"""Pictures and pages. They only draw what the rest of the package has worked out."""

from importlib import import_module
from typing import TYPE_CHECKING

# Each name is imported on use, so that drawing one subject loads none of the others.
_NAMES = {
    "crossings": ("draw_crossing",),
    "drawing": ("Drawing",),
    "envelope": ("draw_envelope",),
    "maps": ("draw",),
    "marks": ("Shade", "Track"),
    "overlays": ("DeadZone", "Faults", "Marker", "Overlay"),
    "replays": ("replay_page", "save_replay"),
    "reports": ("report_page", "save_report"),
    "tracks": ("draw_tracks",),
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}

if TYPE_CHECKING:
    from boresight.view.crossings import draw_crossing as draw_crossing
    from boresight.view.drawing import Drawing as Drawing
    from boresight.view.envelope import draw_envelope as draw_envelope
    from boresight.view.maps import draw as draw
    from boresight.view.marks import Shade as Shade
    from boresight.view.marks import Track as Track
    from boresight.view.overlays import DeadZone as DeadZone
    from boresight.view.overlays import Faults as Faults
    from boresight.view.overlays import Marker as Marker
    from boresight.view.overlays import Overlay as Overlay
    from boresight.view.replays import replay_page as replay_page
    from boresight.view.replays import save_replay as save_replay
    from boresight.view.reports import report_page as report_page
    from boresight.view.reports import save_report as save_report
    from boresight.view.tracks import draw_tracks as draw_tracks
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
