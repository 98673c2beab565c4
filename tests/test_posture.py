import re

import pytest
from support import rows

from boresight import BoresightError
from boresight.posture import BehaviorSettings, CombatPosture, PostureResolver

POSTURES = [CombatPosture.ATTACK, CombatPosture.DEFEND, CombatPosture.AUTO]


def test_sequences_match_megamek():
    for sequence in rows("posture_sequences"):
        resolver = PostureResolver()
        for setting, flee, edge, round_, scale, own, enemies, posture, reason, figure in sequence:
            settings = BehaviorSettings(POSTURES[setting], "north" if flee and edge else None)
            assert resolver.resolve(settings, round_, own, enemies, scale) is POSTURES[posture]
            assert resolver.reason == reason
            quoted = re.findall(r"-?\d+\.\d", resolver.resolution_reason)
            assert list(map(float, quoted)) == ([] if figure is None else [figure])


def test_a_new_resolver_has_no_reason():
    assert PostureResolver().resolution_reason == ""


def test_a_rate_that_means_a_charge_for_meks_means_nothing_for_aircraft_over_them():
    def second_round(scale):
        resolver = PostureResolver()
        resolver.resolve(BehaviorSettings(), 1, [(0, 0)], [(0, 90)], scale)
        return resolver.resolve(BehaviorSettings(), 2, [(0, 0)], [(0, 85)], scale)

    assert (second_round(1), second_round(16)) == (CombatPosture.DEFEND, CombatPosture.ATTACK)


def test_names_are_read_in_any_case_and_unknown_ones_are_refused():
    assert CombatPosture.parse("  Defend ") is CombatPosture.DEFEND
    with pytest.raises(BoresightError, match="Did you mean 'defend'"):
        CombatPosture.parse("defence")
    with pytest.raises(BoresightError, match="Did you mean 'north'"):
        BehaviorSettings(destination_edge="nort")
