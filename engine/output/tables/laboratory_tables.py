"""Trial blends and binder series as tables for people."""

from collections.abc import Sequence

import pandas as pd

from ...asphalt.specifications.verdicts import FAILED
from ...glossary import label, quantity
from ...lab.volumetric.series import Series
from ...lab.volumetric.trial_blends import TrialBlend
from ...units import System
from .display import labelled

_OF_SPECIMENS = (
    "gmb", "gmm", "va_pct", "vma_pct", "vfa_pct", "pbe_pct", "dust_ratio", "gmm_nini_pct", "gmm_nmax_pct",
    "water_absorbed_pct", "stability_kn", "flow_mm", "vca_mix_pct", "vca_dry_rodded_pct", "its_kpa",
    "conditioned_its_kpa", "tsr_pct", "draindown_pct",
)  # fmt: skip
_MEASURED = {"va_pct": "Air voids as batched (%)", "vma_pct": "VMA as batched (%)"}
_AT_DESIGN = ("pb_pct", "vma_pct", "vfa_pct", "dust_ratio", "gmm_nini_pct", "stability_kn", "flow_mm", "vca_ratio")
_SHORT_TITLES = {"pb_pct": "Binder (%)", "vca_ratio": "VCA ratio"}


def comparison(blends: Sequence[TrialBlend], system: System) -> pd.DataFrame:
    """A column for each batch: what it measured, and R 35's estimate at design voids. A failed rule is marked."""
    estimated = [
        name for name in _AT_DESIGN if any(blend.estimate and name in blend.estimate.values for blend in blends)
    ]
    voids = f"{blends[0].design_va_pct:g}% voids"
    at_design = [f"At {voids}: {_title(name, system)}" for name in estimated]
    headings = ["Binder as batched (%)", *_MEASURED.values(), *at_design, "Verdict"]
    return pd.DataFrame({blend.name: _cells(blend, estimated, system) for blend in blends}, headings)


def _cells(blend: TrialBlend, estimated: list[str], system: System) -> list[str]:
    failed = blend.failed
    cells = [str(round(blend.pb_pct, 3)) if blend.pb_pct else ""]
    cells += [quantity(name).number(blend.measured.get(name)) if blend.measured else "" for name in _MEASURED]
    for name in estimated:
        number = quantity(name).number(blend.estimate.get(name), system) if blend.estimate else ""
        cells.append(f"✗ {number}" if name in failed else number)
    if failed:
        verdict = f"✗ Fails {label(failed[0], system)}" if len(failed) == 1 else f"✗ Fails {len(failed)} rules"
    else:
        verdict = "≈ Expected to pass" if blend.is_promising else "? Not judged"
    return [*cells, verdict]


def _title(name: str, system: System) -> str:
    return _SHORT_TITLES.get(name, quantity(name).title(system))


def specimens(series: Series, system: System) -> pd.DataFrame:
    """A row for each specimen, with what follows from its readings."""
    table = series.specimens.filter(["specimen_id", "pb_pct", *_OF_SPECIMENS]).dropna(axis=1, how="all")
    return _with_exact_contents(table, system)


def means(series: Series, system: System) -> pd.DataFrame:
    """A row for each binder content."""
    table = series.means.filter(_OF_SPECIMENS).dropna(axis=1, how="all").reset_index()
    return _with_exact_contents(table, system)


def failures_first(checks: pd.DataFrame) -> pd.DataFrame:
    """Checks with the failed rules at the top, where they are seen."""
    return checks.sort_values("verdict", key=lambda verdicts: verdicts != FAILED, kind="stable")


def _with_exact_contents(table: pd.DataFrame, system: System) -> pd.DataFrame:
    """Rounded, a content of 5.25% would not be the one that was batched."""
    shown = labelled(table, system)
    if "pb_pct" in table:
        shown[quantity("pb_pct").title(system)] = table["pb_pct"]
    return shown
