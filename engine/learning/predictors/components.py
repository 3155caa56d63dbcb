"""Principal components of named inputs, and the papers' models on them."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ...arrays import Floats
from ...asphalt.mix import Cases
from ...errors import InputError
from ...methods.nlr import Product, fit_product
from ...methods.pca import Pca, fit_pca, varies
from ...methods.pcnn import Network, fit_network
from ...methods.pcr import Polynomial, fit_polynomial
from ..gaps import Gap, bridged, gaps_to_bridge
from ..inputs import Inputs
from ..training.training_set import TrainingSet


@dataclass(frozen=True)
class Components:
    """A PCA of those inputs that vary."""

    inputs: Inputs
    varying: tuple[int, ...]  # the inputs that are not constant, by position
    pca: Pca

    @classmethod
    def fit(cls, inputs: Inputs, values: Floats, count: int) -> "Components":
        """Keep up to `count` components of `values`, which is (rows, inputs)."""
        varying = np.flatnonzero(varies(values))
        if not len(varying):
            raise InputError("Every input is constant, so there are no principal components.")
        return cls(inputs, tuple(varying.tolist()), fit_pca(values[:, varying], count))

    @property
    def used(self) -> list[str]:
        """The names of the inputs that the components are made of."""
        return [self.inputs.names[place] for place in self.varying]

    @property
    def set_aside(self) -> list[str]:
        """The names of the inputs that were constant."""
        return [name for name in self.inputs.names if name not in self.used]

    def scores(self, values: Floats) -> Floats:
        """Each row's place along the components. `values` has a column for every input, constant or not."""
        return self.pca.scores(values[:, list(self.varying)])


def _fitted_scores(training: TrainingSet) -> tuple[Components, Floats]:
    values = training.inputs.matrix(training.cases)
    components = Components.fit(training.inputs, values, training.settings.components)
    return components, components.scores(values)


@dataclass(frozen=True)
class OnComponents:
    """What the predictors on principal components share."""

    components: Components
    gaps: tuple[Gap, ...] = field(kw_only=True)  # a component mixes the inputs, so it could bend within any of these

    @property
    def inputs(self) -> Inputs:
        """The inputs that the components are worked out from."""
        return self.components.inputs

    def scores(self, cases: Cases) -> Floats:
        """Each case's place along the components, as (cases, components)."""
        return self.components.scores(self.inputs.matrix(cases))

    def _predicted_by(self, of_scores: Callable[[Floats], Floats], cases: Cases) -> Floats:
        return bridged(lambda values: of_scores(self.components.scores(values)), self.inputs, cases, self.gaps)


@dataclass(frozen=True)
class Pcr(OnComponents):
    """Principal component regression (Ghasemi et al. 2019)."""

    polynomial: Polynomial

    @classmethod
    def fit(cls, training: TrainingSet) -> "Pcr":
        """Fit the components, and then the polynomial on them."""
        components, scores = _fitted_scores(training)
        return cls(
            components, fit_polynomial(scores, training.target), gaps=gaps_to_bridge(training.inputs, training.cases)
        )

    def predict(self, cases: Cases) -> Floats:
        """The target for each case, on the scale of the fit."""
        return self._predicted_by(self.polynomial.predict, cases)


@dataclass(frozen=True)
class ProductPcr(OnComponents):
    """The product of curves of Khasawneh and Al-Oqaily (2020), on principal components."""

    product: Product

    @classmethod
    def fit(cls, training: TrainingSet) -> "ProductPcr":
        """Fit the components, and then a curve for each."""
        components, scores = _fitted_scores(training)
        product = fit_product(scores, training.target, training.logged)
        return cls(components, product, gaps=gaps_to_bridge(training.inputs, training.cases))

    def predict(self, cases: Cases) -> Floats:
        """The target for each case, on the scale of the fit."""
        return self._predicted_by(self.product.predict, cases)


@dataclass(frozen=True)
class Pcnn(OnComponents):
    """The principal component neural network (Ghasemi et al. 2019)."""

    network: Network

    @classmethod
    def fit(cls, training: TrainingSet, on_step: Callable[[], None]) -> "Pcnn":
        """Fit the components, and then the network. `on_step` may raise to cancel."""
        components, scores = _fitted_scores(training)
        settings = training.settings
        network = fit_network(
            scores, training.target, settings.hidden_units, settings.restarts, settings.seed, on_step=on_step
        )
        return cls(components, network, gaps=gaps_to_bridge(training.inputs, training.cases))

    def predict(self, cases: Cases) -> Floats:
        """The target for each case, on the scale of the fit."""
        return self._predicted_by(self.network.predict, cases)
