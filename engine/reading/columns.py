"""From a table's cells to values in the product's own columns and units."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..data.choices import AmbiguityError, Choices
from ..data.column_names import Meaning, fold, understand, unit_named
from ..data.findings import Finding, flag
from ..data.numbers import NumberColumn, as_text, is_blank, split_unit
from ..data.sources import column_letters
from ..glossary import MODULUS, SHEAR_MODULUS, label, quantity
from ..units import Unit
from .layouts.header_rows import GRID
from .layouts.labels import AGING
from .layouts.layout import Field

_VAGUE = ("id", "idnumber", "binder", "sample", "mixtype", "mixturetype")
_IN_A_BINDER_TABLE = {"phase_deg": "binder_phase_deg", "binder_frequency_hz": "frequency_hz"}


@dataclass(frozen=True)
class Column:
    name: str
    field: Field
    unit: Unit
    retained: bool
    numbers: NumberColumn | None  # None for text

    @property
    def is_known(self) -> bool:
        return quantity(self.name).group not in ("Other", "Derived")

    @property
    def unit_as_read(self) -> str:
        return "% retained" if self.retained else self.unit.symbol

    def texts(self) -> pd.Series:
        codes, distinct = pd.factorize(self.field.cells)
        names = pd.Series([" ".join(as_text(cell).split()) or None for cell in distinct], dtype=str)
        if self.is_known and self.name != "mix_id":  # an aging of "None" says something
            names = names.mask([is_blank(cell) and (self.name, cell) != ("aging", "None") for cell in distinct])
        return names.iloc[codes].reset_index(drop=True)

    def values(self, mark: str) -> Floats:
        assert self.numbers is not None
        values = self.unit.to_internal(self.numbers.values(mark))
        return 100 - values if self.retained else values

    def unreadable_cells(self) -> Iterator[Finding]:
        if self.numbers is not None:
            where, cells = self.numbers.unreadable, self.field.cells
            yield from flag(
                "error", "Not a number", self.name, where, lambda cell: f"{as_text(cell)} is not a number.", cells
            )


def signature_of(fields: list[Field]) -> str:
    """The same for any table with these headers."""
    return hashlib.sha256(" ".join(sorted(fold(each.header) for each in fields)).encode()).hexdigest()[:12]


def understand_columns(fields: list[Field], choices: Choices) -> list[Column]:
    """A column that the product does not know keeps its header, and is carried along."""
    signature = signature_of(fields)
    corrections = choices.corrections.get(signature, {})
    if any(each.header == GRID and GRID not in corrections for each in fields):
        options = (*_with_each_unit(MODULUS), *_with_each_unit(SHEAR_MODULUS), "Phase angle (°)")
        refusal = "Nothing says what the grid holds. Type a title such as |E*| (MPa) above it."
        raise AmbiguityError(refusal, "The grid holds", options, (signature, GRID))
    meanings = _in_context(
        fields, [understand(corrections.get(each.header, each.header)) for each in fields], corrections
    )
    columns: dict[str, Column] = {}
    # The user's word comes first. Then "Mix" outranks a bare "ID", and "Grade" a bare "Binder".
    ranks = [(each.header not in corrections, fold(each.header) in _VAGUE) for each in fields]
    for at in sorted(range(len(fields)), key=ranks.__getitem__):
        each, meaning = fields[at], meanings[at]
        column = _known_column(each, meaning, signature) if meaning else None
        if column and (rival := columns.get(column.name)):
            column = None if rival.field.header in corrections else _one_of(rival, column, choices)
            if column:
                del columns[rival.name]
                columns[_free_name(rival.field, columns)] = _carried(rival.field, columns)
        column = column or _carried(each, columns)
        columns[column.name] = column
    return list(columns.values())


def _with_each_unit(name: str) -> tuple[str, ...]:
    return tuple(f"{label(name)} ({unit.symbol})" for unit in quantity(name).units)


def _in_context(
    fields: list[Field], meanings: list[Meaning | None], corrections: dict[str, str]
) -> list[Meaning | None]:
    """Beside |G*| alone, a phase angle and an ID are the binder's. Beside |E*| alone, δ is the mix's."""
    names = {meaning.name for meaning in meanings if meaning}
    if "aging" not in names:
        meanings = [
            meaning or (Meaning("aging") if each.header not in corrections and _is_aging(each) else None)
            for each, meaning in zip(fields, meanings, strict=True)
        ]
        names = {meaning.name for meaning in meanings if meaning}
    is_binder = (SHEAR_MODULUS in names or {"aging", "temperature_c"} <= names) and not any(
        name == MODULUS or quantity(name).group in ("Gradation", "Volumetrics") for name in names
    )

    def meant(header: str, name: str) -> str:
        if is_binder and fold(header) in _VAGUE[:3]:
            return "binder_id"
        if is_binder:
            return _IN_A_BINDER_TABLE.get(name, name)
        is_mix_phase = (
            name == "binder_phase_deg" and fold(header).startswith(("δ", "delta")) and "b" not in fold(header)
        )
        return "phase_deg" if is_mix_phase and MODULUS in names and SHEAR_MODULUS not in names else name

    return [
        replace(meaning, name=name)
        if meaning and each.header not in corrections and (name := meant(each.header, meaning.name)) not in names
        else meaning
        for each, meaning in zip(fields, meanings, strict=True)
    ]


def _is_aging(field: Field) -> bool:
    """Under a header such as Condition or State."""
    texts = set(map(as_text, field.cells.head(50))) - {""}
    return bool(texts) and all(map(AGING.fullmatch, texts))


def _known_column(field: Field, meaning: Meaning, signature: str) -> Column:
    declared = quantity(meaning.name)
    if declared.is_text:
        return Column(meaning.name, field, declared.units[0], False, None)
    numbers, unit = NumberColumn.parse(field.cells), meaning.unit
    if numbers.unreadable.any():  # they may be typed with their unit
        typed = {cell: parts for cell in field.cells[numbers.unreadable].unique() if (parts := split_unit(cell))}
        units = {cell: found for cell, (_, symbol) in typed.items() if (found := unit_named(symbol, declared.units))}
        unit = unit or next(iter(units.values()), None)
        bare = {cell: typed[cell][0] for cell in typed if units.get(cell, typed[cell][1]) in (unit, "°")}
        numbers = NumberColumn.parse(field.cells.astype(object).map(lambda cell: bare.get(cell, cell)))
    if unit is None and declared.needs_unit and not numbers.blank.all():
        symbols, header = [each.symbol for each in declared.units], field.header
        refusal = f"Column {header} has no unit. Add one of {', '.join(symbols)}, as in {header} ({symbols[0]})."
        raise AmbiguityError(refusal, f"Unit of {header}", _with_each_unit(meaning.name), (signature, header))
    return Column(meaning.name, field, unit or declared.units[0], meaning.retained, numbers)


def _one_of(first: Column, second: Column, choices: Choices) -> Column | None:
    """The second, if it is to replace the first. Two that agree are one quantity in two units."""
    if first.numbers is None:
        return None
    if np.allclose(first.values("."), second.values("."), 0.01, quantity(first.name).precision, equal_nan=True):
        return None
    options = tuple(f"{each.field.header} ({column_letters(max(each.field.places))})" for each in (first, second))
    refusal = f"Both {first.field.header} and {second.field.header} give {label(first.name)}. Remove or rename one."
    return second if choices.answer(f"Which gives {label(first.name)}?", options, refusal) == options[1] else None


def _free_name(field: Field, taken: dict[str, Column]) -> str:
    is_free = field.header and field.header not in taken and not understand(field.header)
    return field.header if is_free else f"{field.header} (column {column_letters(max(0, *field.places))})".strip()


def _carried(field: Field, taken: dict[str, Column]) -> Column:
    numbers = NumberColumn.parse(field.cells)
    is_code = pd.Series(field.cells.unique()).astype(str).str.match(r"0\d").any()  # 007 is a name
    is_text = is_code or numbers.unreadable.any() or numbers.blank.all()
    return Column(_free_name(field, taken), field, Unit(""), False, None if is_text else numbers)


def decimal_mark(column: Column, in_file: set[str], choices: Choices) -> str:
    """Whether 1,234 is a thousand or one: by the physical range, the column's other cells, the file's, or the user."""
    assert column.numbers is not None
    ambiguous = column.numbers.ambiguous
    if not ambiguous.any():
        return "."
    low, high = quantity(column.name).limits
    readings = {mark: column.values(mark)[ambiguous] for mark in ".,"}
    possible = {mark for mark, values in readings.items() if ((values >= low) & (values <= high)).any()}
    for marks in (possible, column.numbers.marks, in_file):
        if len(marks) == 1:
            return next(iter(marks))
    row = int(np.argmax(ambiguous))
    cell, header = column.field.cells.iloc[row], column.field.header
    options = {f"{column.numbers.values(mark)[row]:g}": mark for mark in ".,"}
    refusal = (
        f"{cell} in column {header} could be {' or '.join(options)}. "
        "Save the file without thousands separators, or as a workbook."
    )
    return options[choices.answer(f"{cell} in column {header} means", tuple(options), refusal)]
