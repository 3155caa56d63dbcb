"""The blend search on seeded, simulated plants with a design planted in each: `python -m benchmarks.search_quality`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from engine.arrays import Floats
from engine.asphalt.binders.recycling import Virgins
from engine.asphalt.physical_limit import physical_limit_mpa
from engine.design.brief import Brief, example_brief, make_brief
from engine.design.judging import grade_limits
from engine.design.plant import Plant
from engine.design.search.goals import design
from engine.errors import NoDesignError
from engine.glossary import COST
from engine.learning.files.model_file import shipped_model
from engine.learning.model import Model
from engine.output.text.markdown import markdown_table

PLANTS, EXHAUSTED = 300, 40
_BINDER_CONTENTS = np.arange(40, 71) / 10


def _random_brief(rng: np.random.Generator, count: int) -> Brief:
    """The example's stockpiles, made coarser or finer and repriced."""
    kinds, piles = example_brief().stockpiles, []
    for kind in (kinds[at] for at in sorted(rng.choice(len(kinds), count, replace=False))):
        power, gsb = rng.uniform(0.8, 1.25), round(rng.uniform(2.55, 2.75), 3)
        passing = {key: round(100 * (value / 100) ** power, 1) for key, value in kind.passing.items()}
        changes = {"passing": passing, "gsb": gsb, "gse": gsb + rng.uniform(0.02, 0.08), COST: rng.uniform(10, 35)}
        piles.append(dict(kind) | changes | {"max_pct": 100 if kind.max_pct > 15 else kind.max_pct})
    load = {"temperature_c": rng.choice([4.4, 21.1, 37.8]), "frequency_hz": rng.choice([1, 10]), "min_mpa": 1}
    return make_brief({
        "nmas_mm": rng.choice([19, 12.5, 9.5]), "esals_million": rng.choice([0.2, 1, 10]), "stockpiles": piles,
        "binder_grades": list(rng.choice(["PG 58-28", "PG 64-22", "PG 70-22"], rng.integers(1, 3), replace=False)),
        "binder": {COST: 650, "max_replacement_pct": 30}, "targets": [load],
    })  # fmt: skip


def feasible(brief: Brief, model: Model[Any], shares: Floats, vma_margin: float) -> pd.DataFrame:
    """Each of these blends at each binder content and grade that passes, worked out apart from the search."""
    plant, parts = Plant(brief), []
    passing = dict(zip(plant.gradation.openings, (shares @ plant.gradation.passing / 100).T, strict=True))
    kept = (shares <= [pile.max_pct for pile in brief.stockpiles]).all(axis=1)
    for opening, limit in brief.size.control_points(brief.esals_million).items():
        kept &= (passing[opening] >= min(limit.low, 99.5) - 1e-9) & (passing[opening] <= limit.high + 1e-9)
    is_bin = np.array([pile.max_pct > 5 for pile in brief.stockpiles])
    kept &= ~(is_bin & (shares > 0) & (shares < brief.min_share_pct)).any(axis=1)
    shares = shares[kept]
    shares = shares[plant.in_control(shares) >= brief.min_control_pct]
    load = brief.targets[0]
    for grade, pb in ((grade, pb) for grade in brief.binder_grades for pb in _BINDER_CONTENTS if len(shares)):
        known = plant.gravities(shares) | {"pb_pct": np.full(len(shares), pb), "va_pct": np.full(len(shares), 4.0)}
        mixes = plant.mixes(shares, known, Virgins([brief.binder.named(grade)]), np.zeros(len(shares), np.intp))
        passed = ~(mixes["binder_replacement_pct"] > brief.binder.max_replacement_pct)
        for limit in [*brief.size.limits(brief.esals_million), *grade_limits(brief)]:
            low = limit.low + vma_margin if limit.rule == "vma_pct" else min(limit.low, 99.5)
            passed &= ~((mixes[limit.rule] < low - 1e-9) | (mixes[limit.rule] > limit.high + 1e-9))
        if passed.any():
            cases = mixes.take(np.flatnonzero(passed)).at(np.array([load.temperature_c]), np.array([load.frequency_hz]))
            fitted, columns = model.fitted(cases), [*plant.columns, COST]
            sound = (model.region.distance(cases) <= model.region.near_scale) & (fitted <= model.ceiling.at(cases))
            sound &= 10**fitted <= physical_limit_mpa(cases)
            parts.append(pd.DataFrame(cases.matrix(columns), columns=columns).assign(mpa=10**fitted)[sound])
    return pd.concat(parts) if parts else pd.DataFrame()


