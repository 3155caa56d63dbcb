"""Tables for Pavement ME, to paste or as a workbook. Every cell says how it was come by."""

import io
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...asphalt.binders.aging import RTFO
from ...asphalt.binders.rheology import DSR_HZ
from ...asphalt.curve_shape import STANDARD_FREQUENCIES_HZ, STANDARD_TEMPERATURES_C
from ...asphalt.modulus import EXTRAPOLATED, PREDICTED, Loads, Modulus
from ...glossary import quantity, title
from ...lab.binders.binder_curve import BinderCurve, by_sweep
from ...lab.master_curves.tested import Tested, TestedBinder
from ...learning.inputs import WITCZAK_SIEVES
from ...learning.model import Model
from ...units import MPA_PER_PSI, System
from ...what_if.predicted_mix import PredictedMix
from ...what_if.scenario import Scenario
from ..spreadsheets import AS_TEXT
from .display import significant

_FREQUENCIES_HZ = STANDARD_FREQUENCIES_HZ[::-1]
_BINDER_TEMPERATURES_C = (np.array([40.0, 55, 70, 85, 100, 115, 130]) - 32) / 1.8
_PA_PER_KPA = 1e3
_SIGNS = {EXTRAPOLATED: " (e)", PREDICTED: " (p)"}
_SIMULATED = "Simulated data. "
_FILLS = {EXTRAPOLATED: "#FFF2CC", PREDICTED: "#E4DFEC"}


@dataclass(frozen=True)
class MeTable:
    """One of Pavement ME's input tables, with how each cell was come by."""

    name: str
    title: str
    caveat: str
    values: pd.DataFrame
    marks: pd.DataFrame  # of the same shape

    def to_paste(self) -> str:
        """The bare numbers, between tabs, as Pavement ME's grids take them."""
        return self.values.to_csv(sep="\t", header=False, index=False, float_format="%.10g", lineterminator="\n")

    def marked(self) -> pd.DataFrame:
        """The numbers as text, with (e) after an extrapolated one and (p) after a predicted one."""
        signs = self.marks.map(lambda mark: _SIGNS.get(mark, ""))
        return self.values.map("{:,.10g}".format) + signs


def of_mix(mix: Modulus, system: System) -> MeTable:
    """|E*| with temperatures down and frequencies across. A table with any predicted cell is not called Level 1."""
    shape = (len(STANDARD_TEMPERATURES_C), len(_FREQUENCIES_HZ))
    loads = Loads(STANDARD_TEMPERATURES_C.repeat(shape[1]), np.tile(_FREQUENCIES_HZ, shape[0]))
    moduli = mix.at(*loads).value
    marks = mix.basis(*loads)
    unit = "MPa"
    if system == "US":
        unit = "psi"
        moduli = moduli / MPA_PER_PSI
    if PREDICTED in marks:
        level = "predicted"
        caveat = f"Predicted (p) by {mix.method}. These are estimates, and must not be entered as Level 1 test data."
    else:
        level = "Level 1"
        caveat = _fitted_caveat(mix)
    down = _down(STANDARD_TEMPERATURES_C, system)
    across = [f"{frequency:g} Hz" for frequency in _FREQUENCIES_HZ]
    return MeTable(
        name="Mix",
        title=f"|E*| ({unit}) of {mix.name}, {level}",
        caveat=caveat,
        values=pd.DataFrame(significant(moduli, 4).reshape(shape), down, across),
        marks=pd.DataFrame(marks.reshape(shape), down, across),
    )


def of_test(tested: Tested, system: System) -> MeTable:
    """The Level 1 table of a tested material. Pavement ME takes a binder in another form than a mix.

    It wants a binder's RTFO residue, so a sweep at another aging is converted, and is not Level 1.
    """
    if not isinstance(tested, TestedBinder):
        return of_mix(tested, system)
    if tested.aging != RTFO:
        return of_binder(by_sweep(tested), system)
    loads = Loads.paired(_BINDER_TEMPERATURES_C, DSR_HZ)
    return _binder_table(
        f"{tested.name} at 10 rad/s, Level 1",
        _fitted_caveat(tested),
        tested.at(*loads).value,
        tested.fitted_phase(*loads),
        tested.basis(*loads),
        system,
    )


