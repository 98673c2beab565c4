import copy
import pickle

import numpy as np
import pytest
from fuzz_kit import seeded
from hypothesis import given
from hypothesis import strategies as st

from boresight import BoresightError
from boresight._base import files, limits
from boresight.board import Board, Hex, combine, generate, splitting, turned
from boresight.hexes import Coords

FULL = """\
# Drawn for the café league
size 2 2
option exit_roads_to_pavement false
option mystery 7
tag "Rivière"
description "Say \\"hold\\"\\nand wait"
background "maps\\\\old.jpg"
note 0201 "ford"
hex 0101 1 "woods:1;moss:2" "grass"
# the river
hex 0201 0 "water:1" ""
hex 0102 2 "cliff_top:1:63" "" # steep
hex 0202 0 "road:1:9" ""
end
drawn in spring
"""
PLAIN = 'size 1 2\nhex 0101 1 "woods:1;rough:1" "été"\nhex 0102 0 "" ""\nend\n'


def hexes(board):
    return [board[coords] for coords in board]


def test_saving_loses_nothing(tmp_path):
    board = Board.parse(FULL)
    board.save(tmp_path / "a.board")
    again = Board.load(tmp_path / "a.board")
    assert again == board
    assert again.margins.notes == [((1, 0), "ford")]
    assert again.margins.descriptions == ['Say "hold"\nand wait']
    for kept in ("café", "mystery 7", "moss:2", "# the river", "# steep", "1:63", "in spring"):
        assert kept in again.dumps()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n", " \n\t"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "a.board").write_bytes(PLAIN.replace("\n", line_end).encode(encoding))
    board = Board.load(tmp_path / "a.board")
    assert board == Board.parse(PLAIN)
    assert len(board.problems) == (encoding in ("utf-8-sig", "utf-16"))


@pytest.mark.parametrize(
    "typed",
    [
        '"Woods:1;ROUGH:1"',
        '"woods:1; rough:1"',
        "'woods:1;rough:1'",
        "woods:1; rough:1",
        "\u201cwoods:1;rough:1\u201d",
    ],
)
def test_what_megamek_would_misread_is_read_as_meant_with_a_warning(typed):
    board = Board.parse(PLAIN.replace('"woods:1;rough:1"', typed))
    assert board == Board.parse(PLAIN)
    assert {(p.severity, p.line, p.coords) for p in board.problems} == {("warning", 2, (0, 0))}


def test_each_problem_has_its_line_and_hex_and_the_board_still_loads():
    board = Board.parse(
        'size 2 2\n\nhex 0101 0 "magma:0"\njunk size 9 9\nhex 0201 0 "wods:1"\nhex 0202 0\nend'
    )
    assert [(p.severity, p.line, p.coords) for p in board.problems] == [
        ("error", 3, (0, 0)),
        ("warning", 4, None),
        ("warning", 5, (1, 0)),
        ("warning", 6, (0, 1)),
        ("warning", 7, (1, 1)),
    ]
    assert "Did you mean 'woods'" in board.problems[2].message
    assert not board.cut_off


