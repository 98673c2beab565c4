import random
from collections import Counter

import pytest
from support import BOARD_CASES, CORPUS, hex_rows, needs_corpus, real_answers

from boresight import BoresightError, bridges, ground
from boresight.board import Board, Hex, bear_load, collapse, cross_wall, damage
from boresight.bridges import BridgeRepairIssue, BridgeSiteIssue


def column(*hexes):
    board = Board(1, len(hexes))
    for y, hex_ in enumerate(hexes):
        board[0, y] = hex_
    return board


def river(width, depth=2):
    return column(Hex(), *[Hex(0, f"water:{depth}")] * width, Hex())


@pytest.mark.parametrize("group", ["bridge_edge_cases", "bridge_random"])
def test_sites_and_placing_match_megamek(group):
    for case in BOARD_CASES[group]["cases"]:
        board, expected = Board.parse(case["board"]), case["expected"]
        site = board, case["target"], case["exits"]
        assert bridges.bridge_site_issue(*site).name == expected["site"]
        assert bridges.bridge_repair_issue(*site).name == expected["repair"]
        assert bridges.explain(*site) and bridges.explain(*site, repair=True)
        if case["target"]:
            assert bridges.batch.bridge_site_issue(*site) == BridgeSiteIssue[expected["site"]]
            assert bridges.batch.bridge_repair_issue(*site) == BridgeRepairIssue[expected["repair"]]
        if "over_water" in expected:
            assert bridges.is_over_water(board[case["target"]]) == expected["over_water"]
        for key, place in (
            ("placed", bridges.place_bridge),
            ("repaired", bridges.place_repaired_bridge),
        ):
            copy = board.copy()
            if key not in expected:
                with pytest.raises(bridges.InvalidSite):
                    place(copy, *site[1:], 1, 30)
                assert copy == board
                continue
            hexes = place(copy, *site[1:], 1, 30).hexes
            assert copy[case["target"]].level_of("bridge_elev") == expected[key]["bridge_elev"]
            assert list(map(list, hexes)) == expected[key]["structure_hexes"]


@needs_corpus
def test_every_site_of_real_boards_matches_megamek():
    for name, expected in real_answers("bridges").items():
        board = Board.load(CORPUS / "boards" / name)
        for key, issues in (("site", BridgeSiteIssue), ("repair", BridgeRepairIssue)):
            codes = Counter(bridges.batch.all_sites(board, repair=key == "repair").ravel().tolist())
            assert {issue.name: codes[issue] for issue in issues} == expected[key], name


def test_builders_figures_match_megamek():
    (expected,) = BOARD_CASES["constants"]["cases"]
    assert expected["engineer_cf"] == {
        str(kind): [bridges.engineer_cf(kind, wet) for wet in (False, True)] for kind in (1, 2)
    }
    assert expected["bridge_layer_cf"] == {str(k): bridges.bridge_layer_cf(k) for k in (1, 2, 3)}
    assert all(bridges.exits_for(a, b) == mask for a, b, mask in expected["exits_for"])
    assert (expected["build_turns"], expected["budget_points"]) == (
        bridges.BUILD_TURNS,
        bridges.ENGINEER_POINTS,
    )


def test_collapse_matches_megamek():
    for case in BOARD_CASES["collapse"]["cases"]:
        board = Board.parse(case["board"])
        collapse(board, case["target"])
        assert hex_rows(board) == case["expected"]["hexes"]


def test_a_shallow_bank_anchors_only_when_asked_to():
    board = column(Hex(0, "water:0"), Hex(0, "water:2"), Hex(0, "water:2"))
    assert not bridges.is_valid_bridge_site(board, (0, 1), 9)
    assert bridges.is_valid_bridge_site(board, (0, 1), 9, shallow_banks=True)


def test_a_bridge_opens_a_route_until_it_falls_and_again_once_it_is_repaired():
    board = river(3)

    def crossing(tons=40):
        return ground.route(board, (0, 0), (0, 4), "tracked", tons=tons)

    assert crossing() is None
    for y in (1, 2, 3):
        bridges.place_bridge(board, (0, y), 9, 2, 40)
    assert (crossing().cost, crossing(tons=41)) == (4, None)
    assert damage(board, (0, 1), 5).cf == 35
    assert damage(board, (0, 2), 40).collapsed == ((0, 2),)
    assert crossing(tons=20) is None
    assert not bridges.batch.all_sites(board, repair=True)[2, 0, bridges.ORIENTATIONS.index(9)]
    bridges.place_repaired_bridge(board, (0, 2), 9, 1, 30)
    assert crossing(tons=20).on_deck == (False, True, True, True, False)
    saved = Board.parse(board.dumps())
    assert (saved.problems, saved[0, 1].level_of("bridge_cf")) == ([], 35)


