"""Published relations among a binder's viscosity, |G*| and phase angle.

Logarithms are base 10. Temperatures are in °C, |G*| in kPa, phase angles in degrees and viscosities in cP.

Sources:
    ARA (2004), Guide for Mechanistic-Empirical Design (the MEPDG), NCHRP 1-37A, part 2, chapter 2.
    Bari and Witczak (2007), Transportation Research Record 2001.
    Marasteanu and Anderson (1999), Eurobitume Workshop: the Christensen-Anderson-Marasteanu (CAM) model.
    Mirza and Witczak (1995), Journal of the Association of Asphalt Paving Technologists 64.
    Williams, Landel and Ferry (1955), Journal of the American Chemical Society 77: the WLF shift.
"""

import numpy as np
from scipy.constants import convert_temperature

from ...arrays import Floats, Ints, Mask, Numbers
from ...methods.least_squares import fit_groups

DSR_HZ = 10 / (2 * np.pi)  # 10 rad/s, at which AASHTO M 320 grades a binder
VISCOSITY_CAP_CP = 2.7e12  # the MEPDG's, for a glassy binder
ROUTINE_TESTS = ("penetration_dmm", "absolute_viscosity_poise", "kinematic_viscosity_cst")
ROUTINE_TEMPERATURES_C = (25.0, 60.0, 135.0)
GLOVER_ROWE_LOAD = (15.0, 0.005 / (2 * np.pi))  # °C and Hz
_DENSITY_AT_135_C = 0.96  # a binder of Gb 1.03 expands by about 7% from room temperature
_LOG_GLASSY_KPA = 6.0  # 1 GPa, which paving binders approach when cold
_REFERENCE_C = 20.0
_LEAST_C2 = 80.0  # °C. It keeps the WLF pole below -60 °C.
_NEARLY_NOTHING = 1e-12  # keeps a constant that is at its limit out of a logarithm of zero
_TYPICAL_CAM = (1.5, -1.75, 4.0, 2.7, 3.7)  # where a fit starts, as parameters of `cam`
# How firmly a fit holds each parameter to its start: one over the variance that is allowed it
_FREE_SHAPE = (0.2, 4.0, 0.5, 4.0, 2.0)
_KEPT_SHAPE = (2.0, 100.0, 1.0, 400.0, 100.0)
_LEAST_SPREAD = 0.003  # of log Rankine: two readings about 5 °C apart


def is_off_dsr_speed(frequency_hz: Floats) -> Mask:
    """A reading that states no frequency is at 10 rad/s."""
    return np.abs(frequency_hz / DSR_HZ - 1) > 0.05


def _log_rankine(temperature_c: Numbers) -> Floats:
    return np.log10(convert_temperature(temperature_c, "Celsius", "Rankine"))


def log_viscosity(a: Numbers, vts: Numbers, temperature_c: Numbers) -> Floats:
    """log10 of the viscosity in cP on an A-VTS line, with no cap."""
    return 10 ** (a + vts * _log_rankine(temperature_c))


def viscosity_lines(temperature_c: Floats, viscosity_cp: Floats, binder: Ints, count: int) -> tuple[Floats, Floats]:
    """Least-squares A and VTS of `count` binders, numbered from 0. NaN where the readings span only a few degrees."""
    x = _log_rankine(temperature_c)
    y = np.log10(np.log10(viscosity_cp))
    with np.errstate(divide="ignore", invalid="ignore"):
        readings = np.bincount(binder, minlength=count)
        mean_x = np.bincount(binder, x, count) / readings
        mean_y = np.bincount(binder, y, count) / readings
        variance = np.bincount(binder, x * x, count) / readings - mean_x**2
        covariance = np.bincount(binder, x * y, count) / readings - mean_x * mean_y
        vts = np.where(variance > _LEAST_SPREAD**2, covariance / variance, np.nan)
    return mean_y - vts * mean_x, vts


def viscosity_from_dsr(g_star_kpa: Numbers, phase_deg: Numbers) -> Floats:
    """Viscosity in cP from a DSR reading at 10 rad/s, by the MEPDG's relation."""
    return 1e5 * g_star_kpa * np.sin(np.radians(phase_deg)) ** -4.8628


def viscosity_from_penetration(penetration_dmm: Numbers) -> Floats:
    """Viscosity in cP at the temperature of the penetration test, which is in 0.1 mm (Mirza and Witczak)."""
    log_penetration = np.log10(penetration_dmm)
    return 100 * 10 ** (10.5012 - 2.2601 * log_penetration + 0.00389 * log_penetration**2)


