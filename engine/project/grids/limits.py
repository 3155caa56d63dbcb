"""The tables of a specification: its limits, its compaction and its tolerances."""

import math
import re
from dataclasses import dataclass
from functools import cache

from ...asphalt.specifications.rounding import stated_unit
from ...asphalt.specifications.rules import Rule
from ...asphalt.specifications.specification import Compaction, Specification, m323
from ...data.column_names import fold, understand
from ...data.numbers import is_number, parse_number
from ...documents import make
from ...errors import InputError
from ...glossary import QUANTITIES, quantity, title
from ...quantities.rounding import significant
from ...units import System, Unit
from ..commands import specifications
from ..state import Draft, Project, Rows
from .grid import Column, Grid

Row = dict[str, float | str]

_TRAFFIC = Column("from_esals_million", "From million ESALs")
_ENDS = ("low", "high")
_RANGE = re.compile(r"([\d.,]+) ?(?:[-–—]|to) ?([\d.,]+)")
_HEADING = re.compile(r"min|max|lower|upper", re.IGNORECASE)
_NUMBER = re.compile(r"\d[\d.,]*")
_SIDES = {
    "low": re.compile(r"(≥|>=|min(imum)?\.?|at least|not less than)", re.IGNORECASE),
    "high": re.compile(r"(≤|<=|max(imum)?\.?|at most|not more than)", re.IGNORECASE),
}
_TYPED_FIGURES = 6  # more than this come only from a conversion
_EXACT_FIGURES = 12  # a limit that goes to other units and back is the same number


@dataclass(frozen=True)
class _QuantityColumn(Column):
    """A quantity by any name that the reader knows. Where it has several units, the cell says which the row is in."""

    system: System = "SI"

    def text_of(self, cell: float | str | None) -> str:
        return "" if cell is None else title(str(cell), self.system)

    def cell_of(self, text: str) -> str | None:
        text = " ".join(text.split())
        return _cell_naming(*_meaning(text, self.system)) if text else None


@dataclass(frozen=True)
class _EndColumn(Column):
    def text_of(self, cell: float | str | None) -> str:
        """A limit that was stated in other units is shown to four figures: 3.336 kN is 750 lbf."""
        if isinstance(cell, float) and not math.isclose(cell, significant(cell, _TYPED_FIGURES)):
            cell = float(significant(cell, 4))
        return super().text_of(cell)

    def cell_of(self, text: str) -> float | str | None:
        """1,800 may be pounds or a decimal fraction, so it stays as text and is asked about."""
        either_way = abs(parse_number(text.strip(), ".") - parse_number(text.strip(), ","))
        return text.strip() if "," in text and either_way > 0 else super().cell_of(text)


@cache
def _by_title() -> dict[str, str]:
    """The reader knows no name for what the engine works out, such as the dust ratio."""
    return {fold(text): name for name, each in QUANTITIES.items() for text in (each.label, each.title())}


def _meaning(text: str, system: System) -> tuple[str, Unit]:
    """The column that a text names, and its unit. What the reader does not know is a column of the user's own."""
    meaning = understand(text)
    if is_number(text):
        numbered = understand(f"No. {text}") if system == "US" else None
        meaning = numbered or understand(f"{text} mm")
    if text in QUANTITIES or meaning is None:
        name = text if text in QUANTITIES else _by_title().get(fold(text), text)
        return name, quantity(name).unit(system)
    if meaning.retained:
        return text, quantity(text).unit()
    return meaning.name, meaning.unit or quantity(meaning.name).unit(system)


def _cell_naming(name: str, unit: Unit) -> str:
    declared = quantity(name)
    return name if len(declared.units) == 1 else f"{declared.label} ({unit.symbol})"


def _named_by(cell: str) -> tuple[str, Unit]:
    """The reverse of `_cell_naming`."""
    for name, declared in QUANTITIES.items():
        for unit in declared.units:
            if _cell_naming(name, unit) == cell:
                return name, unit
    if (meaning := understand(cell)) and meaning.retained:
        raise InputError(f"Give {cell} as % passing.")
    return cell, quantity(cell).unit()


@dataclass(frozen=True)
class _SpecificationGrid(Grid):
    specification_id: str  # one that ships can be shown, but not edited

    def key(self, project: Project) -> str:
        """Each specification has its own draft."""
        return f"{self.name.lower()} {self.specification_id}"

    def specification(self, project: Project) -> Specification:
        """M 323 stands in for one that has been deleted."""
        return specifications.available(project).get(self.specification_id, m323())


