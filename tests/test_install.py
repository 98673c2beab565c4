import json
import shutil

import pytest
from install_kit import blk, board_text, mock_install, run, write
from support import CORPUS, needs_corpus

from boresight import BoresightError, air
from boresight.air.blk import read_heading
from boresight.board import Board
from boresight.megamek import Install, find_install


@pytest.fixture
def folder(tmp_path):
    return mock_install(tmp_path / "mm")


@pytest.mark.parametrize(
    ("typed", "name", "thrust"),
    [
        ("Shrike SK-1", "Shrike SK-1", 6),
        ("  SHRIKE\xa0 sk\u201310 ", "Shrike SK-10", 7),
        ("heron h-2", "Hérøn H-2", 8),
        ("He\u0301røn", "Hérøn H-2", 8),
        ("Skua", "Skua", 6),
        ("Tern T", "Tern T", 6),
        ("kite k-1", "Kite K-1", 9),
        ("butcher b-1", "Shrike SK-1", 6),
        ("Book 2\\unrelated", "Skua", 6),
        ("Dunlin", "Dunlin", 10),
    ],
)
def test_a_fighter_is_found_by_name(folder, typed, name, thrust):
    design = Install(folder).fighter(typed)
    assert (design.name, design.safe_thrust) == (name, thrust)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("Shrike", "ambiguous. Name one of these:\n  Shrike SK-1\n  Shrike SK-10$"),
        ("Herron H-2", "Did you mean 'Hérøn H-2'"),
        ("SK-10", "Did you mean 'Shrike SK-10'"),
        ("badger b", "'Badger B' cannot be flown: its type is 'Tank'"),
        ("Ogre OG-1", "its type is 'Mek'"),
        ("A", "there is no fighter 'A'"),
        ("", "there is no fighter ''"),
    ],
)
def test_a_name_that_gives_no_one_fighter_says_why(folder, typed, complaint):
    with pytest.raises(BoresightError, match=complaint):
        Install(folder).fighter(typed)


def test_copies_are_one_fighter_and_namesakes_are_listed_as_they_can_be_typed(folder):
    write(folder / "data/mekfiles/copy.blk", blk("Skua"))
    write(folder / "userdata/data/mekfiles/tuned.blk", blk("Shrike", "SK-1", thrust=11))
    install = Install(folder)
    assert install.fighter("Skua").name == "Skua"
    with pytest.raises(BoresightError, match="ambiguous") as refused:
        install.fighter("Shrike SK-1")
    candidates = str(refused.value).split("\n  ")[1:]
    assert [install.fighter(each).safe_thrust for each in candidates] == [6, 11]


def test_a_name_in_use_outranks_a_change_of_that_name(folder):
    write(folder / "data/mekfiles/old.blk", blk("Butcher", "B-2", thrust=3))
    assert Install(folder).fighter("Butcher B-1").safe_thrust == 3


def test_search_finds_fighters_by_any_part_of_their_names(folder):
    install = Install(folder)
    assert [unit.name for unit in install.search("sk1 SHR")] == ["Shrike SK-1", "Shrike SK-10"]
    assert (len(install.search()), install.search("Badger")) == (6, [])


def test_the_older_layout_has_several_zips(tmp_path):
    write(tmp_path / "data/mechfiles/fighters.ZIP", {"3025\\a.blk": blk("Skua", "", "Aero")})
    write(tmp_path / "data/mechfiles/mechs.zip", {"o.mtf": "Version:1.0\r\nOgre\r\nOG-1\r\n"})
    assert Install(tmp_path / "data").fighter("skua").name == "Skua"
    with pytest.raises(BoresightError, match="'Mek'"):
        Install(tmp_path).fighter("Ogre OG-1")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", " \r\n\r\n", "\r"])
def test_a_unit_is_found_however_it_was_saved(tmp_path, encoding, line_end):
    text = blk("Pétrel", "P-1").replace("Name>", "NAME>").replace("\n", line_end)
    write(tmp_path / "data/mekfiles/a.zip", {"a.blk": text.encode(encoding)})
    assert Install(tmp_path).fighter("Petrel P-1") == air.parse_design(blk("Pétrel", "P-1"))


def test_a_heading_is_read_as_the_whole_file_would_be():
    text = blk("# a comment\nSkua", "# none") + "<Model>\nlater\n</Model>"
    assert read_heading(text).name == air.parse_design(text).name == "Skua"


def test_a_damaged_zip_is_named_and_hides_no_other_fighter(folder, caplog):
    stock = folder / "data/mekfiles/unit_files.zip"
    stock.write_bytes(stock.read_bytes()[:-30])
    install = Install(folder)
    assert install.fighter("Kite").name == "Kite K-1"
    assert "unit_files.zip: this zip is damaged" in caplog.text
    with pytest.raises(BoresightError, match=r"It may be in .*unit_files\.zip"):
        install.fighter("Skua")