@pytest.mark.parametrize("height", [0, 3])
def test_weight_brings_down_a_deck_of_any_height_and_past_half_the_rest_follow(height):
    board = column(*[Hex(0, f"bridge:2:9;bridge_cf:40;bridge_elev:{height}")] * 5)
    assert bear_load(board, (0, 1), 40) == ()
    assert [len(bear_load(board, (0, y), 40.5)) for y in (1, 3)] == [1, 1]
    assert len(bear_load(board.copy(), (0, 0), 99)) == 3
    assert board[0, 1] == Hex(0, "rubble:2")


def test_armor_absorbs_a_fortress_halves_and_its_ruin_is_a_valid_hex():
    board = column(Hex(0, "building:3;bldg_cf:50;bldg_elev:2;bldg_class:2;bldg_armor:10;road:1"))
    assert damage(board, (0, 0), 21) == (0, 45, ())
    assert cross_wall(board, (0, 0), 55).cf == 42
    assert damage(board, (0, 0), 84).collapsed == ((0, 0),)
    assert board[0, 0] == Hex(0, "road:1;rubble:3")


def test_engineers_take_six_quiet_turns_and_have_two_points():
    board, platoon = river(1), bridges.EngineerPlatoon((0, 0))
    platoon.begin(board, (0, 1), 9, bridge_type=2)
    turns = [platoon.end_turn(board, casualties=turn == 2) for turn in range(7)]
    assert [bool(span) for span in turns] == [False] * 6 + [True]
    assert board[0, 1].level_of("bridge_cf") == 80
    with pytest.raises(BoresightError, match="0 are left"):
        platoon.begin(river(1), (0, 1), 9)


def test_engineers_who_walk_away_lose_the_work():
    board, platoon = river(2), bridges.EngineerPlatoon((0, 0))
    platoon.begin(board, (0, 1), 9)
    platoon.position = (0, 3)
    assert (platoon.end_turn(board), platoon.works, platoon.points) == (None, None, 1)


def test_a_layer_must_stand_on_an_anchor_and_has_one_span():
    board, layer = river(2), bridges.BridgeLayer(3)
    with pytest.raises(BoresightError, match="own hex"):
        layer.lay(board, (0, 1), "S")
    layer.lay(board, (0, 0), "S")
    assert board[0, 1].level_of("bridge_cf") == 45
    with pytest.raises(BoresightError, match="already laid"):
        layer.lay(board, (0, 1), "S")


@pytest.mark.parametrize(
    ("target", "exits", "cf", "complaint"),
    [
        ((5, 5), 9, 9, "off the 1x3"),
        ((0, 1), 7, 9, "mask 7"),
        ((0, 1), 9, 0, "at least 1"),
        (None, 9, 9, "no hex"),
    ],
)
def test_a_bad_order_gets_its_reason_and_changes_nothing(target, exits, cf, complaint):
    board = river(1)
    with pytest.raises(BoresightError, match=complaint):
        bridges.place_bridge(board, target, exits, 1, cf)
    assert board == river(1)


def test_a_deck_over_a_building_bears_its_own_load():
    both = Hex(0, "building:1;bldg_elev:1;bldg_cf:15;bridge:3:9;bridge_elev:3;bridge_cf:100")
    board = column(Hex(3), both, Hex(3))
    assert bear_load(board, (0, 1), 50, deck=True) == ()
    assert damage(board, (0, 1), 10, deck=True).cf == 90
    assert bear_load(board, (0, 1), 91, deck=True) == ((0, 1),)


def test_a_rebuilt_bridge_falls_as_the_whole_that_it_now_is():
    board = river(5)
    for y in (1, 2):
        bridges.place_bridge(board, (0, y), 9, 1, 30)
    collapse(board, (0, 2))
    for y in range(2, 6):
        bridges.place_bridge(board, (0, y), 9, 1, 30)
    assert [len(collapse(board, (0, y))) for y in (1, 3, 2)] == [1, 1, 3]


def test_the_structures_at_a_hex_are_those_of_the_whole_board():
    rng, board = random.Random(1), Board(9, 9)
    for cell in board:
        kinds = rng.sample(["building", "bridge", "fuel_tank"], rng.choice([0, 1, 1, 2]))
        board[cell] = Hex(0, ";".join(f"{kind}:1:{1 << rng.randrange(6)}" for kind in kinds))
    for cell in board:
        assert board.structures_at(cell) == [
            each for each in board.structures if cell in each.hexes
        ]


def test_the_barrier_beyond_a_deck_is_judged_from_the_deck():
    deck = Hex(0, "water:1;bridge:2:9;bridge_elev:2;bridge_cf:40")
    board = column(Hex(2), deck, Hex(2, "woods:3;foliage_elev:3"), Hex(2))
    found = ground.barrier(board, (0, 0), (0, 3), "tracked")
    assert found.nearest == (0, 1) and not found.step and "woods:3" in found.reason
    assert ground.barrier(board, (0, 0), (0, 3), "foot") is None
