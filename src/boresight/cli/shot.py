"""`boresight shot`: whether one pose can fire on another."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from boresight._base.errors import BoresightError, member, unknown
from boresight.cli.board_files import load_whole
from boresight.cli.options import AsJson, MegaMek, VenueName
from boresight.cli.output import SAID_NO, say, say_json, say_table, say_written

if TYPE_CHECKING:
    from boresight import air
    from boresight.board import Board

EXAMPLE = "Example: boresight shot 0505 5 0510 3 --unit Avocet --target-facing S"


def shot(
    attacker: Annotated[str, Argument(help="The attacker's hex: 0423, or zero-based x,y.")],
    altitude: Annotated[int, Argument(help="Its altitude.", min=1, max=10)],
    target: Annotated[str, Argument(help="The target's hex.")],
    target_altitude: Annotated[int, Argument(help="Its altitude.", min=1, max=10)],
    venue: VenueName = "low_altitude",
    facing: Annotated[
        str | None, Option(help="N, NE, SE, S, SW or NW. By default, at the target.")
    ] = None,
    target_facing: Annotated[str | None, Option(help="By default, at the attacker.")] = None,
    unit: Annotated[str | None, Option(help="The attacker's .blk file, or its name.")] = None,
    weapon: Annotated[
        list[str] | None, Option(help="A weapon in the nose, in place of --unit.")
    ] = None,
    spheroid: Annotated[bool, Option("--spheroid", help="The attacker is a spheroid.")] = False,
    gunnery: Annotated[int, Option(help="The attacker's gunnery.")] = 4,
    heat: Annotated[int, Option(help="Its heat; 30 shuts it down.", min=0, max=29)] = 0,
    target_velocity: Annotated[int, Option(help="At 0 it is easier to hit.")] = 1,
    evading: Annotated[bool, Option("--evading", help="The target is evading.")] = False,
    board: Annotated[Path | None, Option(help="The .board that they fly over.")] = None,
    out: Annotated[Path | None, Option(help="Draw both and the dead zone: .svg or .png.")] = None,
    megamek: MegaMek = None,
    as_json: AsJson = False,
) -> None:
    """Explain whether one pose can fire on another, and at what range. Exits with 1 if not."""
    from boresight import air
    from boresight.air.appraisal import appraise, headline
    from boresight.air.flight import checked_start
    from boresight.hexes import Coords, Direction

    where = member(air.Venue, venue, "venue")
    ground = load_whole(board, megamek) if board else None
    here, there = map(ground.locate if ground else Coords.parse, (attacker, target))
    design = _design(unit, weapon, spheroid, megamek)
    ours = air.Pose(here, Direction.of(facing or here.directions(there)[0]), altitude)
    theirs = air.Pose(
        there,
        Direction.of(target_facing or there.directions(here)[0]),
        target_altitude,
        target_velocity,
    )
    shooter = air.new_aircraft(design, ours, gunnery=gunnery)
    victim = air.new_aircraft(air.built_in_design("Avocet"), theirs)
    shooter.heat, victim.evading = heat, evading

    terrain = 0
    if ground:
        sky = air.Sky.over(ground, where)
        for craft in (shooter, victim):
            checked_start(sky, craft.handling, craft.pose)
        terrain = sky.top(here)
    answer = appraise(where, shooter, victim, terrain)
    if out:
        _draw(where, shooter.pose, victim.pose, ground, answer["can_fire"], out)
    if as_json:
        say_json(answer)
    else:
        _report(answer, headline(answer))
        say_written(out)
    if not answer["can_fire"]:
        raise typer.Exit(SAID_NO)


def _design(
    unit: str | None, names: list[str] | None, spheroid: bool, megamek: Path | None
) -> "air.Design":
    from msgspec.structs import replace

    from boresight import air
    from boresight.air import fire_rules, weapons
    from boresight.hexes import Arc
    from boresight.megamek import find_install, read_fighter

    if unit and names:
        raise BoresightError("give --unit or --weapon, but not both")
    if unit:
        design = read_fighter(unit, find_install(megamek))
    else:
        design = air.built_in_design("Avocet")
        guns = [air.Weapon("any", "longest weapon", 0, (0,) * len(fire_rules.BRACKETS))] * (
            not names
        )
        for name in names or []:
            if not isinstance(found := weapons.find(name), air.Weapon):
                raise unknown("weapon", name, weapons.names())
            guns.append(found)
        arcs = [Arc.NOSE, Arc.AFT, Arc.LEFT_WING, Arc.RIGHT_WING] if spheroid else [Arc.NOSE]
        mounts = tuple(air.Mount(gun, air.Location[arc.name], arc) for gun in guns for arc in arcs)
        design = replace(design, weapons=mounts)
    return replace(design, kind=air.Kind.SPHEROID) if spheroid else design


def _report(answer: dict[str, Any], headline: str) -> None:
    say(headline)
    on_map = f" ({answer['hexes']} on the map)" * (answer["hexes"] != answer["separation"])
    say(
        f"Range {answer['effective_range']} = {answer['separation']} for distance{on_map} + "
        f"{answer['levels_apart']} for altitude."
    )
    if answer["can_fire"]:
        say_table(("weapon", "arc", "needs", "odds", "damage", "why"), map(_row, answer["weapons"]))


def _row(shot: dict[str, Any]) -> tuple[object, ...]:
    name, arc = shot["weapon"], shot["arc"].replace("_", " ")
    if shot["needs"] is None:
        return name, arc, "", "", "", shot["reason"]
    why = ", ".join(f"{what} {value:+}" for what, value in shot["modifiers"].items())
    return name, arc, shot["needs"], f"{shot['odds']:.0%}", shot["damage"] or "", why


def _draw(
    venue: "air.Venue",
    ours: "air.Pose",
    theirs: "air.Pose",
    board: "Board | None",
    can_fire: bool,
    out: Path,
) -> None:
    from boresight import view
    from boresight.board import Board

    room = 4 + venue.hexes_per_velocity
    width, height = (max(a, b) + room for a, b in zip(ours.position, theirs.position, strict=True))
    view.draw(
        board or Board(width, height),
        view.DeadZone(venue, ours.position, ours.altitude, theirs.altitude),
        view.Marker(ours.position, ours.facing, f"altitude {ours.altitude}"),
        view.Marker(theirs.position, theirs.facing, f"altitude {theirs.altitude}", side=1),
        title=f"{ours.position} {'can' if can_fire else 'cannot'} fire on {theirs.position}",
    ).save(out)
