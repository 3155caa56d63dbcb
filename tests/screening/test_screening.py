import numpy as np
import pytest

from engine.asphalt.binders import rheology
from engine.reading.samples import SIMULATED_CAMPAIGN, paper_table_1
from sample_data.simulate import simulate
from tests.tables import frame, messages, read


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"va_pct": 0.04}, "cell E3, va_pct: Air voids is 0.04 %. It must be from 0.3 to 30. Write percentages as 4.0"),
        ({"passing_4.75": 80.0}, "cell C3, passing_4.75: 80% passes 4.75 mm, more than the 78%"),
        ({"vma_pct": 17.0}, "cell J3, vma_pct: VMA is 17%, but air voids of 4%"),
        ({"vbe_pct": 4.3}, "cell F3, vbe_pct: 4.3% looks like binder by mass"),
        ({"va_pct": "4.o"}, "cell E3, va_pct: 4.o is not a number"),
        ({"binder_grade": "PG 46"}, "cell G3, binder_grade: PG 46 is not a binder grade"),
        ({"gmb": 2.6, "gmm": 2.5}, "cell J3, gmb: Gmb of 2.6 exceeds Gmm"),
    ],
)
def test_a_fault_is_named_by_row_and_column_and_its_row_is_kept(change, said):
    dataset = read(frame({}, change))
    assert said in messages(dataset, "error")[0]
    assert dataset.usable.tolist() == [True, False]


def test_the_papers_table_1_has_binder_by_mass_and_gravities_that_disagree():
    dataset = paper_table_1()
    by_mass = np.concatenate([each.rows for each in dataset.findings if each.kind == "Mass given as volume"])
    assert sorted(by_mass) == list(range(9))
    assert (dataset.table["vbe_pct"].min(), dataset.table["vbe_pct"].max()) == pytest.approx((8.52, 10.42))
    assert any("imply 12.5%" in message for message in messages(dataset, "warning"))


def test_the_means_of_table_1_are_table_2():
    passing = paper_table_1().cases.matrix([f"passing_{size}" for size in (12.5, 9.5, 4.75, 2.36, 0.6, 0.3, 0.15)])
    assert 100 - passing.mean(axis=0) == pytest.approx([6.11, 19.01, 45.86, 59.42, 79.63, 88.57, 93.83], abs=0.05)


def test_a_repeat_and_a_slipped_decimal_are_flagged_but_used():
    table = simulate(7)
    table.loc[30, "e_star_mpa"] /= 10
    dataset = read(table.iloc[[*range(len(table)), 5]])
    assert [(each.kind, each.rows.tolist()) for each in dataset.findings if each.severity == "warning"] == [
        ("Duplicate", [168]),
        ("Outlier", [30]),
    ]
    assert dataset.usable.all()


def test_the_shipped_campaign_is_what_its_generator_writes_and_says_it_is_simulated(campaign):
    assert campaign.simulated and not messages(campaign, "error") + messages(campaign, "warning")
    assert SIMULATED_CAMPAIGN.read_text() == simulate().to_csv(index=False, lineterminator="\n")


def test_routine_tests_stand_in_for_a_grade():
    """The viscosities are those of the line for PG 64-22."""
    at_60, at_135 = 10 ** rheology.log_viscosity(10.980, -3.680, np.array([60.0, 135.0]))
    tests = {"absolute_viscosity_poise": at_60 / 100, "kinematic_viscosity_cst": at_135 / 0.96}
    table = read(frame(tests).drop(columns="binder_grade")).table
    assert table.loc[0, ["binder_a", "binder_vts"]].tolist() == pytest.approx([10.980, -3.680])


def test_dsr_readings_at_two_temperatures_stand_in_for_a_grade():
    readings = [(20.0, 4000.0, 50.0), (60.0, 5.0, 80.0)]
    names = ("temperature_c", "g_star_kpa", "binder_phase_deg")
    rows = [dict(zip(names, each, strict=True)) | {"binder_frequency_hz": rheology.DSR_HZ} for each in readings]
    viscosity = read(frame(*rows).drop(columns="binder_grade")).cases["log_viscosity_60"]
    assert 10**viscosity == pytest.approx(rheology.viscosity_from_dsr(5.0, 80.0))
