"""Verdicts on a laboratory's own table. Expected values are arithmetic on the formulas of T 166, T 283 and R 46."""

import pytest

from engine.asphalt.specifications.specification import load_specification, shipped_specification
from engine.errors import InputError
from engine.output.tables import check_tables
from engine.what_if.many_mixes import check_table, packings
from engine.what_if.specimens import worked_out
from tests.tables import frame, read

OWN = 'name = "Own"\nrules = [{}]\n[[sizes]]\nnmas_mm = 12.5'


def judged(source, key="m323"):
    return check_table(read(source), shipped_specification(key), 5).set_index("rule")


def test_masses_heights_and_loads_are_worked_out_and_judged():
    """Gmb is 4800 / 2000 = 2.400, the density at Nini is 96 x 115 / 127 = 86.9, and TSR is 14 / 20."""
    checks = judged(
        "Mix,Pb,Dry mass (g),SSD (g),Submerged mass (g),Gmm,Height Nini (mm),Height Ndes (mm),"
        "Dry load (kN),Conditioned load (kN),Thickness (mm),Diameter (mm),NMAS\n"
        "A,5.2,4800,4810,2810,2.5,127,115,,,,,12.5\n"
        "A,5.2,,,,2.5,,,20,,95,150,12.5\n"
        "A,5.2,,,,2.5,,,,14,95,150,12.5\n"
    ).loc[["va_pct", "gmm_nini_pct", "tsr_pct"]]
    assert checks["value"].tolist() == [4.0, 86.9, 70]
    assert checks["verdict"].tolist() == ["passed", "passed", "failed"]


def test_swapped_masses_are_named():
    _, (slip,) = worked_out(read("Mix,Pb,Dry mass (g),SSD (g),Submerged mass (g),Gmm\nA,5.2,4810,4800,2810,2.5\n"))
    assert slip.message.startswith("A: Specimen 1") and "swapped" in slip.message


def test_a_cracking_specimen_at_field_voids_does_not_fail_the_design_voids():
    checks = judged("Mix,Specimen,Pb,Gmm,Gmb,CT Index,NMAS\nB,1,5.2,2.5,2.4,,12.5\nB,2,5.2,2.5,2.325,80,12.5\n")
    assert checks.loc[["va_pct"], "verdict"].tolist() == ["passed"]


def test_stone_contact_follows_from_the_rodded_weight_and_sma_has_no_bailey_guidance():
    """VCA is 41.5 dry-rodded. In the mix it is 100 - 2.35 x 0.938 x (75 or 65) / 2.70, which is 38.8 or 46.9."""
    text = (
        "Mix,Pb,Gmb,Gca,Dry-rodded unit weight (kg/m3),NMAS,9.5 mm,4.75 mm,2.36 mm\n"
        "S,6.2,2.35,2.70,1580,12.5,65,25,20\nT,6.2,2.35,2.70,1580,12.5,65,35,20\n"
    )
    checks = judged(text, "sma").loc["vca_ratio"]
    assert checks["value"].tolist() == [0.935, 1.131]
    assert checks["verdict"].tolist() == ["passed", "failed"]
    _, packing = packings(read(text), shipped_specification("sma"))["S"]
    assert not packing.ratios and not packing.grading


def test_a_table_says_how_its_vma_is_known():
    bases = ("assumed", "estimated", "measured", None)
    rows = [{"mix_id": f"M{number}", "nmas_mm": 12.5, "vma_basis": basis} for number, basis in enumerate(bases)]
    verdicts = judged(frame(*rows)).loc["vma_pct", "verdict"]
    assert verdicts.tolist() == ["not judged", "expected to pass", "passed", "passed"]


@pytest.mark.parametrize(
    ("key", "mix", "rule", "low"),
    [
        ("marshall", {"nmas_mm": 13.2}, "vma_pct", 14),
        ("marshall", {"nmas_mm": 26.5}, "vma_pct", 12),
        ("morth", {"nmas_mm": 12.5}, "pb_pct", 5.4),
        ("morth", {"mix_id": "DBM Grade II"}, "pb_pct", 4.5),
        ("morth", {"mix_id": "DBM Gr-I, trial 2"}, "pb_pct", 4.0),
    ],
)
def test_a_size_is_known_by_its_other_names(key, mix, rule, low):
    assert judged(frame(mix), key).loc[rule, "low"] == low


def test_a_file_may_name_a_rule_as_a_sheet_heads_its_column():
    rules = ", ".join(f'{{ on = "{name}", high = 4 }}' for name in ("Pb", "No. 200", "2.36 mm", "Cantabro loss"))
    mixes = read("Mix,Pb,0.075 mm,2.36 mm,Cantabro loss (%)\nA,5,6,30,8\n")
    checks = check_table(mixes, load_specification(OWN.format(rules).encode()), 5)
    assert checks["value"].tolist() == [5, 6, 30, 8]


def test_a_tsr_limit_written_as_a_ratio_is_refused():
    with pytest.raises(InputError, match="write 80"):
        load_specification(OWN.format('{ on = "tsr_pct", low = 0.8 }').encode())


def test_flow_reads_as_ms_2_has_it_in_us_units():
    checks = judged("Mix,Flow (0.01 in),Air voids,NMAS\nA,13,4,12.5\n", "marshall").loc[["flow_mm"]].reset_index()
    assert check_tables.checks(checks, "US").loc[0, ["Value", "Limits"]].tolist() == ["13", "8 to 14"]
