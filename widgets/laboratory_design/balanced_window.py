"""The plots of a balanced design, and what can be done with a binder content in its window."""

import math

import streamlit as st

from engine.asphalt.specifications.verdicts import FAILED
from engine.glossary import label, quantity
from engine.lab.performance.limits import CT_INDEX, RUT_DEPTH, STRENGTH, is_performance
from engine.lab.performance.results import Result, chance_of_all
from engine.lab.performance.series import BINDER, series_of
from engine.output.figures import performance_figures as figures
from engine.output.tables.performance_tables import results_table
from engine.output.text import performance_statements as statements
from engine.project.balancing import USUAL_SPECIMEN_VA_PCT, Balance
from engine.project.commands import laboratory, performance
from widgets.common import show
from widgets.shell.state import action, own_key, project

from . import balanced_entry

_TABLE_WIDTHS = (2, 3)


def show_window(balanced: Balance) -> None:
    if balanced.every_specimen.empty:
        balanced_entry.INTAKE.offer(balanced_entry.FILES)
        st.caption("Or type them under Enter results.")
        return
    if not balanced.has_contents:
        results = balanced.at(None)
        _results(results)
        _anchor(balanced, results, None)
        return
    system = project().system
    limits = {limit.rule: limit for limit in balanced.limits}
    names = dict.fromkeys([*balanced.indices, *balanced.window.by_rule])
    series = {name: found for name in names if (found := series_of(balanced.specimens, name, balanced.limits))}
    for number, (name, each) in enumerate(series.items()):
        if number % 2 == 0:
            columns = st.columns(2, gap="medium")
        with columns[number % 2]:
            chart = figures.against_binder(each, limits.get(name), balanced.window, balanced.mix.optimum.pb_pct, system)
            show.chart(chart, f"{label(name)} against binder content")
    if CT_INDEX in series and RUT_DEPTH in series:
        left, right = st.columns(_TABLE_WIDTHS, gap="medium")
        with left:
            chart = figures.against_each_other(series[CT_INDEX], series[RUT_DEPTH], limits, system)
            show.chart(chart, "Rut depth against CT index")
        with right:
            _choice(balanced)
    else:
        _choice(balanced)


def _choice(balanced: Balance) -> None:
    mix = balanced.mix
    tested = balanced.specimens[BINDER].dropna()
    design = balanced.stated_pct
    is_design_inside = design and any(span.holds(design) for span in balanced.window.spans)
    start = (design if is_design_inside else balanced.likeliest_pct) or design or tested.iloc[0]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        content = st.number_input(
            "Judge at binder content (%)",
            float(quantity(BINDER).limits[0]),
            float(quantity(BINDER).limits[1]),
            round(float(start), 2),
            0.1,
            "%g",
            key=own_key(f"judged content {mix.id} {start:.2f}"),
            width=190,
        )
        content = round(content, 2)
        is_inside = any(span.holds(content) for span in balanced.window.spans)
        is_the_design = content in (design, mix.chosen.batch.design_pb_pct)
        step = f"Design binder content to {statements.content_text(content)}"
        st.button(
            "Use as the design",
            type="primary",
            on_click=action(step, laboratory.set_design_binder, content),
            disabled=is_the_design or not is_inside,
            help="This is the design already." if is_the_design else None if is_inside else "It is outside the window.",
        )
        if mix.chosen.batch.design_pb_pct and mix.optimum.pb_pct:
            st.button("Back to the optimum", on_click=action("Back to the optimum", laboratory.set_design_binder, None))
    results = balanced.at(content)
    show.caption(_standing(balanced, results, content))
    _results(results)
    _volumetrics(balanced, content)
    _anchor(balanced, results, content)


def _standing(balanced: Balance, results: list[Result], content: float) -> str:
    design = balanced.stated_pct
    sentences = [f"The design is at {statements.content_text(design)}."] if design else []
    if not math.isnan(chance := chance_of_all(results)):
        here = statements.content_text(content)
        sentences.append(
            f"At {here}, the chance of passing every rule that is judged is {statements.chance_text(chance)}."
        )
    if balanced.likeliest_pct and balanced.likeliest_pct != content:
        sentences.append(f"It is highest at {statements.content_text(balanced.likeliest_pct)}.")
    return " ".join(sentences)


def _results(results: list[Result]) -> None:
    help_text = {"Chance of passing": st.column_config.TextColumn("Chance", help=statements.CHANCE)}
    show.table(results_table(results, project().system), "Performance results", column_config=help_text)


def _volumetrics(balanced: Balance, content: float) -> None:
    """More binder is paid for in air voids."""
    mix = balanced.mix
    properties = mix.at(content)
    if math.isnan(voids := properties.get("va_pct")):
        return
    checks = mix.checks(properties)
    failed = [label(rule) for rule in checks["rule"][checks["verdict"] == FAILED] if not is_performance(rule)]
    text = f"Air voids at design compaction are {quantity('va_pct').text(voids)} there."
    if failed:
        show.warning(f"{text} The mix then fails {mix.specification.name} on: {', '.join(failed)}.")
    else:
        show.caption(text)


def _anchor(balanced: Balance, results: list[Result], content: float | None) -> None:
    strength = next((result.value for result in results if result.name == STRENGTH), math.nan)
    if math.isnan(strength):
        return
    voids = balanced.strength_va_pct
    step = "Anchor on the tensile strength"
    anchor = action(step, performance.anchor_on_strength, content, voids or USUAL_SPECIMEN_VA_PCT, then_open="what_if")
    at_voids = quantity("va_pct").text(voids or USUAL_SPECIMEN_VA_PCT)
    text = f"Its modulus is anchored on {quantity(STRENGTH).text(strength, project().system)} at {at_voids} air voids"
    text += "." if voids else ", which is assumed."
    if performance.recipe_at(project(), content) is None:
        text += " This mix has no recipe yet, so set the sliders there to it first."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Open in What-if", icon=":material/anchor:", on_click=anchor)
        show.caption(text)
