"""What the job-mix formula says, cell by cell."""

import math
from dataclasses import dataclass, replace
from datetime import date

import pandas as pd

from ... import __version__
from ...asphalt.specifications.verdicts import EXPECTED, FAILED, NOT_JUDGED
from ...design.formula import PARTICULARS, Figure, Formula, Sieve
from ...glossary import label, quantity, sieve_name
from ...units import System
from ..tables.check_tables import VERDICTS, judged_decimals, judged_unit
from ..text import formula_statements
from .cells import Cell, Table
from .chart import Chart, chart_of

SIGNATURES = ("Designed by", "Submitted for the producer by", "Accepted for the agency by")

_BASES = {"measured": "M", "estimated": "E", "assumed": "A"}
_UNCONFIRMED = "†"
_TYPED = "*"
_RESULTS = VERDICTS | {EXPECTED: "≈ Expected"}  # the key under the tables gives it in full
_BINDER = (
    "pb_pct", "virgin_pb_pct", "rap_binder_pct", "binder_replacement_pct", "rap_pct", "pbe_pct", "pba_pct",
    "judged_high_c", "judged_low_c",
)  # fmt: skip
_OF_AGGREGATE = ("Aggregate", "Gradation")
_GRAVITIES = ("gb", "gsb", "gsa", "gse", "gmm", "gmb")
_VOLUMETRICS = (
    "va_pct", "vma_pct", "vfa_pct", "vbe_pct", "dust_ratio", "gmm_nini_pct", "gmm_nmax_pct", "vca_mix_pct",
    "vca_dry_rodded_pct", "vca_ratio",
)  # fmt: skip


@dataclass(frozen=True)
class Sheet:
    """From the top of the paper down. The gradation and its chart stand to the left of the properties."""

    title: str
    verdict: str
    example_notice: str
    particulars: list[tuple[str, str]]
    materials: Table
    gradation: Table
    chart: Chart | None
    properties: Table
    notes: list[str]
    key: str
    byline: str


def sheet_of(formula: Formula, system: System) -> Sheet:
    """The formula in these units."""
    return Sheet(
        title=f"Job-mix formula: {formula.name}",
        verdict=formula_statements.verdict_text(formula),
        example_notice=formula_statements.example_text(formula),
        particulars=_particulars(formula, system),
        materials=_materials(formula),
        gradation=_gradation(formula, system),
        chart=chart_of(formula, system),
        properties=_properties(formula, system),
        notes=formula_statements.notes(formula, system),
        key=_key(formula),
        byline=f"Printed {date.today().isoformat()} by Mixwright {__version__}",
    )


def _particulars(formula: Formula, system: System) -> list[tuple[str, str]]:
    """What was not typed is left blank, to be filled in by hand."""
    typed = {key: (heading, formula.particulars.get(key, "")) for key, heading in PARTICULARS.items()}
    del typed["remarks"]
    compaction = typed.pop("compaction")
    if formula.compaction:
        heading = "Compaction" if formula.compaction.blows else "Gyrations"
        compaction = heading, formula_statements.compaction_text(formula.compaction, _UNCONFIRMED)
    size = sieve_name(formula.nmas_mm, system) if formula.nmas_mm else ""
    return [
        *typed.values(),
        ("Specification", formula.specification),
        ("Nominal size", f"{formula.size_label} ({size})" if formula.size_label else size),
        ("Traffic", f"{formula.esals_million:g} million ESALs"),
        compaction,
        ("Virgin binder", formula.virgin_grade),
        ("Blended grade", f"{formula.blended_grade} (estimated)" if formula.blended_grade else "–"),
    ]


def _materials(formula: Formula) -> Table:
    decimals = max([1, *(_decimals_in(each.share_pct) for each in formula.materials)])
    rows: list[tuple[Cell, ...]] = [
        (
            Cell(each.name),
            Cell(each.source),
            Cell(each.share_pct, decimals, is_strong=True),
            Cell(each.gsb, 3),
            Cell(each.absorption_pct, 1),
            Cell(each.pb_pct, 1),
            Cell(each.binder_grade),
        )
        for each in formula.materials
    ]
    if not rows:
        has_gradation = any(math.isfinite(sieve.target.value) for sieve in formula.sieves)
        text = (
            "The gradation was entered as a whole, without stockpiles." if has_gradation else "There is no blend yet."
        )
        rows = [(Cell(text),)]
    headings = ("Stockpile", "Source", "Share (%)", "Gsb", "Absorption (%)", "RAP binder (%)", "RAP grade")
    return Table(headings, rows, (2, 3, 4, 5))


def _gradation(formula: Formula, system: System) -> Table:
    headings = ("Passing (%)", "Target", "Tol.", "Plant min", "Plant max", "Spec. min", "Spec. max", "Result")
    rows = [_sieve_row(sieve, system) for sieve in formula.sieves]
    return Table(headings, rows or [(Cell("There is no gradation yet."),)], (1, 2, 3, 4, 5, 6))


