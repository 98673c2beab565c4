"""Writing the text of a `.board` file, in the form that MegaMek itself saves."""

from boresight.board import syntax
from boresight.board.sheet import Sheet
from boresight.board.syntax import quoted


def dumps(sheet: Sheet) -> str:
    """The sheet as text with LF line ends."""
    lines = [*_head(sheet), *_hex_lines(sheet), f"end{sheet.margins.after_end}"]
    return "\n".join(lines) + "\n"


def _head(sheet: Sheet) -> list[str]:
    height, width = sheet.index.shape
    margins = sheet.margins
    return [
        *margins.heading,
        f"size {width} {height}",
        *([] if sheet.exit_roads_to_pavement else ["option exit_roads_to_pavement false"]),
        *(f"option {_word(name)} {_word(value)}" for name, value in margins.options),
        *(f"tag {quoted(tag)}" for tag in margins.tags),
        *(f"description {quoted(text)}" for text in margins.descriptions),
        *(f"background {quoted(name)}" for name in margins.backgrounds),
        *(
            f"note {syntax.note_label(coords, width, height)} {quoted(text)}"
            for coords, text in margins.notes
        ),
    ]


def _hex_lines(sheet: Sheet) -> list[str]:
    height, width = sheet.index.shape
    saved = (hex_.without("bridge_repaired") for hex_ in sheet.palette)  # it marks a game's state
    bodies = [f"{h.level} {quoted(h.terrain_text)} {quoted(h.theme)}" for h in saved]
    labels = " ".join(syntax.labels(width, height)).split()
    entries = sheet.index.ravel().tolist()
    hexes = [f"hex {label} {bodies[entry]}" for label, entry in zip(labels, entries, strict=True)]

    lines: list[str] = []
    written = 0
    for place, comment in sorted(sheet.margins.comments, key=lambda placed: placed[0]):
        lines += [*hexes[written:place], comment]
        written = place
    return lines + hexes[written:]


def _word(text: str) -> str:
    return text if text.replace("_", "").isalnum() else quoted(text)
