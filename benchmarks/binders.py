"""How well a binder is known, on FHWA's binders: `python -m benchmarks.binders DATA_FOLDER`."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.other_accuracy import tank_binders
from engine.asphalt.binders.aging import RTFO, UNAGED
from engine.asphalt.binders.binder import NamedBinder, ViscosityBinder
from engine.asphalt.binders.grades import USUAL_LOW_C, nominal_high, performance_lines
from engine.lab.binders.binder_curve import by_readings, through
from engine.lab.binders.grading import grade_table, grading_readings
from engine.lab.master_curves.fitting import fit_curves
from engine.lab.master_curves.tested import TestedBinder
from engine.learning.training.metrics import rmse
from engine.output.text.markdown import markdown_table
from engine.reading.files import read_paths, read_table

# The columns at which each binder's block of the LTPG sheet starts, and the rows of its beams and results
_BLOCKS = (0, 7, 14)
_BEAM_ROWS = (10, 14)
_TC_M_ROW = 21
_TC_S_ROW = 26


def _sheet(folder: Path, name: str) -> pd.DataFrame:
    return pd.read_excel(folder / "fhwa-mixes" / "Data.xlsx", name, header=None, engine="calamine")


def low_grade_gaps(folder: Path) -> pd.DataFrame:
    """Each sample's continuous low grade and ΔTc less FHWA's, in °C."""
    cells = _sheet(folder, "LTPG")
    beams = []
    stated = []
    for block in _BLOCKS:
        for column in range(block + 4, block + 7):
            for row in _BEAM_ROWS:
                stiffness, m_value = cells.iloc[row + 1 : row + 3, column]
                beams.append((f"Sample {column}", cells.iat[row, block + 4], stiffness, m_value))
            by_m = cells.iat[_TC_M_ROW, column]
            by_stiffness = cells.iat[_TC_S_ROW, column]
            stated.append((max(by_m, by_stiffness) - 10, by_stiffness - by_m))
    table = pd.DataFrame(beams, columns=["binder_id", "temperature_c", "creep_stiffness_mpa", "m_value"])
    return grade_table(read_table("LTPG", table))[["continuous_low_c", "delta_tc_c"]] - np.array(stated)


def unaged_steps(folder: Path) -> pd.DataFrame:
    """For each tank binder, the rise of log |G*| in the RTFO, and the slope of its curve in log frequency there."""
    rows = []
    for _, own in grading_readings(tank_binders(folder)).groupby("binder_id"):
        aged = own[own["aging_level"] == RTFO]
        tank = own[own["aging_level"] == UNAGED]
        temperatures, moduli, phases = tank[["temperature_c", "g_star_kpa", "binder_phase_deg"]].to_numpy().T
        curve = through(temperatures, moduli, phases, USUAL_LOW_C)
        (modulus, *_), (phase, *_) = curve.at(aged["temperature_c"].to_numpy())
        rows.append((np.log10(aged["g_star_kpa"] / modulus).mean(), phase.mean() / 90))
    return pd.DataFrame(rows, columns=["rise", "slope"])


def pav_steps(folder: Path) -> pd.DataFrame:
    """The same for three recovered binders in the PAV, at the Glover-Rowe load."""
    cells = _sheet(folder, "Glover-Rowe (G-R)")
    recovered, aged = (cells.loc[cells[1] == state, [2, 3]].to_numpy(float) for state in ("Recovered", "1PAV"))
    return pd.DataFrame({"rise": np.log10(aged[:, 0] / recovered[:, 0]), "slope": (aged + recovered)[:, 1] / 2 / 90})


def aging_table(folder: Path) -> pd.DataFrame:
    """The decades of frequency that each aging is worth, and the error with each binder held out of that mean."""
    rows = []
    for name, steps in (("Unaged to RTFO", unaged_steps(folder)), ("Recovered to PAV", pav_steps(folder))):
        decades = steps["rise"] / steps["slope"]
        of_others = (decades.sum() - decades) / (len(decades) - 1)
        errors = steps["rise"] - of_others * steps["slope"]
        rows.append((name, len(steps), round(decades.mean(), 2), round(rmse(errors.to_numpy()), 3)))
    return pd.DataFrame(rows, columns=["Aging", "Binders", "Decades", "Held-out RMSE"])


def curve_table(folder: Path) -> pd.DataFrame:
    """The error in log |G*| over the first replicate of ten sweeps, when less than the sweep is known."""
    file = folder / "fhwa-binders" / "Data.xlsx"
    sheet = read_paths([file], ["HTPG"])
    recovered = grading_readings(sheet.excluding("Tank", "", np.flatnonzero(sheet.table["aging"] != "Recovered")))
    sweeps = read_paths([file], ["Binder Frequency Sweep"])
    first = sweeps.excluding("Later", "", np.flatnonzero(sweeps.table["specimen_id"] != "Rep 1"))
    errors: dict[str, list[float]] = {}
    lanes = recovered.groupby("binder_id", sort=False)
    for tested, (_, readings) in zip(fit_curves(first).tested.values(), lanes, strict=True):
        assert isinstance(tested, TestedBinder)
        swept = tested.as_binder()
        graded = by_readings(readings)
        a, vts = performance_lines(nominal_high(graded.high_c[0]), USUAL_LOW_C)
        known_by = {
            "Its high grade, with -22 assumed": NamedBinder("", float(a), float(vts)),
            "Its own A and VTS": NamedBinder("", swept.a, swept.vts),
            "Its grading readings, with -22 assumed": graded.binder,
        }
        for name, binder in known_by.items():
            modulus = ViscosityBinder.from_named(binder).shear(
                tested.column("temperature_c"), tested.column("frequency_hz")
            )[0]
            errors.setdefault(name, []).extend(np.log10(modulus / tested.column("g_star_kpa")))
    rows = [(name, rmse(np.array(each)), np.mean(each), np.std(each)) for name, each in errors.items()]
    return pd.DataFrame(rows, columns=["Known by", "RMSE", "Mean error", "Scatter"]).round(2)


def main(folder: Path) -> None:
    for table in (aging_table(folder), curve_table(folder)):
        print(markdown_table(table), flush=True)
    gaps = low_grade_gaps(folder).abs()
    print(f"Low grade and ΔTc of {len(gaps)} samples are within {gaps.max(axis=None):.3f} °C of FHWA's.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
