"""`boresight units`: find fighters by name, and show one."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from boresight._base.errors import BoresightError
from boresight._base.text import counted
from boresight.cli.options import AsJson, MegaMek
from boresight.cli.output import complain, say, say_json, say_table

if TYPE_CHECKING:
    from boresight.air import Design
    from boresight.megamek import Install, Unit

EXAMPLE = "Example: boresight units transit --megamek games/megamek"


_Fighter = tuple["Design", str]  # and where its file lies


def units(
    search: Annotated[
        list[str] | None, typer.Argument(help="Part of a name, a whole name, or a .blk file.")
    ] = None,
    megamek: MegaMek = None,
    as_json: AsJson = False,
) -> None:
    """List MegaMek's fighters, or the built-in ones. A single match is shown in full."""
    from boresight.megamek import find_install

    install = find_install(megamek)
    fighters = _find(" ".join(search or []), install)
    if as_json:
        say_json([_facts(*fighter) for fighter in fighters])
    elif len(fighters) == 1:
        _show(*fighters[0])
    else:
        _list(fighters)
        if install is None:
            say("These are built in. For MegaMek's, add --megamek DIR.")


def _find(words: str, install: "Install | None") -> list[_Fighter]:
    from boresight.megamek import read_fighter
    from boresight.megamek.install import hangar_of

    hangar = hangar_of(install)
    if words.lower().endswith(".blk"):
        return [(read_fighter(words, install), words)]
    found = hangar.matching(words)
    if len(found) == 1:
        return [(found[0].design(), hangar.place(found[0]))]
    return [(design, hangar.place(unit)) for unit in found if (design := _design_or_warn(unit))]


def _design_or_warn(unit: "Unit") -> "Design | None":
    try:
        return unit.design()
    except BoresightError as error:
        complain(error, "warning")
        return None


def _list(fighters: list[_Fighter]) -> None:
    names = Counter(design.name for design, _ in fighters)
    say_table(
        ("fighter", "tons", "thrust", "armor", "weapons", "not modelled"),
        (
            (
                design.name if names[design.name] == 1 else f"{design.name}\n{place}",
                f"{design.tons:g}",
                design.safe_thrust,
                sum(design.armor),
                len(design.weapons),
                len(design.not_modelled) or "",
            )
            for design, place in fighters
        ),
    )
    say(f"{counted(len(fighters), 'fighter')}. Give a whole name to see one in full.")


def _show(design: "Design", place: str) -> None:
    from boresight.air.fire_rules import BRACKETS

    facts = _facts(design, place)
    armor = ", ".join(f"{where} {points}" for where, points in facts["armor"].items())
    sinks = f"{design.heat_sinks} {'double' if design.double_heat_sinks else 'single'}"
    say(f"{design.name}: {design.tons:g}-ton {_words(facts['kind'])} ({place})")
    say(f"Safe thrust {design.safe_thrust}, SI {design.structural_integrity}, heat sinks {sinks}")
    say(f"Armor: {_words(armor)}")
    say_table(
        ("weapon", "arc", "heat", *BRACKETS),
        (
            (
                f"{count}x {mount.weapon.name}" if count > 1 else mount.weapon.name,
                mount.arc.words,
                mount.weapon.heat,
                *mount.weapon.damage,
            )
            for mount, count in Counter(design.weapons).items()
        ),
    )
    if design.targeting_computer:
        say("It has a targeting computer.")
    if design.ammo:
        say(f"Shots: {', '.join(f'{shots} for {gun}' for gun, shots in facts['ammo'].items())}")
    say(f"Not modelled: {', '.join(design.not_modelled) or 'nothing'}")


def _facts(design: "Design", place: str) -> dict[str, Any]:
    from msgspec.structs import asdict

    from boresight.air import Location

    guns = {mount.weapon.ammo: mount.weapon.name for mount in design.weapons}
    return asdict(design) | {
        "kind": design.kind.name.lower(),
        "armor": {Location(n).name.lower(): points for n, points in enumerate(design.armor)},
        "weapons": [
            {
                "weapon": mount.weapon.name,
                "location": mount.location.name.lower(),
                "arc": mount.arc.name.lower(),
                "heat": mount.weapon.heat,
                "damage": mount.weapon.damage,
            }
            for mount in design.weapons
        ],
        "ammo": {guns.get(ammo, ammo): shots for ammo, shots in design.ammo},
        "file": place,
    }


def _words(name: str) -> str:
    return name.replace("_", " ")
