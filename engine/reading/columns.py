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
from ..data.findings import Finding, Severity, flag
from ..data.mixes import is_incidental, is_key
from ..data.numbers import (
    NumberColumn,
    as_text,
    distinct_cells,
    is_blank,
    is_formula_error,
    likely_number,
    split_unit,
    tidy_texts,
)
from ..data.raw_curves import FEWEST_READINGS, LOAD_CURVE, RUT_CURVE
from ..data.sources import column_letters
from ..errors import InputError
from ..glossary import MODULUS, QUANTITIES, READINGS, SHEAR_MODULUS, label, quantity
from ..units import Unit
from .complex_moduli import PHASE_OF, magnitude_over_one_part, magnitude_over_part
from .doubtful_units import could_be_fractions, could_be_radians, percent_unit
from .layouts.header_rows import GRID
from .layouts.layout import Field
from .publishers import fhwa

_NAMING_A_BINDER = ("id", "binder", fhwa.BINDER_NUMBER)  # in a table of binder tests
_VAGUE = (*_NAMING_A_BINDER, "sample", "mixtype", "mixturetype")
_IN_A_BINDER_TABLE = {"phase_deg": "binder_phase_deg", "binder_frequency_hz": "frequency_hz"}
_AT_A_TEST_TEMPERATURE = {*READINGS, "frequency_hz", "creep_stiffness_mpa", "m_value"}
_COOLEST_COMPACTION_C = 50
_MOST_SLIPS = 0.1  # the share of a column that may be impossible, before it is taken to hold something else
_MOST_STRAY_TEXT = 0.1  # the share of a column of whole numbers that may be words, before it is a column of names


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
        codes, distinct = distinct_cells(self.field.cells)
        names = tidy_texts(distinct)
        if self.name == "aging":
            names = names.mask([is_blank(cell) and not fhwa.is_stated_aging(cell) for cell in distinct])
        elif self.is_known and self.name != "mix_id":  # a mix may be called NA
            names = names.mask([is_blank(cell) for cell in distinct])
        return pd.Series(names.array.take(codes))

    def values(self, mark: str) -> Floats:
        """Its numbers in the engine's unit, read with this decimal mark."""
        assert self.numbers is not None
        values = self.numbers.values(mark)
        if (self.unit.scale, self.unit.offset) != (1, 0):
            values = self.unit.to_internal(values)
        return 100 - values if self.retained else values

    def unreadable_cells(self) -> Iterator[Finding]:
        """A finding for each cell that cannot be read. In a column that most work does without, it spares the row."""
        cells = self.field.cells
        if self.numbers is not None:
            is_needed = self.is_known and (self.name in _AT_A_TEST_TEMPERATURE or not is_incidental(self.name))
            severity: Severity = "error" if is_needed else "warning"
            yield from flag(severity, "Not a number", self.name, self.numbers.unreadable, _not_a_number, cells)
        elif self.is_known and (failed := list(filter(is_formula_error, cells.unique().tolist()))):
            describe = "{} is a formula's error.".format
            yield from flag("error", "Formula error", self.name, cells.isin(failed).to_numpy(), describe, cells)


def _not_a_number(cell: object) -> str:
    hint = f" Is it {number}?" if (number := likely_number(cell)) else ""
    return f"{as_text(cell)} is not a number.{hint}"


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
    names = {meaning.name for meaning in meanings if meaning}
    is_curve = len(fields[0].cells) >= FEWEST_READINGS and any(names >= set(pair) for pair in (LOAD_CURVE, RUT_CURVE))
    columns: dict[str, Column] = {}
    parts: list[tuple[Field, Meaning]] = []
    # The user's word comes first. Then "Mix" outranks a bare "ID", and "Grade" a bare "Binder".
    ranks = [(each.header not in corrections, fold(each.header) in _VAGUE) for each in fields]
    for at in sorted(range(len(fields)), key=ranks.__getitem__):
        each, meaning = fields[at], meanings[at]
        if meaning and meaning.part:
            parts.append((each, meaning))
            continue
        if meaning and each.header not in corrections and not is_curve and _is_something_else(each, meaning):
            meaning = None
        column = _known_column(each, meaning, signature) if meaning else _carried(each, columns)
        if meaning and each.header not in corrections:
            _ask_for_doubtful_unit(column, meaning, names, signature)
            if _is_process_temperature(column, names):
                column = _carried(each, columns)
        if column.is_known and column.numbers and column.unit.symbol == "%":
            column = replace(column, unit=percent_unit(column.name, each, column.numbers, choices))
        if column.is_known and (rival := columns.get(column.name)):
            # A second result, such as the wet strength beside the dry, is no cause to stop.
            if (
                not is_incidental(rival.name)
                and rival.field.header not in corrections
                and _replaces(column, rival, choices)
            ):
                del columns[rival.name]
                columns[_free_name(rival.field, columns)] = _carried(rival.field, columns)
            else:
                column = _carried(each, columns)
        columns[column.name] = column
    _add_parts(columns, parts, signature)
    return list(columns.values())


def _is_something_else(field: Field, meaning: Meaning) -> bool:
    """Whether a column such as Flow lacks its unit, or is on another scale. Carried along, it stops no other work."""
    if not is_incidental(meaning.name) or field.header in QUANTITIES:
        return False
    try:
        column = _known_column(field, meaning, "")
    except AmbiguityError:
        return True
    assert column.numbers is not None
    low, high = quantity(meaning.name).limits
    values = np.array([column.values(mark) for mark in ".,"])
    if could_be_fractions(meaning.name, column.numbers):
        values *= 100
    count = np.count_nonzero(~np.isnan(values[0]))
    outside = count - np.count_nonzero(((values >= low) & (values <= high)).any(axis=0))
    has_figures = field.cells[column.numbers.unreadable].astype(str).str.contains(r"\d")  # as 95/90 and >20000 have
    is_words = not count and len(has_figures) and not has_figures.any()
    return bool(is_words or 0 < outside == count or outside > max(1, _MOST_SLIPS * count))


