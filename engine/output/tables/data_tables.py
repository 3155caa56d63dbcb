"""Tables of a data set, of the models compared on it, and of a binder's grading readings."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...asphalt.binders.aging import AGING_NAMES, PAV
from ...data.dataset import Dataset
from ...data.findings import Finding
from ...glossary import label, quantity
from ...lab.binders.binder_curve import BinderCurve
from ...lab.binders.grading import BEAM_COLUMNS, RHEOMETER_COLUMNS
from ...learning.predictors.kinds import KINDS
from ...learning.training.comparison import Comparison
from ...units import System
from .display import labelled, significant


def preview(dataset: Dataset, system: System) -> pd.DataFrame:
    """The whole data set, saying which rows are used if some are not."""
    table = labelled(dataset.table, system, exact=True)
    if not dataset.usable.all():
        table.insert(0, "Used", np.where(dataset.usable, "✓", "✗ No"), allow_duplicates=True)
    return table


def statistics(dataset: Dataset, system: System) -> pd.DataFrame:
    """The count, mean, spread and range of each numeric column, over the usable rows."""
    numbers = labelled(dataset.table[dataset.usable], system, exact=True).select_dtypes("float")
    if numbers.empty:
        return pd.DataFrame()
    summary = numbers.agg(["mean", "std", "min", "median", "max"]).T
    headings = ["Mean", "Standard deviation", "Minimum", "Median", "Maximum"]
    rounded = pd.DataFrame(significant(summary.to_numpy(), 4), summary.index, headings)
    return pd.concat([numbers.count().rename("Rows"), rounded], axis=1)


def findings(dataset: Dataset, listed: Sequence[Finding] | None = None) -> pd.DataFrame:
    """Each finding with its place in the user's file: those `listed`, or else all of the data set's."""
    marks = {"error": "✗ Error", "warning": "! Warning", "note": "Note"}
    rows = [
        (marks[finding.severity], *dataset.locate(finding), finding.message)
        for finding in (dataset.findings if listed is None else listed)
    ]
    return pd.DataFrame(rows, columns=["Kind", "Where", "Column", "Finding"]).drop_duplicates(ignore_index=True)


def scores(comparison: Comparison, system: System, row_split: bool = False) -> pd.DataFrame:
    """A row a model: its scores on held-out groups, or with `row_split`, on the paper's 80/20 split of rows."""
    unit = quantity(comparison.training.settings.target).unit(system)
    in_unit = f" ({unit.symbol})" if unit.symbol else ""
    headings = {
        "rmse_log": "RMSE (log)", "row_split_rmse_log": "Row split", "mape_pct": "MAPE (%)",
        "coverage_pct": "Coverage (%)", "rmse": f"RMSE{in_unit}", "row_split_rmse": "Row split", "ad": f"AD{in_unit}",
        "aad": f"AAD{in_unit}", "r_fit": "r fit", "r2": "R²", "se_sy": "Se/Sy", "r2_log": "R² (log)",
        "se_sy_log": "Se/Sy (log)", "auc": "AUC", "rmse_phase_deg": "Phase RMSE (°)", "sse": "SSE", "mse": "MSE",
        "nse": "NSE",
    }  # fmt: skip
    unit_powers = {"rmse": 1, "row_split_rmse": 1, "ad": 1, "aad": 1, "sse": 2, "mse": 2}  # of the target's unit
    table = (comparison.row_split_scores if row_split else comparison.scores).dropna(axis=1, how="all")
    columns = {}
    for name, heading in headings.items():
        if name not in table:
            continue
        values = table[name].to_numpy()
        if name in unit_powers:
            columns[heading] = significant(values / unit.scale ** unit_powers[name], 3)
        else:
            columns[heading] = values.round(1 if name.endswith(("pct", "deg")) else 3)
    return pd.DataFrame(columns, pd.Index([KINDS[kind].label for kind in table.index], name="Model"))


def columns_as_read(dataset: Dataset, system: System) -> pd.DataFrame:
    """What each header in the files was taken to mean, and in which unit."""
    rows = [
        (
            reading.header,
            "Carried along" if quantity(name).group == "Other" else label(name, system),
            reading.unit,
            source.name,
        )
        for source in dataset.sources
        for name, reading in source.columns.items()
        if name in dataset.table
    ]
    table = pd.DataFrame(rows, columns=["Header", "Read as", "Unit in the file", "First in"])
    return table.drop_duplicates(list(table)[:3], ignore_index=True)


def grading_readings(described: BinderCurve) -> pd.DataFrame:
    """In °C and kPa in either system of units, as binders are graded."""
    readings = described.readings.reset_index(drop=True)
    results = readings[[*RHEOMETER_COLUMNS, *BEAM_COLUMNS]].copy()
    is_stated = readings["g_star_kpa"].isna() | readings["binder_phase_deg"].isna()
    is_pav = readings["aging_level"] == PAV
    results["g_over_sin_delta_kpa"] = readings["limited_kpa"].where(is_stated & ~is_pav)
    results["g_sin_delta_kpa"] = readings["limited_kpa"].where(is_stated & is_pav)
    parts = [
        readings["aging_level"].map(AGING_NAMES).rename("Aging"),
        labelled(readings[["temperature_c"]], "SI"),
        labelled(results.dropna(axis=1, how="all"), "SI", exact=True),
    ]
    return pd.concat(parts, axis=1)


def property_search(found: pd.DataFrame, target: str, system: System) -> pd.DataFrame:
    """Each result down a column."""
    declared = quantity(target)
    names = {"predicted": f"Predicted {declared.title(system)}", "low": "90% low", "high": "90% high"}
    results = {text: [declared.number(each, system) for each in found[name]] for name, text in names.items()}
    inputs = labelled(found.drop(columns=list(names)), system).map("{:,.10g}".format).reset_index(drop=True)
    return pd.concat([pd.DataFrame(results), inputs], axis=1).rename(index=lambda row: f"Result {row + 1}").T
