"""`boresight gunnery`: what a dogfight pilot does from one place, and why."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from boresight._base import files
from boresight.cli.options import AsJson
from boresight.cli.output import say, say_json, say_written
from boresight.view.wording import sentence

if TYPE_CHECKING:
    from boresight.dogfight import Situation

EXAMPLE = "Example: boresight gunnery T/I X-W 1800 --skill ace --angle 100 --out envelope.svg"


def gunnery(
    attacker: Annotated[str, Argument(help="The attacker's craft, such as T/I or X-W.")],
    target: Annotated[str, Argument(help="The target's craft.")],
    distance: Annotated[float, Argument(help="Metres between them.")],
    skill: Annotated[
        str, Option(help="novice, officer, veteran, ace, top_ace or legend.")
    ] = "top_ace",
    angle: Annotated[float, Option(help="Degrees off the target's nose: 180 is astern.")] = 0.0,
    roll: Annotated[
        float, Option(help="Degrees round the target from its wing: 90 is above, -90 below.")
    ] = 0.0,
    target_speed: Annotated[
        float | None, Option(help="In m/s, or MGLT. By default its top speed.")
    ] = None,
    warheads: Annotated[bool, Option(help="Whether the attacker has its usual load.")] = True,
    out: Annotated[
        Path | None, Option(help="Draw the attack and breakoff envelope: .svg or .png.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Explain a dogfight pilot's cone, range, fire mode and lead in one situation."""
    from boresight.dogfight import assess

    situation = assess(
        attacker, target, skill, distance, angle, roll, target_speed=target_speed, warheads=warheads
    )
    if out:
        from boresight.view import draw_envelope

        files.check_writable(out)
        draw_envelope(situation).save(out)
    if as_json:
        say_json(_answer(situation))
        return
    say(situation.headline)
    for topic, reason in situation.reasons.items():
        say(f"  {topic:<10} {sentence(reason)}")
    say_written(out)


def _answer(situation: "Situation") -> dict[str, Any]:
    found = situation.intercept
    figures = ("distance", "attack_range", "breakoff_range", "fires", "breaks_off", "warhead_run")
    return {
        "attacker": situation.attacker.code,
        "target": situation.target.code,
        "skill": situation.skill.name,
        "aspect": situation.aspect.words,
        "fire_mode": situation.fire_mode.words,
        **{name: getattr(situation, name) for name in (*figures, "lead_tier", "lead_distance")},
        "intercept": {"time": found.time, "lead_distance": found.point[0]} if found.point else None,
        "reasons": situation.reasons,
    }
