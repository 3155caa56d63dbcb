"""What the user has told the Binders page, and the binder that a learned model makes of it."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from ..asphalt.binders.aging import RTFO
from ..asphalt.binders.binder import NamedBinder
from ..asphalt.binders.grades import USUAL_LOW_C
from ..asphalt.binders.rheology import DSR_HZ
from ..errors import InputError
from ..glossary import label
from ..lab.binders.binder_curve import BinderCurve, through
from ..learning.model import Model
from .other_properties import cases_of

Way = Literal["grade", "A and VTS", "routine tests", "grading readings", "sweep"]


@dataclass(frozen=True)
class BinderForm:
    """Each way of describing a binder keeps its inputs while another is in use."""

    way: Way = "grade"
    grade: str = "PG 64-22"
    tests: dict[str, float] = field(
        default_factory=lambda: {"penetration_dmm": 65.0, "absolute_viscosity_poise": 2100.0}
    )
    is_unaged: bool = True
    model_id: str = ""  # of a model of |G*|, to use in place of the published relations
    low_c: float = USUAL_LOW_C
    chosen: str = ""  # among the binders of a file
    a: float = 10.98  # with `vts`, as typed. They start as those of PG 64-22.
    vts: float = -3.68


def by_model(model: Model[Any], form: BinderForm) -> BinderCurve:
    """Through the model's predictions for RTFO residue, within 6 °C of the grade and the temperatures it has seen."""
    high, low = NamedBinder.of_grade(form.grade).temperatures
    temperatures = np.unique(
        np.clip(high + np.array([-6.0, 0, 6]), *model.region.ranges.get("temperature_c", (high, high)))
    )
    values = form.tests | {"pg_high_c": high, "pg_low_c": low, "aging_level": RTFO, "log_frequency": np.log10(DSR_HZ)}
    if missing := [label(name) for name in model.predictor.inputs.names if name not in (*values, "temperature_c")]:
        raise InputError(f"{model.label} also needs {', '.join(missing)}.")
    value, least, most, _ = model.predict(cases_of(model, values | {"temperature_c": temperatures}, len(temperatures)))
    described = through(temperatures, value, np.full(len(value), np.nan), low, f"a trained model, {model.label}")
    return replace(described, deviation=float(np.log10(most / least).mean() / 3.29), simulated=model.simulated)
