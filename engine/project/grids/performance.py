"""A mix's cracking and rutting specimens, and the laboratory's own indices, a row each."""

from dataclasses import replace

from ...data.column_names import understand
from ...errors import InputError
from ...glossary import QUANTITIES, label, quantity
from ...lab.performance.curves import DIMENSIONS
from ...lab.performance.limits import CT_INDEX, INFLECTION, PASSES, RUT_DEPTH, STRENGTH, Ends, limit_of
from ...lab.performance.series import BINDER
from ...units import System
from ..balancing import NAME, balance
from ..commands.performance import put_tests, with_own_mix
from ..lab_mixes import mix_in_hand
from ..parts.performance import PerformanceSpecimen
from ..state import Project, Rows
from .grid import Column, Grid

_SHORT_HEADINGS = {BINDER: "Binder (%)", INFLECTION: "SIP (passes)"}
_INDEX, _LOW, _HIGH = "index", "minimum", "maximum"


class SpecimenGrid(Grid):
    """The specimens whose results are typed, or else those that have raw curves."""

    def __init__(self, name: str, has_curves: bool) -> None:
        self.name = name
        self.has_curves = has_curves

    def key(self, project: Project) -> str:
        """Each mix has its own draft."""
        return f"{self.name} of {mix_in_hand(project).id}"

    def columns(self, project: Project, system: System) -> list[Column]:
        """A curve gives its own results, and needs only what its file may not have said."""
        results = (CT_INDEX, STRENGTH, RUT_DEPTH, PASSES, INFLECTION, *balance(project).own_indices)
        names = (NAME, BINDER, "va_pct", *(DIMENSIONS if self.has_curves else results))
        columns = [Column.of(name, system) for name in names]
        return [replace(column, heading=_SHORT_HEADINGS.get(column.name, column.heading)) for column in columns]

    def rows_in_use(self, project: Project) -> Rows:
        """In the order in which they came."""
        return {
            each.id: {NAME: each.name, **each.values} if each.name else {**each.values} for each in self._own(project)
        }

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """A row that is deleted takes its curve with it."""
        before = {each.id: each for each in self._own(project)}
        if self.has_curves and not rows.keys() <= before.keys():
            raise InputError("A new row here has no curve. Upload its file, or type its results in the other table.")
        values = {key: _checked(row, project.system) for key, row in rows.items()}
        if rows and not self.has_curves:
            project = with_own_mix(project)
        balanced = balance(project)
        specimens = {each.id: each for each in balanced.tests.specimens if each.id in rows or each.id not in before}
        for key, row in rows.items():
            earlier = before.get(key) or PerformanceSpecimen(key, "", {}, balanced.mix.chosen.batch.id)
            specimens[key] = replace(earlier, name=str(row.get(NAME, "")), values=values[key])
        return put_tests(project, replace(balanced.tests, specimens=tuple(specimens.values())))

    def _own(self, project: Project) -> list[PerformanceSpecimen]:
        return [each for each in balance(project).entered if bool(each.curve) == self.has_curves]


class IndexGrid(Grid):
    name = "Other indices"

    def key(self, project: Project) -> str:
        """Each mix has its own draft."""
        return f"indices of {mix_in_hand(project).id}"

    def columns(self, project: Project, system: System) -> list[Column]:
        """An index is a plain number, so its unit is part of its name."""
        return [Column(_INDEX, "Name and unit", is_text=True), Column(_LOW, "Minimum"), Column(_HIGH, "Maximum")]

    def rows_in_use(self, project: Project) -> Rows:
        """A row's id is its name."""
        rows: Rows = {}
        for name, (low, high) in balance(project).tests.limits.items():
            if name not in QUANTITIES:
                cells = {_INDEX: name, _LOW: low, _HIGH: high}
                rows[name] = {column: cell for column, cell in cells.items() if cell is not None}
        return rows

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """An index that is renamed keeps its results."""
        tests = balance(project).tests
        own: dict[str, Ends] = {}
        for row in rows.values():
            name = _checked_name(str(row.get(_INDEX, "")), own)
            own[name] = (float(row[_LOW]) if _LOW in row else None, float(row[_HIGH]) if _HIGH in row else None)
            limit = limit_of(name, own[name])
            if limit.low > limit.high:
                raise InputError(f"The minimum of {name} is above its maximum.")
        renamed = {key: str(row[_INDEX]) for key, row in rows.items() if key in tests.limits}
        specimens = tuple(
            replace(each, values={renamed.get(name, name): value for name, value in each.values.items()})
            for each in tests.specimens
        )
        left_out = tuple((row, renamed.get(name, name)) for row, name in tests.left_out)
        standard = {name: ends for name, ends in tests.limits.items() if name in QUANTITIES}
        return put_tests(project, replace(tests, specimens=specimens, left_out=left_out, limits=standard | own))


RESULTS = SpecimenGrid("Performance results", has_curves=False)
CURVES = SpecimenGrid("Specimens with raw curves", has_curves=True)
INDICES = IndexGrid()


def _checked(row: dict[str, float | str], system: System) -> dict[str, float]:
    return {name: quantity(name).checked(float(cell), system) for name, cell in row.items() if name != NAME}


def _checked_name(name: str, taken: dict[str, Ends]) -> str:
    if not name:
        raise InputError("Each index needs a name.")
    if name in taken:
        raise InputError(f"{name} is listed twice.")
    if meaning := understand(name):
        raise InputError(f"{name} means {label(meaning.name)}, which has its own place. Choose another name.")
    if name in QUANTITIES or quantity(name).label != name:
        raise InputError(f"{name} is one of Mixwright's own names. Choose another.")
    return name
