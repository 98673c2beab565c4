"""`boresight orbit`: where a shot goes, in a scene or on a real planet."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from boresight._base import files
from boresight._base.errors import BoresightError, at, quote, unknown
from boresight.cli.options import AsJson
from boresight.cli.output import SAID_NO, complain, say, say_json, say_table, say_written

if TYPE_CHECKING:
    from boresight.cli.orbit_sources import Showing

EXAMPLE = "Example: boresight orbit --planet earth --height 400km --speed 4,6,7.67,11 --out a.svg"


def orbit(
    scene: Annotated[
        Path | None, typer.Argument(help="A JSON scene. Its `mass` is GM, not kilograms.")
    ] = None,
    planet: Annotated[
        str | None, typer.Option(help="In place of a scene: earth, moon, mars...")
    ] = None,
    height: Annotated[
        str | None, typer.Option(help="Above the planet, as 400km or 8849m. By default 400km.")
    ] = None,
    speed: Annotated[
        str | None, typer.Option(help="The speed. On a planet, one or more in km/s: 4,6,7.67.")
    ] = None,
    direction: Annotated[
        str | None, typer.Option(help="x,y,z in a scene. On a planet, degrees above level.")
    ] = None,
    aim: Annotated[
        str | None, typer.Option(help="Hit the ground this many degrees round, or the point x,y,z.")
    ] = None,
    by: Annotated[
        str, typer.Option(help="Aim by: speed; the low or high arc; or the least speed.")
    ] = "speed",
    fire: Annotated[int, typer.Option(help="Fire this many real shots from each cannon.")] = 0,
    seconds: Annotated[float, typer.Option(help="Follow a real shot for at most this long.")] = 30,
    seed: Annotated[int, typer.Option(help="The scatter of real shots.")] = 0,
    galileo: Annotated[bool, typer.Option("--galileo", help="Add Galileo's parabola.")] = False,
    ticks: Annotated[int | None, typer.Option(help="Mark this many equal times a lap.")] = None,
    out: Annotated[
        list[Path] | None,
        typer.Option(help="Write a picture (.svg, .png), the flights (.csv) or a slider (.html)."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Work out and draw the orbit of a shot. Exits with 1 if no shot can hit what is aimed at."""
    from boresight.cli import orbit_sources as sources
    from boresight.orbit.flights import WAYS

    if (scene is None) == (planet is None) or (scene and height):
        raise BoresightError("give either a scene file, or --planet and its --height. " + EXAMPLE)
    if planet and fire:
        raise BoresightError("--fire needs a scene file, since a planet's shots are all exact")
    if by not in WAYS:
        raise unknown("--by", by, WAYS)
    for path in out or []:
        _suffix(path)
        files.check_writable(path)
    numbers = _numbers(speed, "--speed"), _numbers(direction, "--direction"), _numbers(aim, "--aim")
    wishes = sources.Wishes(*numbers, by, galileo, ticks)
    try:
        if scene:
            showing = sources.from_scene(scene, wishes, fire, seconds, seed)
        else:
            showing = sources.from_planet(
                str(planet).lower(), _kilometres(height or "400km"), wishes
            )
    except sources.NoShot as refusal:
        complain(refusal, "no shot")
        raise typer.Exit(SAID_NO) from None
    for path in out or []:
        _write(showing, path)
    if as_json:
        say_json(showing.payloads)
    else:
        _report(showing)
        say_written(*out or [])


def _numbers(text: str | None, option: str) -> list[float]:
    from boresight._base.reals import real

    try:
        numbers = [] if text is None else [float(part) for part in text.split(",")]
    except ValueError:
        raise BoresightError(f"{option} must be numbers with commas, not {quote(text)}") from None
    return [real(number, option) for number in numbers]


def _kilometres(text: str) -> float:
    if not (match := re.fullmatch(r"\s*(\d+\.?\d*)\s*(km|m)?\s*", text.lower())):
        raise BoresightError(f"--height must be like 400km or 8849m, not {quote(text)}")
    return float(match[1]) / (1000 if match[2] == "m" else 1)


def _suffix(path: Path) -> str:
    return files.checked_suffix(path, "the file", ".svg", ".png", ".csv", ".html")


def _write(showing: "Showing", path: Path) -> None:
    from boresight.orbit import flights

    match _suffix(path):
        case ".csv":
            exact = {label: flights.exact(shot) for label, shot in showing.shots.items()}
            files.write(path, flights.as_csv(exact | showing.flights, showing.length))
        case ".html":
            with at(path):
                page = showing.page()
            files.write(path, page)
        case _:
            showing.picture().save(path)


def _report(showing: "Showing") -> None:
    from boresight.view.orbits import caption

    for label, shot in showing.shots.items():
        say(f"{label}: {caption(shot)}")
    reports = [(label, shot.report()) for label, shot in showing.shots.items() if shot.conic]
    for first in range(0, len(reports), 4):  # as many as fit across a terminal
        labels, group = zip(*reports[first : first + 4], strict=True)
        rows = [[key, *(report[key] for report in group)] for key in group[0]]
        say_table(["", *labels], rows)
    for note in showing.notes:
        say(note)
