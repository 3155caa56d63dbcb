"""Tables for people: labelled, in the chosen units, and rounded to what can be claimed."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...asphalt.binders.aging import AGING_NAMES, PAV
from ...data.dataset import Dataset
from ...data.findings import Finding
from ...data.mixes import nominal_temperatures
from ...glossary import label, quantity
from ...lab.binders.binder_curve import BinderCurve
from ...lab.binders.grading import LIMITS_KPA
from ...lab.master_curves.tested import Tested
from ...learning.exploration import Exploration
from ...learning.predictors.kinds import KINDS
from ...learning.training.comparison import Comparison
from ...units import System
from ..figures.pca_figures import component_names


def significant(values: np.ndarray, figures: int) -> np.ndarray:
    sizes = np.floor(np.log10(np.abs(values), out=np.zeros_like(values), where=np.isfinite(values) & (values != 0)))
    scale = 10.0 ** (figures - 1 - sizes)
    return np.round(values * scale) / scale


def labelled(table: pd.DataFrame, system: System, exact: bool = False) -> pd.DataFrame:
    """`exact` keeps the digits that the user gave."""
    columns = {}
    for name in table:
        declared, values = quantity(name, system), table[name]
        if values.dtype.kind == "f":
            shown = declared.unit(system).from_internal(values.to_numpy())
            if declared.decimals is None:
                values = significant(shown, 6 if exact else 3)
            else:
                values = shown.round(declared.decimals + exact)
        heading = declared.title(system)
        columns[f"{heading} (as given)" if heading in columns else heading] = values
    return pd.DataFrame(columns, table.index)


def preview(dataset: Dataset, system: System) -> pd.DataFrame:
    table = labelled(dataset.table, system, exact=True)
    if not dataset.usable.all():
        table.insert(0, "Used", np.where(dataset.usable, "✓", "✗ No"), allow_duplicates=True)
    return table


def load_grid(table: pd.DataFrame, column: str, system: System) -> pd.DataFrame:
    """Temperatures down and frequencies across, slowest first."""
    grid = table.pivot(index="temperature_c", columns="frequency_hz", values=column)
    values = significant(quantity(column).unit(system).from_internal(grid.to_numpy()), 3)
    down = [quantity("temperature_c").text(each, system) for each in grid.index]
    return pd.DataFrame(values, down, [quantity("frequency_hz").text(each) for each in grid.columns])


def statistics(dataset: Dataset, system: System) -> pd.DataFrame:
    numbers = labelled(dataset.table[dataset.usable], system, exact=True).select_dtypes("float")
    if numbers.empty:
        return pd.DataFrame()
    summary = numbers.agg(["mean", "std", "min", "median", "max"]).T
    headings = ["Mean", "Standard deviation", "Least", "Median", "Most"]
    rounded = pd.DataFrame(significant(summary.to_numpy(), 4), summary.index, headings)
    return pd.concat([numbers.count().rename("Rows"), rounded], axis=1)


def findings(dataset: Dataset, listed: Sequence[Finding] | None = None) -> pd.DataFrame:
    marks = {"error": "✗ Error", "warning": "! Warning", "note": "Note"}
    rows = [
        (marks[finding.severity], *dataset.locate(finding), finding.message)
        for finding in (dataset.findings if listed is None else listed)
    ]
    return pd.DataFrame(rows, columns=["Kind", "Where", "Column", "Finding"]).drop_duplicates(ignore_index=True)


def scores(comparison: Comparison, system: System, row_split: bool = False) -> pd.DataFrame:
    unit = quantity(comparison.training.settings.target).unit(system)
    in_unit = f" ({unit.symbol})" if unit.symbol else ""
    headings = {
        "rmse_log": "RMSE (log)", "row_split_rmse_log": "Row split", "mape_pct": "MAPE (%)",
        "coverage_pct": "Coverage (%)", "rmse": f"RMSE{in_unit}", "row_split_rmse": "Row split", "ad": f"AD{in_unit}",
        "aad": f"AAD{in_unit}", "r_fit": "r fit", "r2": "R²", "se_sy": "Se/Sy", "r2_log": "R² (log)",
        "se_sy_log": "Se/Sy (log)", "auc": "AUC", "rmse_phase_deg": "Phase RMSE (°)", "sse": "SSE", "mse": "MSE",
        "nse": "NSE",
    }  # fmt: skip
    table = (comparison.row_split_scores if row_split else comparison.scores).dropna(axis=1, how="all")
    columns = {}
    for name in filter(table.columns.__contains__, headings):
        sized = (name in ("rmse", "row_split_rmse", "ad", "aad")) + 2 * (name in ("sse", "mse"))
        values = table[name].to_numpy()
        columns[headings[name]] = (
            significant(values / unit.scale**sized, 3)
            if sized
            else values.round(1 if name.endswith(("pct", "deg")) else 3)
        )
    return pd.DataFrame(columns, pd.Index([KINDS[kind].label for kind in table.index], name="Model"))


def eigenvalues(exploration: Exploration) -> pd.DataFrame:
    pca = exploration.components.pca
    columns = {
        "Eigenvalue": pca.eigenvalues.round(3),
        "Share (%)": (100 * pca.shares).round(2),
        "Cumulative (%)": (100 * pca.shares.cumsum()).round(2),
    }
    return pd.DataFrame(columns, component_names(len(pca.shares)))


def columns_as_read(dataset: Dataset, system: System) -> pd.DataFrame:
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


def temperature_names(temperatures_c: np.ndarray, system: System) -> np.ndarray:
    distinct, of_row = np.unique(nominal_temperatures(temperatures_c), return_inverse=True)
    return np.array([quantity("temperature_c").text(each, system) for each in distinct], dtype=object)[of_row]


def curve_constants(materials: Sequence[Tested]) -> pd.DataFrame:
    table = pd.DataFrame([each.constants() | {"RMSE (log)": each.rmse} for each in materials])
    return pd.DataFrame(significant(table.to_numpy(), 5), [each.name for each in materials], table.columns)


def grading_readings(described: BinderCurve, system: System) -> pd.DataFrame:
    """|G*| stays in kPa, as binders are graded."""
    readings = described.readings.reset_index(drop=True)
    parts = [
        readings["aging_level"].map(AGING_NAMES).rename("Aging"),
        labelled(readings[["temperature_c"]], system),
        labelled(readings[["g_star_kpa", "binder_phase_deg"]], "SI", exact=True),
    ]
    return pd.concat(parts, axis=1)


def critical_temperatures(described: BinderCurve) -> pd.DataFrame:
    rows = [
        (
            AGING_NAMES[aging],
            f"G*{' sin δ' if aging == PAV else '/sin δ'} = {LIMITS_KPA[aging]:,g} kPa",
            round(value, 1),
        )
        for aging, value in described.critical_c.items()
    ]
    return pd.DataFrame(rows, columns=["Aging", "Limit", "Reached at (°C)"])


def property_search(found: pd.DataFrame, target: str, system: System) -> pd.DataFrame:
    """Each result down a column."""
    declared = quantity(target)
    names = {"predicted": f"Predicted {declared.title(system)}", "low": "90% low", "high": "90% high"}
    results = {text: [declared.number(each, system) for each in found[name]] for name, text in names.items()}
    inputs = labelled(found.drop(columns=list(names)), system).map("{:,.10g}".format).reset_index(drop=True)
    return pd.concat([pd.DataFrame(results), inputs], axis=1).rename(index=lambda row: f"Result {row + 1}").T
