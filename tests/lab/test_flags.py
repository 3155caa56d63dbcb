"""Each case plants one broken T 378 limit, in a known specimen."""

import numpy as np
import pandas as pd
import pytest

from engine.lab.master_curves.fitting import fit_curves
from tests.lab.test_tested import RUTGERS
from tests.tables import read


def specimens(*labels):
    """The first specimen's load is too noisy."""
    sweep = read(RUTGERS).table
    return read(
        pd.concat(
            sweep.assign(
                **label, e_star_mpa=sweep["e_star_mpa"] * (1 + number / 100), load_error_pct=2 if number else 30
            )
            for number, label in enumerate(labels)
        )
    )


def flagged(dataset, kind="Test quality"):
    curves = fit_curves(dataset)
    return [name for name, each in curves.tested.items() if any(f.kind == kind for f in curves.flags(dataset, each))]


def without_first_specimen(dataset):
    return dataset.excluding("Specimen 1", "Noisy", np.flatnonzero(dataset.table["specimen_id"] == "1"))


@pytest.mark.parametrize(
    ("own", "other", "name"),
    [
        ({"mix_id": "A"}, {"mix_id": "B"}, "A"),
        ({"mix_id": "A", "aging": "PAV"}, {"mix_id": "A", "aging": "RTFO"}, "A, PAV"),
        ({"mix_id": "A", "va_pct": 7.0}, {"mix_id": "A", "va_pct": 4.0}, "A at 7.0% voids"),
    ],
)
def test_a_specimens_flags_stay_with_its_material_when_it_is_left_out(own, other, name):
    dataset = specimens(own | {"specimen_id": "1"}, own | {"specimen_id": "2"}, other | {"specimen_id": "3"})
    assert flagged(dataset) == flagged(without_first_specimen(dataset)) == [name]


def test_a_mix_that_loses_its_curve_passes_no_quality_flags_to_another():
    dataset = specimens({"mix_id": "A", "specimen_id": "1"}, {"mix_id": "B", "specimen_id": "2"})
    assert flagged(without_first_specimen(dataset)) == []
    one_sweep_left = dataset.excluding(
        "Sweeps", "Noisy", np.flatnonzero(dataset.table.eval("mix_id == 'A' and temperature_c > 10"))
    )
    assert flagged(one_sweep_left) == [] and flagged(one_sweep_left, "Master curve") == ["B"]


def test_a_specimen_in_use_keeps_its_flags_though_another_curves_voids_are_nearer():
    """6.8% is 2.1 points from its own curve's mean of 4.7%, and 1.6 from the other's."""
    voids = [6.8, 5.4, 4.0, 2.6, 8.4]
    dataset = specimens(*({"mix_id": "A", "specimen_id": f"S{each}", "va_pct": each} for each in voids))
    assert flagged(dataset) == ["A at 4.7% voids"]


def test_an_error_in_a_mix_with_no_curve_is_shown_with_the_others_until_it_is_left_out():
    sweep = read(RUTGERS).table
    impossible = sweep.assign(mix_id="A", specimen_id="1", e_star_mpa=-sweep["e_star_mpa"])
    dataset = read(pd.concat([impossible, sweep.assign(mix_id="B", specimen_id="2")]))
    (kind,) = {finding.kind for finding in dataset.findings if finding.severity == "error"}
    assert flagged(dataset, kind) == ["B"]
    assert flagged(without_first_specimen(dataset), kind) == []
