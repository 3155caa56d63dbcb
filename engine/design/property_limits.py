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
from ..learning.files.model_file import dump_model, load_model
from ..learning.model import Model, Prediction
from ..learning.uncertainty import chance_between
from ..what_if.property_models import as_tested, why_not_offered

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
        return Limit(self.name, -np.inf if self.low is None else self.low, np.inf if self.high is None else self.high)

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
    def _can_be_relied_on(self) -> Self:
        try:
            refusal = why_not_offered(self.model)
        except InputError as error:
            refusal = str(error)
        if refusal:
            raise ValueError(refusal)
        if self.limit.low > self.limit.high:
            raise ValueError("the minimum is above the maximum")
        return self


def with_properties(limits: Sequence[PropertyLimit], cases: Cases) -> Cases:
    """The same mixes, with each predicted property as a column that a rule can limit."""
    predicted = {each.name: each.predict(cases).value for each in limits}
    return replace(cases, columns={**cases.columns, **predicted}) if predicted else cases


def beyond_regions(limits: Sequence[PropertyLimit], cases: Cases) -> Floats:
    """How far each mix is outside what the models that limit it were trained on. It is negative if near or inside."""
    beyond = np.full(len(cases), -1.0)
    for each in limits:
        if each.is_set:
            region = each.model.region
            beyond = np.fmax(beyond, region.distance(as_tested(each.model, cases)) / region.near_scale - 1)
    return beyond