def test_a_broken_fighter_is_named_with_its_line(folder, capsys):
    write(folder / "data/mekfiles/x.zip", {"bad.blk": blk("Shrike", "X", thrust="fast")})
    with pytest.raises(BoresightError, match=r"x\.zip/bad\.blk: line \d+: <SafeThrust>"):
        Install(folder).fighter("Shrike X")
    code, out, err = run(capsys, "units", "shrike", "--megamek", folder)
    assert (code, "2 fighters" in out, "bad.blk" in err) == (0, True, True)


def test_the_install_is_the_argument_or_else_the_variable(folder, tmp_path, monkeypatch):
    assert find_install() is None
    monkeypatch.setenv("BORESIGHT_MEGAMEK", f'"{folder}"')
    assert find_install().folder == folder
    monkeypatch.setenv("BORESIGHT_MEGAMEK", str(tmp_path))
    assert find_install(folder).folder == folder
    with pytest.raises(BoresightError, match=r"BORESIGHT_MEGAMEK: .* not a MegaMek folder"):
        find_install()


def test_a_board_is_found_by_name(folder):
    write(folder / "data/boards/pack.zip", {"St. Ives.BOARD": board_text(3, 3)})
    install = Install(folder)
    assert {install.board(name).width for name in ("4x4 Côte.board", "cote", "set 1/COTE")} == {4}
    assert install.board("st. ives").width == 3
    assert install.board("Set 2/2x2 Hills").has("rough").all()
    with pytest.raises(BoresightError, match=r"Set 1/2x2 Hills.board\n.*Set 2/2x2 Hills.board"):
        install.board("hills")
    with pytest.raises(BoresightError, match="Did you mean '4x4 Côte'"):
        install.board("4x4 Coat")


@pytest.mark.parametrize(
    "line",
    [
        "board check cote",
        "board show cote",
        "board draw cote --out a.svg",
        "board combine cote cote --out a.board",
        "route cote 0101 0404",
        "sight cote 0101 0404",
        "bridge sites cote",
        "shot 0101 5 0104 5 --board cote",
    ],
)
def test_commands_take_a_board_by_name_and_leave_the_install_alone(
    folder, line, monkeypatch, capsys
):
    monkeypatch.chdir(folder.parent)
    assert run(capsys, *line.split())[0] == 2
    monkeypatch.setenv("BORESIGHT_MEGAMEK", str(folder))
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    assert run(capsys, *line.split())[0] == 0
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


def test_units_lists_several_and_shows_one(folder, capsys):
    def units(*words):
        return run(capsys, "units", *words, "--megamek", folder)

    assert "2 fighters" in units("shrike")[1]
    shown = units("shrike", "sk-1")[1]
    assert "Book 1/Shrike SK-1.blk" in shown and "Not modelled: quirk easy_pilot" in shown
    (facts,) = json.loads(units("Butcher B-1", "--json")[1])
    assert (facts["name"], facts["armor"]["nose"]) == ("Shrike SK-1", 62)
    assert facts["ammo"] == {"SRM 6": 15}
    assert "Kite K-1" in units(folder / "data/mekfiles/mine/Kite.BLK")[1]
    code, _, err = units("Badger B")
    assert (code, "'Tank'" in err) == (2, True)


def test_units_has_the_built_in_fighters_with_no_install(capsys):
    listed = json.loads(run(capsys, "units", "--json")[1])
    assert [each["name"] for each in listed] == list(air.built_in_designs())
    assert "--megamek" in run(capsys, "units", "Transit")[2]
    assert "Example: boresight units" in run(capsys, "units", "--help")[1]


def test_a_units_name_stays_text_in_the_terminal(tmp_path, capsys):
    write(tmp_path / "data/mekfiles/a.zip", {f"{n}.blk": blk("[bold]\x1b[2J", n) for n in "AB"})
    for words in ("bold", "bold 2J A"):
        out = run(capsys, "units", words, "--megamek", tmp_path)[1]
        assert "[bold]" in out and "\x1b" not in out


@needs_corpus
def test_every_real_fighter_and_board_is_found_by_name(tmp_path):
    units = sorted(CORPUS.glob("units/*.blk"))
    stock = {f"fighters/Book/{number}.blk": path.read_bytes() for number, path in enumerate(units)}
    write(tmp_path / "data/mekfiles/unit_files.zip", stock)
    shutil.copytree(CORPUS / "boards", tmp_path / "data/boards/Pack")
    install = Install(tmp_path)
    assert len(install.search()) == len(units) == 40
    for design in map(air.load_design, units):
        assert install.fighter(design.name.upper()) == design
    for path in CORPUS.glob("boards/*.board"):
        assert install.board_file(path.stem).name == path.name
    assert install.board("Yucatan") == Board.load(CORPUS / "boards/75x25 Yucatan.board")
