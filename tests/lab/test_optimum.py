"""gyratory.csv is an invented case that came with its answers. Other expected values are plain arithmetic."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine.__main__ import main
from engine.asphalt.specifications.specification import m323, shipped_specification
from engine.errors import InputError
from engine.lab.volumetric.binder_design import BinderDesign, Criteria
from engine.lab.volumetric.grouping import blends_in
from engine.lab.volumetric.optimum_table import optimum_table
from engine.reading.files import read_files, read_paths, read_table

GYRATORY = Path(__file__).parents[1] / "fixtures" / "laboratory" / "gyratory.csv"
BLEND = {"gsb": 2.65, "gb": 1.03, "nmas_mm": 12.5}
CONTENTS = [4.5, 5.0, 5.5, 6.0]
VOIDS = [6.0, 4.5, 3.5, 2.5]  # 4% is half way from 5.0 to 5.5


def designed(key="m323", mean_of_three=False, blend=BLEND, **columns):
    criteria = Criteria(shipped_specification(key), 5, mean_of_three)
    return BinderDesign.of(pd.DataFrame(columns, dtype=float), blend, criteria)


def said(design):
    return " ".join(finding.message for finding in design.findings)


def verdicts(design):
    return design.checks(design.at(design.optimum.pb_pct)).set_index("rule")["verdict"]


def test_the_gyratory_case_gives_its_stated_answers():
    table, findings = optimum_table(read_paths([GYRATORY]), m323(), 5)
    (row,) = table.to_dict("records")
    assert row["mix_id"] == "Blend B" and row["va_pct"] == approx(4.0)
    assert [row["pb_pct"], row["pb_min_pct"], row["pb_max_pct"]] == approx([5.38, 5.18, 6.09], abs=0.005)
    assert [row["vma_pct"], row["gmm_nini_pct"]] == approx([14.9, 88.5], abs=0.05)
    assert "tsr_pct" in row["estimated"].split() and row["failed"].split() == ["tsr_pct", "faa_pct"]
    messages = " ".join(finding.message for finding in findings)
    assert "Measured only at 5.7% binder" in messages and "usual limit" in messages


def test_the_verb_prints_a_row_a_mix(capsys):
    assert main(["optimum", str(GYRATORY), "--esals-million", "5"]) == 0
    header, row = capsys.readouterr().out.splitlines()
    assert header.startswith("mix_id,pb_pct,pb_min_pct,pb_max_pct") and row.startswith("Blend B,5.379")


def test_a_series_with_no_name_and_one_gmm_is_one_mix():
    table = pd.read_csv(GYRATORY).drop(columns=["Mix", "Specimen"])
    table.loc[table["Pb"] != 5.2, "Gmm"] = np.nan
    found, _ = optimum_table(read_files([("series.csv", table.to_csv(index=False).encode())]), m323(), 5)
    assert found["pb_pct"].tolist() == approx([5.38], abs=0.01)


def test_a_count_of_replicates_does_not_part_a_series_but_a_binder_does():
    rows = [
        (oil, pb, turn, va) for oil in (400, 700) for pb, va in zip(CONTENTS, VOIDS, strict=True) for turn in (1, 2)
    ]
    table = pd.DataFrame(rows, columns=["Oil", "pb_pct", "Mould", "va_pct"])
    assert [len(rows) for rows in blends_in(read_table("Series", table)).values()] == [8, 8]


def test_masses_and_heights_give_the_worked_examples():
    masses = {"dry_mass_g": [4800], "surface_dry_mass_g": [4810], "submerged_mass_g": [2810]}
    rice = {"rice_sample_g": [2000], "rice_flask_g": [7400], "rice_full_g": [8600]}
    row = designed(pb_pct=[5], height_nini_mm=[127], height_ndes_mm=[115], **masses, **rice).series.specimens.iloc[0]
    assert row[["gmb", "gmm", "va_pct", "gmm_nini_pct"]].tolist() == approx([2.4, 2.5, 4.0, 86.93], abs=0.005)


def test_a_specimen_taken_to_nmax_is_worked_back_to_ndes():
    row = designed(pb_pct=[5], gmb=[2.44], gmm=[2.5], height_ndes_mm=[115], height_nmax_mm=[113]).series.specimens.iloc[
        0
    ]
    assert row[["gmm_nmax_pct", "va_pct"]].tolist() == approx([97.6, 100 - 97.6 * 113 / 115])


def test_a_trial_batch_is_judged_by_its_estimate_at_design_voids():
    design = designed(pb_pct=[4.5], va_pct=[6.0], vma_pct=[14.2], gmm_nini_pct=[85.1])
    estimate = design.at(design.likely_pb_pct)
    assert [estimate.get(name) for name in ("pb_pct", "vma_pct", "gmm_nini_pct")] == approx([5.3, 13.8, 87.1])
    judged = design.checks(estimate).set_index("rule")["verdict"]
    assert (judged["vma_pct"], judged["gmm_nini_pct"]) == ("failed", "expected to pass")
    assert "pb_pct" in estimate.estimated
    assert design.optimum.pb_pct is None and "Only one binder content" in design.optimum.reason


@pytest.mark.parametrize(("voids", "side", "estimate"), [([8, 7, 6, 5], "above", 6.4), ([3.5, 3, 2, 1], "below", 4.3)])
def test_an_optimum_outside_the_tested_range_is_not_given(voids, side, estimate):
    table, findings = optimum_table(read_table("S", pd.DataFrame({"pb_pct": CONTENTS, "va_pct": voids})), m323(), 5)
    assert table["pb_pct"].isna().all() and f"{side} the tested range" in findings[0].message
    assert f"at {estimate}% binder" in table["note"][0]


def test_one_binder_content_is_refused():
    with pytest.raises(InputError, match="Only one binder content"):
        optimum_table(read_table("S", pd.DataFrame({"pb_pct": [5.0, 5.0], "va_pct": [4.4, 4.6]})), m323(), 5)


@pytest.mark.parametrize(("tested_at", "verdict"), [(5.3, "passed"), (5.6, "expected to pass"), (6.0, "not judged")])
def test_tsr_counts_as_measured_only_near_its_own_binder_content(tested_at, verdict):
    gaps = [np.nan] * 4
    loads = {"dry_load_kn": [*gaps, 20], "conditioned_load_kn": [*gaps, 17]}
    size = {"thickness_mm": [*gaps, 95], "diameter_mm": [*gaps, 150]}
    design = designed(pb_pct=[*CONTENTS, tested_at], va_pct=[*VOIDS, 7.0], **loads, **size)
    assert design.optimum.pb_pct == approx(5.25)  # the test specimen's 7% voids are no part of the series
    assert design.series.tested("tsr_pct").tolist() == approx([85])
    assert verdicts(design)["tsr_pct"] == verdict


def test_a_hamburg_test_that_ended_early_gives_no_rut_at_the_optimum():
    passes = [20000, 20000, 8000, 6000]
    design = designed(pb_pct=CONTENTS, va_pct=VOIDS, rut_depth_mm=[4, 6, 12.5, 12.5], passes=passes)
    assert "rut_depth_mm" not in design.at(5.25).values and design.at(4.75).get("rut_depth_mm") == approx(5)


def test_marshall_may_take_the_mean_of_three():
    columns = {"pb_pct": CONTENTS, "va_pct": VOIDS, "gmb": [2.34, 2.37, 2.38, 2.37]}
    assert designed("marshall", True, stability_kn=[9, 11, 9, 8], **columns).optimum.pb_pct == approx(15.75 / 3)
    peakless = designed("marshall", True, stability_kn=[12, 11, 9, 8], **columns)
    assert list(peakless.optimum.parts) == ["va_pct"] and "no peak of stability" in said(peakless)


@pytest.mark.parametrize(("unit_weight", "verdict"), [(1580, "passed"), (1680, "failed")])
def test_stone_contact_is_judged_at_the_optimum(unit_weight, verdict):
    # 70% of the mix is coarse at 6.25% binder, as in the worked example.
    blend = BLEND | {"gca": 2.70, "dry_rodded_kg_m3": unit_weight, "passing_4.75": 100 - 70 / 0.9375}
    design = designed("sma", blend=blend, pb_pct=[6.0, 6.5], va_pct=[4.5, 3.5], gmb=[2.35, 2.35])
    assert design.at(6.25).get("vca_mix_pct") == approx(39.1, abs=0.05)
    assert verdicts(design)["vca_ratio"] == verdict


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"gmb": [2.5], "gmm": [2.4]}, "Gmb is not below Gmm"),
        ({"dry_mass_g": [4810], "surface_dry_mass_g": [4800], "submerged_mass_g": [2810]}, "may be swapped"),
        ({"dry_mass_g": [2810], "surface_dry_mass_g": [4810], "submerged_mass_g": [4800]}, "may be swapped"),
        ({"dry_mass_g": [4800], "surface_dry_mass_g": [4850], "submerged_mass_g": [2810]}, "T 166"),
        ({"dry_mass_g": [4800], "surface_dry_mass_g": [4810], "submerged_mass_g": [281]}, "outside"),
        ({"dry_mass_g": [4800]}, "Gmb needs the dry, surface-dry and submerged"),
        ({"rice_sample_g": [2000], "rice_flask_g": [8600], "rice_full_g": [7400]}, "may be swapped"),
        ({"va_pct": [4], "height_nini_mm": [115], "height_ndes_mm": [127]}, "heights may be swapped"),
        ({"gmb": [2.4]}, "need a Gmm"),
        ({"gmb": [2.3], "gmm": [2.4]}, "Gse below Gsb"),
        ({"conditioned_its_kpa": [700]}, "needs dry strengths"),
    ],
)
def test_a_slip_is_named(columns, message):
    assert message in said(designed(pb_pct=[5.0], **columns))


def test_a_swapped_pair_of_gravities_spoils_no_other_specimen():
    design = designed(pb_pct=[5, 5, 5.5], gmb=[2.385, 2.5, 2.395], gmm=[2.5, 2.385, np.nan])
    assert design.series.tested("va_pct").tolist() == approx([4.6, 3.48], abs=0.02)


def test_a_stray_specimen_is_named_and_still_used():
    design = designed(pb_pct=[5, 5, 5], va_pct=[4.0, 4.2, 7.1])
    assert said(design).startswith("Specimen 3, at 5% binder") and design.series.tested("va_pct")[5] == approx(5.1)


def test_voids_that_do_not_fall_are_said():
    assert "do not fall" in designed(pb_pct=CONTENTS, va_pct=VOIDS[::-1]).optimum.reason
    wavering = designed(pb_pct=CONTENTS, va_pct=[6, 3.5, 4.5, 2])
    assert wavering.optimum.pb_pct == approx(4.9) and "The first is taken" in said(wavering)


@given(st.lists(st.floats(0.5, 9), min_size=4, max_size=4), st.permutations(range(4)))
def test_an_optimum_is_within_the_tested_range_and_at_design_voids(voids, order):
    design = designed(pb_pct=np.take(CONTENTS, order), va_pct=np.take(voids, order))
    pb_pct = design.optimum.pb_pct
    if pb_pct is None:
        assert design.optimum.reason
    else:
        assert 4.5 <= pb_pct <= 6.0 and design.at(pb_pct).get("va_pct") == approx(4.0, abs=1e-6)


def test_the_public_marshall_file_holds_twelve_series_each_with_an_optimum(lab_data):
    dataset = read_paths([lab_data / "marshall" / "Asphalt-Dataset-ToClass.xlsx"])
    table, _ = optimum_table(dataset, shipped_specification("marshall"), 5)
    assert len(table) == 12  # four gradations with each of three binders
    for rows, pb_pct in zip(blends_in(dataset).values(), table["pb_pct"], strict=True):
        by_parabola = np.polyval(np.polyfit(rows["pb_pct"], rows["va_pct"], 2), pb_pct)
        assert by_parabola == approx(4.0, abs=0.6)


def test_an_end_of_the_window_that_no_rule_sets_is_said():
    text = "Binder content,Air voids,CT index\n5.0,5.0,60\n5.5,3.8,80\n6.0,2.7,110"
    table, _ = optimum_table(read_files([("series.csv", text.encode())]), m323(), 5)
    (row,) = table.itertuples()
    assert row.pb_max_pct == 6.0
    assert row.note == "pb_max_pct is only the highest binder content tested, so the mix may pass with more."
