"""Mixes, their binders, and tests of modulus."""

from ..units import ANGLES, FREQUENCIES, KILOPASCALS, MEGAPASCALS, NO_UNIT, PERCENT, TEMPERATURES, Unit
from .quantity import Quantity


def _text(name: str, label: str, group: str, spellings: str) -> Quantity:
    return Quantity(name, label, group, spellings=spellings, is_text=True)


def _share(name: str, label: str, limits: tuple[float, float], precision: float, spellings: str) -> Quantity:
    return Quantity(name, label, "Volumetrics", PERCENT, limits, spellings, precision)


def _gravity(name: str, limits: tuple[float, float], spellings: str) -> Quantity:
    return Quantity(name, name.capitalize(), "Volumetrics", NO_UNIT, limits, spellings, 0.01, decimals=3)


def _modulus(name: str, label: str, group: str, spellings: str = "") -> Quantity:
    return Quantity(name, label, group, MEGAPASCALS, (1, 1e5), spellings, decimals=None, us_unit="ksi", needs_unit=True)


def _quality(name: str, label: str, unit: Unit, spellings: str = "") -> Quantity:
    return Quantity(name, label, "Test quality", (unit,), spellings=spellings)


def _tested_at(spellings: str, celsius: int) -> str:
    """Each spelling, alone and with the test's standard temperature."""
    ends = ("", f"{celsius} C", f"at {celsius} C", f"{celsius * 1.8 + 32:g} F", f"at {celsius * 1.8 + 32:g} F")
    return "; ".join(f"{name} {end}" for name in spellings.split("; ") for end in ends)