def test_a_cut_off_file_is_known_for_one():
    for length in range(len(PLAIN) - len("\nend\n")):
        with pytest.raises(BoresightError):
            Board.parse(PLAIN[:length]).require_whole()
    with pytest.raises(BoresightError, match=r"line 3: .* 1 of its 2 hexes"):
        Board.parse(PLAIN[: PLAIN.index("hex 0102")]).require_whole()
    with pytest.raises(BoresightError, match="line 2, hex 0101: the terrain 'woo'"):
        Board.parse(PLAIN[: PLAIN.index("ds:1")])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "no `size` line"),
        ("size 2001 2000", "limit is 4,000,000"),
        ("size -1 2", "line 1: .*at least 0"),
        ("size 1", "line 1: `size` takes"),
        ("size 1 1\nsize 2 2", "line 2: .*second `size`"),
        ('size 1 1\nhex 0101 "woods:1"', "line 2, hex 0101: the level"),
        ('size 1 1\nhex 0101 0 "" "" ""', "one value too many"),
        ('size 1 1\nhex 0101 0 "road:9999999999"', "at most"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place(text, complaint):
    with pytest.raises(BoresightError, match=complaint):
        Board.parse(text)


def test_files_that_are_missing_or_too_large_are_named(tmp_path, monkeypatch):
    with pytest.raises(BoresightError, match=r"gone\.board: cannot be read"):
        Board.load(tmp_path / "gone.board")
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    (tmp_path / "big.board").write_text(FULL, "utf-8")
    with pytest.raises(BoresightError, match=r"big\.board: .* past the limit"):
        Board.load(tmp_path / "big.board")


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        path.touch()
        raise OSError(28, "No space left on device")

    (tmp_path / "a.board").write_text("old")
    monkeypatch.setattr(files.Path, "write_bytes", fill_the_disk)
    with pytest.raises(BoresightError, match="No space"):
        Board(2, 2).save(tmp_path / "a.board")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("size", [(30, 150), (70, 100), (110, 110)])
def test_labels_past_99_round_trip(size):
    board = generate(*size, seed=1)
    board.margins.notes += [(Coords(size[0] - 10, 0), "a"), (Coords(9, size[1] - 10), "b")]
    again = Board.parse(board.dumps())
    assert (again, again.problems) == (board, [])


def test_no_structure_vanishes():
    board = Board.parse(
        'size 1 3\nhex 0101 0 "building:1:8;bldg_cf:15;bldg_elev:1"\n'
        'hex 0102 0 "building:3:1;bldg_cf:90;bldg_elev:1"\nhex 0103 0 "bridge:0"\nend'
    )
    assert [(s.kind, len(s.hexes)) for s in board.structures] == [("building", 2), ("bridge", 1)]
    assert [p.severity for p in board.problems] == ["warning", "warning", "error"]


terrains = st.sampled_from(["", "road:1", "water:2", "pavement:1", "cliff_top:1:63", "bridge:1"])
edits = st.tuples(st.integers(0, 3), st.integers(0, 2), st.integers(0, 2), terrains)


@given(st.lists(edits, max_size=12))
def test_an_edited_board_answers_as_a_freshly_loaded_one(changes):
    def layers(board):
        exits = map(board.exits, ("road", "water", "cliff_top"))
        return np.stack([board.levels, board.has("road"), board.layer("water"), *exits])

    board = Board(4, 3)
    for x, y, level, terrain in changes:
        layers(board), board.problems, board.structures
        board[x, y] = Hex(level, terrain)
    fresh = Board.parse(board.dumps())
    assert board.revision == len(changes)
    assert (hexes(board), board.structures) == (hexes(fresh), fresh.structures)
    assert [p.coords for p in board.problems] == [p.coords for p in fresh.problems]
    assert (layers(board) == layers(fresh)).all()


def test_the_only_write_is_to_set_a_hex():
    board = Board(2, 2)
    with pytest.raises(ValueError, match="read-only"):
        board.levels[0, 0] = 1
    with pytest.raises(AttributeError, match="immutable"):
        board[0, 0].level = 1
    with pytest.raises(BoresightError, match="off the 2x2 board"):
        board[-1, 0] = Hex(1)
    for other in (board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        other[0, 0] = Hex(1)
    assert (board[0, 0], board.revision) == (Hex(), 0)


def test_trees_take_their_height_with_them():
    assert Hex(0, "woods:1").without("woods") == Hex()
    assert Hex(0, "woods:1").with_terrain("woods", 3) == Hex(0, "woods:3;foliage_elev:3")


def test_turning_keeps_cliffs_and_notes_and_twice_is_no_change():
    board = Board.parse(FULL)
    once = turned(board)
    assert board[0, 1].terrains["cliff_top"].exits == 0b000101
    assert once[1, 0].terrains["cliff_top"].exits == 0b101000
    assert once.margins.notes == [((0, 1), "ford")]
    assert turned(once) == board


def test_sheets_that_would_scramble_are_refused():
    odd = Board(3, 2)
    assert combine([odd, odd], across=1).height == 4
    for attempt, complaint in [
        (lambda: combine([odd, odd]), "odd width"),
        (lambda: turned(odd), "odd width"),
        (lambda: combine([Board(2, 2), Board(2, 3)]), "sheet 2 is 2x3"),
        (lambda: combine([odd] * 3, across=2), "do not fill"),
    ]:
        with pytest.raises(BoresightError, match=complaint):
            attempt()


@given(st.integers(1, 24), st.integers(1, 24), st.integers(0, 99), *[st.integers(0, 2)] * 3)
def test_generated_boards_are_valid_and_repeatable(width, height, seed, rivers, canyons, roads):
    def made():
        return generate(width, height, seed=seed, rivers=rivers, canyons=canyons, roads=roads)

    assert made() == made()
    assert Board.parse(made().dumps()).problems == []


def test_generated_terrain_has_what_was_asked_for():
    board = generate(40, 40, seed=4, hills=4, canyons=1)
    assert board.has("water").any(axis=0).all()
    assert (board.levels < 0).any(axis=0).all()
    assert board.levels.max() > 1
    assert 0.1 < board.has("woods").mean() < 0.25
    assert "bridge" in {structure.kind for structure in board.structures}
    assert board != generate(40, 40, seed=5, hills=4, canyons=1)


@given(st.data())
def test_a_mangled_file_is_refused_or_survives_saving(data):
    cut = data.draw(st.integers(0, len(FULL)))
    noise = data.draw(st.text(" \n\t\"'\\#/:;-019ehx\u00e9", max_size=4))
    try:
        board = Board.parse(FULL[:cut] + noise + FULL[cut + data.draw(st.integers(0, 5)) :])
    except BoresightError:
        return
    assert Board.parse(board.dumps()) == board


def outcome(text):
    try:
        board = Board.parse(text)
    except BoresightError as error:
        return str(error)
    return board.dumps(), board.problems, board.cut_off


@pytest.mark.parametrize("size", [(3, 2), (101, 2), (1, 101)])
def test_the_quick_way_to_split_a_file_agrees_with_the_general_one(size, monkeypatch):
    scraps = [*' 0#"\r\n\0\xe9\ud800', "", "\nend\n", "\nHEX 0101", "\nhex ", "\nsize 1 1"]
    saved = generate(*size, seed=1).dumps()
    texts = [saved, saved.replace("\n", "\r\n")]
    for _, rng in seeded(200):
        text = rng.choice(texts[:2])
        place = rng.randrange(len(text))
        texts.append(text[:place] + rng.choice(scraps) + text[place + rng.randrange(2) :])
    monkeypatch.setattr(splitting, "_STRETCH", 50)
    assert all(map(splitting._split_tidy, texts[:2]))
    quick = list(map(outcome, texts))
    monkeypatch.setattr(splitting, "_split_tidy", lambda text: None)
    assert quick == list(map(outcome, texts))