def routine_viscosities(penetration_dmm: Numbers, absolute_poise: Numbers, kinematic_cst: Numbers) -> Floats:
    """In cP, at `ROUTINE_TEMPERATURES_C`."""
    return np.array(
        [viscosity_from_penetration(penetration_dmm), 100 * absolute_poise, _DENSITY_AT_135_C * kinematic_cst]
    )


def short_term_aged(a: Numbers, vts: Numbers) -> tuple[Numbers, Numbers]:
    """A tank binder's line after mixing and laying, by Mirza and Witczak's relation (unconfirmed)."""
    return 0.054405 + 0.972035 * a, 0.972035 * vts


def glover_rowe(parameters: Floats) -> float:
    """G* cos²δ / sin δ in kPa, on a CAM curve."""
    log_modulus, phase = cam(parameters, *GLOVER_ROWE_LOAD)
    return float(10**log_modulus * np.cos(np.radians(phase)) ** 2 / np.sin(np.radians(phase)))


def g_over_sin_delta(g_star_kpa: Numbers, phase_deg: Numbers) -> Floats:
    """M 320's rutting parameter, in kPa."""
    return g_star_kpa / np.sin(np.radians(phase_deg))


def g_sin_delta(g_star_kpa: Numbers, phase_deg: Numbers) -> Floats:
    """M 320's fatigue parameter, in kPa."""
    return g_star_kpa * np.sin(np.radians(phase_deg))


def bari_witczak(a: Numbers, vts: Numbers, temperature_c: Numbers, shear_hz: Numbers) -> tuple[Floats, Floats]:
    """|G*| in kPa and phase in degrees from a viscosity line (Bari and Witczak).

    It collapses when cold or fast, and passes 90° when hot and slow.
    """
    slope = 0.9668 * shear_hz**-0.0575 * vts
    y = np.log10(shear_hz) + log_viscosity(0.9699 * shear_hz**-0.0527 * a, slope, temperature_c)
    phase = 90 + (-7.3146 - 2.6162 * slope) * y + (0.1124 + 0.2029 * slope) * y**2
    exponent = 7.1542 - 0.4929 * shear_hz + 0.0211 * shear_hz**2
    return 0.0051e-3 * 10**y * np.sin(np.radians(phase)) ** exponent, phase


def wlf_shift(parameters: Floats, temperature_c: Numbers) -> Floats:
    """log10 of the shift factor to 20 °C, for the parameters of `cam`."""
    *_, log_c1, log_c2 = parameters
    above = temperature_c - _REFERENCE_C
    return -np.exp(log_c1) * above / (_LEAST_C2 + np.exp(log_c2) + above)


def cam_constants(parameters: Floats) -> dict[str, float]:
    """The parameters of `cam` as they are published."""
    log_crossover, log_k, logit_m, log_c1, log_c2 = parameters.tolist()
    return {
        "Gg (GPa)": 10 ** (_LOG_GLASSY_KPA - 6),
        "ωc (rad/s)": 2 * np.pi * 10**log_crossover,
        "k": np.exp(log_k),
        "m": 1 / (1 + np.exp(-logit_m)),
        "C1": np.exp(log_c1),
        "C2 (°C)": _LEAST_C2 + np.exp(log_c2),
    }


def cam_parameters(crossover_rad_s: float, k: float, m: float, c1: float, c2: float) -> Floats:
    """The parameters of `cam`, from the published constants. C2 is in °C."""
    log_crossover = np.log10(crossover_rad_s / (2 * np.pi))
    logit_m = np.log(m / max(1 - m, _NEARLY_NOTHING))
    return np.array([log_crossover, np.log(k), logit_m, np.log(c1), np.log(max(c2 - _LEAST_C2, _NEARLY_NOTHING))])


def cam_moved_in_temperature(
    parameters: Floats, cold_c: tuple[Numbers, Numbers], warm_c: tuple[Numbers, Numbers]
) -> Floats:
    """The parameters of a binder that is, at the second temperature of each pair, as this one is at the first.

    Other temperatures correspond in proportion. That leaves a WLF shift a WLF shift, so nothing has to be fitted.
    """
    log_crossover, log_k, logit_m, log_c1, log_c2 = parameters
    old_per_new_degree = (warm_c[0] - cold_c[0]) / (warm_c[1] - cold_c[1])
    old_reference_c = cold_c[0] + old_per_new_degree * (_REFERENCE_C - cold_c[1])
    c2 = _LEAST_C2 + np.exp(log_c2)
    c2_at_old_reference = c2 + old_reference_c - _REFERENCE_C
    new_c2 = c2_at_old_reference / old_per_new_degree
    return np.array(
        [
            log_crossover - wlf_shift(parameters, old_reference_c),
            log_k,
            logit_m,
            log_c1 + np.log(c2 / c2_at_old_reference),
            np.log(np.maximum(new_c2 - _LEAST_C2, _NEARLY_NOTHING)),
        ]
    )


