"""Parsing, validating and grouping boards that are held in memory."""

from timing import CORPUS, best, versus

from boresight.board import Board, generate

MEGAMEK_A_HEX = 0.86e-6


def rows():
    if CORPUS:
        texts = [path.read_bytes().decode() for path in sorted(CORPUS.glob("boards/*.board"))]
    else:
        sizes = [(16, 17), (64, 68), (160, 170)]
        texts = [generate(*size, seed=seed).dumps() for size in sizes for seed in range(3)]
    sized = [(load(text).levels.size, text) for text in texts]
    for name, target, group in (
        ("16x17", 1, [pair for pair in sized if pair[0] == 16 * 17]),
        ("64x68 and up", 2, [pair for pair in sized if pair[0] >= 64 * 68]),
    ):
        times = best(*(lambda text=text: load(text) for _, text in group))
        each = [taken / hexes for taken, (hexes, _) in zip(times, group, strict=True)]
        work = f"load a board, a hex, {name}"
        mean = sum(each) / len(each)
        yield versus(f"{work}: mean of {len(each)}", mean, "MegaMek", MEGAMEK_A_HEX, target)
        yield versus(f"{work}: slowest", max(each), "MegaMek", MEGAMEK_A_HEX)


def load(text):
    board = Board.parse(text)
    _ = board.problems, board.structures
    return board
