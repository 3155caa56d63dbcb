"""Tables for Pavement ME, to paste or as a workbook. Every cell says how it was come by."""

import io
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...asphalt.binders.rheology import DSR_HZ
from ...asphalt.curve_shape import STANDARD_FREQUENCIES_HZ, STANDARD_TEMPERATURES_C
from ...glossary import quantity, title
from ...lab.binders.binder_curve import BinderCurve
from ...lab.master_curves.tested import Tested, TestedBinder
from ...learning.inputs import WITCZAK_SIEVES
from ...learning.model import Model
from ...units import MPA_PER_PSI, System
from ...what_if.scenario import Scenario
from ..spreadsheets import AS_TEXT
from .data_tables import significant

FITTED, EXTRAPOLATED, PREDICTED = "fitted", "extrapolated", "predicted"

_FREQUENCIES_HZ = STANDARD_FREQUENCIES_HZ[::-1]
_BINDER_TEMPERATURES_C = (np.array([40.0, 55, 70, 85, 100, 115, 130]) - 32) / 1.8
_MARGIN_C, _MARGIN_LOG_HZ = 1.0, 0.15  # 4 °C stands for 40 °F, and a sweep to 20 Hz for one to 25 Hz
_FILLS = {EXTRAPOLATED: "#FFF2CC", PREDICTED: "#E4DFEC"}


@dataclass(frozen=True)
class MeTable:
    name: str
    title: str
    caveat: str
    values: pd.DataFrame
    marks: pd.DataFrame  # of the same shape

    def to_paste(self) -> str:
        return self.values.to_csv(sep="\t", header=False, index=False, float_format="%.10g", lineterminator="\n")

    def marked(self) -> pd.DataFrame:
        signs = self.marks.map(lambda mark: {EXTRAPOLATED: " (e)", PREDICTED: " (p)"}.get(mark, ""))
        return self.values.map("{:,.10g}".format) + signs


def of_test(tested: Tested, system: System) -> MeTable:
    lead = "Simulated data. " * tested.simulated
    caveat = f"{lead}Fitted by {tested.method}. Extrapolated cells (e) lie beyond the temperatures or loads tested."
    if isinstance(tested, TestedBinder):
        temperatures = _BINDER_TEMPERATURES_C
        modulus, phase = 1e3 * 10 ** tested.log_modulus(temperatures, DSR_HZ), tested.fitted_phase(temperatures, DSR_HZ)
        marks = _marks(tested, temperatures, np.full(len(temperatures), DSR_HZ))
        return _binder_table(f"{tested.name} at 10 rad/s, Level 1", caveat, modulus, phase, marks, system)
    moduli = 10 ** tested.log_modulus(*_mix_loads())
    return _mix_table(f"{tested.name}, Level 1", caveat, moduli, _marks(tested, *_mix_loads()), system)


def of_prediction(model: Model[Any], scenario: Scenario, system: System) -> list[MeTable]:
    """The predicted moduli, the binder, and the recipe that Levels 2 and 3 take, all at as-built voids."""
    scenario = scenario.as_built
    case, voids = scenario.case, quantity("va_pct").text(scenario.values["va_pct"])
    caveat = f"Predicted (p) by {model.label}. These are estimates, and must not be entered as Level 1 test data."
    moduli = model.predict(case.at(*_mix_loads())).value
    mix = _mix_table(f"{scenario.name} at {voids} voids, predicted", caveat, moduli, [PREDICTED] * len(moduli), system)
    loads = case.at(_BINDER_TEMPERATURES_C, np.full(len(_BINDER_TEMPERATURES_C), DSR_HZ))
    origin = scenario.asphalt.source or "its grade's default viscosity"
    binder = _binder_table(
        f"{scenario.binder_name} at 10 rad/s, predicted", f"Predicted (p) from {origin}. Not Level 1 test data.",
        1e3 * loads["g_star_kpa"], loads["binder_phase_deg"], [PREDICTED] * len(loads), system,
    )  # fmt: skip
    names = [*WITCZAK_SIEVES, "va_pct", "vbe_pct"]
    values = pd.DataFrame({"Value": case.matrix(names)[0].round(1)}, pd.Index([title(name, system) for name in names]))
    recipe = MeTable(
        "Levels 2 and 3",
        "Recipe for Levels 2 and 3",
        "Voids and Vbe are as built.",
        values,
        values.mask(values.notna()),
    )
    return [mix, binder, recipe]


def of_binder(described: BinderCurve, system: System) -> MeTable:
    (modulus, *_), (phase, *_) = described.at(_BINDER_TEMPERATURES_C)
    caveat = (
        f"Predicted (p) from {described.binder.source or 'the default viscosity of its grade'}. Not Level 1 test data."
    )
    marks = [PREDICTED] * len(phase)
    return _binder_table(
        "The binder at 10 rad/s, predicted",
        "Simulated data. " * described.simulated + caveat,
        1e3 * modulus,
        phase,
        marks,
        system,
    )


def workbook(tables: list[MeTable]) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, AS_TEXT) as book:
        bold = book.add_format({"bold": True})
        fills = {mark: book.add_format({"bg_color": colour, "italic": True}) for mark, colour in _FILLS.items()}
        for table in tables:
            sheet, beside = book.add_worksheet(table.name), table.values.shape[1] + 2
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


def _mix_loads() -> tuple[Floats, Floats]:
    return STANDARD_TEMPERATURES_C.repeat(len(_FREQUENCIES_HZ)), np.tile(_FREQUENCIES_HZ, len(STANDARD_TEMPERATURES_C))


def _marks(tested: Tested, temperature_c: Floats, frequency_hz: Floats) -> Any:
    def within(values: Floats, among: Floats, margin: float) -> Any:
        return (values >= among.min() - margin) & (values <= among.max() + margin)

    reduced = np.log10(frequency_hz) + tested.log_shift(temperature_c)
    inside = within(temperature_c, tested.temperatures, _MARGIN_C) & within(reduced, tested.log_reduced, _MARGIN_LOG_HZ)
    return np.where(inside, FITTED, EXTRAPOLATED)


def _down(temperatures_c: Floats, system: System) -> pd.Index:
    shown = quantity("temperature_c").unit(system).from_internal(temperatures_c).round(1)
    return pd.Index(shown, name=title("temperature_c", system))


def _mix_table(name: str, caveat: str, mpa: Floats, marks: Any, system: System) -> MeTable:
    unit, values = ("psi", mpa / MPA_PER_PSI) if system == "US" else ("MPa", mpa)
    axes = _down(STANDARD_TEMPERATURES_C, system), [f"{frequency:g} Hz" for frequency in _FREQUENCIES_HZ]
    grids = (
        pd.DataFrame(np.reshape(each, (-1, len(_FREQUENCIES_HZ))), *axes) for each in (significant(values, 4), marks)
    )
    return MeTable("Mix", f"|E*| ({unit}) of {name}", caveat, *grids)


def _binder_table(name: str, caveat: str, pascals: Floats, phase: Floats, marks: Any, system: System) -> MeTable:
    down = _down(_BINDER_TEMPERATURES_C, system)
    values = pd.DataFrame({"G* (Pa)": significant(pascals, 4), "δ (°)": phase.round(1)}, down)
    return MeTable("Binder", name, caveat, values, pd.DataFrame(dict.fromkeys(values, marks), down))
