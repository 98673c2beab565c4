"""The Map tab: bridge sites, crossings, reach and sight, and all that there is to say of a hex."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from boresight import bridges, ground
from boresight._base import limits
from boresight._base.errors import BoresightError
from boresight._base.text import counted, plain
from boresight.board import Board
from boresight.board.structures import KINDS
from boresight.hexes import Coords
from boresight.hexes.grid import Cell
from boresight.view import Faults, Overlay, Shade, crossings
from boresight.view.colours import AMBER, SHADOW
from boresight.view.wording import sentence, verdict
from boresight.workbench import shelf
from boresight.workbench.shelf import Edit, Version
from boresight.workbench.sketches import Answer, Dotted, Mask, Region, first_few, sketch

_BUILD, _REPAIR = "#f0e442", "#a0287a"
_MOST_FIGURES = 600
_NEAR = 50  # rows
_STRAIGHT = [bridges.exits_for(side, side + 3) for side in range(3)]
# Of the reasons against a site, the later that one is checked the more it has to tell.
_TELLING = ("OFF_BOARD", "NO_ANCHOR", "RIMS_TOO_STEEP", "OCCUPIED", "VALID")


class Task(msgspec.Struct):
    """A tool in use on a board, with the unit that it is used for."""

    board: Version
    tool: Literal["bridges", "crossing", "reach", "sight"]
    start: Cell
    goal: Cell
    kind: str = "mek"
    target_kind: str = "mek"
    tons: float | None = None
    facing: int = 0
    mp: int = 6
    shallow_banks: bool = False
    pointer: Cell = (0, 0)


class Finding(NamedTuple):
    """What a tool shows and says, and the edits that would carry out its plan."""

    overlays: list[Overlay]
    words: str = ""
    plan: tuple[Answer, ...] = ()
    example: Cell | None = None  # a hex worth a look


def start(question: Version) -> Answer:
    """Two open hexes near the middle of a board, for a unit and its goal."""
    board = shelf.get(question).board
    x, y = board.width // 2, board.height // 2
    clear = ~np.any([board.has(name) for name in ("water", "woods", "jungle", *KINDS)], axis=0)
    clear[: max(y - _NEAR, 0)] = clear[y + _NEAR :] = False
    return {"start": _nearest(clear, (x + 2, y - 3)), "goal": _nearest(clear, (x + 3, y + 6))}


def survey(question: Task) -> Answer:
    """The board's problems and the tool's overlays, with its finding in words."""
    board = shelf.get(question.board).board
    if excess := _too_large(board, question.tool):
        raise BoresightError(f"{excess}. Use `boresight bridge`, `route` or `sight`")
    found = _TOOLS[question.tool](board, question)
    overlays = [*found.overlays, Faults(board.problems)]
    return sketch(board, overlays) | {
        "words": plain(found.words),
        "plan": found.plan,
        "example": found.example,
    }


def inspect(question: Task) -> Answer:
    """The hex under the pointer: what it holds, how spans may lie in it, and the tool's word."""
    board = shelf.get(question.board).board
    cell = board.locate(question.pointer)
    hex_, ways = board[cell], _ways(board, cell, question.shallow_banks)
    likeliest = max(ways, key=lambda way: way["promise"])
    contents = [f"level {hex_.level}", hex_.terrain_text.replace(";", " ") or "clear"]
    remark, path = _remark(board, question, cell)
    return {
        "label": str(cell),
        "contents": plain(", ".join(contents + [f"theme {hex_.theme}"] * bool(hex_.theme))),
        "notes": first_few(text for where, text in board.margins.notes if where == cell),
        "problems": first_few(each.message for each in board.problems if each.coords == cell),
        "structure": next((kind for kind in KINDS if kind in hex_.terrains), None),
        "ways": ways,
        "likeliest": likeliest["exits"],
        "remark": plain(likeliest["reason"] if question.tool == "bridges" else remark),
        "path": path,
    }


def _too_large(board: Board, tool: str) -> str:
    """Why a tool would keep the page waiting on this board, if it would."""
    hexes, side = board.levels.size, max(board.width, board.height)
    if hexes > limits.DRAWN_HEXES:
        return f"this board has {hexes:,} hexes, and these tools can show {limits.DRAWN_HEXES:,}"
    if tool == "sight" and side > limits.SIGHTED_SIDE:
        return f"this board is {side:,} hexes long, and this tool can show {limits.SIGHTED_SIDE:,}"
    return ""


def _nearest(mask: Mask, cell: Cell) -> Cell:
    """The hex of a mask that is about nearest to a place. An empty mask stands for every hex."""
    ys, xs = np.nonzero(mask if mask.any() else ~mask)
    nearest = np.hypot(xs - cell[0], ys - cell[1]).argmin()
    return int(xs[nearest]), int(ys[nearest])


