"""Numbers as people type them: 4.5, 4,5, 1,234.5, 1.234,5, 1 234, 21,50,000, 4.5 %, $22.50."""

import math
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Floats, Ints, Mask
from ..glossary import QUANTITIES
from .column_names import fold

_BLANKS = frozenset({"", "-", "--", "–", "—", ".", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "nd"})
_UNITS = {fold(name) for each in QUANTITIES.values() for unit in each.units for name in (unit.symbol, *unit.spellings)}
_EITHER = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"  # a thousand and more, or one and a fraction
_CURRENCY = re.compile(r"^([+-]?)(?:(?:US|[ACR])?\$|[€£¥₹]|Rs\.?) ?| ?[$€£¥₹]$")
_LEADING_DASH = re.compile(r"^[-–—‐‑] ?")
_FORMULA_ERROR = re.compile(r"#[A-Z/0_]+[!?]")
# The product's own downloads put an apostrophe or a word joiner before text that would be taken for a formula.
_FORMULA_GUARD = re.compile("^['\u2060](?=[=+\\-@'])")
# The minus sign, and what an East Asian keyboard types
_TO_ASCII = str.maketrans("−０１２３４５６７８９．，＋－％", "-0123456789.,+-%")
_LOOKALIKES = str.maketrans("OolI", "0011")


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    in_thousands = rf"[1-9]\d{{0,2}}(?:[{grouping} '’]\d{{3}})+"
    in_lakhs = rf"[1-9]\d?(?:[{grouping}]\d\d)+[{grouping}]\d{{3}}"
    whole = rf"(?:{in_thousands}|{in_lakhs}|\d+)" if mark == "." else rf"(?:{in_thousands}|\d+)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?", re.ASCII)


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def is_blank(cell: Any) -> bool:
    """Whether a cell is empty, or marks a gap as N/A and a dash do."""
    return not isinstance(cell, int | float) and as_text(cell).casefold() in _BLANKS


def parse_number(cell: Any, mark: str) -> float:
    """The cell's value with this decimal mark, or NaN if it is not a number so written."""
    if not isinstance(cell, str):
        return float(cell) if type(cell) in (int, float) else math.nan
    text = " ".join(cell.translate(_TO_ASCII).strip().removesuffix("%").split())
    text = _CURRENCY.sub(r"\1", _LEADING_DASH.sub("-", text), count=1)
    if not _PATTERNS[mark].fullmatch(text):
        return math.nan
    value = float(re.sub(rf"[^\deE+\-{mark}]", "", text).replace(",", "."))
    return value if math.isfinite(value) else math.nan


@lru_cache(4096, typed=True)
def is_number(cell: Any) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return any(not math.isnan(parse_number(cell, mark)) for mark in ".,")


def is_formula_error(cell: Any) -> bool:
    """Whether a cell holds what a failed formula leaves, such as #DIV/0!."""
    return isinstance(cell, str) and bool(_FORMULA_ERROR.fullmatch(cell))


def likely_number(cell: Any) -> str:
    """The number that a slip of the keys stands for, as 10.8 for 1O.8 or 10..8. Empty for any other text."""
    text = as_text(cell)
    mended = re.sub(r"([.,])[.,]+", r"\1", text.translate(_LOOKALIKES)).strip("`*?")
    return mended if re.search(r"\d", text) and is_number(mended) else ""


def split_unit(cell: Any) -> tuple[str, str] | None:
    """The two parts of a number that is typed with its unit, such as 21 °C."""
    parts = re.fullmatch(r"((?:[-+−–—] ?)?[\d.,][\d.,' ]*?)\s*([°ºµμ]?\s?[^\W\d_][^\d\s]{0,10}|[°º])", as_text(cell))
    return (parts[1], parts[2]) if parts and is_number(parts[1]) and fold(parts[2]) in _UNITS else None


def is_measure(cell: Any) -> bool:
    """Whether a cell is a number, with or without a unit after it."""
    return is_number(cell) or split_unit(cell) is not None


