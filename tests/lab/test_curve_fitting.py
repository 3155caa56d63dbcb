"""Which readings share a curve, by which method, and with what warnings. Expected values are hand arithmetic.

Specimens are multiples of one sweep, so their levels in log are the logs of the multiples.
"""

import numpy as np
import pandas as pd
import pytest

from engine.asphalt.binders.binder import ViscosityBinder
from engine.errors import InputError
from engine.lab.master_curves.fitting import Fitting, fit_curves
from engine.lab.master_curves.replicates import Contrast, contrasts, replicate_means
from engine.lab.master_curves.sigmoid import Sigmoid
from tests.tables import read

LOADS = {"temperature_c": np.repeat([4.0, 20, 40], 4), "frequency_hz": np.tile([25, 10, 1, 0.1], 3)}
PLANTED = Sigmoid(bottom=1.4, top=np.log10(23_301), beta=-1.1, gamma=-0.55, energy=200_000)
VOLUMES = {"va_pct": 4.0, "vbe_pct": 10.5}  # whose Hirsch limit is 23,301 MPa


def specimen(name="1", level=0.0, **columns):
    moduli = 10 ** (PLANTED.log_modulus(**LOADS) + level)
    return pd.DataFrame({"mix_id": "A", "specimen_id": name, **LOADS, "e_star_mpa": moduli, **columns})


def binder_specimen(name, level):
    loads = {"temperature_c": np.repeat([20.0, 35, 50], 4), "frequency_hz": np.tile([10, 3, 1, 0.1], 3)}
    modulus, phase = ViscosityBinder.from_grades("PG 64-22").shear(*loads.values())
    readings = {"g_star_kpa": modulus * 10**level, "binder_phase_deg": phase}
    return pd.DataFrame({"binder_id": "B", "specimen_id": name, **loads, **readings})


def curves(*specimens, **choices):
    return fit_curves(read(pd.concat(specimens)), Fitting(**choices))


def mix_at(*levels):
    return curves(*(specimen(f"S{number}", level) for number, level in enumerate(levels))).tested["A"]


def said(fitted):
    return " ".join(finding.message for finding in fitted.findings)


def test_the_shifts_of_r_84_and_r_62():
    """200,000 / (8.31446 ln 10) × (1/277.15 - 1/293.15) = 2.0573, and 0.1 × 16 + 0.001 × 16² = 1.856."""
    assert PLANTED.log_shift(4.0) == pytest.approx(2.0573, abs=1e-4)
    assert Sigmoid(1, 4, -1, -0.5, a1=0.1, a2=0.001).log_shift(4.0) == pytest.approx(1.856)


def test_r_84_reports_the_planted_constants_under_the_hirsch_limit():
    expected = {"Emin (MPa)": 25.119, "Emax (MPa)": 23_301, "β": -1.1, "γ": -0.55, "Ea (J/mol)": 200_000}
    assert curves(specimen(**VOLUMES)).tested["A"].constants() == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(("a1", "a2"), [(0.1, 0.002), (0.1, -0.002), (0.06, -0.001)])
def test_r_62_stays_monotone_where_the_readings_would_turn_it_over(a1, a2):
    """The planted shift's slope, a1 + 2 a2 (20 - T), changes sign at 45, -5 or -10 °C."""
    turning = Sigmoid(1.4, 4.3, -1.1, -0.55, a1=a1, a2=a2)
    fitted = curves(specimen(e_star_mpa=10 ** turning.log_modulus(**LOADS))).tested["A"]
    assert (np.diff(fitted.log_shift(np.arange(-20, 61.0))) < 0).all()


@pytest.mark.parametrize(
    ("level", "choices", "method"),
    [
        (0, {}, "R 84"), (0, {"method": "R 62"}, "R 62"),
        (0.2, {}, "R 62"), (0.2, {"method": "R 84"}, "R 84"), (0.2, {"energy": 2e5}, "R 84"),
    ],
)  # fmt: skip
def test_moduli_above_the_hirsch_limit_go_to_r_62_unless_r_84_was_asked_for(level, choices, method):
    fitted = curves(specimen(level=level, **VOLUMES), **choices)
    assert fitted.tested["A"].method == f"AASHTO {method}"
    assert ("above the Hirsch limit" in said(fitted)) == (level > 0 and not choices)


def test_a_mix_with_no_volumetrics_leaves_r_84_to_the_next_and_is_refused_it():
    mixes = specimen(), specimen(level=-0.05, mix_id="B", **VOLUMES)
    assert [each.method for each in curves(*mixes).tested.values()] == ["AASHTO R 62", "AASHTO R 84"]
    with pytest.raises(InputError, match=r"R 84 needs .* of A"):
        curves(*mixes, method="R 84")


@pytest.mark.parametrize(("held", "refused"), [(50_000, 49_999.5), (500_000, 500_000.5)])
def test_ea_can_be_held_within_its_range(held, refused):
    assert curves(specimen(**VOLUMES), energy=held).tested["A"].constants()["Ea (J/mol)"] == held
    with pytest.raises(InputError, match="from 50,000 to 500,000"):
        curves(specimen(**VOLUMES), energy=refused)


