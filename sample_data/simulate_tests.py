"""Writes simulated_tests/, a day's files in several layouts: `python -m sample_data.simulate_tests`.

Nothing here was measured. Two simulated mixes get three specimens each, and a simulated binder gets a sweep.
"""

import numpy as np
import pandas as pd

from engine.asphalt.binders import rheology
from engine.asphalt.binders.binder import ViscosityBinder
from engine.asphalt.curve_shape import log_modulus
from engine.reading.samples import SIMULATED_TESTS

CURVES = {
    "Simulated surface": [4.3, 1.35, 1.0, -0.6, 1.62, -0.35],
    "Simulated base": [4.35, 1.6, 1.3, -0.6, 1.62, -0.35],
}
RECIPES = """Job-mix formulas of two simulated mixes
Property,Simulated surface,Simulated base
Simulated,true,true
3/4 in,100,97
1/2 in,95,84
3/8 in,82,72
No. 4,55,47
No. 8,37,32
No. 200,5.1,4.6
Air voids (%),7.0,6.8
VMA (%),17.3,16.0
Binder content (%),5.3,4.8
Binder grade,PG 64-22,PG 70-22
"""


def _sweeps(mix: str, specimen: int, rng: np.random.Generator) -> str:
    """Three AMPT summaries, one under another."""
    curve, lines = np.array(CURVES[mix]) + rng.normal(0, [0.012, 0.05, 0.03, 0, 0, 0]), []
    for temperature in (4, 20, 40):
        frequencies = np.array([25, 10, 5, 1, 0.5, 0.1])
        true = log_modulus(curve, temperature, np.log10(frequencies))
        slope = (log_modulus(curve, temperature, np.log10(frequencies) + 0.01) - true) / 0.01
        is_loose = (mix, specimen, temperature) == ("Simulated surface", 3, 40)  # so that there is a flag to see
        rows = {
            "Dynamic modulus (MPa)": np.round(10 ** (true + rng.normal(0, 0.005, 6))),
            "Phase angle (Degrees)": 90 * slope + rng.normal(0, 0.4, 6),
            "Average temperature (°C)": temperature + rng.normal(0, 0.1, 6),
            "Average micro-strain": rng.uniform(92, 104, 6),
            "Deformation uniformity (%)": rng.uniform(8, 14, 6) + 25 * is_loose,
        }
        lines += ["Test Information", "Simulated,true", f"Target test temperature,{temperature}"]
        lines += [f"Identification,{mix}-{specimen}-{temperature}C", "Test results summary"]
        lines += ["".join(f",{each:g} Hz" for each in frequencies)]
        lines += [",".join([name, *(f"{value:.1f}" for value in values)]) for name, values in rows.items()]
    return "\n".join(lines) + "\n"


def _binder(rng: np.random.Generator) -> str:
    temperatures, speeds = (
        grid.ravel() for grid in np.meshgrid([10, 22, 34, 46, 58, 70], np.logspace(-1, 2, 7), indexing="ij")
    )
    curve = ViscosityBinder.from_grades("PG 70-22").lines.curves[:, 0]
    log_kpa, phase = rheology.cam(curve, temperatures, speeds / (2 * np.pi))
    return pd.DataFrame({
        "Binder ID": "Simulated binder", "Simulated": "true", "Temperature (°C)": temperatures,
        "Angular frequency (rad/s)": speeds, "|G*| (kPa)": 10 ** (log_kpa + rng.normal(0, 0.01, len(speeds))),
        "Phase angle (°)": phase + rng.normal(0, 0.4, len(speeds)),
    }).to_csv(index=False, float_format="%.4g", lineterminator="\n")  # fmt: skip


def simulate_tests(seed: int = 378) -> dict[str, str]:
    rng = np.random.default_rng(seed)
    files = {
        f"ampt_{mix.split()[1]}_{specimen}.csv": _sweeps(mix, specimen, rng) for mix in CURVES for specimen in (1, 2, 3)
    }
    return files | {"dsr_sweep.csv": _binder(rng), "recipes.csv": RECIPES}


if __name__ == "__main__":
    SIMULATED_TESTS.mkdir(exist_ok=True)
    for name, text in simulate_tests().items():
        (SIMULATED_TESTS / name).write_text(text, "utf-8", newline="\n")
