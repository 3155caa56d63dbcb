"""Each design is confirmed by reading it back and predicting and checking it afresh."""

import re

import numpy as np
import pytest

from engine.asphalt.specifications.specification import m323
from engine.design.brief import load_brief, make_brief
from engine.design.search.goals import design
from engine.documents import dump
from engine.errors import InputError, NoDesignError
from engine.learning.prediction import predict_table
from engine.what_if.many_mixes import check_table
from tests.tables import read

LOAD = {"temperature_c": 21.1, "frequency_hz": 10}


def brief(target=9000, **changes):
    return make_brief({"nmas_mm": 12.5, "esals_million": 5, "targets": [LOAD | {"e_star_mpa": target}]} | changes)


def confirmed(found):
    dataset = read(found.table)
    assert dataset.usable.all()
    margins = check_table(dataset, m323(), found.brief.esals_million)["margin"].dropna()
    assert len(margins) == 9 * len(found.table) and (margins >= 0).all()
    table, _ = predict_table(found.model, dataset)
    assert table["predicted_mpa"].to_numpy() == pytest.approx(found.table["predicted_mpa"], rel=1e-6)
    assert table["region"].isin(["inside"] if found.brief.strict else ["inside", "near"]).all()
    passing = dataset.cases.mix.gradation.passing
    assert passing.shape[1] == 13 and (np.diff(passing) <= 0).all()
    return table


def reachable(model, **changes):
    return design(brief(goal="stiffest", designs=1, **changes), model).reachable[:, 0]


@pytest.mark.parametrize(
    ("nmas", "strict"),
    [(4.75, False), (9.5, False), (12.5, False), (12.5, True), (19, False), (25, False), (37.5, False)],
)
def test_five_distinct_designs_hit_the_target(reference, nmas, strict):
    target = reachable(reference, nmas_mm=nmas, strict=strict).mean()
    table = confirmed(design(brief(target, nmas_mm=nmas, strict=strict), reference))
    assert table["predicted_mpa"].tolist() == pytest.approx([target] * 5, rel=1e-3)
    traits = table.filter(regex="passing|vbe").to_numpy()
    assert (np.abs(traits[:, None] - traits).max(axis=2) + np.eye(5) >= 0.4).all()


def test_the_stiffest_design_tops_the_reachable_range(reference):
    found = design(brief(goal="stiffest", binder_grades=["PG 58-28", "PG 70-22"]), reference)
    table = confirmed(found)
    assert table.loc[0, "binder_grade"] == "PG 70-22"
    assert table.loc[0, "predicted_mpa"] == pytest.approx(found.reachable[1, 0], rel=0.005)


def test_every_window_is_met(reference):
    hot = {"temperature_c": 45, "frequency_hz": 1, "min_mpa": 900}
    found = design(brief(targets=[LOAD | {"max_mpa": 12000}, hot], binder_grades=["PG 58-28", "PG 76-22"]), reference)
    cool, warm = found.at_targets["predicted_mpa"].to_numpy().reshape(-1, 2).T
    assert cool.max() <= 12000 and warm.min() >= 900


def test_an_unreachable_target_gets_the_reachable_range(reference):
    with pytest.raises(NoDesignError, match="out of reach") as raised:
        design(brief(30000), reference)
    ends = re.search(r"reachable range is ([\d,]+) to ([\d,]+) MPa", str(raised.value)).groups()
    assert [float(end.replace(",", "")) for end in ends] == pytest.approx(reachable(reference), rel=0.01)


@pytest.mark.parametrize("kind", ["pcr", "pcnn"])
def test_no_design_is_stiffer_than_every_training_mix(trained, campaign, kind):
    stiffest = design(brief(goal="stiffest", designs=1), trained.models[kind]).table
    assert (
        stiffest.loc[0, "predicted_mpa"]
        <= campaign.table.query("temperature_c == 21.1 and frequency_hz == 10")["e_star_mpa"].max()
    )
    assert stiffest.loc[0, "simulated"] == "true"


def test_the_fatigue_limit_binds_in_the_papers_free_form(trained):
    free, limited = (
        design(
            brief(goal="stiffest", designs=1, targets=[{}], binder={"free": True, **limit}), trained.models["pcr"]
        ).table.iloc[0]
        for limit in ({}, {"max_g_sin_delta_kpa": 5000})
    )
    assert 4900 < limited["g_star_kpa"] * np.sin(np.radians(limited["binder_phase_deg"])) <= 5000
    assert limited["predicted_mpa"] < free["predicted_mpa"]


def test_for_a_chosen_binder_the_fatigue_limit_needs_pav_data(reference):
    binder = {"max_g_sin_delta_kpa": 5000, "pav_g_sin_delta_kpa": {"PG 76-22": 5600}}
    found = design(brief(goal="stiffest", designs=1, binder_grades=["PG 64-22", "PG 76-22"], binder=binder), reference)
    assert found.table.loc[0, "binder_grade"] == "PG 64-22"
    assert found.checks.query("rule == 'pav_g_sin_delta_kpa'")["passed"].isna().all()


def test_a_brief_survives_its_file():
    original = brief(binder={"pav_g_sin_delta_kpa": {"pg64-22": 4000}}, strict=True)
    assert load_brief(dump(original)) == original


@pytest.mark.parametrize(
    ("change", "said"),
    [({"nmas": 12.5}, "at nmas: this is not a key"), ({"nmas_mm": 14}, "covers 37.5"), ({"gse": 2.5}, "below Gsb"),
     ({"targets": [LOAD]}, "needs e_star_mpa"), ({"binder_grades": ["soft"]}, "soft is not a binder grade")],
)  # fmt: skip
def test_a_faulty_brief_is_refused_by_its_key(change, said):
    with pytest.raises(InputError, match=said):
        brief(**change)