def cam(parameters: Floats, temperature_c: Numbers, shear_hz: Numbers) -> tuple[Floats, Floats]:
    """log10 |G*| in kPa and phase in degrees, on a CAM master curve with WLF shifts and a glassy modulus of 1 GPa.

    The five parameters are transformed so that any values give a physical curve: 0 < m < 1, and no WLF pole above
    -60 °C. They are log10 of the crossover frequency in Hz at 20 °C, ln k, logit m, ln C1 and ln (C2 - 80 °C).
    """
    log_crossover, log_k, logit_m, *_ = parameters
    k = np.exp(log_k)
    m = 1 / (1 + np.exp(-logit_m))
    log_shift = wlf_shift(parameters, temperature_c)
    # ln [1 + (crossover / reduced frequency)^k], in a form that cannot overflow
    softness = np.logaddexp(0, k * np.log(10) * (log_crossover - np.log10(shear_hz) - log_shift))
    return _LOG_GLASSY_KPA - m / k * softness / np.log(10), -90 * m * np.expm1(-softness)


def fit_cam(
    temperature_c: Floats,
    shear_hz: Floats,
    g_star_kpa: Floats,
    phase_deg: Floats,
    binder: Ints,
    like: Floats | None = None,
) -> Floats:
    """CAM parameters, as (5, binders), fitted to |G*| and phase together. A missing phase angle counts for nothing.

    A few readings cannot fix a whole curve. Given the curves that the binders are `like`, as (binders, 5), they
    move those and keep their shape.
    """

    def residuals(parameters: Floats) -> Floats:
        log_modulus, phase = cam(parameters[:, : len(binder)], temperature_c, shear_hz)
        return np.concatenate([(log_modulus - np.log10(g_star_kpa)) / 0.02, np.nan_to_num(phase - phase_deg) / 2])

    starts = np.tile(_TYPICAL_CAM, (binder.max() + 1, 1)) if like is None else like
    precision = np.diag(_FREE_SHAPE if like is None else _KEPT_SHAPE)
    return fit_groups(residuals, np.tile(binder, 2), starts, precision).parameters.T


def line_of_cam(parameters: Floats) -> tuple[float, float]:
    """A and VTS from the curve's values at 10 rad/s, as Pavement ME takes them from DSR readings."""
    temperatures = np.array([15.0, 25, 35, 45, 60, 70])
    log_modulus, phase = cam(parameters, temperatures, DSR_HZ)
    a, vts = viscosity_lines(temperatures, viscosity_from_dsr(10**log_modulus, phase), np.zeros(6, np.intp), 1)
    return float(a[0]), float(vts[0])


def fit_cam_to_lines(a: Floats, vts: Floats) -> Floats:
    """CAM parameters, as (5, binders), that follow Bari-Witczak over the range where it is sound.

    Bari-Witczak does not obey time-temperature superposition, so no master curve follows it at every frequency. The
    fit leans on 10 rad/s, where binders are graded.
    """
    grid = np.meshgrid([4.4, 13, 21, 30, 40, 52, 64], [0.1, 0.5, DSR_HZ, 4])
    temperatures, frequencies = grid[0].ravel(), grid[1].ravel()
    with np.errstate(all="ignore"):
        modulus, phase = bari_witczak(a[:, None], vts[:, None], temperatures, frequencies)
    binder, point = np.nonzero((phase > 30) & (phase < 89) & (modulus > 0) & np.isfinite(modulus))
    sound = np.log10(modulus[binder, point]), phase[binder, point]
    weight = np.where(frequencies[point] == DSR_HZ, 4.0, 1.0)

    def residuals(parameters: Floats) -> Floats:
        log_modulus, fitted_phase = cam(parameters[:, : len(binder)], temperatures[point], frequencies[point])
        return np.concatenate([weight * (log_modulus - sound[0]) / 0.04, weight * (fitted_phase - sound[1]) / 4])

    typical = np.tile(_TYPICAL_CAM, (len(a), 1))
    precision = np.diag([0.01, 0.5, 2.0, 0.5, 0.5])
    fitted = fit_groups(residuals, np.tile(binder, 2), typical, precision, tolerance=1e-5).parameters
    fitted[np.bincount(binder, minlength=len(a)) < 5] = np.nan  # no real binder lies on such a line
    return fitted.T
