"""The Dogfight tab: an attacker in one cut through a target's envelope."""

import dataclasses
import math
from typing import Literal

import drawsvg as svg
import msgspec

from boresight._base.reals import real
from boresight.dogfight import Situation, Skill, assess
from boresight.view.envelope import BANDS, FROM_ABOVE, FROM_BESIDE, cut_through, scale_of
from boresight.view.terrain import Legend
from boresight.view.wording import sentence
from boresight.workbench.sketches import Answer, markup, samples

_LONGEST_RANGE = max(reach for skill in Skill for reach in skill.profile.attack_range_m)


class Attack(msgspec.Struct):
    """An attacker `angle` degrees anticlockwise of the target's nose, as a cut shows it."""

    attacker: str
    target: str
    skill: str
    distance: float
    angle: float
    cut: Literal["above", "beside"] = "above"
    target_speed: float | None = None
    warheads: bool = False


def survey(question: Attack) -> Answer:
    """The envelope, the attacker's aim, the reasons, and what each skill would do there."""
    situation = _assess(question, question.skill)
    # An envelope is scaled to its attacker. One at the rim keeps the scale still during a drag.
    rim = max(_LONGEST_RANGE, *situation.target.breakoff_m)
    backdrop = dataclasses.replace(situation, distance=rim, lead_distance=0)
    cones = cut_through(backdrop, FROM_ABOVE if question.cut == "above" else FROM_BESIDE)
    scale = scale_of(backdrop)
    return {
        "picture": markup(cones),
        "legend": samples(_legend()),
        "scale": scale,
        "rim": rim * scale,
        **_aim(situation, math.radians(question.angle), scale),
        "headline": situation.headline,
        "reasons": {name.capitalize(): sentence(each) for name, each in situation.reasons.items()},
        "target_speed": situation.target_speed,
        "fires": situation.fires,
        "skills": {skill.words: _figures(_assess(question, skill)) for skill in Skill},
    }


def _assess(attack: Attack, skill: Skill | str) -> Situation:
    angle = real(attack.angle, "angle", -180, 180)
    roll = (0 if attack.cut == "above" else 90) - (180 if angle < 0 else 0)
    return assess(
        *(attack.attacker, attack.target, skill, attack.distance, abs(angle), roll),
        target_speed=attack.target_speed,
        warheads=attack.warheads,
    )


def _aim(situation: Situation, angle: float, scale: float) -> Answer:
    """Where the attacker, its lead point and the exact intercept are drawn."""
    x, y = (situation.distance * scale * part for part in (math.cos(angle), -math.sin(angle)))
    lead, exact = situation.lead_distance * scale, situation.intercept.point
    return {
        "place": (x, y),
        "heading": math.degrees(math.atan2(lead - x, y)),
        "lead": (lead, 0),
        "intercept": exact and (exact[0] * scale, 0),
    }


def _figures(situation: Situation) -> Answer:
    idle = "breaks off" if situation.breaks_off else "holds fire"
    return {
        "does": f"fires {situation.fire_mode.words}" if situation.fires else idle,
        "range": situation.attack_range,
        "breakoff": situation.breakoff_range,
        "lead": situation.lead_distance,
    }


def _legend() -> Legend:
    return {
        name: [svg.Rectangle(-42, -30, 84, 60, fill=colour, fill_opacity=opacity, stroke=colour)]
        for name, (colour, opacity) in BANDS.items()
    }
