"""Whether a model did any better, on groups that it had not seen, than ignoring the recipe."""

from dataclasses import dataclass
from typing import Literal

from ..quantities.rounding import in_figures

Baseline = Literal["mean", "average"]  # the kinds of the mean curve and of the plain average


@dataclass(frozen=True)
class Standing:
    """Two RMSEs on the same held-out groups, on the scale of the fit."""

    error: float
    baseline: Baseline
    baseline_error: float

    @property
    def beats_baseline(self) -> bool:
        """Whether the model's inputs told it anything about a group that it had not seen."""
        return self.error < self.baseline_error


def standing_label(standing: Standing | None) -> str:
    """A few words for a table's cell, such as "loses to the mean curve (RMSE 0.31 against 0.2)"."""
    if standing is None:
        return "not validated"
    rival = "the mean curve" if standing.baseline == "mean" else "the plain average"
    if standing.error == standing.baseline_error:
        return f"does no better than {rival} (RMSE {in_figures(standing.error, 3)})"
    outcome = "beats" if standing.beats_baseline else "loses to"
    return f"{outcome} {rival} (RMSE {in_figures(standing.error, 3)} against {in_figures(standing.baseline_error, 3)})"
