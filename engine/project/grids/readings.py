"""The moduli that the What-if mix is anchored on, a row each."""

from dataclasses import replace

import pandas as pd

from ...asphalt.curve_shape import STANDARD_FREQUENCIES_HZ
from ...errors import InputError
from ...glossary import CONDITION, MODULUS, quantity
from ...units import System
from ...what_if.measurements import with_readings, without_readings
from ..commands.what_if import READINGS_DRAFT
from ..library import new_id
from ..state import Project, Rows
from .grid import SIMULATED, Column, Grid, discard_draft, set_rows

_NAMES = (*CONDITION, MODULUS)
_ROOM_C = {"SI": 21.1, "US": (70 - 32) / 1.8}  # a round figure in either
_MOST_READINGS = 2000


class ReadingGrid(Grid):
    name = "Test results"

    def key(self, project: Project) -> str:
        """A project has one draft of What-if readings."""
        return READINGS_DRAFT

    def columns(self, project: Project, system: System) -> list[Column]:
        """Temperature, frequency and |E*|."""
        return [Column.of(name, system, is_reading=name == MODULUS) for name in _NAMES]

    def rows_in_use(self, project: Project) -> Rows:
        """With no readings, a sweep at room temperature waits for its moduli."""
        test = project.scenario.test
        if test and len(test.readings):
            return _rows_of(test.readings)
        return {
            str(number): {"temperature_c": _ROOM_C[project.system], "frequency_hz": float(frequency)}
            for number, frequency in enumerate(STANDARD_FREQUENCIES_HZ)
        }

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """Anchor the What-if mix on the rows that have a modulus. With none, it is no longer anchored."""
        scenario = project.scenario
        measured = [row for row in rows.values() if MODULUS in row]
        if not measured:
            return replace(project, scenario=without_readings(scenario))
        for row in measured:
            if not row.keys() >= set(CONDITION):
                raise InputError("Each modulus needs its temperature and frequency.")
            for name in _NAMES:
                quantity(name).checked(float(row[name]), project.system)
        is_simulated = pd.Series([SIMULATED in row for row in measured])
        return replace(project, scenario=with_readings(scenario, pd.DataFrame(measured), is_simulated))


READINGS = ReadingGrid()


def add_readings(project: Project, readings: pd.DataFrame, simulated: bool) -> Project:
    """Add a file's readings to those in the grid. One that is there already is not added again."""
    given = project.scenario.tested(readings, simulated).test
    assert given
    rows = {key: row for key, row in READINGS.rows(project).items() if MODULUS in row}
    if len(rows) + len(given.readings) > _MOST_READINGS:
        raise InputError(f"A mix can be anchored on at most {_MOST_READINGS:,} readings.")
    new = [row for row in _rows_of(given.readings).values() if row not in rows.values()]
    if not new:
        raise InputError("These readings are in use already.")
    return set_rows(project, READINGS, rows | {new_id(): row for row in new})


def remove_readings(project: Project) -> Project:
    """Go back to predicting from the recipe alone."""
    return discard_draft(replace(project, scenario=replace(project.scenario, test=None)), READINGS)


def _rows_of(readings: pd.DataFrame) -> Rows:
    rows: Rows = {}
    for number, reading in enumerate(readings.to_dict("records")):
        rows[str(number)] = {name: float(reading[name]) for name in _NAMES}
        if reading["simulated"]:
            rows[str(number)][SIMULATED] = "true"
    return rows
