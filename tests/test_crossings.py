import itertools

import numpy as np
import pytest
from support import CORPUS, needs_corpus

from boresight import BoresightError, bridges, ground
from boresight._base import limits
from boresight.board import Board, Hex, collapse
from boresight.bridges import BridgeLayer, EngineerPlatoon, drafting, plan_crossing, stock

LAND, DEEP, SHALLOW, FLOOR = Hex(), Hex(0, "water:2"), Hex(0, "water:0"), Hex(-3)


def bands(*rows, width=3):
    board = Board(width, len(rows))
    for x, y in board:
        board[x, y] = rows[y]
    return board


def across(board, kind="tracked", **options):
    return plan_crossing(board, (1, 0), (1, board.height - 1), kind, **options)


def platoons(count):
    return [EngineerPlatoon((0, 0)) for _ in range(count)]


def carry_out(board, plan, crew):
    """Build a plan with its own builders, who refuse anything that the rules do not allow."""
    for span in plan.spans:
        builder = crew[span.builder]
        if isinstance(builder, BridgeLayer):
            builder.lay(board, span.bank, span.bank.directions(span.target)[0])
        else:
            builder.position = span.bank
            builder.begin(board, span.target, span.exits, span.bridge_type, repair=span.repair)
            while builder.works:
                builder.end_turn(board)
        deck = board[span.target]
        assert (deck.terrains["bridge"].exits, deck.level_of("bridge_cf")) == (span.exits, span.cf)


def test_an_open_route_needs_no_span():
    plan = across(bands(LAND, DEEP, LAND), "hover")
    assert plan and plan.spans == () and plan.route.cost == 2


@pytest.mark.parametrize("gap", [DEEP, FLOOR])
def test_a_wide_gap_gets_a_straight_chain_from_the_near_bank(gap):
    board = bands(LAND, *[gap] * 5, LAND)
    before = board.copy()
    plan = across(board, tons=40)
    assert [(span.target, span.exits) for span in plan.spans] == [((1, y), 9) for y in range(1, 6)]
    assert board == before
    plan.build(board)
    assert ground.route(board, (1, 0), (1, 6), "tracked", tons=40) == plan.route


def test_a_chain_starts_from_the_far_bank_if_only_that_anchors():
    plan = across(bands(LAND, SHALLOW, DEEP, DEEP, LAND))
    assert [span.target.y for span in plan.spans] == [3, 2]
    plan = across(bands(LAND, SHALLOW, DEEP, DEEP, LAND), shallow_banks=True)
    assert [span.target.y for span in plan.spans] == [2, 3]


@pytest.mark.parametrize("exits", [":9", ""])
def test_a_fallen_span_is_repaired_whether_or_not_the_far_exits_are_written(exits):
    board = bands(LAND, DEEP, DEEP, DEEP, LAND)
    for y, written in ((1, ":9"), (2, ":9"), (3, exits)):
        board[1, y] = Hex(0, f"water:2;bridge:2{written};bridge_cf:40;bridge_elev:0")
    collapse(board, (1, 2))
    (span,) = across(board).spans
    assert (span.target, span.exits, span.repair) == ((1, 2), 9, True)


def test_a_weak_bridge_is_gone_round():
    board = bands(LAND, DEEP, LAND)
    bridges.place_bridge(board, (1, 1), 9, 1, 30)
    assert across(board, tons=30).spans == ()
    assert [span.cf for span in across(board, tons=31).spans] == [80]


def test_few_builders_take_the_longer_way_that_they_can_afford():
    board = bands(LAND, LAND, DEEP, DEEP, LAND, width=8)
    board[1, 2] = board[1, 3] = FLOOR
    # 20 tons takes medium spans over the canyon, but light ones over the river.
    assert {span.target.x for span in across(board, tons=20).spans} == {1}
    plan = across(board, tons=20, builders=platoons(1))
    assert [span.bridge_type for span in plan.spans] == [1, 1]


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        (
            [DEEP] * 3,
            {"builders": platoons(1)},
            "takes 3 spans, and the builders at hand can make 2",
        ),
        ([DEEP], {"builders": []}, "have nothing left"),
        ([DEEP], {"tons": 85}, "bears 85 tons"),
        ([FLOOR], {"tons": 45}, "spans bear 40 there"),
        ([DEEP], {"tons": 30, "builders": [BridgeLayer(1)]}, "has one that bears 30 tons"),
        ([DEEP] * 2, {"tons": 40, "builders": [BridgeLayer(1), BridgeLayer(3)]}, "can make 1"),
        ([DEEP] * 65, {}, "within the limit of 64 spans"),
        ([Hex(0, "impassable:1")], {}, "hex 0202 is impassable"),
        ([LAND, Hex(3)], {}, "is 3 levels"),
    ],
)
def test_no_plan_says_what_stands_in_the_way(rows, options, words):
    plan = across(bands(LAND, *rows, LAND), **options)
    assert not plan and plan.spans == () and plan.obstacle
    assert words in plan.reason


