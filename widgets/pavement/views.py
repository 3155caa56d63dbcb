"""What the mixes do in the section."""

import math

import streamlit as st

from engine.glossary import COST, quantity, title
from engine.output.figures import pavement_figures
from engine.output.tables import pavement_tables
from engine.output.text import pavement_statements
from engine.pavement import caveats
from engine.pavement.comparison import Comparison
from engine.pavement.mixes import RoadMix
from engine.pavement.requirement import stiffness_limits
from engine.pavement.response import fixed_moduli, fixed_strains, profile
from engine.pavement.section import Section
from engine.project.candidates import candidates, compared_keys
from engine.project.commands import road
from widgets.common import inputs, show
from widgets.shell.state import action, own_key, project

from . import checking, report

_BY_SEASON = ["e_star_mpa", "tensile_microstrain", "fatigue_share_pct", "rutting_share_pct"]


def answer(comparison: Comparison) -> None:
    system = project().system
    show.answer(pavement_statements.headline(comparison, system))
    show.table(pavement_tables.ratios(comparison, system), "Against the baseline")
    notes = [pavement_statements.table_text(comparison, system), caveats.WHAT_FATIGUE_CANNOT_SEE]
    if comparison.others and math.isnan(comparison.baseline.cost.value):
        notes.insert(1, "Give prices under Voids and prices.")
    show.caption(" ".join(notes))
    if applying := caveats.caveats(comparison, system):
        st.info(show.plain(" ".join(applying)), icon=":material/info:")


def strains_alone(section: Section) -> None:
    """For a section whose layers all have a modulus."""
    tensile, subgrade = fixed_strains(section)
    with st.container(horizontal=True, gap="large"):
        for name, strain in (("tensile_microstrain", tensile[0]), ("subgrade_microstrain", subgrade[0])):
            st.metric(quantity(name).label, quantity(name).text(strain), width="content")
    advice = "Every layer has a modulus. To compare mixes, make a layer's material The mixes compared."
    show.caption(" ".join([*caveats.of_fixed_section(section), advice]))


def depth_alone(section: Section) -> None:
    profiles = {"This section": profile(section, fixed_moduli(section))}
    show.chart(pavement_figures.with_depth(section, profiles, project().system), "Strain with depth")


def by_season(comparison: Comparison) -> None:
    system = project().system
    show.chart(pavement_figures.by_season(comparison, _BY_SEASON, system), "By month")
    show.caption(f"Tension is under the lowest asphalt. Each month has equal traffic. {caveats.UNCONFIRMED}")
    with st.expander("The numbers"):
        table = pavement_tables.by_season(comparison, system)
        show.table(table, "The numbers by month")
        show.downloads(table, "pavement by month")


def with_depth(comparison: Comparison) -> None:
    names = pavement_statements.season_names(len(comparison.section.air_c))
    worst = names[comparison.baseline.worst_season]
    key = own_key(f"season of {len(names)}")
    season = st.pills("Month", names, default=worst, required=True, label_visibility="collapsed", key=key)
    profiles = comparison.profiles(names.index(season if season in names else worst))
    show.chart(pavement_figures.with_depth(comparison.section, profiles, project().system), "Strain with depth")
    worst = pavement_statements.season_names(len(names), in_full=True)[names.index(worst)]
    show.caption(f"At the worst position under the wheel. The baseline takes the most fatigue damage in {worst}.")


def voids_and_prices(comparison: Comparison) -> None:
    work = project()
    keys = compared_keys(work, candidates(work))
    mixes = dict(zip(keys, (outcome.mix for outcome in comparison.outcomes), strict=True))
    for place, mix in comparison.baseline.other_layers.items():
        mixes.setdefault(comparison.section.layers[place].mix or "", mix)
    for key, mix in mixes.items():
        name, voids, price = st.columns([3, 2, 2], vertical_alignment="bottom")
        name.markdown(f"**{show.plain(mix.name)}**")
        with voids:
            _voids(key, mix)
        if key in keys:
            with price:
                _price(key, mix)
    show.table(pavement_tables.as_built(comparison, work.system), "The mixes as built")


def _voids(key: str, mix: RoadMix) -> None:
    if math.isnan(mix.va_pct):
        st.caption("As tested. The test gives no air voids, so it cannot be moved to others.")
        return
    store = inputs.setter("va_pct", road.set_voids, key, what="As-built voids")
    inputs.number("va_pct", mix.va_pct, store, f"voids of {key}", label="As-built air voids (%)", step=0.5)


def _price(key: str, mix: RoadMix) -> None:
    price = None if math.isnan(mix.cost_per_tonne) else mix.cost_per_tonne
    store = inputs.setter(COST, road.set_cost, key)
    inputs.optional_number(COST, price, store, f"price of {key}", label=title(COST, project().system))


def onward(comparison: Comparison) -> None:
    """The way back to the workbench, and the report."""
    limits = stiffness_limits(comparison.baseline)
    step = "Ask for a mix as good as the baseline"
    ask = checking.then_search(action(step, road.ask_for_as_good, then_open="design_workbench/Designs"))
    hint = f"{pavement_statements.limits_text(limits, project().system)} These replace the brief's targets."
    for binder in road.binders_to_add(project()):
        hint += f" {binder} joins its binders."
    label = "Design for no worse than the baseline"
    st.button(label, icon=":material/target:", type="primary", help=show.plain(hint), on_click=ask, disabled=not limits)
    report.buttons()
