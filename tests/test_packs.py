import base64
import io
import json
import re
import struct
import sys
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from install_kit import board_text, run, write
from PIL import Image, ImageColor
from support import CORPUS, needs_corpus

from boresight._base import limits
from boresight.board import Board, Hex
from boresight.cli import check as command
from boresight.megamek import board_files, check
from boresight.view import layout
from boresight.view.colours import SEVERITY_COLOURS
from boresight.view.thumbnails import FEATURES, thumbnail

SOUND, INVALID = board_text(), board_text(3, 2, "woods:9")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def found(typed):
    return [Path(each.path).as_posix() for each in board_files(typed)]


def only_report(typed):
    (report,) = map(check, board_files(typed))
    return report


def patch_entry(path, offset, form, value):
    """Change a field of the first entry in a zip's directory."""
    data = bytearray(path.read_bytes())
    struct.pack_into(form, data, data.index(b"PK\x01\x02") + offset, value)
    path.write_bytes(data)


def test_folders_zips_and_wildcards_give_each_board_once():
    write(Path("[CW] maps/a.board"), SOUND)
    write(Path("[CW] maps/._a.board"), b"\0\5")
    write(Path("[CW] maps/read me.txt"), "hello")
    pack = {"x\\b.BOARD": SOUND, "__MACOSX/x/._b.BOARD": b"\0\5", "x/picture.png": b""}
    write(Path("[CW] maps/more/pack.ZIP"), pack)
    Path("[CW] maps/more/loop").symlink_to("..")
    both = ["[CW] maps/a.board", "[CW] maps/more/pack.ZIP/x/b.BOARD"]
    assert found("[CW] maps") == found("[CW] maps/**") == found("*maps") == both
    assert found("[CW] maps/?.board") == both[:1]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zips_names_keep_their_accents_with_no_flag_to_say_how(encoding):
    name = "Côte.board".encode(encoding)
    path = write(Path("a.zip"), {"x" * (len(name) - 6) + ".board": SOUND})
    path.write_bytes(re.sub(rb"x+\.board", name, path.read_bytes()))
    report = only_report(path)
    assert (report.path, report.verdict) == ("a.zip/Côte.board", "ok")


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda zip_: write(zip_, zip_.read_bytes()[:50]), "a.zip: this zip is damaged"),
        (lambda zip_: patch_entry(zip_, 16, "<I", 0), "a.zip/b.board: the zip is damaged"),
        (lambda zip_: patch_entry(zip_, 24, "<I", 2**30), "b.board: this unpacks to 1,073,741,824"),
        (lambda zip_: patch_entry(zip_, 8, "<H", 1), "b.board: this needs a password"),
        (lambda zip_: patch_entry(zip_, 10, "<H", zipfile.ZIP_LZMA), "with Deflate"),
        (lambda zip_: write(zip_, {"in.zip": zip_.read_bytes()}), "in.zip: a zip inside a zip"),
        (lambda zip_: write(zip_, {"a.txt": ""}), "a.zip: no .board file is here"),
        (lambda zip_: zip_.unlink(), "a.zip: cannot be read"),
    ],
)
def test_a_bad_zip_is_refused_by_name(spoil, complaint):
    spoil(write(Path("a.zip"), {"b.board": SOUND}))
    assert complaint in only_report("a.zip").unreadable
    assert {path.name for path in Path().iterdir()} <= {"a.zip"}


def test_a_zip_is_refused_when_its_boards_together_pass_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "ZIP_BYTES", len(SOUND))
    write(Path("a.zip"), {"a.board": SOUND, "b.board": SOUND})
    assert only_report("a.zip").unreadable.startswith("a.zip: this unpacks to")


def peak_bytes(work):
    work()  # imports and caches are not what is measured
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_an_entry_that_lies_about_its_size_is_not_unpacked():
    patch_entry(write(Path("a.zip"), {"b.board": bytes(20_000_000)}), 24, "<I", 100)
    assert "damaged" in only_report("a.zip").unreadable
    assert peak_bytes(lambda: only_report("a.zip")) < 1_000_000


def test_no_board_is_kept_once_it_is_checked(capfd):
    text = board_text(30, 30, "woods:9")

    def peak(count):
        pack = write(Path(f"{count}.zip"), {f"{number}.board": text for number in range(count)})
        return peak_bytes(lambda: run(capfd, "board", "check", pack))

    assert peak(30) < 1.5 * peak(3)


@pytest.mark.parametrize(
    ("name", "content", "refused", "code"),
    [
        ("2x2 a.board", SOUND, False, 0),
        ("a.board", board_text(terrain="wods:1"), False, 0),
        ("a.board", SOUND.encode("utf-8-sig"), True, 0),
        ("a.board", f"# a licence\n{SOUND}".encode("utf-8-sig"), False, 0),
        ("a.board", SOUND.encode("utf-16"), True, 0),
        ("a.board", INVALID, True, 1),
        ("a.board", SOUND.replace("size 2 2", "size 1 1"), True, 2),
    ],
    ids=["sound", "warning", "mark", "mark on comment", "utf-16", "error", "too many hexes"],
)
def test_which_boards_megamek_will_refuse(capsys, name, content, refused, code):
    answer = run(capsys, "board", "check", write(Path(name), content), "--json")
    assert (answer[0], json.loads(answer[1])[0]["refused"]) == (code, refused)


