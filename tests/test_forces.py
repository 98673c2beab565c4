import pytest
from install_kit import blk, mock_install, write
from support import CORPUS, needs_corpus

from boresight import BoresightError
from boresight.megamek import Install, load_mul, read_force
from boresight.megamek.counts import split_counts

LIST = """<?xml version="1.0" encoding="UTF-8"?>
<unit version="0.50.07">
  <entity chassis="Hérøn" model="H-2" type="Aerodyne" commander="false">
    <pilot size="1" name="Åsa" gunnery="2" piloting="3"/>
    <location index="0">Nose<slot index="1" type="PPC"/></location>
  </entity>
  <entity chassis="Ogre" model="OG-1"><pilot gunnery="99" piloting="5"/></entity>
  <entity chassis="Badger" model="B" type="Tracked"/>
  <entity chassis="Troll" model="TR-1" type="Biped"/>
  <entity chassis="Gnome" model="G"/>
  <entity chassis="Butcher" model="B-1"/>
</unit>
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Install(mock_install(tmp_path / "mm"))


def flown(roster):
    return [(e.count, e.design.name, e.gunnery, e.piloting) for e in roster.entries]


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("2x Transit TR-10, Sabre SB-29", [(2, "Transit TR-10"), (1, "Sabre SB-29")]),
        ("4x X-W ace,", [(4, "X-W ace")]),
        (" 2 X Xerxes ,3\xd7Sai, ,12xSai", [(2, "Xerxes"), (3, "Sai"), (12, "Sai")]),
        ("4 X-W, 2x2.mul", [(1, "4 X-W"), (1, "2x2.mul")]),
        ('2x "a, b.blk", Sai (Early, rare)', [(2, "a, b.blk"), (1, "Sai (Early, rare)")]),
    ],
)
def test_a_list_is_split_into_counts_and_names(typed, items):
    assert split_counts(typed) == items


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        (" , ", "names no unit"),
        ("2x", "a count with no name"),
        ("0x Avocet", "at least 1, not 0"),
        ("-2x Avocet", "at least 1, not -2"),
        ("500x Avocet, 13x Pipit", "at most 512, not 513"),
        ("Avocett", "Did you mean 'Avocet'"),
        ("Transit TR-10", "--megamek"),
        ("gone.blk", r"gone\.blk: cannot be read"),
        ("gone.mul", r"gone\.mul: cannot be read"),
    ],
)
def test_a_bad_force_is_refused(typed, complaint):
    with pytest.raises(BoresightError, match=complaint):
        read_force(typed)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [LIST, f"\n{LIST}".replace("\n", "\r\n")], ids=["tidy", "edited"])
def test_a_force_list_gives_its_fighters_and_why_the_rest_stay(install, tmp_path, text, encoding):
    roster = load_mul(write(tmp_path / "a.mul", text.encode(encoding)), install)
    assert flown(roster) == [(1, "Hérøn H-2", 2, 3), (1, "Shrike SK-1", 4, 5)]
    assert list(map(str, roster.skipped)) == [
        "Ogre OG-1: its type is 'Mek', which is not a fighter",
        "Badger B: its type is 'Tank', which is not a fighter",
        "Troll TR-1: it moves as 'Biped', so it is not a fighter",
        "Gnome G: the install has no unit of this name",
    ]


def test_names_files_and_lists_mix(install, tmp_path):
    write(tmp_path / "a.MUL", LIST)
    write(tmp_path / "2x own, new.blk", blk("Own"))
    roster = read_force('2x a.MUL, 3x kite, "2x own, new.blk", pipit', install)
    assert [entry[:2] for entry in flown(roster)] == [
        (2, "Hérøn H-2"),
        (2, "Shrike SK-1"),
        (3, "Kite K-1"),
        (1, "Own"),
        (1, "Pipit"),
    ]
    assert len(roster.skipped) == 4
    assert flown(read_force("2x own, new.blk")) == [(1, "Own", 4, 5)]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f'<!DOCTYPE unit [<!ENTITY e0 "ha">{LAUGHS}]><unit>&e12;</unit>', "DOCTYPE"),
        ('<!DOCTYPE unit [<!ENTITY e SYSTEM "other.txt">]><unit>&e;</unit>', "DOCTYPE"),
        ("\n" + LIST[: LIST.index("<location")], "line 6: the XML is broken"),
        ("", "line 1: the XML is broken"),
        ("<record/>", "starts with <unit>, not '<record>'"),
        ("<unit><entity/></unit>", "entity 1 has no name"),
        (f"<unit>{'<entity/>' * 2001}</unit>", "at most 2,000"),
        ('<unit><entity chassis="Badger" model="B"/></unit>', "no fighter to fly.\n  Badger B"),
        (LIST.replace('"2"', '"9"'), "entity 1: gunnery must be at most 8"),
        (LIST.replace('"3"', '"3.5"'), "entity 1: piloting must be a whole number, not '3.5'"),
        (LIST.replace("Hérøn", "Albatross"), "entity 1: there is no fighter 'Albatross H-2'"),
        (LIST.replace('"Gnome" model="G"', '"Shrike" model="SK-2"'), "entity 5: .* Did you mean"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_force_list_is_refused_by_name(install, tmp_path, text, complaint):
    write(tmp_path / "a.mul", text)
    with pytest.raises(BoresightError, match=rf"^a\.mul: .*{complaint}"):
        read_force("a.mul", install)


def test_no_unit_is_skipped_as_missing_while_a_zip_is_unreadable(install, tmp_path):
    write(install.folder / "data/mekfiles/more.zip", b"PK")
    with pytest.raises(BoresightError, match=r"'Gnome G' .* It may be in .*more\.zip"):
        load_mul(write(tmp_path / "a.mul", LIST), install)


@needs_corpus
def test_a_force_of_real_fighters(tmp_path):
    stock = {f"fighters/{path.name}": path.read_bytes() for path in CORPUS.glob("units/*.blk")}
    write(tmp_path / "data/mechfiles/fighters.zip", stock)
    entity = '<entity chassis="Yùn" model="Y-2"><pilot gunnery="1" piloting="2"/></entity>'
    listed = write(tmp_path / "a.mul", f"<unit>{entity}</unit>")
    roster = read_force(f'4x sabre sb-29, "{listed}"', Install(tmp_path))
    assert flown(roster) == [(4, "Sabre SB-29", 4, 5), (1, "Yun Y-2", 1, 2)]
