"""One binder's grading readings, a row each."""

from dataclasses import replace

import pandas as pd

from ...asphalt.binders.aging import AGING_NAMES
from ...errors import InputError
from ...glossary import SHEAR_MODULUS, title
from ...lab.binders.binder_curve import by_readings
from ...lab.binders.grading import grading_readings
from ...reading.files import read_table
from ...units import System
from ..commands import data
from ..state import Project, Rows
from .grid import SIMULATED, Column, Grid

_TYPED = "Typed readings"
_NUMBERS = ("temperature_c", SHEAR_MODULUS, "binder_phase_deg")


class GradingGrid(Grid):
    name = "Readings"

    def key(self, project: Project) -> str:
        """A project has one draft of grading readings."""
        return "grading"

    def columns(self, project: Project, system: System) -> list[Column]:
        """Aging, temperature, |G*| and phase angle."""
        return [
            Column.of("aging", system),
            Column.of("temperature_c", system),
            Column(SHEAR_MODULUS, title(SHEAR_MODULUS), is_reading=True),  # in kPa always, as binders are graded
            Column.of("binder_phase_deg", system),
        ]

    def can_be_edited(self, project: Project) -> bool:
        """Whether the grid can hold all that the data in use say."""
        readings = grading_readings(project.data_for("grading"))
        return readings["binder_id"].nunique() == 1 and readings[list(_NUMBERS)].notna().all(axis=None)

    def rows_in_use(self, project: Project) -> Rows:
        """The grading data's readings, each marked if it is simulated."""
        dataset = project.data_for("grading")
        readings = project.remembered("grading readings", grading_readings, dataset)
        rows: Rows = {}
        for place, reading in readings.iterrows():
            row = {"aging": AGING_NAMES[reading["aging_level"]], **reading[list(_NUMBERS)].dropna()}
            if dataset.simulated and str(dataset.table["simulated"].iloc[place]).casefold() != "false":
                row[SIMULATED] = "true"
            rows[str(place)] = row
        return rows

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """Typed readings are a data set of their own, so an uploaded file stays as it was."""
        table = pd.DataFrame(rows.values(), columns=["aging", *_NUMBERS])
        if table.empty or table.isna().any(axis=None):
            raise InputError("Each reading needs its aging, temperature, |G*| and phase angle.")
        table = table.assign(binder_id=_TYPED, simulated=[SIMULATED in row for row in rows.values()])
        dataset = read_table(_TYPED, table)
        if dataset.errors:
            raise InputError(dataset.errors[0].message)
        by_readings(grading_readings(dataset))
        own = project.own("grading")
        is_retyped = own is not None and own.given_names == [_TYPED]
        return data.use(project, "grading", replace(dataset, id=own.id) if own and is_retyped else dataset)


GRADING = GradingGrid()