@pytest.mark.parametrize(
    ("name", "warned"), [("3X2_a", True), ("2x22", True), ("02x2 a", False), ("a 3x2", False)]
)
def test_a_size_that_starts_the_name_must_be_the_boards(name, warned):
    report = only_report(write(Path(f"{name}.board"), SOUND))
    assert ["but the board is 2x2" in each.message for each in report.problems] == [True] * warned


def test_the_report_groups_repeats_goes_on_and_ends_with_the_refused(capsys):
    write(Path("p.zip"), {"a.board": "junk", "b.board": INVALID, "c.board": SOUND})
    code, out, err = run(capsys, "board", "check", "none/*.board", "p.zip")
    assert (code, err.count("error: "), "p.zip/a.board" in err) == (2, 2, True)
    assert out.splitlines() == [
        "p.zip/b.board: error, 6 times: woods is 9 but must be from 1 to 3 "
        "[hex 0101 on line 2, hex 0201 on line 3, hex 0301 on line 4, and 3 more]",
        "p.zip/b.board: 6 errors, 0 warnings. MegaMek will refuse it",
        "p.zip/c.board: ok",
        "",
        "Checked 4 files: 1 ok, 1 with errors, 2 unreadable.",
        "MegaMek will refuse 2 boards:",
        "  p.zip/a.board",
        "  p.zip/b.board",
    ]
    assert run(capsys, "board", "check", "p.zip", "--all")[1].count("woods is 9") == 6


def test_a_board_of_many_different_problems_takes_few_lines():
    junk = "".join(f"junk {number}\n" for number in range(50))
    digest = only_report(write(Path("a.board"), junk + SOUND)).digest()
    assert (len(digest), digest[-1][1]) == (13, "and 38 more problems, which --all lists")


def test_a_long_run_shows_progress_only_on_a_terminal_and_spoils_no_json(capsys, monkeypatch):
    write(Path("p.zip"), {"a.board": SOUND, "b.board": SOUND})
    monkeypatch.setattr(command, "_PATIENCE", -1)
    assert run(capsys, "board", "check", "p.zip")[2] == ""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = run(capsys, "board", "check", "p.zip", "--json")
    assert (len(json.loads(out)), "Checking" in err, "/2" in err) == (2, True, True)


def test_a_thumbnail_has_each_hex_in_its_place_and_marks_the_faults():
    board = Board(5, 4)
    board[1, 0], board[2, 3] = Hex(0, "woods:1"), Hex(0, "woods:9")
    board[4, 1] = Hex(0, "wods:1")
    pixels = max(layout.extent(5, 4))
    picture = Image.open(io.BytesIO(thumbnail(board, board.problems, pixels))).convert("RGB")
    special = {(1, 0): FEATURES["woods"], (2, 3): SEVERITY_COLOURS["error"]}
    special[4, 1] = SEVERITY_COLOURS["warning"]
    for cell in board:
        x, y = layout.centre(cell)
        colours = {picture.getpixel((x + 0.9 * dx, y + 0.9 * dy)) for dx, dy in layout.CORNERS}
        assert colours == {ImageColor.getrgb(special.get(cell, "#cfdfa8"))}


def test_the_contact_sheet_shows_every_file_as_text_with_the_refused_first(capsys):
    hostile = "<img src=x onerror=alert(1)>\x07"
    pack = {"fine.board": SOUND, f"{hostile}.board": INVALID, "junk.board": "junk"}
    write(Path("p.zip"), pack | {"none.board": "size 0 0", "long.board": board_text(1, 900)})
    out = run(capsys, "board", "check", "p.zip", "--out", "s.html", "--json")[1]
    page = Path("s.html").read_text("utf-8")
    names = re.findall(r"<h3 .*?>(.*)</h3>", page)
    assert names == ["&lt;img src=x onerror=alert(1)&gt;\ufffd", "junk", "fine", "none", "long"]
    assert len(json.loads(out)) == 5
    pictures = [base64.b64decode(each) for each in re.findall(r'base64,([^"]*)', page)]
    assert [max(Image.open(io.BytesIO(png)).size) for png in pictures] == [560, 320, 320]


def test_a_contact_sheet_is_not_written_over_a_pack(capsys):
    before = write(Path("p.zip"), {"a.board": SOUND}).read_bytes()
    assert run(capsys, "board", "check", "p.zip", "--out", "p.zip")[:2] == (2, "")
    assert Path("p.zip").read_bytes() == before


@needs_corpus
def test_the_real_boards_as_a_pack(capsys):
    paths = sorted(CORPUS.glob("boards/*.board"))
    write(Path("p.zip"), {path.name: path.read_bytes() for path in paths})
    reports = json.loads(run(capsys, "board", "check", "p.zip", "--json", "--out", "s.html")[1])
    invalid = [any(p.severity == "error" for p in Board.load(path).problems) for path in paths]
    assert [report["refused"] for report in reports] == invalid
    assert Path("s.html").stat().st_size < 4_000_000
