"""Trial blends, each brought to design voids by AASHTO R 35 so that they can be compared."""

from dataclasses import dataclass

import pandas as pd

from ...asphalt.specifications.verdicts import FAILED
from .series import Properties


@dataclass(frozen=True, eq=False)
class TrialBlend:
    """One batch. Its properties are None until it has air voids."""

    name: str
    pb_pct: float | None  # as batched
    design_va_pct: float
    measured: Properties | None  # at its own binder content
    estimate: Properties | None  # at design voids
    checks: pd.DataFrame  # of the estimate

    @property
    def failed(self) -> list[str]:
        """The rules that it fails."""
        return list(self.checks.loc[self.checks["verdict"] == FAILED, "rule"])

    @property
    def is_promising(self) -> bool:
        """Whether it fails no rule, and the rule that most often stops a blend, on VMA, could be judged."""
        has_vma = self.estimate is not None and "vma_pct" in self.estimate.values
        is_sized = "nmas_mm" not in self.checks["rule"].array
        return has_vma and is_sized and not self.failed

    @property
    def is_below_design_voids(self) -> bool:
        """Whether its estimate rests on R 35's cautious sign."""
        return self.measured is not None and self.measured.get("va_pct") < self.design_va_pct