DECLARED = (
    _text("mix_id", "Mix", "Identity",
          "mixture; mix name; mix no; mix number; mixture id; mix code; id; id number; mix type; mixture type"),
    _text("binder_id", "Binder ID", "Identity", "binder name; binder no; binder code"),
    _text("specimen_id", "Specimen", "Identity",
          "specimen no; specimen name; sample; sample id; sample no; replicate; replicate no; rep; rep no; rep number"),
    _text("simulated", "Simulated", "Identity", ""),
    _text("vma_basis", "VMA basis", "Identity", ""),  # measured, estimated or assumed
    Quantity("temperature_c", "Temperature", "Condition", TEMPERATURES, (-50, 100),
             "temp; T; test temperature; test temp; average temperature; actual temperature; logged temperature",
             0.5, us_unit="°F", needs_unit=True),
    Quantity("frequency_hz", "Frequency", "Condition", FREQUENCIES, (1e-6, 1e4),
             "freq; f; loading frequency; test frequency; load frequency", decimals=None),
    _modulus("e_star_mpa", "|E*|", "Result", "E; Edyn; dynamic modulus; modulus; complex modulus; measured E*"),
    Quantity("phase_deg", "Phase angle", "Result", ANGLES, (0, 90), "phase; φ; phi; mix phase angle; phase shift angle",
             1.0),
    Quantity("continuous_high_c", "Continuous high grade", "Result", TEMPERATURES[:1], (20, 130),
             "HTPG; true high grade", 0.3),
    Quantity("continuous_low_c", "Continuous low grade", "Result", TEMPERATURES[:1], (-60, 10),
             "LTPG; true low grade", 0.3),
    Quantity("delta_tc_c", "ΔTc", "Result", TEMPERATURES[:1], (-30, 15), "delta Tc; dTc", 0.3),
    Quantity("creep_stiffness_mpa", "Creep stiffness", "Result", MEGAPASCALS, (1, 3000),
             "S; BBR S; S(60); S at 60 s; BBR stiffness; flexural creep stiffness", decimals=None),
    Quantity("m_value", "m-value", "Result", NO_UNIT, (0.05, 1), "m; BBR m; m(60); BBR m-value; creep rate", 0.005, 3),
    Quantity("its_kpa", "Tensile strength", "Result", KILOPASCALS, (100, 5000),
             _tested_at("ITS; IDT strength; indirect tensile strength; tensile strength; dry tensile strength", 25),
             30.0, decimals=None, us_unit="psi", needs_unit=True),
    Quantity("target_temperature_c", "Target temperature", "Test quality", TEMPERATURES, (-50, 100),
             "target test temperature; target temp; set temperature", us_unit="°F", needs_unit=True),
    Quantity("named_temperature_c", "Temperature in the name", "Test quality", TEMPERATURES,
             spellings="named temperature", us_unit="°F", needs_unit=True),
    _quality("strain_microstrain", "Strain", Unit("µε", spellings=("microstrain",)),
             "average micro-strain; microstrain"),
    _quality("confining_kpa", "Confining pressure", KILOPASCALS[0], "average confining pressure"),
    _quality("load_drift_pct", "Load drift", PERCENT[0]),
    _quality("load_error_pct", "Load standard error", PERCENT[0]),
    _quality("deformation_drift_pct", "Deformation drift", PERCENT[0], "average deformation drift"),
    _quality("deformation_error_pct", "Deformation standard error", PERCENT[0], "average deformation standard error"),
    _quality("deformation_uniformity_pct", "Deformation uniformity", PERCENT[0]),
    _quality("phase_uniformity_deg", "Phase uniformity", ANGLES[0]),
    Quantity("nmas_mm", "NMAS", "Gradation", (Unit("mm"), Unit("in", 25.4)), (4.75, 38.1),
             "nominal maximum aggregate size", decimals=None),
    _share("va_pct", "Air voids", (0.3, 30), 0.3, "Va; voids; air void; air void content; AV; VTM; Va at Ndes"),
    _share("vbe_pct", "Vbe", (2, 30), 0.3, "Vbeff; effective binder volume; effective binder by volume"),
    _share("vma_pct", "VMA", (5, 45), 0.3, "voids in mineral aggregate; voids in the mineral aggregate"),
    _share("vfa_pct", "VFA", (10, 100), 1.5, "VFB; voids filled with asphalt; voids filled"),
    _share("pb_pct", "Binder content", (1.5, 15), 0.15,
           "Pb; AC; asphalt content; bitumen content; AC content; AC by wt; AC by weight"),
    _share("pbe_pct", "Pbe", (1, 15), 0.15, "effective binder by mass; eff AC; effective AC"),
    _gravity("gmm", (1.5, 3.8), "maximum specific gravity; Rice gravity; max theo"),
    _gravity("gmb", (1.3, 3.8), "mix bulk specific gravity"),
    _gravity("gsb", (1.5, 4.2), "aggregate bulk specific gravity"),
    _gravity("gse", (1.5, 4.2), "effective specific gravity"),
    _gravity("gb", (0.9, 1.2), "binder specific gravity"),
    _share("rap_pct", "RAP", (0, 100), 2.0, "RAP content; RAP wt agg; RAP pct wt agg"),
    _text("binder_grade", "Binder grade", "Binder",
          "grade; PG; PG grade; binder; binder PG; performance grade; binder performance grade; base binder PG; "
          "bitumen grade"),
    Quantity("binder_a", "Viscosity intercept A", "Binder", NO_UNIT, (5, 16), "A", 0.05, 3),
    Quantity("binder_vts", "Viscosity slope VTS", "Binder", NO_UNIT, (-6, -1.5), "VTS", 0.02, 3),
    Quantity("g_star_kpa", "Binder |G*|", "Binder", KILOPASCALS, (1e-5, 3e6),
             "G*; Gb*; shear modulus; complex shear modulus", decimals=None, us_unit="psi", needs_unit=True),
    Quantity("binder_phase_deg", "Binder phase angle", "Binder", ANGLES, (0.5, 90.001), "δ; δb; delta; binder phase",
             1.0),
    Quantity("binder_frequency_hz", "DSR frequency", "Binder", FREQUENCIES, (1e-7, 1e4), decimals=None,
             needs_unit=True),
    _text("binder_curve", "Binder curve", "Binder", ""),
    _text("rap_grade", "RAP binder grade", "Binder", "RAP grade; RAP PG; RAP binder PG"),
    Quantity("rap_pb_pct", "Binder in RAP", "Binder", PERCENT, (1.5, 15), "RAP binder content; RAP Pb; RAP AC", 0.15),
    _text("blended_grade", "Blended grade", "Binder", "blend grade; blended PG"),
    _text("aging", "Aging", "Binder tests", "ageing; aging condition; lab aging; laboratory aging; aging type"),
    Quantity("pg_high_c", "High grade", "Binder tests", TEMPERATURES[:1], (34, 100), "PG high; high PG; PGH", 1.0),
    Quantity("pg_low_c", "Low grade", "Binder tests", TEMPERATURES[:1], (-52, 4), "PG low; low PG; PGL", 1.0),
    Quantity("penetration_dmm", "Penetration", "Binder tests", (Unit("0.1 mm", spellings=("dmm",)),), (1, 500),
             _tested_at("pen; penetration", 25), 2.0, 0),
    Quantity("kinematic_viscosity_cst", "Kinematic viscosity", "Binder tests", (Unit("cSt", spellings=("mm2/s",)),),
             (10, 1e5), _tested_at("KinV; kinematic visc; kinematic viscosity", 135), decimals=None),
    Quantity("absolute_viscosity_poise", "Absolute viscosity", "Binder tests",
             (Unit("poise", spellings=("P",)), Unit("Pa·s", 10.0)), (10, 1e8),
             _tested_at("AbsV; absolute visc; absolute viscosity; dynamic viscosity", 60), decimals=None,
             needs_unit=True),
    Quantity("pav_g_sin_delta_kpa", "PAV G* sin δ", "Binder tests", KILOPASCALS, (1, 1e6), decimals=0,
             needs_unit=True),
    Quantity("in_place_va_pct", "In-place air voids", "Plant", PERCENT, (0.3, 30), "as-built air voids"),
    # The engine works these out. They are never read from a file.
    Quantity("log_g_star", "log |G*|", "Derived", (Unit("log kPa"),), precision=0.03, decimals=2),
    Quantity("log_viscosity", "log viscosity", "Derived", (Unit("log cP"),), precision=0.05, decimals=2),
    Quantity("log_viscosity_60", "Binder viscosity at 60 °C", "Derived", (Unit("log cP"),), precision=0.05, decimals=2),
    Quantity("log_viscosity_20", "Binder viscosity at 20 °C", "Derived", (Unit("log cP"),), precision=0.05, decimals=2),
    Quantity("likely_vma_pct", "VMA", "Derived", PERCENT, (5, 45), precision=0.3),
    Quantity("log_frequency", "log frequency", "Derived", (Unit("log Hz"),), precision=0.01, decimals=2),
    Quantity("blended_rap_pct", "RAP blended in", "Derived", PERCENT, (0, 100)),
    Quantity("binder_replacement_pct", "Binder replacement", "Derived", PERCENT, (0, 100)),
    _text("virgin_grade", "Virgin binder", "Derived", ""),
    Quantity("in_window_pct", "Chance of meeting it", "Derived", PERCENT, decimals=0),
    Quantity("window_margin_pct", "Margin", "Derived", PERCENT),
    Quantity("in_control_pct", "Chance within the control points", "Derived", PERCENT, decimals=0),
    Quantity("aging_level", "Aging level", "Derived", NO_UNIT, (0, 2), precision=0.05, decimals=0),
    Quantity("g_over_sin_delta_kpa", "G*/sin δ", "Derived", KILOPASCALS, decimals=None),
    Quantity("dust_ratio", "Dust ratio", "Derived", decimals=2),
    Quantity("g_sin_delta_kpa", "G* sin δ", "Derived", KILOPASCALS, decimals=0),
    _modulus("predicted_mpa", "Predicted |E*|", "Derived"),
    _modulus("fitted_mpa", "Fitted |E*|", "Derived"),
    Quantity("fitted_kpa", "Fitted |G*|", "Derived", KILOPASCALS, decimals=None, us_unit="psi"),
    Quantity("reduced_frequency_hz", "Reduced frequency", "Derived", FREQUENCIES, decimals=None),
    _modulus("low_mpa", "90% low", "Derived"),
    _modulus("high_mpa", "90% high", "Derived"),
    Quantity("predicted_phase_deg", "Predicted phase angle", "Derived", ANGLES, decimals=0),
    _text("region", "Valid region", "Derived", ""),
)  # fmt: skip
