"""Whatever is typed, a command answers or says what is wrong."""

import itertools
import random

import pytest
from fuzz_kit import SCALE, survive
from install_kit import run

from boresight.board import Board, Hex

TYPED = [
    *("", " ", "0", "-1", "1.5", "1e99", "1e999", "nan", "9" * 30, "9" * 5_000, "²", "0,0", "1,"),
    *("9999", "x", "x=", "=", "[/b]", "\x1b[31m", "\udcff", "\udcff.svg", "no/such.svg", "*", "."),
]
COMMANDS = [
    "shot 0505 5 0510 3 --unit Avocet --target-facing S --venue low_altitude --out a.svg",
    "battle --blue Pipit --red Pipit --set rounds=1 --bot greedy --seed 1 --out a.json",
    "battle duel --set seconds=1 --bot ace",
    "board generate 4 4 --seed 2 --hills 1 --woods 0.1 --rivers 1 --out b.board --force",
    "board combine a.board a.board --turn 2 --out b.board --force",
    "board check a.board --out a.html",
    "board show a.board --hex 0202",
    "board draw a.board --dead-zone 0202 --altitude 5 --out a.svg",
    "gunnery T/I X-W 350 --skill ace --angle 100 --roll 9 --out a.svg",
    "bridge check a.board 0203 N-S",
    "bridge plan a.board 0201 0205 --kind tracked --tons 20 --engineers 1 --out a.svg",
    "bridge place a.board 0203 N-S --out b.board --force",
    "route a.board 0201 0205 --kind mek --tons 60 --out a.svg",
    "route a.board 0201 --facing S --mp 4 --out a.svg",
    "sight a.board 0201 0205 --out a.svg",
    "units Pipit",
    "orbit --planet moon --height 50km --speed 1 --direction 9 --ticks 4 --galileo --out a.svg",
    "orbit --planet moon --aim 60 --by least --out a.csv",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_odd_words(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    river = Board(4, 5)
    for x in range(4):
        river[x, 2] = Hex(0, "water:2")
    river.save("a.board")
    words = command.split()
    assert run(capsys, *words)[0] == 0

    values = [place for place, word in enumerate(words) if place and not word.startswith("--")]
    changes = list(itertools.product(values, TYPED))
    random.Random(0).shuffle(changes)
    cases = [[*words[:place], odd, *words[place + 1 :]] for place, odd in changes[: 10 * SCALE]]
    survive(((ascii(case)[:200], case) for case in cases), lambda case: run(capsys, *case))