def planted(model: Model[Any], seed: int, count: int | None = None, vma_margin: float = 0) -> tuple[Brief, pd.Series]:
    """A brief, and a design on the rounding grid that meets it. Half the plants have shares capped just above it."""
    rng = np.random.default_rng(seed)
    while True:
        brief = _random_brief(rng, count or int(rng.integers(3, 9)))
        shares = rng.multinomial(200, rng.dirichlet(np.ones(len(brief.stockpiles)), 400)) / 2
        if len(found := feasible(brief, model, shares, vma_margin)):
            chosen = found.iloc[rng.integers(len(found))]
            caps = np.minimum(chosen.iloc[:-2] + (rng.uniform(0, 8, shares.shape[1]) if seed % 2 else 100), 100)
            piles = [
                dict(pile) | {"max_pct": min(cap, pile.max_pct)}
                for pile, cap in zip(brief.stockpiles, caps, strict=True)
            ]
            return brief.changed(stockpiles=piles), chosen


def miss_pct(model: Model[Any], seed: int) -> float:
    """The worst of the designs against the planted modulus, or NaN where none was found."""
    brief, chosen = planted(model, seed)
    try:
        found = design(brief.changed(targets=[dict(brief.targets[0]) | {"e_star_mpa": chosen["mpa"]}]), model)
    except NoDesignError:
        return np.nan
    return float(100 * np.abs(found.table["predicted_mpa"] / chosen["mpa"] - 1).max())


def _every_blend() -> Iterator[Floats]:
    steps = np.indices((201, 201)).reshape(2, -1).T
    for first in range(201):
        three = np.column_stack([np.full(len(steps), first), steps])[steps.sum(axis=1) <= 200 - first]
        yield np.column_stack([three, 200 - three.sum(axis=1)]) / 2


def excess_cost_pct(model: Model[Any], seed: int) -> float:
    """The cheapest design from four stockpiles, against exhaustive search."""
    brief, chosen = planted(model, seed, 4, 0.5)
    every = feasible(brief, model, np.vstack(list(_every_blend())), 0.5)
    least = every.loc[every["mpa"] >= 0.99 * chosen["mpa"], COST].min()
    brief = brief.changed(goal="cheapest", targets=[dict(brief.targets[0]) | {"min_mpa": 0.99 * chosen["mpa"]}])
    return float(100 * (design(brief, model).table[COST].iloc[0] / least - 1))


def main() -> None:
    model = shipped_model()
    misses = np.array([miss_pct(model, seed) for seed in range(PLANTS)])
    excesses = np.array([excess_cost_pct(model, seed) for seed in range(EXHAUSTED)])
    rows = {
        "A design is found": f"{np.isfinite(misses).sum()} of {PLANTS}",
        "Every design is within 0.5% of the planted modulus": f"{(misses <= 0.5).sum()} of {PLANTS}",
        "Worst miss": f"{np.nanmax(misses):.2f}%",
        "The cheapest is within 0.5% of exhaustive search": f"{(excesses <= 0.5).sum()} of {EXHAUSTED}",
        "Worst excess cost": f"{excesses.max():.2f}%",
    }
    print(markdown_table(pd.DataFrame(rows.items(), columns=["On simulated plants", "Result"])))


if __name__ == "__main__":
    main()
