"""A finished picture, and the canvas that each is drawn on."""

from dataclasses import dataclass
from typing import Any

import drawsvg as svg

from boresight._base import files, limits
from boresight._base.errors import needs_extra, whole

_FONT = "DejaVu Sans, Verdana, Arial, sans-serif"


@dataclass(frozen=True, repr=False)
class Drawing:
    """A picture, as SVG text. A notebook shows it by itself."""

    svg: str
    width: int
    height: int

    def png(self, width: int | None = None) -> bytes:
        """The picture as a PNG, at its own size or at a width in pixels."""
        with needs_extra("png", "PNG", otherwise="write an .svg"):
            import resvg_py
        width = whole(self.width if width is None else width, "width", 16, limits.PICTURE_PIXELS)
        height = max(1, round(self.height * width / self.width))
        whole(height, "the picture's height", high=limits.PICTURE_PIXELS)
        return bytes(resvg_py.svg_to_bytes(svg_string=self.svg, width=width, height=height))

    def save(self, path: files.PathLike, width: int | None = None) -> None:
        """Write an `.svg` or a `.png`, as the name says."""
        suffix = files.checked_suffix(path, "a picture", ".svg", ".png")
        files.write(path, self.svg if suffix == ".svg" else self.png(width))

    def __repr__(self) -> str:
        return f"<Drawing {self.width}x{self.height}>"

    def _repr_svg_(self) -> str:
        return self.svg


def canvas(
    width: float, height: float, corner: tuple[float, float] = (0, 0), fill: str = ""
) -> Any:
    """What every picture is drawn on. `corner` is its top left, and with no `fill` it is clear."""
    picture = svg.Drawing(width, height, origin=corner, font_family=_FONT)
    if fill:
        picture.append(svg.Rectangle(*corner, width, height, fill=fill))
    return picture


def as_svg(picture: Any) -> str:
    """A canvas as text that can be a file, or part of a page."""
    return str(picture.as_svg(header=""))
