"""Limits on what a laboratory's own models predict of a design, such as its CT index."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BeforeValidator, model_validator

from ..arrays import Floats
from ..asphalt.mix import Cases
from ..asphalt.specifications.specification import Limit
from ..documents import Part
from ..errors import InputError
from ..lab.performance.limits import limit_of
from ..learning.files.model_file import dump_model, load_model
from ..learning.model import Model, Prediction
from ..learning.uncertainty import chance_between
from ..what_if.property_models import as_tested, why_not_predicted

MOST_PROPERTY_LIMITS = 6


def _as_text(model: Any) -> Any:
    return dump_model(model).decode() if isinstance(model, Model) else model


@lru_cache(maxsize=4 * MOST_PROPERTY_LIMITS)
def _opened(model_file: str) -> Model[Any]:
    return load_model(model_file.encode())


class PropertyLimit(Part):
    """A minimum, a maximum or both, in the engine's unit. It holds its model's whole file, so a brief stands alone."""

    model_file: Annotated[str, BeforeValidator(_as_text)]
    low: float | None = None
    high: float | None = None

    @property
    def model(self) -> Model[Any]:
        """The model that predicts the property."""
        return _opened(self.model_file)

    @property
    def name(self) -> str:
        """The column of the property."""
        return self.model.target

    @property
    def limit(self) -> Limit:
        """With an open end as infinite."""
        return limit_of(self.name, (self.low, self.high))

    @property
    def is_set(self) -> bool:
        """With neither end, the property is only reported."""
        return self.low is not None or self.high is not None

    def predict(self, cases: Cases) -> Prediction:
        """Each mix's value, with its 90% interval."""
        return self.model.predict(as_tested(self.model, cases))

    def chance_pct(self, predicted: Prediction) -> Floats:
        """That a test of each mix would meet the limit."""
        figures = np.array(np.broadcast_arrays(predicted.value, predicted.high, self.limit.low, self.limit.high))
        if self.model.logged:
            figures = np.log10(np.maximum(figures, np.finfo(float).tiny))
        return 100 * chance_between(*figures)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        try:
            limit = self.limit
        except InputError as error:  # from opening its model
            raise ValueError(str(error)) from error
        if limit.low > limit.high:
            raise ValueError("the minimum is above the maximum")
        return self


def with_properties(limits: Sequence[PropertyLimit], cases: Cases, extrapolating: bool = False) -> Cases:
    """The same mixes, with each predicted property as a column that a rule can limit.

    Outside its model's valid region a property is unknown, unless a search needs it in order to find its way back.
    """
    columns = {}
    for each in limits:
        predicted = each.predict(cases)
        is_known = extrapolating | (predicted.distance <= each.model.region.near_limit)
        columns[each.name] = np.where(is_known, predicted.value, np.nan)
    return replace(cases, columns={**cases.columns, **columns}) if columns else cases


def check_inputs(limits: Sequence[PropertyLimit], cases: Cases) -> None:
    """A limit that could never be worked out would otherwise be passed over in silence."""
    for each in limits:
        if refusal := why_not_predicted(each.model, cases):
            raise InputError(f"{refusal} Train it again on inputs that a design has, or remove its limit.")


def beyond_regions(limits: Sequence[PropertyLimit], cases: Cases) -> Floats:
    """How far each mix is outside what the models that limit it were trained on. It is negative if near or inside."""
    beyond = np.full(len(cases), -1.0)
    for each in limits:
        if each.is_set:
            region = each.model.region
            beyond = np.fmax(beyond, region.distance(as_tested(each.model, cases)) / region.near_scale - 1)
    return beyond