@dataclass(frozen=True)
class NumberColumn:
    """A column read both ways. Most cells allow one reading only, or come out the same."""

    with_point: Floats
    with_comma: Floats
    blank: Mask

    @classmethod
    def parse(cls, cells: pd.Series) -> "NumberColumn":
        """Each distinct cell is read once."""
        codes, distinct = distinct_cells(cells)
        point, comma, blank = _parse_distinct(distinct)
        return cls(point.take(codes), comma.take(codes), blank.take(codes))

    @cached_property
    def unreadable(self) -> Mask:
        """The cells that are neither numbers nor blank."""
        return np.isnan(self.with_point) & np.isnan(self.with_comma) & ~self.blank

    @property
    def ambiguous(self) -> Mask:
        """The cells, such as 1,200, whose value depends on the decimal mark."""
        return np.abs(self.with_point - self.with_comma) > 0

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some cell proves."""
        reads_with_point = ~np.isnan(self.with_point)
        reads_with_comma = ~np.isnan(self.with_comma)
        proofs = {".": reads_with_point & ~reads_with_comma, ",": reads_with_comma & ~reads_with_point}
        return {mark for mark, proof in proofs.items() if proof.any()}

    def values(self, mark: str) -> Floats:
        """The numbers with this decimal mark, or with the other where only that reads a cell."""
        first, second = (self.with_point, self.with_comma) if mark == "." else (self.with_comma, self.with_point)
        is_unread = np.isnan(first)
        return np.where(is_unread, second, first) if is_unread.any() else first

    def times(self, with_point: Floats, with_comma: Floats) -> "NumberColumn":
        """Each number times its row's factor, for each decimal mark. A number with no factor becomes a gap."""
        is_gap = self.blank | (np.isnan(with_point) & ~self.unreadable)
        return NumberColumn(self.with_point * with_point, self.with_comma * with_comma, is_gap)


def distinct_cells(cells: pd.Series) -> tuple[Ints, pd.Index]:
    """Each cell's place among some distinct cells, and those. A text file's columns come coded so already."""
    if isinstance(cells.dtype, pd.CategoricalDtype) and len(cells) >= len(cells.cat.categories):
        return cells.array.codes.astype(np.intp), cells.cat.categories
    codes, distinct = pd.factorize(cells)
    return codes, distinct.astype(str) if cells.dtype == "category" else distinct


def is_among(cells: pd.Series, texts: tuple[str, ...]) -> Mask:
    """Which cells hold one of these texts. For a text file, that is far quicker than `Series.isin`."""
    if not isinstance(cells.dtype, pd.CategoricalDtype):
        return cells.isin(texts).to_numpy()
    is_one = np.asarray(pc.is_in(pa.array(cells.cat.categories.astype(str).array), pa.array(texts)))
    return is_one[cells.array.codes] if is_one.any() else np.zeros(len(cells), dtype=bool)


def tidy_texts(cells: pd.Index) -> pd.Series:
    """Each cell as the user sees it, with single spaces, and NaN where it is empty."""
    texts = pd.Series(cells.astype(str))
    is_tidy = texts.str.fullmatch(r"[A-Za-z0-9][!-~]*( [!-~]+)*").to_numpy() & isinstance(cells.dtype, pd.StringDtype)
    if not is_tidy.all():  # those of a text file nearly always are
        texts[~is_tidy] = pd.array([" ".join(as_text(cell).split()) or None for cell in cells[~is_tidy]], dtype=str)
    return texts


def _parse_distinct(cells: pd.Index) -> tuple[Floats, Floats, Mask]:
    point, comma = np.full(len(cells), np.nan), np.full(len(cells), np.nan)
    plain = np.zeros(len(cells), dtype=bool)
    if isinstance(cells.dtype, pd.StringDtype):
        # Nearly every cell of a text file is a plain number, and those convert in bulk.
        texts = pa.array(cells.array)
        is_plain = pc.match_substring_regex(texts, r"^-?[0-9]{1,20}(\.[0-9]+)?$")
        plain = np.asarray(is_plain)
        point[plain] = texts.filter(is_plain).cast(pa.float64())
        comma = np.where(pc.match_substring(texts, "."), np.nan, point)
        is_either = plain & np.asarray(pc.match_substring_regex(texts, f"^{_EITHER}$"))
        comma[is_either] = np.round(1000 * point[is_either])
    rest = cells[~plain].tolist()
    point[~plain] = [parse_number(cell, ".") for cell in rest]
    comma[~plain] = [parse_number(cell, ",") for cell in rest]
    blank = np.zeros(len(cells), dtype=bool)
    blank[~plain] = [is_blank(cell) for cell in rest]
    return point, comma, blank


def as_text(cell: Any) -> str:
    """A cell as the user sees it. A workbook holds mix 193 as 193.0."""
    if isinstance(cell, float | np.floating) and cell.is_integer():
        return str(int(cell))
    text = str(cell).strip()
    return text[1:] if _FORMULA_GUARD.match(text) else text
