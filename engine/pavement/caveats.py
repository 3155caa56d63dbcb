"""What a reader of a comparison must know: why a figure is missing, and what a figure rests on."""

import math
from collections.abc import Iterator

from ..asphalt.modulus import EXTRAPOLATED
from ..glossary import quantity
from ..units import System
from .comparison import Comparison, Outcome
from .damage import THICKEST_FOR_RUTTING_MM
from .section import Section

WHAT_FATIGUE_CANNOT_SEE = (
    "The fatigue equation knows nothing of polymer, or of brittleness from RAP, so it cannot stand in for a cracking "
    "test."
)
UNCONFIRMED = "The relations for the asphalt's temperature, its loading time and the subgrade's life are unconfirmed."
_SLIGHT_MICROSTRAIN = 30  # Mixwright's own: a pavement that is strained no more than this fails in some other way
_UNLIKE_VOIDS = 0.5  # points of air voids, which alone change fatigue life by about a fifth
_NEARLY_A_YEAR = (10, 11, 13, 14)  # seasons, which are likelier to be months with a slip
_COLDEST_SUMMER_C = 5.0  # temperatures in °C that are read as °F all come out colder than this
_SEASONS_IN_A_YEAR = 4


def caveats(comparison: Comparison, system: System = "SI") -> list[str]:
    """Those that apply, as sentences."""
    return [*of_ratios(comparison, system), *_of_thickness(comparison, system)]


def of_ratios(comparison: Comparison, system: System) -> list[str]:
    """Those that bear on the ratios of fatigue life and of rutting."""
    return [
        *_of_climate(comparison.section, system),
        *_of_fatigue(comparison),
        *_of_rutting(comparison),
        *_of_moduli(comparison),
    ]


def of_fixed_section(section: Section) -> list[str]:
    """For a section whose layers all have a modulus."""
    if not section.thickness_mm:
        return ["With one layer, the strains are those at its surface."]
    if not section.asphalt:
        return [f"No layer is marked as asphalt, so the tension is taken under {section.names[0]}."]
    return []


def _names(outcomes: list[Outcome]) -> str:
    return ", ".join(outcome.mix.name for outcome in outcomes)


def _of_climate(section: Section, system: System) -> Iterator[str]:
    count = len(section.air_c)
    if count in _NEARLY_A_YEAR:
        yield f"The climate has {count} temperatures, and a year has 12 months. Check that none is missing or extra."
    if count >= _SEASONS_IN_A_YEAR and max(section.air_c) < _COLDEST_SUMMER_C:
        warmest = quantity("air_c").text(max(section.air_c), system)
        yield f"The air is never warmer than {warmest}. Check the unit of the temperatures."


def _of_fatigue(comparison: Comparison) -> Iterator[str]:
    section = comparison.section
    if unstrained := [each for each in comparison.outcomes if not each.year.fatigue[0]]:
        yield (
            f"The bottom of the asphalt is never in tension with {_names(unstrained)}, so it does not crack from the "
            "bottom up, and there is no ratio of fatigue lives."
        )
    elif comparison.baseline.year.strains.tensile.max() < _SLIGHT_MICROSTRAIN:
        yield (
            f"The tension under the asphalt is always below {_SLIGHT_MICROSTRAIN} microstrain, so fatigue from the "
            "bottom up is unlikely to be what ends this pavement's life, whatever the ratio."
        )
    if section.cracking_layer not in section.compared:
        yield (
            f"Cracking starts under {section.names[section.cracking_layer]}, which is the same for every mix. The "
            "mixes change its life only through their stiffness."
        )
    elif comparison.others and (
        unknown := [each for each in comparison.outcomes if math.isnan(each.mix.binder_factor)]
    ):
        yield (
            f"The air voids or the effective binder (Vbe) of {_names(unknown)} are not known, so the fatigue ratio "
            "rests on stiffness alone. Voids and binder often matter more."
        )


def _of_thickness(comparison: Comparison, system: System) -> Iterator[str]:
    with_ratio = [each for each in comparison.others if not math.isnan(each.fatigue_ratio.value)]
    untraded = [each for each in with_ratio if not each.trades_thickness]
    if barely := [each for each in untraded if each.is_barely_in_tension]:
        yield f"There is too little tension with {_names(barely)} to give a thickness for the same life."
    untraded = [each for each in untraded if each not in barely]
    if falling := [each for each in untraded if not each.branch.rises]:
        yield (
            f"From about {_span(falling[0], system)} the fatigue equation gives thicker asphalt a shorter life, so a "
            "better mix cannot be traded for a thinner layer. No thickness for the same life is costed there."
        )
    rising = [each for each in untraded if each.branch.rises]
    if longer := [each for each in rising if each.fatigue_ratio.value > 1]:
        yield f"Laid at any thickness from {_span(longer[0], system)}, {_names(longer)} would outlast the baseline."
    if shorter := [each for each in rising if each.fatigue_ratio.value < 1]:
        yield f"No thickness from {_span(shorter[0], system)} gives {_names(shorter)} the baseline's life."
    if rising:
        yield "Beyond that range life stops rising with thickness, or the pavement is too unlike this one to compare."


def _span(outcome: Outcome, system: System) -> str:
    thickness_mm = outcome.branch.thickness_mm
    return quantity("equivalent_mm").span(round(thickness_mm[0]), round(thickness_mm[-1]), system)


def _of_rutting(comparison: Comparison) -> Iterator[str]:
    section = comparison.section
    if any(math.isnan(each.rutting_ratio.value) for each in comparison.others):
        yield "The rutting equation gives this asphalt no rut, as it is so thin or so cold, so there is no ratio."
    if section.asphalt_mm > THICKEST_FOR_RUTTING_MM:
        yield (
            "The rutting equation's depth factor fails in very thick asphalt, so that of 305 mm (12 in) is used here."
        )


def _of_moduli(comparison: Comparison) -> Iterator[str]:
    for mix in comparison.mixes:
        yield from mix.doubts
    voids = [each.mix.va_pct for each in comparison.outcomes if not math.isnan(each.mix.va_pct)]
    if voids and max(voids) - min(voids) > _UNLIKE_VOIDS:
        yield (
            f"The mixes lie at air voids from {min(voids):.1f} to {max(voids):.1f}%, so the ratios compare their "
            "compaction as well as their recipes. To compare recipes alone, give them the same as-built voids."
        )
    beyond: dict[str, int] = {}
    for outcome in comparison.outcomes:
        for place, mix in outcome.layer_mixes.items():
            seasons = int((mix.modulus.basis(*outcome.year.loads(place)) == EXTRAPOLATED).sum())
            beyond[mix.name] = max(seasons, beyond.get(mix.name, 0))
    for name, seasons in beyond.items():
        if seasons:
            yield (
                f"The modulus of {name} is extrapolated beyond its tests in {seasons} of the "
                f"{len(comparison.section.air_c)} seasons."
            )
