"""What pilots are seen to do in the simulator, against what was measured in the game."""

import json

import numpy as np
import pytest
from dogfight_kit import ATTACK, BREAKOFF, CONES, duel
from support import ROOT

from boresight.dogfight import Fights, experiments

LEAD_STEPS = json.loads((ROOT / "tests/cases/dogfight.json").read_text("utf-8"))["lead_steps"]

ONE_STEP = 111.1 / 30  # a T/I's: it can act no sooner than its first step inside a range


def just_inside(seen, edge):
    return edge - ONE_STEP <= seen <= edge


@pytest.mark.parametrize("skill", ATTACK)
def test_pilots_open_fire_and_change_mode_where_the_tables_say(skill):
    for cone, edge in zip(CONES, ATTACK[skill], strict=True):
        seen = experiments.firing_pass("T/I", skill, "T/F", cone)
        assert just_inside(seen.opens_fire, edge)
        assert seen.dual is None if cone == "rear" else just_inside(seen.dual, 400)
        assert seen.link is None if cone == "front" else just_inside(seen.link, 200)


@pytest.mark.parametrize("target", BREAKOFF)
def test_pilots_break_off_where_the_table_says(target):
    for cone, edge in zip(CONES, BREAKOFF[target], strict=True):
        assert just_inside(experiments.firing_pass("T/I", "ace", target, cone).breaks_off, edge)


def test_usable_warheads_stop_dual_fire():
    assert experiments.firing_pass("X-W", "ace", "CRV", "side", warheads=True).dual is None
    assert just_inside(experiments.firing_pass("X-W", "ace", "CRV", "side").dual, 400)


@pytest.mark.parametrize(
    ("target", "rms", "worst"), [("X-W", 37, 70), ("Y-W", 22, 40), ("A-W", 73, 190)]
)
def test_the_lead_changes_tier_as_near_the_games_as_the_formula_can(target, rms, worst):
    errors = []
    for skill, measured in LEAD_STEPS[target].items():
        seen = experiments.lead_steps("A-W", skill, target)
        assert len(seen) == 8
        errors += [round(s, -1) - m for s, m in zip(seen, measured, strict=False) if m]  # as read
    assert round(np.sqrt(np.mean(np.square(errors)))) <= rms
    assert np.abs(errors).max() <= worst


def test_a_novice_never_leads():
    assert experiments.lead_steps("A-W", "novice", "X-W") == []


def test_a_top_ace_beats_a_novice_from_either_side():
    mission = duel("top_ace", "novice")
    assert np.mean(Fights(mission, range(200)).run().winner == 0) >= 0.85
    assert np.mean(Fights(mission.swapped(), range(200)).run().winner == 1) >= 0.85


@pytest.mark.parametrize("skill", ["veteran", "top_ace"])
def test_mirror_duels_come_out_even(skill):
    _, blue, red = np.bincount(Fights(duel(skill, skill), range(2000)).run().winner + 1)
    assert blue + red > 1800
    assert abs(blue - red) < 3 * np.sqrt(blue + red)
