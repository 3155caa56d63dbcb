"""What is measured on the specimens of a volumetric design."""

from scipy import constants

from ..units import FORCES, KILOPASCALS, LENGTHS, NO_UNIT, PERCENT, Unit
from .quantity import Quantity

_FLOWS = (*LENGTHS, Unit("0.25 mm", 0.25), Unit("0.01 in", 0.254))
_MASSES = (Unit("g", spellings=("gm", "gms", "grams")), Unit("kg", 1000.0))  # US laboratories weigh in grams too
_UNIT_WEIGHTS = (
    Unit("kg/m³", spellings=("kg/m3",)),
    Unit("lb/ft³", constants.pound / constants.foot**3, spellings=("lb/ft3", "pcf")),
)


def _mass(name: str, label: str, spellings: str) -> Quantity:
    return Quantity(name, label, "Result", _MASSES, (100, 30000), spellings, 0.1)


def _height(name: str, stage: str, spellings: str = "") -> Quantity:
    usual = f"height {stage}; h {stage}; ht {stage}; ht at {stage}; {stage} height; height @ {stage}"
    return Quantity(name, f"Height at {stage}", "Result", LENGTHS, (40, 250), f"{usual}; {spellings}".strip("; "), 0.1)


def _load(name: str, label: str, spellings: str) -> Quantity:
    return Quantity(name, label, "Result", FORCES, (0.3, 100), spellings, 0.1, None, "lbf", needs_unit=True)


DECLARED = (
    _mass("dry_mass_g", "Dry mass",
          "dry weight; dry wt; mass in air; weight in air; wt in air; air mass; air weight; dry mass in air"),
    _mass("surface_dry_mass_g", "Surface-dry mass",
          "SSD; SSD mass; SSD weight; SSD wt; mass SSD; weight SSD; surface-dry weight; saturated surface dry mass"),
    _mass("submerged_mass_g", "Submerged mass",
          "submerged weight; mass in water; weight in water; wt in water; underwater mass; underwater weight"),
    _mass("rice_sample_g", "Rice sample", "Rice sample mass; Rice dry mass; Rice mass; loose mix mass"),
    _mass("rice_flask_g", "Flask and water", "flask + water; pycnometer + water; pycnometer and water; bowl + water"),
    _mass("rice_full_g", "Flask, water and sample",
          "flask + water + sample; flask + sample + water; pycnometer + water + sample; pycnometer + sample + water"),
    _height("height_nini_mm", "Nini", "initial height"),
    _height("height_ndes_mm", "Ndes", "height Ndesign; height at Ndesign; final height"),
    _height("height_nmax_mm", "Nmax"),
    Quantity("gmm_nini_pct", "%Gmm at Nini", "Result", PERCENT, (70, 100), "density at Nini; Gmm at Nini", 0.3),
    Quantity("gmm_nmax_pct", "%Gmm at Nmax", "Result", PERCENT, (70, 100), "density at Nmax; Gmm at Nmax", 0.3),
    _load("dry_load_kn", "Dry load", "dry peak load; unconditioned load"),
    _load("conditioned_load_kn", "Conditioned load", "wet load; wet peak load; conditioned peak load"),
    Quantity("conditioned_its_kpa", "Conditioned strength", "Result", KILOPASCALS, (30, 5000),
             "wet strength; wet ITS; conditioned ITS; wet tensile strength; conditioned tensile strength", 30.0, None,
             "psi", needs_unit=True),
    Quantity("tsr_pct", "TSR", "Result", PERCENT, (10, 150), "tensile strength ratio", 2.0, 0),
    Quantity("stability_kn", "Stability", "Result", FORCES, (0.5, 100),
             "Marshall stability; adj stability; adjusted stability; corrected stability", 0.3, None, "lbf",
             needs_unit=True),
    Quantity("flow_mm", "Flow", "Result", _FLOWS, (0.5, 15), "Marshall flow", 0.2, 1, "0.01 in", needs_unit=True),
    Quantity("draindown_pct", "Draindown", "Result", PERCENT, (0, 10), "drain down", 0.02, 2),
    Quantity("vca_ratio", "VCA of the mix over dry-rodded", "Result", limits=(0.5, 1.5), spellings="VCA ratio",
             precision=0.01, decimals=2),
    Quantity("gca", "Gca", "Aggregate", NO_UNIT, (1.5, 4.2), "coarse aggregate Gsb; coarse aggregate specific gravity",
             0.01, 3),
    Quantity("dry_rodded_kg_m3", "Dry-rodded unit weight", "Aggregate", _UNIT_WEIGHTS, (800, 2600),
             "rodded unit weight; dry-rodded density", 5.0, 0, "lb/ft³"),
    # The engine works these out. They are never read from a file.
    Quantity("water_absorbed_pct", "Water absorbed", "Derived", PERCENT),
    Quantity("vca_mix_pct", "VCA of the mix", "Derived", PERCENT),
    Quantity("vca_dry_rodded_pct", "VCA, dry-rodded", "Derived", PERCENT),
)  # fmt: skip
