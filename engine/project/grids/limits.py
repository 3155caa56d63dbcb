"""The limits of the specification in use, for one size, a row each."""

from dataclasses import dataclass, replace

from ...asphalt.specifications.rules import Rule
from ...asphalt.specifications.specification import SIZES_MM, Size, Specification, m323
from ...documents import make
from ...errors import InputError
from ...glossary import SIEVES, label, sieve_column
from ...units import System
from ..commands import library
from ..state import Project, Rows
from .grid import Column, Grid


@dataclass(frozen=True)
class LimitGrid(Grid):
    specification_id: str  # empty for M 323, which cannot be edited
    nmas_mm: float
    name = "Limits"

    def key(self, project: Project) -> str:
        """Each size of each specification has its own draft."""
        return f"limits {self.specification_id} {self.nmas_mm:g}"

    def size(self, project: Project) -> Size:
        """A size that the specification does not cover yet starts from M 323's limits."""
        item = project.item(self.specification_id)
        standard = item.value if item and item.value.covers(self.nmas_mm) else m323()
        return standard.size(self.nmas_mm)

    def columns(self, project: Project, system: System) -> list[Column]:
        """What is limited, its minimum and maximum, and the traffic from which they apply."""
        names = [*map(sieve_column, SIEVES), *(rule.on for rule in self.size(project).rules)]
        return [
            Column("on", "Limit on", is_text=True, choices={name: label(name, system) for name in names}),
            Column("low", "Minimum"),
            Column("high", "Maximum"),
            Column("from_esals_million", "From million ESALs"),
        ]

    def rows_in_use(self, project: Project) -> Rows:
        """A row for each of this size's rules."""
        return {str(number): _cells_of(rule) for number, rule in enumerate(self.size(project).rules)}

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """Replace this size's rules with the rows that give a minimum or a maximum."""
        item = library.existing(project, self.specification_id)
        size = self.size(project)
        limits = [row for row in rows.values() if "low" in row or "high" in row]
        if any("on" not in row for row in limits):
            raise InputError("Choose what each limit is on.")
        if not limits:
            raise InputError("A size needs at least one limit.")
        doubted = [_cells_of(rule) for rule in size.rules if rule.unconfirmed]  # typed over, a limit is the user's own
        rules = [row | {"unconfirmed": row in doubted} for row in limits]
        sizes = {each.nmas_mm: dict(each) for each in item.value.sizes} | {self.nmas_mm: dict(size) | {"rules": rules}}
        specification = make(Specification, dict(item.value) | {"sizes": list(sizes.values())}, "specification")
        return library.put(project, replace(item, value=specification))


def _cells_of(rule: Rule) -> dict[str, float | str]:
    return rule.model_dump(exclude={"unconfirmed"}, exclude_defaults=True)


def limit_grids(project: Project) -> list[LimitGrid]:
    """Of each size, where the specification in use is one that can be edited."""
    return (
        [LimitGrid(project.specification_id, size) for size in SIZES_MM]
        if project.item(project.specification_id)
        else []
    )
