"""Writes simulated_laboratory.toml: three trial blends of the illustrative plant, and the binder series of one.

Nothing in it was measured. Each blend is given a VMA, and the masses and heights are worked back from that.
"""

from pathlib import Path

import numpy as np
import tomli_w

from engine.design.brief import example_brief
from engine.design.plant import HandBlend, Plant

GRADE = "PG 58-28"
TRIAL_PB_PCT = 5.0
GB = 1.03
MOULD_AREA_CM2 = np.pi * 7.5**2
PILES = ("1/2 in chips", "3/8 in chips", "Screenings", "Washed sand", "Natural sand", "RAP")
# Shares, VMA in %, and the fall in % of Gmm from Ndes back to Nini. The first blend packs too tightly.
BLENDS = {
    "Blend 1": ((24, 18, 20, 13, 5, 20), 13.6, 7.3),
    "Blend 2": ((30, 20, 14, 16, 0, 20), 14.3, 9.4),
    "Blend 3": ((26, 20, 8, 26, 0, 20), 14.9, 8.9),
}
CHOSEN = "Blend 3"
SERIES = ((4.8, 15.0), (5.3, 14.7), (5.8, 14.8), (6.3, 15.2))  # binder content and VMA, in %
TSR_PB_PCT = 5.3

random = np.random.default_rng(7)


def gravities(shares: dict[str, float], pb_pct: float, vma_pct: float) -> tuple[float, float]:
    """A specimen's Gmb, with a laboratory's scatter, and the mix's Gmm."""
    blend = Plant(example_brief()).by_hand(HandBlend(shares, pb_pct, GRADE))
    gmb = (100 - vma_pct) * float(blend["gsb"][0]) / (100 - pb_pct) + random.normal(0, 0.003)
    return gmb, 100 / ((100 - pb_pct) / float(blend["gse"][0]) + pb_pct / GB)


def heights(gmb: float, gmm: float, fall_pct: float, dry_g: float) -> dict[str, float]:
    """At Nini and Ndes, in mm."""
    at_ndes = 10 * dry_g / gmb / MOULD_AREA_CM2
    density_pct = 100 * gmb / gmm
    at_nini = at_ndes * density_pct / (density_pct - fall_pct)
    return {"height_nini_mm": round(at_nini, 1), "height_ndes_mm": round(at_ndes, 1)}


def trial_specimen(shares: dict[str, float], vma_pct: float, fall_pct: float) -> dict[str, float]:
    """As it is weighed."""
    gmb, gmm = gravities(shares, TRIAL_PB_PCT, vma_pct)
    dry = random.normal(4780, 8)
    surface_dry = dry + random.uniform(5, 11)
    masses = {"dry_mass_g": dry, "surface_dry_mass_g": surface_dry, "submerged_mass_g": surface_dry - dry / gmb}
    weighed = {name: round(mass, 1) for name, mass in masses.items()}
    return weighed | {"gmm": round(gmm, 3)} | heights(gmb, gmm, fall_pct, dry)


def series_specimen(shares: dict[str, float], pb_pct: float, vma_pct: float) -> dict[str, float]:
    """By its gravities."""
    gmb, gmm = gravities(shares, pb_pct, vma_pct)
    volumes = {"pb_pct": pb_pct, "gmb": round(gmb, 3), "gmm": round(gmm, 3)}
    return volumes | heights(gmb, gmm, BLENDS[CHOSEN][2], 4780)


def batch(name: str) -> dict[str, object]:
    """One blend with its specimens."""
    percentages, vma_pct, fall_pct = BLENDS[name]
    shares = {pile: float(share) for pile, share in zip(PILES, percentages, strict=True) if share}
    trial = [trial_specimen(shares, vma_pct, fall_pct) for _ in range(2)]
    made = {"name": name, "shares": shares, "pb_pct": TRIAL_PB_PCT, "grade": GRADE, "trial": trial}
    if name != CHOSEN:
        return made
    series = [series_specimen(shares, *step) for step in SERIES for _ in range(3)]
    strengths = [
        {"pb_pct": TSR_PB_PCT, "its_kpa": round(random.normal(880, 25))}
        | {"conditioned_its_kpa": round(random.normal(765, 25))}
        for _ in range(3)
    ]
    strengths[0]["gmm_nmax_pct"] = 97.2
    return made | {"series": series, "moisture": strengths}


if __name__ == "__main__":
    heading = "# Simulated by simulate_laboratory.py. Nothing here was measured.\n\n"
    content = tomli_w.dumps({"batches": [batch(name) for name in BLENDS]})
    Path(__file__).with_name("simulated_laboratory.toml").write_text(heading + content, encoding="utf-8")
