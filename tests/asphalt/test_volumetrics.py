"""Expected values are hand arithmetic on the volumetric formulas."""

import numpy as np
import pytest

from engine.asphalt import volumetrics

# The last six follow from the first five.
MIX = {
    "gmm": 2.535, "gmb": 2.442, "gsb": 2.703, "gb": 1.030, "pb_pct": 5.3,
    "gse": 2.7608, "pbe_pct": 4.545, "va_pct": 3.669, "vma_pct": 14.444, "vbe_pct": 10.775, "vfa_pct": 74.60,
}  # fmt: skip


def columns(*names):
    return {name: np.array([MIX[name]]) for name in names}


@pytest.mark.parametrize(
    "relation",
    volumetrics.AMONG_VOLUMES + volumetrics.FROM_GRAVITIES + volumetrics._REARRANGED,
    ids=lambda relation: f"{relation.gives} from {', '.join(relation.needs)}",
)
def test_each_relation_holds_in_the_worked_mix(relation):
    assert relation.apply(columns(*relation.needs)) == pytest.approx([MIX[relation.gives]], rel=2e-4)


def test_each_mix_is_completed_from_what_it_has_and_stated_volumes_outrank_gravities():
    given = {
        "vma_pct": np.array([15.0, np.nan, np.nan]),
        "vbe_pct": np.array([10.0, np.nan, np.nan]),
        "gmb": np.array([2.4, 2.4, np.nan]),
        "gmm": np.array([2.5, 2.5, 2.5]),
    }
    assert volumetrics.complete(given, 3)["va_pct"] == pytest.approx([5, 4, np.nan], nan_ok=True)


def test_a_blends_gravity_is_the_harmonic_mean_by_mass():
    """100 / (60/2.4 + 40/3.2) = 100 / 37.5, and 2 / (1/2.4 + 1/3.2) = 2.7429."""
    shares = np.array([[60.0, 40], [1, 1]])
    assert volumetrics.blend_gravity(shares, np.array([2.4, 3.2])) == pytest.approx([2.6667, 2.7429], abs=1e-4)


def test_the_binder_content_for_a_vbe():
    known = columns("va_pct", "gb", "gse", "gsb")
    assert volumetrics.binder_for(np.array([10.775]), known) == pytest.approx([5.3], abs=1e-3)


def test_recompacting_from_4_to_7_percent_voids_scales_vbe_by_93_over_96():
    assert volumetrics.recompacted_vbe(9.6, 4, 7) == pytest.approx(9.3)
