"""The report on mixes in a pavement."""

from ...pavement import caveats
from ...pavement.comparison import Comparison
from ...pavement.requirement import stiffness_limits
from ...pavement.section import Section as PavementSection
from ...units import System
from ..figures import pavement_figures
from ..tables import pavement_tables
from ..text import pavement_statements
from .document import Report, Section

_METHOD = (
    "Strains are by Burmister's theory of bonded elastic layers, at the worst position under the wheel. The asphalt's "
    "temperature is by Witczak's relation, and its loading time by Brown's. Fatigue and rutting are by the MEPDG's "
    "equations with their 2008 coefficients, with equal traffic in each season. They are calibrated to no road here, "
    "so they compare mixes and give no years of life."
)


def of_pavement(comparison: Comparison, named: PavementSection, system: System) -> Report:
    """`named` is the comparison's section, with any layer's own mix under its name."""
    baseline = comparison.baseline
    season = baseline.worst_season
    season_name = pavement_statements.season_names(len(named.air_c), in_full=True)[season]
    sections = [
        Section(
            "Against the baseline",
            [
                pavement_statements.table_text(comparison, system),
                *caveats.caveats(comparison, system),
                caveats.WHAT_FATIGUE_CANNOT_SEE,
            ],
            pavement_tables.ratios(comparison, system),
            numbers=pavement_tables.ratio_numbers(comparison, system),
        ),
        Section(
            "The section",
            [pavement_statements.load_summary(named, system), pavement_statements.climate_summary(named, system)],
            pavement_tables.layers(named, system),
            pavement_figures.section_drawing(named, system),
        ),
        Section("The mixes as built", table=pavement_tables.as_built(comparison, system)),
        Section(
            "Modulus and strain by season",
            figure=pavement_figures.by_season(comparison, ["e_star_mpa", "tensile_microstrain"], system),
            numbers=pavement_tables.by_season(comparison, system),
        ),
        Section(
            "Damage by season",
            figure=pavement_figures.by_season(comparison, ["fatigue_share_pct", "rutting_share_pct"], system),
        ),
        Section(
            "Strain with depth",
            [f"For {season_name}, which does the most fatigue damage to the baseline."],
            figure=pavement_figures.with_depth(named, comparison.profiles(season), system),
        ),
        Section("Stiffness to ask for", [pavement_statements.limits_text(stiffness_limits(baseline), system)]),
        Section("Method", [_METHOD, caveats.UNCONFIRMED]),
    ]
    lead = pavement_statements.headline(comparison, system) if comparison.others else f"{baseline.mix.name} alone."
    return Report("Mixes in a pavement", lead, sections, comparison.simulated)
