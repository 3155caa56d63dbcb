"""Writes simulated_binders/, three tables keyed like an LTPP export: `python -m sample_data.simulate_binders`.

Nothing here was measured. |G*| is a planted product of the seven inputs, with noise.
"""

import numpy as np
import pandas as pd

from engine.reading.samples import SIMULATED_BINDERS

KEYS = ["STATE_CODE", "SHRP_ID", "CONSTRUCTION_NO", "SAMPLE_NO", "LAYER_NO"]


def simulate_binders(count: int = 60, seed: int = 2020) -> dict[str, pd.DataFrame]:
    rng = np.random.default_rng(seed)
    high, low = rng.choice([52, 58, 64, 64, 70, 76], count), rng.choice([-16, -22, -22, -28, -34], count)
    hardness = (high - 64 + rng.uniform(0, 6, count)) / 6
    softness = -0.12 * hardness - 0.015 * (low + 22)
    binders = pd.DataFrame({
        "STATE_CODE": rng.integers(1, 57, count), "SHRP_ID": [f"09{number:02}" for number in range(1, count + 1)],
        "CONSTRUCTION_NO": 1, "SAMPLE_NO": rng.choice(["BC01", "BC02"], count), "LAYER_NO": rng.integers(3, 6, count),
        "PG high (°C)": high, "PG low (°C)": low,
        "Penetration (0.1 mm)": np.round(75 * 10 ** (softness + rng.normal(0, 0.05, count))),
        "Kinematic viscosity (cSt)": np.round(400 * 10 ** (0.17 * hardness + rng.normal(0, 0.06, count))),
        "Absolute viscosity (poise)": np.round(1700 * 10 ** (0.33 * hardness + rng.normal(0, 0.08, count))),
    })  # fmt: skip
    tests = pd.MultiIndex.from_product([["Original", "RTFO"], [-6, 0, 6]], names=["Aging", "step"]).to_frame(
        index=False
    )
    rows = binders.merge(tests, how="cross")
    rows["Temperature (°C)"] = rows["PG high (°C)"] + rows["step"]
    planted = (
        1.15 * np.exp(-0.125 * (rows["Temperature (°C)"] - 64)) * np.where(rows["Aging"] == "RTFO", 2.3, 1)
        * (rows["Absolute viscosity (poise)"] / 1700) ** 0.8 * (rows["Penetration (0.1 mm)"] / 75) ** -0.35
    )  # fmt: skip
    noise = rng.normal(0, 0.03, count).repeat(len(tests)) + rng.normal(0, 0.015, len(rows))
    rows["|G*| (kPa)"] = (planted * 10**noise).round(3)
    return {
        "dsr.csv": rows[[*KEYS, "Aging", "Temperature (°C)", "|G*| (kPa)"]].assign(Simulated="true"),
        "grades.csv": binders.iloc[:, :7].assign(Simulated="true"),
        # One binder has no routine tests, so that there is something unmatched to see.
        "routine_tests.csv": binders.drop(columns=binders.columns[5:7]).iloc[:-1].assign(Simulated="true"),
    }


if __name__ == "__main__":
    SIMULATED_BINDERS.mkdir(exist_ok=True)
    for name, table in simulate_binders().items():
        table.to_csv(SIMULATED_BINDERS / name, index=False, lineterminator="\n")
