"""Writes simulated_campaign.csv: `python -m sample_data.simulate`.

Nothing here was measured. Each mix gets a master curve that stiffens with its binder and softens with its voids, an
unexplained departure of its own, and test noise. The figures are plausible and prove nothing about real mixes.
"""

import numpy as np
import pandas as pd

from engine.asphalt import volumetrics
from engine.asphalt.binders.binder import ViscosityBinder
from engine.asphalt.curve_shape import log_modulus
from engine.glossary import SIEVES, sieve_column
from engine.reading.samples import SIMULATED_CAMPAIGN

GRADES = ["PG 58-28", "PG 58-22", "PG 64-28", "PG 64-22", "PG 64-22", "PG 70-22", "PG 70-28", "PG 76-22"]
OPENINGS = np.array([opening for opening in SIEVES if opening <= 19])


def _recipes(count: int, rng: np.random.Generator) -> pd.DataFrame:
    size = np.resize([1, 0, 1, 2], count)  # the NMAS's place among the openings
    steps = np.log(OPENINGS[:-1] / OPENINGS[1:])
    slopes = rng.uniform(0.44, 0.62, (count, 1)) + rng.normal(0, 0.07, (count, len(steps)))
    slopes += rng.uniform(-0.12, 0.12, (count, 1)) * np.linspace(-1, 1, len(steps))
    drops = np.where(np.arange(len(steps)) >= size[:, None], slopes * steps, 0)
    passing = rng.uniform(92, 99, (count, 1)) * np.exp(-np.column_stack([np.zeros(count), drops.cumsum(axis=1)]))
    passing[np.arange(len(OPENINGS)) < size[:, None]] = 100
    design_vbe = 9.5 + size + rng.uniform(-0.9, 1.5, count)
    va = rng.uniform(3.0, 8.5, count).round(1)
    gsb = rng.uniform(2.58, 2.74, count).round(3)
    given = {"va_pct": va, "vbe_pct": np.round(volumetrics.recompacted_vbe(design_vbe, 4.0, va), 1), "gsb": gsb}
    known = volumetrics.complete(
        given | {"gse": gsb + rng.uniform(0.02, 0.07, count), "gb": np.full(count, 1.03)}, count
    )
    return pd.DataFrame({
        "mix_id": [f"SIM-{number:02}" for number in range(1, count + 1)],
        "simulated": "true",
        **{sieve_column(opening): column.round(1) for opening, column in zip(OPENINGS, passing.T, strict=True)},
        **{name: known[name].round(3) for name in ("va_pct", "vbe_pct", "gmm", "gmb", "gsb", "gb")},
        "pb_pct": known["pb_pct"].round(2),
        "binder_grade": rng.choice(GRADES, count),
    })  # fmt: skip


def simulate(count: int = 32, seed: int = 2019) -> pd.DataFrame:
    """`count` simulated mixes, each at four temperatures and six frequencies."""
    rng = np.random.default_rng(seed)
    recipes = _recipes(count, rng)
    binder = ViscosityBinder.from_grades(*recipes["binder_grade"]).log_viscosity(60.0) - 5.7
    voids, richness = recipes["va_pct"] - 6, recipes["vbe_pct"] - 10.5
    stone, dust = 52 - recipes["passing_4.75"], recipes["passing_0.075"] - 5
    curves = np.array([4.38, 1.55, 1.05, -0.6, 1.62, -0.35]) + rng.normal(
        0, [0.02, 0.08, 0.07, 0.03, 0.03, 0.04], (count, 6)
    )
    curves[:, 0] += -0.028 * voids - 0.014 * richness + 0.002 * stone
    curves[:, 1] += -0.04 * voids - 0.04 * richness + 0.007 * stone + 0.035 * dust + 0.15 * binder
    curves[:, 2] += 0.42 * binder - 0.03 * richness

    conditions = pd.MultiIndex.from_product(
        [[4.4, 21.1, 37.8, 54.4], [25, 10, 5, 1, 0.5, 0.1]], names=["temperature_c", "frequency_hz"]
    )
    table = recipes.merge(conditions.to_frame(index=False), how="cross")
    parameters, temperature = curves.repeat(len(conditions), axis=0).T, table["temperature_c"].to_numpy()
    log_frequency = np.log10(table["frequency_hz"].to_numpy())
    true = log_modulus(parameters, temperature, log_frequency)
    slope = (log_modulus(parameters, temperature, log_frequency + 0.01) - true) / 0.01
    sweep_noise = rng.normal(0, 1, len(table) // 6).repeat(6) * (0.01 + 0.0004 * temperature)
    table["e_star_mpa"] = np.round(10 ** (true + sweep_noise + rng.normal(0, 0.008, len(table))))
    table["phase_deg"] = np.round(90 * slope + rng.normal(0, 0.8, len(table)), 1)
    return table


if __name__ == "__main__":
    simulate().to_csv(SIMULATED_CAMPAIGN, index=False, lineterminator="\n")
