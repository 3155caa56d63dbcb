"""Models that take their inputs as they are: the binder paper's NLR and ANN, and the baselines beside them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...asphalt.binders.binder import ViscosityBinder
from ...asphalt.binders.grades import USUAL_LOW_C, performance_lines
from ...asphalt.binders.rheology import DSR_HZ, ROUTINE_TESTS
from ...asphalt.mix import Cases
from ...methods.ann import SplitNetwork, fit_split_network, split
from ...methods.nlr import Product, fit_product
from ..gaps import Gap, bridged, gaps_to_bridge
from ..inputs import Inputs
from ..training.training_set import TrainingSet

_RIDGE = 1e-3  # of the rows: enough to settle inputs that follow from one another


@dataclass(frozen=True)
class Linear:
    """Linear on the scale of the fit. Penetration and viscosities enter by their logs."""

    inputs: Inputs
    slopes: Floats
    intercept: float

    @classmethod
    def fit(cls, training: TrainingSet) -> "Linear":
        """Least squares on standardised inputs, with a slight ridge."""
        values = cls.terms(training.inputs, training.cases)
        mean = values.mean(axis=0)
        # An infinite spread gives a constant input a slope of zero.
        spread = np.where(np.ptp(values, axis=0) > 0, values.std(axis=0), np.inf)
        scaled = (values - mean) / spread
        gram = scaled.T @ scaled + _RIDGE * len(values) * np.eye(len(mean))
        slopes = np.linalg.solve(gram, scaled.T @ training.target) / spread
        return cls(training.inputs, slopes, float(training.target.mean() - mean @ slopes))

    @classmethod
    def average(cls, training: TrainingSet) -> "Linear":
        """The baseline that ignores every input."""
        return cls(training.inputs, np.zeros(len(training.inputs.names)), float(training.target.mean()))

    @staticmethod
    def terms(inputs: Inputs, cases: Cases) -> Floats:
        """What the slopes multiply, as (cases, inputs)."""
        values = inputs.matrix(cases)
        return np.log10(values, out=values.copy(), where=np.isin(inputs.names, ROUTINE_TESTS))

    def predict(self, cases: Cases) -> Floats:
        """The target for each case, on the scale of the fit."""
        return self.terms(self.inputs, cases) @ self.slopes + self.intercept


@dataclass(frozen=True)
class GradeDefault:
    """|G*| from the grade's default A and VTS, which are those of RTFO residue."""

    inputs: Inputs

    @classmethod
    def fit(cls, training: TrainingSet) -> "GradeDefault":
        """Nothing is fitted: this only notes which of its inputs the data have."""
        names = ("temperature_c", "log_frequency", "pg_high_c", "pg_low_c")
        return cls(Inputs(tuple(name for name in names if name in training.inputs.names)))

    def predict(self, cases: Cases) -> Floats:
        """log10 of |G*| in kPa."""
        low = cases["pg_low_c"] if "pg_low_c" in self.inputs.names else USUAL_LOW_C
        hertz = 10 ** cases["log_frequency"] if "log_frequency" in self.inputs.names else DSR_HZ
        binder = ViscosityBinder.from_lines(*performance_lines(np.minimum(cases["pg_high_c"], 94), low))
        return np.log10(binder.shear(cases["temperature_c"], hertz)[0])


@dataclass(frozen=True)
class Nlr:
    """Non-linear regression: a product of one curve for each input (Khasawneh and Al-Oqaily 2020)."""

    inputs: Inputs
    product: Product

    @classmethod
    def fit(cls, training: TrainingSet) -> "Nlr":
        """Choose and fit each input's curve."""
        return cls(
            training.inputs, fit_product(training.inputs.matrix(training.cases), training.target, training.logged)
        )

    def predict(self, cases: Cases) -> Floats:
        """The target for each case, on the scale of the fit."""
        return self.product.predict(self.inputs.matrix(cases))


@dataclass(frozen=True)
class Ann:
    """Each state of aging has an input of its own, which makes eight of the paper's seven."""

    inputs: Inputs
    agings: Floats
    network: SplitNetwork
    gaps: tuple[Gap, ...]

    @classmethod
    def fit(cls, training: TrainingSet, on_step: Callable[[], None]) -> "Ann":
        """Train on some whole groups, and stop by others. `on_step` may raise to cancel."""
        inputs = training.inputs
        settings = training.settings
        agings = np.unique(training.cases["aging_level"]) if "aging_level" in inputs.names else np.empty(0)
        values = _expanded(inputs, agings, inputs.matrix(training.cases))
        part = split(training.groups, settings.seed)
        network = fit_split_network(
            values, training.target, part, settings.hidden_units, settings.restarts, settings.seed, on_step
        )
        return cls(inputs, agings, network, gaps_to_bridge(inputs, training.cases))

    def predict(self, cases: Cases) -> Floats:
        """The target for each case, on the scale of the fit."""

        def by_network(values: Floats) -> Floats:
            return self.network.predict(_expanded(self.inputs, self.agings, values))

        return bridged(by_network, self.inputs, cases, self.gaps)


def _expanded(inputs: Inputs, agings: Floats, values: Floats) -> Floats:
    """The inputs, with the aging level as one column for each state in `agings`."""
    is_aging = np.array(inputs.names) == "aging_level"
    states = [np.interp(values[:, is_aging.argmax()], agings, own) for own in np.eye(len(agings))]
    return np.column_stack([values[:, ~is_aging], *states])
