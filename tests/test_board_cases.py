"""Boards against what MegaMek itself made of them."""

import zlib
from collections import Counter

import pytest
from support import BOARD_CASES, CORPUS, hex_rows, needs_corpus, real_answers

from boresight import BoresightError
from boresight.board import Board, combine, turned


def cases(*groups):
    found = [case for group in groups for case in BOARD_CASES[group]["cases"]]
    return pytest.mark.parametrize("case", found, ids=[case["name"] for case in found])


def invalid_hexes(board):
    return sum(problem.severity == "error" for problem in board.problems)


def assert_matches(board, expected):
    found = {
        "size": [board.width, board.height],
        "hexes": hex_rows(board),
        "structures": [
            {"kind": s.kind, "type": s.type, "hexes": list(map(list, s.hexes))}
            for s in board.structures
        ],
        "invalid_hexes": invalid_hexes(board),
        "tags": board.margins.tags,
        "description": "\n\n".join(board.margins.descriptions) or None,
    }
    assert {key: found[key] for key in expected} == expected


@cases("exits_and_structures", "syntax", "validity")
def test_a_board_loads_as_in_megamek(case):
    if "error" in case["expected"]:
        with pytest.raises(BoresightError, match=r"line \d"):
            Board.parse(case["board"])
    else:
        board = Board.parse(case["board"])
        assert_matches(board, case["expected"])
        assert Board.parse(board.dumps()) == board


@cases("combine")
def test_sheets_combine_as_in_megamek(case):
    sheets = [
        turned(Board.parse(text)) if turn else Board.parse(text)
        for text, turn in zip(case["sheets"], case["rotated"], strict=True)
    ]
    assert_matches(combine(sheets, across=case["grid"][0]), case["expected"])


def facts(board):
    hexes = {coords: board[coords] for coords in board}
    exits = "".join(
        f"{x},{y},{name},{hex_.terrains[name].exits}\n"
        for (x, y), hex_ in hexes.items()
        for name in ("water", "pavement", "road", "building", "bridge", "fuel_tank")
        if name in hex_.terrains
    )
    return {
        "size": [board.width, board.height],
        "level_sum": board.levels.sum(),
        "terrain_counts": Counter(n for h in hexes.values() for n in h.terrains if n != "none"),
        "exits_crc32": zlib.crc32(exits.encode()),
        "structures": Counter(structure.kind for structure in board.structures),
        "invalid_hexes": invalid_hexes(board),
    }


@needs_corpus
def test_every_real_board_loads_as_in_megamek_and_survives_saving(tmp_path):
    answers = real_answers("facts")
    assert len(answers) == len(list(CORPUS.glob("boards/*.board"))) > 0
    for name, expected in answers.items():
        board = Board.load(CORPUS / "boards" / name)
        assert facts(board) == expected, name
        board.save(tmp_path / "saved.board")
        assert Board.load(tmp_path / "saved.board") == board, name
