"""Limits are those of AASHTO M 323. Verdicts on the paper's mixes follow from its Tables 1 and 7."""

import pandas as pd
import pytest

from engine import HOME
from engine.asphalt.bailey import packing_of
from engine.asphalt.specifications.specification import load_specification, m323
from engine.data.numbers import as_text
from engine.documents import dump
from engine.errors import InputError
from engine.project import Project
from engine.project.commands.specifications import new_specification
from engine.project.grids.grid import Edits, edit
from engine.project.grids.limits import LimitGrid
from engine.reading.cells import read_sheets
from engine.reading.files import read_paths
from engine.reading.samples import paper_table_1
from engine.what_if.many_mixes import check_table
from tests.tables import frame, read

COMPLETE = {"passing_12.5": 95.0, "passing_2.36": 36.0, "pbe_pct": 4.5}


def verdicts(change, esals=5):
    return check_table(read(frame(change)), m323(), esals).set_index("rule")["passed"]


@pytest.mark.parametrize(
    ("nmas", "esals", "vma", "vfa", "dust"),
    [
        (37.5, 10, 11, (64, 75), (0.6, 1.2)), (25, 0.1, 12, (67, 80), (0.6, 1.2)), (19, 0.3, 13, (65, 78), (0.6, 1.2)),
        (12.5, 0.1, 14, (70, 80), (0.6, 1.2)), (12.5, 3, 14, (65, 75), (0.6, 1.2)), (9.5, 3, 15, (73, 76), (0.6, 1.2)),
        (4.75, 3, 16, (66, 77), (1.5, 2.0)),
    ],
)  # fmt: skip
def test_volumetric_limits(nmas, esals, vma, vfa, dust):
    limits = {limit.rule: limit[1:3] for limit in m323().size(nmas).limits(esals)}
    assert (limits["vma_pct"][0], limits["vfa_pct"], limits["dust_ratio"]) == (vma, vfa, dust)


def test_a_sound_mix_passes_every_rule_that_it_was_tested_for():
    assert verdicts(COMPLETE).tolist() == [True] * 9 + [pd.NA] * 8


@pytest.mark.parametrize(
    ("change", "rule"),
    [({"vbe_pct": 9.9}, "vma_pct"), ({"vbe_pct": 12.5}, "vfa_pct"), ({"passing_0.075": 6.0}, "dust_ratio"),
     ({"passing_2.36": 27.0}, "passing_2.36"), ({"pav_g_sin_delta_kpa": 5100.0}, "pav_g_sin_delta_kpa")],
)  # fmt: skip
def test_each_fault_fails_its_own_rule(change, rule):
    passed = verdicts(COMPLETE | change)
    assert list(passed.index[~passed]) == [rule]


def test_what_the_data_cannot_settle_is_never_passed():
    assert verdicts({})[["nmas_mm", "dust_ratio"]].isna().all()
    in_place = verdicts(COMPLETE | {"va_pct": 7.0})
    assert in_place["vma_pct"] is pd.NA and not in_place["va_pct"]


def test_all_five_designs_of_table_7_miss_the_minimum_vma():
    table_7 = read_paths([HOME / "tests" / "fixtures" / "ghasemi_2019_table_7.csv"])
    assert check_table(table_7, m323(), 5).query("rule == 'vma_pct'")["passed"].tolist() == [False] * 5
    assert table_7.cases["g_sin_delta_kpa"][1] == pytest.approx(4978, abs=1)


def test_mix_3_of_table_1_is_judged_as_a_19_mm_mix():
    least_vma = check_table(paper_table_1(), m323(), 5).query("rule == 'vma_pct'")["low"]
    assert least_vma.tolist() == [14, 14, 13, 14, 14, 14, 14, 14, 14]


@pytest.mark.parametrize("esals", [-1, float("nan")])
def test_impossible_traffic_is_refused(esals):
    with pytest.raises(InputError, match="ESALs"):
        verdicts(COMPLETE, esals)


def test_bailey_ratios_of_the_papers_mix_1():
    """0.630, 0.485 and 0.365 are arithmetic on its Table 1."""
    packing = packing_of(paper_table_1().cases.mix.gradation.take([0]), 12.5)
    assert [value for value, *_ in packing.ratios.values()] == pytest.approx([0.630, 0.485, 0.365], abs=1e-3)
    assert packing.grading == "coarse-graded"


def test_an_agencys_control_points_are_expressible_and_survive_their_file(lab_data):
    file = lab_data / "fhwa-mixes" / "Data.xlsx"
    cells = read_sheets(file.read_bytes(), ["Gradation Curves"])[0][0].cells.iloc[2:13]
    work = new_specification(Project(), m323().size(12.5), "Agency")
    grid = LimitGrid(work.specification_id, 12.5)
    typed = {
        f"new {mm}": {"on": f"Passing {mm:g} mm", "low": as_text(low), "high": as_text(high)}
        for mm, low, high in cells[[1, 6, 7]].to_numpy()
    }
    agency = load_specification(dump(edit(work, grid, "SI", Edits(typed, tuple(grid.rows(work)))).specification))
    checks = check_table(read_paths([file], ["Gradation Curves"]), agency, 5)
    assert checks["rule"].nunique() == 6 and checks["passed"].notna().all()
    assert (checks["passed"] == checks["value"].between(checks["low"].fillna(0), checks["high"])).all()
    assert not checks["passed"].all()
