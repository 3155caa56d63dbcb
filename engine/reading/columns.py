"""From a table's cells to values in the product's own columns and units."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Mask
from ..asphalt.binders.aging import names_aging
from ..data.choices import AmbiguityError, Choices
from ..data.column_names import Meaning, fold, understand, unit_named
from ..data.findings import Finding, flag
from ..data.numbers import NumberColumn, as_text, is_blank, split_unit
from ..data.sources import column_letters
from ..glossary import MODULUS, SHEAR_MODULUS, label, quantity
from ..units import Unit
from .layouts.header_rows import GRID
from .layouts.layout import Field
from .publishers import fhwa

_NAMING_A_BINDER = ("id", "binder", fhwa.BINDER_NUMBER)  # in a table of binder tests
_VAGUE = (*_NAMING_A_BINDER, "sample", "mixtype", "mixturetype")
_IN_A_BINDER_TABLE = {"phase_deg": "binder_phase_deg", "binder_frequency_hz": "frequency_hz"}


@dataclass(frozen=True)
class Column:
    """A field, with the quantity and the unit that it is read as."""

    name: str
    field: Field
    unit: Unit
    retained: bool
    numbers: NumberColumn | None  # None for text

    @property
    def is_known(self) -> bool:
        """Whether the product reads it, and does not just carry it along."""
        return quantity(self.name).group not in ("Other", "Derived")

    @property
    def unit_as_read(self) -> str:
        """Its unit in the file."""
        return "% retained" if self.retained else self.unit.symbol

    def texts(self) -> pd.Series:
        """Its cells as text, with gaps as NaN."""
        codes, distinct = pd.factorize(self.field.cells)
        names = pd.Series([" ".join(as_text(cell).split()) or None for cell in distinct], dtype=str)
        if self.name == "aging":
            names = names.mask([is_blank(cell) and not fhwa.is_stated_aging(cell) for cell in distinct])
        elif self.is_known and self.name != "mix_id":  # a mix may be called NA
            names = names.mask([is_blank(cell) for cell in distinct])
        return names.iloc[codes].reset_index(drop=True)

    def values(self, mark: str) -> Floats:
        """Its numbers in the engine's unit, read with this decimal mark."""
        assert self.numbers is not None
        values = self.unit.to_internal(self.numbers.values(mark))
        return 100 - values if self.retained else values

    def unreadable_cells(self) -> Iterator[Finding]:
        """An error for each cell that should be a number and is not."""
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
    corrections = _corrections_for(fields, choices.corrections.get(signature, {}))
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
        column = _known_column(each, meaning, signature) if meaning else _carried(each, columns)
        if meaning and (rival := columns.get(column.name)):
            if rival.field.header not in corrections and _replaces(column, rival, choices):
                del columns[rival.name]
                columns[_free_name(rival.field, columns)] = _carried(rival.field, columns)
            else:
                column = _carried(each, columns)
        columns[column.name] = column
    return list(columns.values())


def _corrections_for(fields: list[Field], corrections: dict[str, str]) -> dict[str, str]:
    """By each field's own header, whatever the spacing of the one that was corrected."""
    by_words = {tuple(header.split()): meant for header, meant in corrections.items()}
    return {each.header: by_words[words] for each in fields if (words := tuple(each.header.split())) in by_words}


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
    tells_of_binders = SHEAR_MODULUS in names or {"aging", "temperature_c"} <= names
    tells_of_mixes = MODULUS in names or any(quantity(name).group in ("Gradation", "Volumetrics") for name in names)
    is_binder = tells_of_binders and not tells_of_mixes

    def meant(header: str, name: str) -> str:
        if is_binder and fold(header) in _NAMING_A_BINDER:
            return "binder_id"
        if is_binder:
            return _IN_A_BINDER_TABLE.get(name, name)
        is_mix_phase = (
            name == "binder_phase_deg" and fold(header).startswith(("δ", "delta")) and "b" not in fold(header)
        )
        return "phase_deg" if is_mix_phase and MODULUS in names and SHEAR_MODULUS not in names else name

    def settled(header: str, meaning: Meaning | None) -> Meaning | None:
        if meaning is None or header in corrections:
            return meaning
        name = meant(header, meaning.name)
        return meaning if name in names else replace(meaning, name=name)

    return [settled(each.header, meaning) for each, meaning in zip(fields, meanings, strict=True)]


def _is_aging(field: Field) -> bool:
    """Under a header such as Condition or State."""
    texts = set(map(as_text, field.cells.head(50))) - {""}
    return bool(texts) and all(map(names_aging, texts))


def _known_column(field: Field, meaning: Meaning, signature: str) -> Column:
    declared = quantity(meaning.name)
    if declared.is_text:
        return Column(meaning.name, field, declared.units[0], False, None)
    numbers = NumberColumn.parse(field.cells)
    unit = meaning.unit
    if numbers.unreadable.any():
        numbers, unit = _parse_with_units(field.cells, numbers.unreadable, declared.units, unit)
    if unit is None and declared.needs_unit and not numbers.blank.all():
        symbols, header = [each.symbol for each in declared.units], field.header
        refusal = f"Column {header} has no unit. Add one of {', '.join(symbols)}, as in {header} ({symbols[0]})."
        raise AmbiguityError(refusal, f"Unit of {header}", _with_each_unit(meaning.name), (signature, header))
    return Column(meaning.name, field, unit or declared.units[0], meaning.retained, numbers)


def _parse_with_units(
    cells: pd.Series, unreadable: Mask, units: tuple[Unit, ...], header_unit: Unit | None
) -> tuple[NumberColumn, Unit | None]:
    """Numbers typed with their unit, such as 21 °C. It must be the header's, or else the same as the first one's."""
    column_unit = header_unit
    bare_numbers = {}
    for cell in cells[unreadable].unique():
        if parts := split_unit(cell):
            number, symbol = parts
            unit = unit_named(symbol, units)
            column_unit = column_unit or unit
            fits_column = unit == column_unit if unit else symbol == "°"
            if fits_column:
                bare_numbers[cell] = number
    return NumberColumn.parse(cells.astype(object).map(lambda cell: bare_numbers.get(cell, cell))), column_unit


def _replaces(second: Column, first: Column, choices: Choices) -> bool:
    """Of two columns for one quantity, whether the second is the one. Two that agree differ only in their unit."""
    if first.numbers is None:
        return False
    precision = quantity(first.name).precision
    if np.allclose(first.values("."), second.values("."), rtol=0.01, atol=precision, equal_nan=True):
        return False
    options = tuple(f"{each.field.header} ({column_letters(max(each.field.places))})" for each in (first, second))
    refusal = f"Both {first.field.header} and {second.field.header} give {label(first.name)}. Remove or rename one."
    return choices.answer(f"Which gives {label(first.name)}?", options, refusal) == options[1]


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