def _sites(board: Board, task: Task) -> Finding:
    build, repair = (
        _any_way(bridges.batch.all_sites(board, repair=each, shallow_banks=task.shallow_banks))
        for each in (False, True)
    )
    overlays: list[Overlay] = [
        Dotted("a span can be built", build, _BUILD, 20),
        Region("a span can be repaired", repair, _REPAIR, 0.5, rim=3),
    ]
    words = f"{counted(build.sum(), 'site')} to build on, and {repair.sum():,} to repair."
    example = _nearest(repair if repair.any() else build, board.locate(task.start))
    return Finding(overlays, words, example=example)


def _any_way(issues: NDArray[np.integer]) -> Mask:
    return np.asarray((issues == bridges.BridgeSiteIssue.VALID).any(axis=2))


def _crossing(board: Board, task: Task) -> Finding:
    crossing = bridges.plan_crossing(
        board, task.start, task.goal, task.kind, tons=task.tons, shallow_banks=task.shallow_banks
    )
    words = verdict("Yes" if crossing else "No crossing", crossing.reason)
    plan = tuple(_step(span, task.shallow_banks) for span in crossing.spans)
    return Finding(crossings.overlays(board, crossing), words, plan)


def _step(span: bridges.Span, shallow_banks: bool) -> Answer:
    action: Literal["repair", "build"] = "repair" if span.repair else "build"
    edit = Edit(action, (*span.target,), span.exits, span.bridge_type, span.cf, shallow_banks)
    sides = bridges.exit_names(span.exits)
    words = f"{action.title()} hex {span.target} {sides}, CF {span.cf}, from hex {span.bank}"
    return {"edit": msgspec.to_builtins(edit), "words": words}


def _reach(board: Board, task: Task) -> Finding:
    reach = ground.reach(
        board, task.start, task.facing, task.mp, task.kind, tons=task.tons, climb=None
    )
    within = (least := reach.least) >= 0
    shade = Shade("in reach, with the MP", within, figures=_figures(within, least))
    return Finding([shade], f"Hexes in reach with {task.mp:,} MP: {within.sum():,}.")


def _sight(board: Board, task: Task) -> Finding:
    visible, modifier = ground.visibility(board, task.start, task.kind, task.target_kind)
    overlays: list[Overlay] = [Region("out of sight", ~visible, SHADOW, 0.55)]
    for step in np.unique(modifier[visible & (modifier > 0)]).tolist():
        mask = visible & (modifier == step)
        overlays.append(Dotted(f"in sight at +{step}", mask, AMBER, min(8 + 9 * step, 56)))
    return Finding(overlays, f"Hexes in sight: {visible.sum():,} of {visible.size:,}.")


_TOOLS: dict[str, Callable[[Board, Task], Finding]] = {
    "bridges": _sites,
    "crossing": _crossing,
    "reach": _reach,
    "sight": _sight,
}


def _figures(mask: Mask, values: NDArray[np.integer]) -> dict[Cell, int]:
    places = np.argwhere(mask).tolist() if mask.sum() <= _MOST_FIGURES else []
    return {(x, y): int(values[y, x]) for y, x in places}


def _ways(board: Board, cell: Coords, shallow_banks: bool) -> list[Answer]:
    """Each way that a span might lie, straight ones first. A repair goes before a new span."""
    ways = []
    for exits in sorted(bridges.ORIENTATIONS, key=lambda exits: exits not in _STRAIGHT):
        repair = bridges.is_bridge_repair_site(board, cell, exits, shallow_banks)
        issue = bridges.bridge_site_issue(board, cell, exits, shallow_banks)
        reason = bridges.explain(board, cell, exits, repair=repair, shallow_banks=shallow_banks)
        way = {
            "exits": exits,
            "name": bridges.exit_names(exits),
            "deck": crossings.deck_path((0, 0), exits),
            "action": "repair" if repair else None if issue else "build",
            "reason": sentence(reason),
            "promise": len(_TELLING) if repair else _TELLING.index(issue.name),
        }
        ways.append(way)
    return ways


def _remark(board: Board, task: Task, cell: Coords) -> tuple[str, tuple[Cell, ...]]:
    """What the unit makes of a hex, and the line to draw to it."""
    if task.tool not in ("sight", "reach") or _too_large(board, task.tool):
        return "", ()
    if task.tool == "sight":
        sight = ground.sight(board, task.start, cell, task.kind, task.target_kind)
        return sentence(sight.reason), (task.start, sight.blocker or cell)
    route = ground.route(board, task.start, cell, task.kind, facing=task.facing, tons=task.tons)
    if route is None:
        return "No route leads here.", ()
    return f"The cheapest route costs {route.cost} MP.", route.hexes
