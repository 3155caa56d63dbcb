"""Writes simulated_performance/, raw IDEAL-CT and Hamburg curves: `python -m sample_data.simulate_performance`.

Nothing here was measured. A richer mix is made to crack later, and to rut and strip sooner. One IDEAL-CT specimen is
made brittle, as a bad replicate.
"""

import numpy as np
import pandas as pd

from engine.project.performance_specimens import SIMULATED_PERFORMANCE

CONTENTS_PCT = (4.8, 5.3, 5.8, 6.3)
BAD_REPLICATE = (5.8, 3)


def cracking(content_pct: float, number: int, rng: np.random.Generator) -> pd.DataFrame:
    richer = content_pct - CONTENTS_PCT[0]
    peak_kn = (15.6 - 1.9 * richer) * rng.normal(1, 0.025)
    peak_mm = (2.55 + 0.85 * richer) * rng.normal(1, 0.025) * (0.68 if (content_pct, number) == BAD_REPLICATE else 1)
    travel = np.arange(0, 14, 0.1)
    share = travel / peak_mm
    load = peak_kn * (share * np.exp(1 - share)) ** np.where(share < 1, 1.1, 2.2) + rng.normal(0, 0.02, len(travel))
    curve = pd.DataFrame({"Displacement (mm)": travel, "Load (kN)": load.clip(0)})[(share < 1) | (load > 0.1)]
    first_row = {"Air voids (%)": round(rng.normal(7, 0.2), 1), "Thickness (mm)": 62, "Diameter (mm)": 150}
    return _named(curve.assign(**first_row), f"CT {content_pct}-{number}", content_pct)


def rutting(content_pct: float, number: int, rng: np.random.Generator) -> pd.DataFrame:
    richer = content_pct - CONTENTS_PCT[0]
    passes = np.concatenate([np.arange(0, 200, 20), np.arange(200, 20001, 200)])
    creep = (0.17 + 0.07 * richer) * rng.normal(1, 0.06) * passes**0.31
    stripping = 4.4 * richer**2 * rng.normal(1, 0.1) * (passes / 20000) ** 6
    curve = pd.DataFrame({"Passes": passes, "Rut depth (mm)": creep + stripping + rng.normal(0, 0.02, len(passes))})
    curve = curve.clip(0).assign(**{"Air voids (%)": round(rng.normal(7, 0.2), 1)})
    return _named(curve, f"Hamburg {content_pct}-{number}", content_pct)


def _named(curve: pd.DataFrame, name: str, content_pct: float) -> pd.DataFrame:
    return curve.assign(**{"Specimen": name, "Binder content (%)": content_pct, "Simulated": "true"}).round(2)


def main() -> None:
    rng = np.random.default_rng(3)
    SIMULATED_PERFORMANCE.mkdir(exist_ok=True)
    for name, simulate, replicates in (("ideal_ct", cracking, 4), ("hamburg", rutting, 2)):
        curves = [simulate(content, number, rng) for content in CONTENTS_PCT for number in range(1, replicates + 1)]
        pd.concat(curves).to_csv(SIMULATED_PERFORMANCE / f"{name}.csv", index=False, lineterminator="\n")


if __name__ == "__main__":
    main()
