"""The reference model from several laboratories' mixes, and the relation of modulus to tensile strength."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from engine.arrays import Floats
from engine.glossary import MODULUS
from engine.learning.ceiling import fit_ceiling
from engine.learning.inputs import WITCZAK_SIEVES
from engine.learning.model import Model
from engine.learning.predictors.curve import Curve
from engine.learning.predictors.curve_fitting import USUAL_LAB, fit_curve, fit_laboratories
from engine.learning.predictors.equations import Mean
from engine.learning.region import fit_curve_region
from engine.learning.standing import Standing
from engine.learning.strength import STRENGTH, StrengthRelation
from engine.learning.training.adaptation import recipe_prints
from engine.learning.training.metrics import rmse
from engine.learning.training.training_set import TrainingSet
from engine.learning.training.validation import rows_of
from engine.learning.uncertainty import Basis, fit_uncertainty

from .laboratories import Laboratory

SOURCE = "three laboratories' public data"

# The binder has no learned effect, so a change of grade does what the published relations say.
_REFINEMENTS = (*WITCZAK_SIEVES, "va_pct", "vma_pct")
_PRIOR_LABS = 3  # the usual difference between laboratories counts as this many of them
_NEAR_SCALE = 1.5
_STRENGTH_LOAD = (21.1, 0.5)  # the tested load nearest to a strength test's 25 °C and its few seconds to the peak


def common_curve(laboratories: Sequence[Laboratory]) -> Curve:
    """The curve model for a laboratory that is not among these."""
    return fit_laboratories([each.training for each in laboratories], _REFINEMENTS)


def reference_model(pooled: TrainingSet, laboratories: Sequence[Laboratory]) -> Model[Any]:
    """Fitted to these laboratories alone. `pooled` holds their rows, and perhaps others', which are not used."""
    curve = common_curve(laboratories)
    errors, offsets = [], []
    for laboratory in laboratories:
        without_it = common_curve([each for each in laboratories if each is not laboratory])
        errors.append(_errors_within(laboratory, without_it))
        offsets.append(fit_curve(laboratory.training, without_it).base - without_it.base)
    seen = np.array(offsets)
    between_labs = (seen.T @ seen + _PRIOR_LABS * USUAL_LAB) / (len(seen) + _PRIOR_LABS)

    training = pooled.take(
        np.concatenate([rows_of(np.isin(pooled.names, each.training.names)) for each in laboratories])
    )
    uncertainty = fit_uncertainty(training, np.concatenate(errors), Basis(curve.base, is_sigmoid=False))
    assert uncertainty.departures
    departures = replace(uncertainty.departures, between_labs=between_labs, lab_share=1.0)
    return Model(
        kind="curve",
        target=MODULUS,
        logged=True,
        predictor=curve,
        region=replace(fit_curve_region(curve, training.cases), near_scale=_NEAR_SCALE),
        uncertainty=replace(uncertainty, departures=departures),
        ceiling=fit_ceiling(training).as_one_curve(),
        scores={},
        source=SOURCE,
        groups=training.group_count,
        simulated=False,
        recipe_prints=recipe_prints(training),
        standing=Standing(rmse(np.concatenate(errors)), "mean", rmse(_errors_of_mean_curves(laboratories))),
    )


def _errors_of_mean_curves(laboratories: Sequence[Laboratory]) -> Floats:
    """Each family's errors, by the mean curve of its laboratory's other mixes."""
    errors = []
    for laboratory in laboratories:
        training = laboratory.training
        for held in laboratory.families:
            mean_curve = Mean.fit(training.take(rows_of(~held)))
            errors.append(training.target[held] - mean_curve.predict(training.cases.take(rows_of(held))))
    return np.concatenate(errors)


def _errors_within(laboratory: Laboratory, prior: Curve) -> Floats:
    """Each family's errors, by a model that has been adapted to the laboratory's other mixes."""
    training = laboratory.training
    errors = np.empty(len(training.target))
    for held in laboratory.families:
        curve = fit_curve(replace(training, recipe_inputs=()).take(rows_of(~held)), prior)
        errors[held] = training.target[held] - curve.predict(training.cases.take(rows_of(held)))
    return errors


def strength_relation(table: pd.DataFrame) -> StrengthRelation:
    """The least-squares line through mixes that have a tensile strength and a modulus at the relation's load."""
    temperature, frequency = _STRENGTH_LOAD
    rows = table[(table["temperature_c"] == temperature) & (table["frequency_hz"] == frequency)]
    log_mpa, log_kpa = np.log10(rows[[MODULUS, STRENGTH]].to_numpy(float)).T
    slope, intercept = np.polyfit(log_mpa, log_kpa, 1)
    scatter = np.std(log_kpa - intercept - slope * log_mpa, ddof=2)
    tested_kpa = float(rows[STRENGTH].min().round(-2)), float(rows[STRENGTH].max().round(-2))
    return StrengthRelation(temperature, frequency, float(intercept), float(slope), float(scatter), *tested_kpa)