def test_a_heavy_layer_spans_what_engineers_cannot():
    plan = across(bands(LAND, FLOOR, LAND), tons=45, builders=[*platoons(1), BridgeLayer(3)])
    assert [(span.builder, span.cf) for span in plan.spans] == [(1, 45)]


def test_a_stale_plan_builds_nothing():
    board = bands(LAND, DEEP, DEEP, LAND)
    plan = across(board)
    board[1, 2] = Hex(0, "building:1;bldg_cf:10;bldg_elev:1")
    before = board.copy()
    with pytest.raises(bridges.InvalidSite):
        plan.build(board)
    assert board == before


def test_a_plan_that_no_longer_opens_a_route_builds_nothing():
    board = bands(LAND, DEEP, LAND, LAND)
    plan = across(board)
    for x in range(3):
        board[x, 2] = DEEP
    before = board.copy()
    for failing in (plan, across(board, builders=[])):
        with pytest.raises(BoresightError):
            failing.build(board)
    assert board == before


@pytest.mark.parametrize(
    "options", [{"builders": ["engineers"]}, {"builders": 3}, {"tons": -1}, {"facing": "up"}]
)
def test_bad_input_is_refused(options):
    with pytest.raises(BoresightError):
        across(bands(LAND, DEEP, LAND), **options)


def test_enough_builders_means_that_some_sharing_out_works():
    rng = np.random.default_rng(0)
    kinds = [stock.LIGHT, stock.MEDIUM, stock.LAYER, stock.LIGHT_OR_LAYER, stock.MEDIUM_OR_LAYER]
    for _ in range(300):
        crew = [EngineerPlatoon((0, 0), int(n)) for n in rng.integers(3, size=rng.integers(3))]
        crew += [BridgeLayer(int(n)) for n in rng.choice([1, 3], rng.integers(3))]
        needs = rng.choice([*kinds, stock.ANYTHING], rng.integers(1, 5)).tolist()
        possible = any(
            all(
                stock.suffices(
                    stock.stock_of([builder], 30),
                    sum(need for need, by in zip(needs, shares, strict=True) if by == place),
                )
                for place, builder in enumerate(crew)
            )
            for shares in itertools.product(range(len(crew)), repeat=len(needs))
        )
        assert stock.suffices(stock.stock_of(crew, 30), sum(needs)) == possible


def random_board(rng, width, height):
    board = Board(width, height)
    terrains = ["", "water:2", "water:0", "impassable:1", "bridge:1:9;bridge_cf:40;bridge_elev:1"]
    for cell in board:
        terrain = rng.choice(terrains, p=[0.45, 0.35, 0.08, 0.07, 0.05]) if cell.y else ""
        board[cell] = Hex(int(rng.choice([-3, -1, 0, 0, 0, 1, 2])), str(terrain))
    return board


def with_one_more_span(board):
    for repair, place in enumerate((bridges.place_bridge, bridges.place_repaired_bridge)):
        for y, x, way in np.argwhere(bridges.batch.all_sites(board, repair=repair) == 0).tolist():
            built = board.copy()
            place(built, (x, y), bridges.ORIENTATIONS[way], 1, 30)
            yield built


def test_plans_are_as_short_as_exhaustive_search_finds():
    rng, counts = np.random.default_rng(3), []
    for _ in range(60):
        board, kind = random_board(rng, 2, 4), str(rng.choice(["tracked", "mek", "foot"]))
        trip, boards = ((0, 0), (1, 3), kind), [board]
        plan = plan_crossing(board, *trip)
        for spans in range(3):
            if costs := [route.cost for each in boards if (route := ground.route(each, *trip))]:
                assert (len(plan.spans), plan.route.cost) == (spans, min(costs))
                counts.append(spans)
                break
            boards = [new for each in boards if spans < 2 for new in with_one_more_span(each)]
        else:
            assert not plan or len(plan.spans) > 2
    assert counts.count(1) > 5 and counts.count(2) > 5


TERRAINS = {
    ".": "",
    "~": "water:2",
    "-": "water:0",
    "#": "impassable:1",
    "=": "water:1;bridge:1;bridge_cf:40;bridge_elev:0",  # with automatic exits
    "B": "building:1;bldg_cf:10;bldg_elev:1",
    "^": "bridge:1;bridge_cf:40;bridge_elev:1",
    "|": "bridge:1:9;bridge_cf:40;bridge_elev:1",
}