@dataclass(frozen=True)
class LimitGrid(_SpecificationGrid):
    """A row a rule. Its numbers are in the unit that its first cell names, since rows differ in their units."""

    nmas_mm: float | None  # None for the rules that every size shares
    name = "Limits"

    def key(self, project: Project) -> str:
        """Each size of each specification has its own draft."""
        return f"{super().key(project)} {self.nmas_mm or 0:g}"

    def rules(self, project: Project) -> tuple[Rule, ...]:
        """Those of this table. A size that has been removed has none."""
        specification = self.specification(project)
        if self.nmas_mm is None:
            return specification.rules
        return specification.own_size(self.nmas_mm).rules if specification.covers(self.nmas_mm) else ()

    def columns(self, project: Project, system: System) -> list[Column]:
        """What is limited, its minimum and maximum, and the traffic from which they apply."""
        limited = _QuantityColumn("on", "Sieve or quantity", is_text=True, system=system)
        return [limited, _EndColumn("low", "Minimum"), _EndColumn("high", "Maximum"), _TRAFFIC]

    def tidied(self, row: Row) -> Row:
        """90-100 fills both cells, "10 max" goes to its own, and a pasted row of headings is left out."""
        texts = {end: cell for end in _ENDS if isinstance(cell := row.get(end), str)}
        if len(texts) == len(_ENDS) and all(map(_is_heading, texts.values())):
            return {}
        understood = {end: ends for end, text in texts.items() if (ends := _ends_in(text))}
        tidy = {column: cell for column, cell in row.items() if column not in understood}
        for ends in understood.values():
            tidy |= ends
        return tidy

    def rows_in_use(self, project: Project) -> Rows:
        """A row for each rule, in the units that the user has chosen."""
        return self._rows_in(project, project.system)

    def draft(self, project: Project) -> Draft | None:
        """Refused edits outlast a change of units."""
        draft = project.drafts.get(self.key(project))
        if draft and draft.refusal and draft.typed_over in (self._rows_in(project, "SI"), self._rows_in(project, "US")):
            return draft
        return super().draft(project)

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """Replace the rules with the rows that give a minimum or a maximum. Typed over, a limit is the user's own."""
        doubted = {rule.model_copy(update={"unconfirmed": False}) for rule in self.rules(project) if rule.unconfirmed}
        rules = []
        for number, row in enumerate(rows.values(), 1):
            if any(end in row for end in _ENDS):
                rule = _rule_of(row, number)
                rules.append(rule.model_copy(update={"unconfirmed": rule in doubted}))
        return specifications.set_rules(project, self.specification_id, self.nmas_mm, rules)

    def _rows_in(self, project: Project, system: System) -> Rows:
        return {str(number): _cells_of(rule, system) for number, rule in enumerate(self.rules(project))}


def _is_heading(text: str) -> bool:
    return bool(_HEADING.search(text)) and not _NUMBER.search(text)


def _ends_in(text: str) -> dict[str, float]:
    """The minimum and maximum in a limit as agencies print it, such as 90-100, ≥ 14 or 10 max. Empty for any other."""
    if band := _RANGE.fullmatch(text):
        written = dict(zip(_ENDS, band.groups(), strict=True))
    else:
        written = {end: side.sub("", text).strip(" ()") for end, side in _SIDES.items() if side.search(text)}
    ends = {end: _EndColumn(end, "").cell_of(figure) for end, figure in written.items()}
    numbers = {end: cell for end, cell in ends.items() if isinstance(cell, float)}
    return numbers if numbers == ends else {}


def _cells_of(rule: Rule, system: System) -> Row:
    unit = stated_unit(rule.limit, system)
    cells = rule.model_dump(exclude={"unconfirmed"}, exclude_defaults=True)
    ends = {end: unit.from_internal(cells[end]) for end in _ENDS if end in cells}
    return cells | ends | {"on": _cell_naming(rule.on, unit)}


def _rule_of(row: Row, number: int) -> Rule:
    if "on" not in row:
        raise InputError(f"Say which sieve or quantity row {number} is for.")
    name, unit = _named_by(str(row["on"]))
    ends = {end: float(significant(unit.to_internal(row[end]), _EXACT_FIGURES)) for end in _ENDS if end in row}
    return make(Rule, row | ends | {"on": name}, f"limit in row {number}")


@dataclass(frozen=True)
class CompactionGrid(_SpecificationGrid):
    name = "Compaction"

    def columns(self, project: Project, system: System) -> list[Column]:
        """The traffic, and then the gyrations and the blows."""
        gyrations = [Column(name, name.capitalize()) for name in ("nini", "ndes", "nmax")]
        return [_TRAFFIC, *gyrations, Column("blows", "Blows a face")]

    def rows_in_use(self, project: Project) -> Rows:
        """A row for each step of traffic."""
        steps = enumerate(self.specification(project).compaction)
        return {str(number): step.model_dump(exclude={"unconfirmed"}, exclude_none=True) for number, step in steps}

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """Replace the compaction with these rows. Typed over, a row is the user's own."""
        earlier = zip(self.rows_in_use(project).values(), self.specification(project).compaction, strict=True)
        doubted = [cells for cells, step in earlier if step.unconfirmed]
        steps = [
            make(Compaction, row | {"unconfirmed": row in doubted}, f"compaction in row {number}")
            for number, row in enumerate(rows.values(), 1)
        ]
        return specifications.amend(project, self.specification_id, "compaction", steps)


@dataclass(frozen=True)
class ToleranceGrid(_SpecificationGrid):
    name = "Tolerances"

    def columns(self, project: Project, system: System) -> list[Column]:
        """A sieve or the binder content, and how far production may stray either side of its target."""
        limited = _QuantityColumn("on", "Sieve or binder content", is_text=True, system=system)
        return [limited, Column("tolerance", "Plus or minus (%)")]

    def rows_in_use(self, project: Project) -> Rows:
        """A row for each tolerance."""
        tolerances = self.specification(project).tolerances
        return {name: {"on": name, "tolerance": tolerance} for name, tolerance in tolerances.items()}

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """Replace the tolerances with the rows that give one."""
        tolerances = {}
        for number, row in enumerate(rows.values(), 1):
            if "tolerance" not in row:
                continue
            if "on" not in row:
                raise InputError(f"Say which sieve row {number} is for.")
            if row["on"] in tolerances:
                raise InputError(f"{title(str(row['on']), project.system)} has two tolerances.")
            tolerances[row["on"]] = row["tolerance"]
        return specifications.amend(project, self.specification_id, "tolerances", tolerances)


def limit_grids(project: Project) -> list[Grid]:
    """Every table of the specification in use, where that is one that can be edited."""
    item = project.item(project.specification_id)
    if item is None:
        return []
    sizes = [*(size.nmas_mm for size in item.value.sizes), None]
    return [*(LimitGrid(item.id, size) for size in sizes), CompactionGrid(item.id), ToleranceGrid(item.id)]