def _ask_for_doubtful_unit(column: Column, meaning: Meaning, names: set[str], signature: str) -> None:
    """Rheometers give frequencies in rad/s as often as in Hz, and some give phase angles in radians."""
    if meaning.unit or column.numbers is None or column.numbers.blank.all():
        return
    is_rheometer_speed = column.name == "frequency_hz" and SHEAR_MODULUS in names and MODULUS not in names
    is_small_angle = column.name in PHASE_OF.values() and could_be_radians(column.numbers)
    if (is_rheometer_speed or is_small_angle) and not any(map(split_unit, column.field.cells.unique())):
        raise _unit_question(column.name, column.field.header, signature)


def _unit_question(name: str, header: str, signature: str, options: tuple[str, ...] = ()) -> AmbiguityError:
    symbols = [each.symbol for each in quantity(name).units]
    refusal = f"Column {header} has no unit. Add one of {', '.join(symbols)}, as in {header} ({symbols[0]})."
    return AmbiguityError(refusal, f"Unit of {header}", options or _with_each_unit(name), (signature, header))


def _is_process_temperature(column: Column, names: set[str]) -> bool:
    """A mixing or compaction temperature is hot throughout, and no modulus is measured at it."""
    if column.name != "temperature_c" or names & _AT_A_TEST_TEMPERATURE:
        return False
    celsius = column.values(".")
    return bool((celsius > quantity(column.name).limits[1]).any() and not (celsius < _COOLEST_COMPACTION_C).any())


def _add_parts(columns: dict[str, Column], parts: list[tuple[Field, Meaning]], signature: str) -> None:
    """A storage or loss modulus gives |E*| or |G*| where that is missing and follows. Otherwise it is carried."""
    for each, meaning in parts:
        column = _carried(each, columns)
        phase = columns.get(PHASE_OF[meaning.name])
        others = [pair for pair in parts if pair[1].name == meaning.name and pair[1].part != meaning.part]
        if meaning.name not in columns and (phase or others):
            given = _known_column(each, meaning, signature)
            assert given.numbers is not None
            if phase:
                ratios = [magnitude_over_part(meaning.part, phase.values(mark)) for mark in ".,"]
            else:
                other = _known_column(*others[0], signature)
                ratios = [magnitude_over_one_part(given.values(mark), other.values(mark)) for mark in ".,"]
            column = replace(given, numbers=given.numbers.times(*ratios))
        columns[column.name] = column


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
    if any(meaning and meaning.name == SHEAR_MODULUS for meaning in meanings):
        # There, a storage modulus with no E in its header is the binder's too.
        meanings = [
            None
            if meaning and meaning.part and meaning.name == MODULUS and "prime" not in fold(each.header)
            else meaning
            for each, meaning in zip(fields, meanings, strict=True)
        ]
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
        if unit and declared.needs_unit and not is_incidental(meaning.name):
            _refuse_change_of_unit(field.header, field.cells[numbers.unreadable], declared.units, unit)
    if unit is None and declared.needs_unit and not numbers.blank.all():
        # A part keeps its own header, or the answer would turn it into the whole modulus.
        options = tuple(f"{field.header} ({each.symbol})" for each in declared.units) if meaning.part else ()
        raise _unit_question(meaning.name, field.header, signature, options)
    return Column(meaning.name, field, unit or declared.units[0], meaning.retained, numbers)


def _refuse_change_of_unit(header: str, texts: pd.Series, units: tuple[Unit, ...], unit: Unit) -> None:
    for text in texts.unique():
        if (other := unit_named(as_text(text), units)) and other != unit:
            raise InputError(
                f"Column {header} changes from {unit.symbol} to {other.symbol} part of the way down. "
                "Repeat the whole header above the rows that are in other units."
            )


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
    meaning = understand(field.header)
    is_no_rival = meaning is None or meaning.part or (is_incidental(meaning.name) and field.header not in QUANTITIES)
    is_free = field.header and field.header not in taken and is_no_rival
    return field.header if is_free else f"{field.header} (column {column_letters(max(0, *field.places))})".strip()


def _carried(field: Field, taken: dict[str, Column]) -> Column:
    numbers = NumberColumn.parse(field.cells)
    is_code = pd.Series(field.cells.unique()).astype(str).str.match(r"0\d").any()  # 007 is a name
    name = _free_name(field, taken)
    is_text = is_code or numbers.blank.all() or (numbers.unreadable.any() and not _is_measured(name, field, numbers))
    return Column(name, field, Unit(""), False, None if is_text else numbers)


def _is_measured(name: str, field: Field, numbers: NumberColumn) -> bool:
    """Whether a column with some text in it holds measurements, and not names such as 57, 8 and Sand."""
    values = numbers.values(".")
    values = values[~np.isnan(values)]
    texts = field.cells[numbers.unreadable]
    if not len(values) or is_key(name):
        return False
    if all(is_formula_error(text) or likely_number(text) for text in texts.unique()):
        return True
    has_decimals = 2 * np.count_nonzero(values % 1) > len(values)
    return len(texts) < len(values) if has_decimals else len(texts) <= _MOST_STRAY_TEXT * len(values)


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