def of_prediction(model: Model[Any], scenario: Scenario, system: System) -> list[MeTable]:
    """The predicted moduli, the binder, and the recipe that Levels 2 and 3 take, all at as-built voids."""
    as_built = scenario.as_built
    voids = quantity("va_pct").text(as_built.values["va_pct"])
    mix = PredictedMix(f"{as_built.name} at {voids} voids", model, as_built)
    return [of_mix(mix, system), _binder_in_mix(as_built, system), _recipe(as_built, system)]


def of_binder(described: BinderCurve, system: System) -> MeTable:
    """The predicted |G*| and δ of a binder at 10 rad/s."""
    (modulus, *_), (phase, *_) = described.at(_BINDER_TEMPERATURES_C)
    caveat = (
        f"Predicted (p) from {described.binder.source or 'the default viscosity of its grade'}. Not Level 1 test data."
    )
    marks = [PREDICTED] * len(phase)
    return _binder_table(
        "The binder at 10 rad/s, predicted",
        _SIMULATED + caveat if described.simulated else caveat,
        modulus,
        phase,
        marks,
        system,
    )


def workbook(tables: list[MeTable]) -> bytes:
    """An Excel file with a sheet for each table. Cells that are not test data are shaded, and named beside it."""
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, AS_TEXT) as book:
        bold = book.add_format({"bold": True})
        fills = {mark: book.add_format({"bg_color": colour, "italic": True}) for mark, colour in _FILLS.items()}
        for table in tables:
            sheet = book.add_worksheet(table.name)
            beside = table.values.shape[1] + 2  # the first column of the marks
            sheet.write(0, 0, table.caveat)
            sheet.write(1, 0, table.title, bold)
            sheet.write_row(2, 0, [table.values.index.name, *table.values], bold)
            sheet.write_column(3, 0, table.values.index, bold)
            for (row, column), value in np.ndenumerate(table.values.to_numpy()):
                if isinstance(mark := table.marks.iat[row, column], str):
                    sheet.write(3 + row, beside + column, mark)
                sheet.write(3 + row, 1 + column, value, fills.get(mark))
            sheet.set_column(0, 0, 24)
            sheet.set_column(1, 2 * beside, 13)
    return content.getvalue()


def _down(temperatures_c: Floats, system: System) -> pd.Index:
    shown = quantity("temperature_c").unit(system).from_internal(temperatures_c).round(1)
    return pd.Index(shown, name=title("temperature_c", system))


def _binder_table(name: str, caveat: str, g_star_kpa: Floats, phase: Floats, marks: Any, system: System) -> MeTable:
    down = _down(_BINDER_TEMPERATURES_C, system)
    values = pd.DataFrame({"G* (Pa)": significant(_PA_PER_KPA * g_star_kpa, 4), "δ (°)": phase.round(1)}, down)
    return MeTable("Binder", name, caveat, values, pd.DataFrame(dict.fromkeys(values, marks), down))


def _fitted_caveat(material: Modulus) -> str:
    lead = _SIMULATED if material.simulated else ""
    return f"{lead}Fitted by {material.method}. Extrapolated cells (e) lie beyond the test conditions."


def _binder_in_mix(scenario: Scenario, system: System) -> MeTable:
    cases = scenario.case.at(*Loads.paired(_BINDER_TEMPERATURES_C, DSR_HZ))
    origin = scenario.asphalt.source or "its grade's default viscosity"
    return _binder_table(
        f"{scenario.binder_name} at 10 rad/s, predicted",
        f"Predicted (p) from {origin}. Not Level 1 test data.",
        cases["g_star_kpa"],
        cases["binder_phase_deg"],
        [PREDICTED] * len(cases),
        system,
    )


def _recipe(scenario: Scenario, system: System) -> MeTable:
    names = [*WITCZAK_SIEVES, "va_pct", "vbe_pct"]
    down = pd.Index([title(name, system) for name in names])
    values = pd.DataFrame({"Value": scenario.case.matrix(names)[0].round(1)}, down)
    no_marks = pd.DataFrame({"Value": np.nan}, down)
    caveat = f"Voids and Vbe are as built, at {quantity('va_pct').text(scenario.values['va_pct'])} air voids."
    return MeTable("Levels 2 and 3", "Recipe for Levels 2 and 3", caveat, values, no_marks)