def test_a_curve_takes_six_loads_and_5_degrees():
    six = specimen().iloc[1:7]
    assert list(curves(six.replace({"temperature_c": {20.0: 9.0}})).tested) == ["A"]
    for too_little in (six.iloc[:5], six.replace({"temperature_c": {20.0: 8.5}})):
        with pytest.raises(InputError, match="A has no master curve"):
            curves(too_little)


@pytest.mark.parametrize(("voids", "names"), [(5.5, ["A"]), (5.6, ["A at 4.0% voids", "A at 5.6% voids"])])
def test_specimens_more_than_1_5_points_of_voids_apart_get_their_own_curves(voids, names):
    assert list(curves(specimen("1", va_pct=4.0), specimen("2", -0.02, va_pct=voids)).tested) == names


def test_specimens_far_apart_are_questioned():
    """10^0.14 is 1.38. Two specimens 0.22 apart each lie 0.11 from their curve."""
    assert said(curves(specimen("1"), specimen("2", -0.12))) == ""
    assert "is 38% stiffer than another" in said(curves(specimen("1"), specimen("2", -0.14)))
    assert "scatter by 0.11 in log" in said(curves(specimen("1"), specimen("2", -0.22)))


def test_each_reading_is_shown_beside_the_curve_between_the_specimens():
    dataset = read(pd.concat([specimen("1"), specimen("2", -0.1)]))
    beside = fit_curves(dataset).beside(dataset)
    assert np.log10(beside["fitted_mpa"] / beside["e_star_mpa"]).tolist() == pytest.approx(
        [-0.05] * 12 + [0.05] * 12, abs=2e-3
    )


@pytest.mark.parametrize(("level", "names"), [(0.06, ["B"]), (0.1, ["B, 1", "B, 2"])])
def test_a_binders_replicates_part_when_one_curve_misses_them_by_more_than_0_04(level, names):
    assert list(curves(binder_specimen("1", 0), binder_specimen("2", level)).tested) == names


def test_a_binders_replicate_too_short_for_a_curve_stays_with_the_rest():
    assert list(curves(binder_specimen("1", 0), binder_specimen("2", 0.2).iloc[:4]).tested) == ["B"]


def test_the_t_test_on_two_specimens_against_three():
    """Pooled variance (0.0008 + 0.0018) / 3, times 1/2 + 1/3, is 0.026874². Student's t is 2.353, giving 0.06324."""
    found = contrasts(mix_at(-0.02, 0.02), mix_at(-0.13, -0.1, -0.07))
    assert [each.temperature_c for each in found] == [4, 20, 40]
    for each in found:
        assert np.log10([each.ratio, each.least, each.scatter]) == pytest.approx([-0.1, 0.06324, 0.06], abs=1e-4)
        assert each.is_real


def test_scatter_needs_replicates_of_both_and_the_t_test_of_either():
    single, pair = mix_at(0), mix_at(-0.02, 0.02)
    assert np.isnan(contrasts(single, single)[0].least)
    for found in (contrasts(single, pair)[0], contrasts(pair, single)[0]):
        assert np.isnan(found.scatter) and found.least > 1


@pytest.mark.parametrize(
    ("ratio", "is_real", "is_within_scatter"), [(1.1, False, True), (1.2, False, False), (1.4, True, False)]
)
def test_a_gap_counts_the_same_in_either_direction(ratio, is_real, is_within_scatter):
    for each in (ratio, 1 / ratio):
        contrast = Contrast(20, each, least=1.3, scatter=1.15)
        assert (contrast.is_real, contrast.is_within_scatter) == (is_real, is_within_scatter)


@pytest.mark.parametrize(("coldest", "hottest", "compared"), [(7, 37, [4, 20, 40]), (7.5, 36.5, [20])])
def test_mixes_are_compared_up_to_3_degrees_beyond_the_others_tests(coldest, hottest, compared):
    other = curves(specimen(temperature_c=np.repeat([coldest, 20.0, hottest], 4))).tested["A"]
    assert [each.temperature_c for each in contrasts(mix_at(0), other)] == compared


def test_a_single_specimens_means_have_a_fitted_modulus_and_no_scatter():
    means = replicate_means(mix_at(0))
    assert means["fitted_mpa"].tolist() == pytest.approx(means["e_star_mpa"].tolist(), rel=5e-3)
    assert "CoV (%)" not in means


def test_many_mixes_report_their_progress_and_each_gets_its_own_curve():
    levels = np.linspace(-0.3, 0, 210)
    table = pd.concat([specimen(level=level).assign(mix_id=f"M{at}") for at, level in enumerate(levels)])
    shares = []
    curves = fit_curves(read(table), progress=lambda share, _: shares.append(share))
    assert shares == pytest.approx([0, 200 / 210])
    fitted = [np.log10(each.at(np.array([20.0]), np.array([10.0])).value[0]) for each in curves.tested.values()]
    assert fitted == pytest.approx(PLANTED.log_modulus(20, 10) + levels, abs=0.005)
