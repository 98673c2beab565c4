import pytest

from boresight import BoresightError, air
from boresight.air import weapons
from boresight.hexes import Arc

BLK = """\
# A licence comment, as newer files have.
<UUID>
0000
</UUID>
<UnitType>
AeroSpaceFighter
</UnitType>
<Name>
Héron
</Name>
<Model>
</Model>
<mul id:>
12
</mul id:>
<type>
Clan Level 2
</type>
<quirks>
easy_maintain
</quirks>
<overview>
<p>
A <b>fine</b> machine.
</p>
</overview>
<tonnage>
75.0
</tonnage>
<SafeThrust>
5
</SafeThrust>
<heatsinks>
12
</heatsinks>
<sink_type>
1
</sink_type>
<fuel>
400
</fuel>
<omni>
</omni>
<armor>
40
31
30
20
</armor>
<Nose Equipment>
ER Large Laser:OMNI
CLTargeting Computer
Cargo:SIZE:2.0
</Nose Equipment>
<Left Wing Equipment>
(R) medium laser
CLLRM20
</Left Wing Equipment>
<Wings Equipment>
Small Laser
</Wings Equipment>
<SafeThrust>
9
</SafeThrust>
"""


def test_a_file_of_the_newer_form_is_read_whole():
    design = air.parse_design(BLK)
    assert (design.name, design.safe_thrust, design.structural_integrity) == ("Héron", 5, 7)
    assert (design.armor, design.thresholds) == ((40, 30, 31, 20), (4, 3, 4, 2))
    assert design.omni and design.targeting_computer and design.double_heat_sinks
    assert [(mount.weapon.id, mount.arc) for mount in design.weapons] == [
        ("CLERLargeLaser", Arc.NOSE),
        ("Medium Laser", Arc.LEFT_WING_REAR),
        ("CLLRM20", Arc.LEFT_WING),
        ("Small Laser", Arc.NOSE),
    ]
    assert design.not_modelled == (
        "Cargo",
        "LRM 20 (it has no known ammunition, so it never fires)",
        "quirk easy_maintain",
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = BLK.replace("\n", " \r\n\r\n").replace("armor>", "ARMOR>")
    (tmp_path / "a.blk").write_bytes(text.encode(encoding))
    assert air.load_design(tmp_path / "a.blk") == air.parse_design(BLK)


def test_a_conventional_fighter_is_known_for_one():
    design = air.parse_design(BLK.replace("AeroSpaceFighter", "ConvFighter"))
    assert design.kind is air.Kind.CONVENTIONAL_FIGHTER


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("AeroSpaceFighter", "Tank", "line 6: this unit is a 'Tank', not a fighter"),
        ("75.0", "75,0", "line 28: <tonnage> must be a number"),
        ("31\n", "", "3 values, but needs four"),
        ("fuel>", "fuels>", "<fuel> block"),
        ("</Wings Equipment>", "", "line 59: '<wings equipment>' is never closed"),
        ("\n5\n", "\n500\n", "safe thrust must be at most 20"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(old, new, complaint):
    with pytest.raises(BoresightError, match=complaint):
        air.parse_design(BLK.replace(old, new))


def test_the_built_in_fighters_are_wholly_modelled():
    designs = air.built_in_designs()
    assert list(designs) == ["Avocet", "Dunlin", "Godwit", "Pipit"]
    assert all(design.weapons and not design.not_modelled for design in designs.values())


def test_equipment_in_a_block_of_no_known_location_is_listed():
    design = air.parse_design(BLK.replace("Wings Equipment", "Body Equipmnt"))
    assert "Small Laser (in the unknown block <body equipmnt>)" in design.not_modelled


def test_a_weapon_is_found_by_the_name_that_it_is_shown_under():
    shown = [item for item in weapons.catalogue().values() if isinstance(item, air.Weapon)]
    assert all(weapons.find(weapon.name).name == weapon.name for weapon in shown)
    assert weapons.find("Streak SRM 6", clan=True).id == "CLStreakSRM6"