def _sieve_row(sieve: Sieve, system: System) -> tuple[Cell, ...]:
    target, low, high = _numbers(sieve.target, system)
    decimals = max(sieve.decimals, _decimals_in(sieve.tolerance))
    return (
        Cell(sieve_name(sieve.opening_mm, system)),
        target,
        Cell(sieve.tolerance, decimals, before="±", after=_TYPED if sieve.is_tolerance_typed else ""),
        *(Cell(end, decimals) for end in sieve.production_range),
        low,
        high,
        _result(sieve.target),
    )


def _properties(formula: Formula, system: System) -> Table:
    waiting = {figure.name: figure for figure in formula.figures}
    groups = {
        "Binder": _BINDER,
        "Specific gravities": _GRAVITIES,
        "Volumetrics at the design binder content": _VOLUMETRICS,
        "Aggregate of the blend": tuple(name for name in waiting if quantity(name).group in _OF_AGGREGATE),
        "Strength and performance": tuple(waiting),
    }
    rows: list[tuple[Cell, ...]] = []
    for heading, names in groups.items():
        figures = [waiting.pop(name) for name in names if name in waiting]
        if figures:
            rows.append((Cell(heading, is_strong=True),))
        for figure in figures:
            rows.append(_property_row(figure, system))
            if figure.name == "pb_pct":
                rows.append(_binder_tolerance_row(formula))
    return Table(("Property", "Value", "Basis", "Min", "Max", "Result"), rows, (1, 3, 4))


def _property_row(figure: Figure, system: System) -> tuple[Cell, ...]:
    heading = label(figure.name, system)
    if not math.isnan(figure.passes):
        heading += f", {figure.passes:,.0f} passes"
    if symbol := "passes" if figure.name == "sip_passes" else judged_unit(_as_checked(figure), system).symbol:
        heading += f" ({symbol})"
    value, low, high = _numbers(figure, system)
    if figure.is_at_least:
        value = replace(value, before="over ")
    basis = "" if math.isnan(figure.value) else _BASES[figure.basis]
    return Cell(heading), value, Cell(basis, is_estimate=value.is_estimate), low, high, _result(figure)


def _binder_tolerance_row(formula: Formula) -> tuple[Cell, ...]:
    mark = _TYPED if formula.is_binder_tolerance_typed else ""
    tolerance = Cell(formula.binder_tolerance, max(1, _decimals_in(formula.binder_tolerance)), "±", mark)
    return Cell("Binder tolerance (%)"), tolerance, Cell(), Cell(), Cell(), Cell()


def _numbers(figure: Figure, system: System) -> tuple[Cell, Cell, Cell]:
    """The value and its limits, to the digits that were judged."""
    row = _as_checked(figure)
    unit = judged_unit(row, system)
    decimals = judged_decimals(row, system)
    mark = _TYPED if figure.is_own_limit else _UNCONFIRMED if figure.is_unconfirmed else ""
    value = Cell(unit.from_internal(figure.value), decimals, is_estimate=figure.basis != "measured", is_strong=True)
    if quantity(figure.name).decimals is None and not figure.verdict:  # to significant figures, as the pages give it
        value = replace(value, value=float(quantity(figure.name).rounded(figure.value, system)))
    low, high = (Cell(unit.from_internal(end), decimals, after=mark) for end in (figure.low, figure.high))
    return Cell("–") if math.isnan(figure.value) else value, low, high


def _as_checked(figure: Figure) -> pd.Series:
    """As a row that `check` gives."""
    row = {"rule": figure.name, "value": figure.value, "low": figure.low, "high": figure.high, "margin": figure.margin}
    return pd.Series(row)


def _result(figure: Figure) -> Cell:
    return Cell(_RESULTS.get(figure.verdict, ""), is_strong=figure.verdict in (FAILED, NOT_JUDGED))


def _decimals_in(typed: float) -> int:
    """Those that show a typed share or tolerance whole, up to two."""
    return len(f"{typed:.2f}".rstrip("0").partition(".")[2])


def _key(formula: Formula) -> str:
    parts = [
        "M: measured, or worked out from measurements. E: estimated. A: assumed. Figures in italics were not measured.",
        "Shares are of the dry aggregate, and binder is % of the mix.",
    ]
    if formula.with_verdict(EXPECTED):
        parts.append(f"{_RESULTS[EXPECTED]}: expected to pass, on an estimate.")
    has_own_tolerance = formula.is_binder_tolerance_typed or any(sieve.is_tolerance_typed for sieve in formula.sieves)
    if has_own_tolerance or any(figure.is_own_limit for figure in formula.figures):
        parts.append(f"{_TYPED} A tolerance or a limit that was added, and is not the specification's.")
    has_unconfirmed = any(figure.is_unconfirmed for figure in formula.every_figure)
    if has_unconfirmed or (formula.compaction and formula.compaction.unconfirmed):
        parts.append(f"{_UNCONFIRMED} Unconfirmed: check it against the standard's own text.")
    return " ".join(parts)