def sketch(text):
    """A board from rows of hexes, each a level and a sign for its terrain."""
    rows = [row.split() for row in text.split("/")]
    board = Board(len(rows[0]), len(rows))
    for x, y in board:
        board[x, y] = Hex(int(rows[y][x][:-1]), TERRAINS[rows[y][x][-1]])
    return board


# The spans and movement are those that benchmarks/exhaustive.py finds.
@pytest.mark.parametrize(
    ("text", "kind", "spans", "movement"),
    [
        pytest.param("-1. 1. 0. / 0= 0~ 0. / 0~ 0. -2|", "wheeled", 1, 16, id="opens an exit"),
        pytest.param("0. -1. 0. / 2. 1- 0~ / 1~ 0- 2~", "foot", 2, 12, id="anchors, then bears"),
        pytest.param("1. 0. / 0~ -1. / 3~ -2~ / 0- 1~", "foot", 2, 13, id="bears, then anchors"),
        pytest.param("-1. 0. / 0- 0B / 0# -2~ / 1^ 0~", "foot", 2, 11, id="points aside"),
        pytest.param("0. -1. 0. / -1. 1= 1. / 2. -1# 3.", "foot", 3, 16, id="leans on two"),
        pytest.param(
            "3. 3. 3. 0. / -2~ 1~ -2. 0. / 1. 2. 3. -1.", "hover", 2, 22, id="passes under its own"
        ),
    ],
)
def test_spans_that_serve_each_other(text, kind, spans, movement):
    board = sketch(text)
    trip = (0, 0), (board.width - 1, board.height - 1), kind
    plan = plan_crossing(board, *trip)
    assert (len(plan.spans), plan.route.cost) == (spans, movement)
    carry_out(board, plan, platoons(64))
    assert ground.route(board, *trip) == plan.route


def test_a_search_past_its_limit_stops_and_says_so(monkeypatch):
    monkeypatch.setattr(limits, "CROSSING_TRIALS", 100)
    plan = across(bands(LAND, *[DEEP] * 12, LAND))
    assert not plan and "plans of 12 spans or more were too many to try" in plan.reason


def test_builders_are_not_blamed_alone_for_a_search_that_stopped(monkeypatch):
    board = bands(LAND, DEEP, DEEP, LAND, width=40)
    board[1, 1] = board[1, 2] = FLOOR
    monkeypatch.setattr(limits, "CROSSING_TRIALS", 60)
    monkeypatch.setattr(drafting, "_thorough_patience", lambda land: 0)
    for x in range(2, 30):
        board[x, 1] = board[x, 2] = Hex(0, "impassable:1")
    board[0, 1] = Hex(0, "impassable:1")
    reason = across(board, tons=20, builders=platoons(1)).reason
    assert "builders at hand" in reason and "too many to try" in reason


def test_the_limit_on_spans_is_not_named_where_more_would_not_help():
    sealed = Hex(0, "building:1;bldg_cf:10;bldg_elev:1;bldg_armor:5")
    plan = plan_crossing(bands(sealed, LAND, *[DEEP] * 70), (1, 1), (1, 0), "tracked")
    assert "only infantry" in plan.reason and "limit" not in plan.reason


@needs_corpus
def test_a_canyon_of_many_levels_is_crossed():
    board = Board.load(CORPUS / "boards/River Canyon.board")
    assert 0 < len(plan_crossing(board, "1103", "0203", "tracked").spans) <= 9


def check_plans(board, rng, trips):
    """Carry out plans between random hexes, and count their spans."""
    spans = 0
    for _ in range(trips):
        start, goal = map(tuple, rng.integers((board.width, board.height), size=(2, 2)).tolist())
        kind, tons = rng.choice(["tracked", "wheeled", "mek"]), int(rng.choice([10, 20, 40, 45]))
        crew = [*platoons(rng.integers(8)), *map(BridgeLayer, rng.integers(1, 4, rng.integers(4)))]
        plan = plan_crossing(board, start, goal, kind, tons=tons, builders=crew)
        built = board.copy()
        carry_out(built, plan, crew)
        assert ground.route(built, start, goal, kind, tons=tons) == plan.route
        spans += len(plan.spans)
    return spans


def test_plans_on_random_boards_can_be_carried_out():
    rng = np.random.default_rng(4)
    assert sum(check_plans(random_board(rng, 7, 7), rng, 8) for _ in range(60)) > 150


@needs_corpus
def test_plans_on_real_rivers_and_canyons_can_be_carried_out():
    rng, spans = np.random.default_rng(5), 0
    for path in sorted(CORPUS.glob("boards/*")):
        board = Board.load(path)
        if board.layer("water").any() or (board.levels < -1).any():
            spans += check_plans(board, rng, 8)
    assert spans > 150
