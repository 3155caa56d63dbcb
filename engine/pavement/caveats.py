"""What a reader of a comparison must know: why a figure is missing, and what a figure rests on."""

import math
from collections.abc import Iterator

from ..asphalt.modulus import EXTRAPOLATED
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


def caveats(comparison: Comparison) -> list[str]:
    """Those that apply, as sentences."""
    return [*_of_fatigue(comparison), *_of_thickness(comparison), *_of_rutting(comparison), *_of_moduli(comparison)]


def of_fixed_section(section: Section) -> list[str]:
    """For a section whose layers all have a modulus."""
    if not section.thickness_mm:
        return ["With one layer, the strains are those at its surface."]
    if not section.asphalt:
        return [f"No layer is marked as asphalt, so the tension is taken under {section.names[0]}."]
    return []


def _names(outcomes: list[Outcome]) -> str:
    return ", ".join(outcome.mix.name for outcome in outcomes)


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


def _of_thickness(comparison: Comparison) -> Iterator[str]:
    with_ratio = [each for each in comparison.others if not math.isnan(each.fatigue_ratio.value)]
    lacking = [each for each in with_ratio if math.isnan(each.equivalent_mm.value)]
    if lacking and not all(each.lasts_longer_if_thicker for each in (comparison.baseline, *lacking)):
        yield (
            "Fatigue life does not rise steadily with thickness here, which is common in thin asphalt. No single "
            "thickness gives the same life, so none is shown or costed."
        )
    elif lacking:
        yield (
            f"No thickness is given for {_names(lacking)}. It would be under a third of this one, or near three "
            "times it, or so thin that life no longer rises with thickness."
        )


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
            "compaction as well as their recipes."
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
