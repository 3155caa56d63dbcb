"""One binder's grading readings, a row each."""

from dataclasses import replace

import pandas as pd

from ...asphalt.binders.aging import AGING_NAMES
from ...errors import InputError
from ...glossary import SHEAR_MODULUS, title
from ...lab.binders.binder_curve import by_readings
from ...lab.binders.grading import BEAM_COLUMNS, RHEOMETER_COLUMNS, grading_readings
from ...reading.files import read_table
from ...units import System
from ..commands import data
from ..state import Project, Rows
from .grid import SIMULATED, Column, Grid

_TYPED = "Typed readings"
_NUMBERS = ("temperature_c", *RHEOMETER_COLUMNS, *BEAM_COLUMNS)


def _are_whole(readings: pd.DataFrame) -> bool:
    """Whether each row has both of the DSR's results or both of the BBR's, and no half of either."""
    pairs = [readings[list(columns)].notna().sum(axis=1) for columns in (RHEOMETER_COLUMNS, BEAM_COLUMNS)]
    return bool(((pairs[0] != 1) & (pairs[1] != 1) & (pairs[0] + pairs[1] > 0)).all())


class GradingGrid(Grid):
    name = "Readings"

    def key(self, project: Project) -> str:
        """A project has one draft of grading readings."""
        return "grading"

    def columns(self, project: Project, system: System) -> list[Column]:
        """Aging, temperature, and the DSR's and BBR's results. Binders are graded in SI units everywhere."""
        return [
            Column.of("aging", system),
            Column.of("temperature_c", "SI"),
            Column(SHEAR_MODULUS, title(SHEAR_MODULUS), is_reading=True),
            Column("binder_phase_deg", "δ (°)"),
            Column("creep_stiffness_mpa", "BBR S (MPa)", is_reading=True),
            Column("m_value", "m-value", is_reading=True),
        ]

    def can_be_edited(self, project: Project) -> bool:
        """Whether the grid can hold all that the data in use say."""
        readings = grading_readings(project.data_for("grading"))
        states_a_grade = readings["stated_high_c"].notna().any()
        return readings["binder_id"].nunique() == 1 and _are_whole(readings) and not states_a_grade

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
        if table.empty or table[["aging", "temperature_c"]].isna().any(axis=None) or not _are_whole(table):
            raise InputError("Each reading needs its aging and temperature, with |G*| and δ or with S and m.")
        table = table.dropna(axis=1, how="all")
        table = table.assign(binder_id=_TYPED, simulated=[SIMULATED in row for row in rows.values()])
        dataset = read_table(_TYPED, table)
        if dataset.errors:
            raise InputError(dataset.errors[0].message)
        by_readings(grading_readings(dataset))
        own = project.own("grading")
        is_retyped = own is not None and own.given_names == [_TYPED]
        return data.use(project, "grading", replace(dataset, id=own.id) if own and is_retyped else dataset)


GRADING = GradingGrid()
