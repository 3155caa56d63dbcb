"""The last step: the job-mix formula to submit, and the sheet for the laboratory and the plant."""

import streamlit as st

from engine.design.formula import PARTICULARS, Formula
from engine.errors import InputError
from engine.glossary import label, sieve_name
from engine.output.formula import page
from engine.output.formula.sheet import sheet_of
from engine.output.reports.printed_tables import column_decimals
from engine.output.text import formula_statements
from engine.project import commands, submitting
from engine.project.commands import laboratory, submission
from engine.project.followed import FollowedMix, open_mix
from widgets.common import formula as downloads
from widgets.common import inputs, reports
from widgets.common import show as draw
from widgets.common.binding import bound
from widgets.shell.state import action, project

_VIEWS = ("Formula to submit", "Batch weights and cold feeds")
# A sheet of paper is white in the dark theme too.
_PAPER = """<div class="paper"><style>
.paper { background: white; padding: 4mm; border: 1px solid #999; max-width: 200mm; overflow-x: auto }
</style>"""


def show() -> None:
    work = project()
    mix = open_mix(work)
    formula = submitting.formula_of(work)
    draw.answer(formula_statements.verdict_text(formula))
    if draw.tabs(_VIEWS, "formula sheets") == _VIEWS[0]:
        _formula(mix, formula)
    else:
        _proportions(mix)


def _formula(mix: FollowedMix, formula: Formula) -> None:
    system = project().system
    paper, entries = st.columns([7, 3])
    paper.html(f"{_PAPER}{page.fragment(sheet_of(formula, system))}</div>")
    with entries:
        with st.container(horizontal=True):
            downloads.downloads()
        with st.container():  # keeps its place, so that the boxes below are not reset when it empties
            if missing := formula_statements.missing(formula, system):
                st.info("\n".join(f"- {draw.plain(line)}" for line in missing), title="What is still missing")
        with st.expander("Producer, plant and project", key="formula particulars"):
            _particulars(mix, formula)
        with st.expander("Sources", key="formula sources"):
            _sources(mix)
        with st.expander("Tolerances", key="formula tolerances"):
            _tolerances(mix, formula)
        with st.expander("Binder", key="formula binder"):
            _binder(mix)


def _particulars(mix: FollowedMix, formula: Formula) -> None:
    for key, heading in PARTICULARS.items():
        if key == "compaction" and formula.compaction:  # the specification gives it
            continue
        store = action(f"Change the formula's {heading.lower()}", submission.set_particular, mix.id, key)
        longest = submission.LONGEST_REMARKS if key == "remarks" else submission.LONGEST_ENTRY
        st.text_input(
            heading, max_chars=longest, **bound(f"formula {key} {mix.id}", formula.particulars.get(key, ""), store)
        )


def _sources(mix: FollowedMix) -> None:
    st.caption("The quarry, pit or supplier of each stockpile." if mix.stockpiles else "This mix has no stockpiles.")
    sources = project().submission.sources
    for pile in mix.stockpiles:
        store = action(f"Change the source of {pile.name}", submission.set_source, pile.id)
        entry = bound(f"source of {pile.id}", sources.get(pile.id, ""), store)
        st.text_input(f"Source of {draw.plain(pile.name)}", max_chars=submission.LONGEST_ENTRY, **entry)


def _tolerances(mix: FollowedMix, formula: Formula) -> None:
    work = project()
    key = submitting.specification_key(mix)
    typed = work.submission.tolerances.get(key, {})
    specified = mix.specification.tolerances
    draw.caption(
        f"Points either way, for every mix to {formula.specification}. "
        + ("An empty box takes its own tolerance." if specified else "It has none here, so enter your agency's.")
    )
    headings = {sieve.target.name: sieve_name(sieve.opening_mm, work.system) for sieve in formula.sieves}
    with st.container(horizontal=True):
        for name, heading in (headings | {"pb_pct": "Binder"}).items():
            store = action(f"Change the tolerance on {label(name, work.system)}", submission.set_tolerance, key, name)
            entry = bound(f"tolerance {key} {name}", f"{typed[name]:g}" if name in typed else "", store)
            usual = f"{specified[name]:g}" if name in specified else ""
            st.text_input(f"{draw.plain(heading)} (± %)", placeholder=usual, width=100, **entry)
    if overreach := formula_statements.overreach_text(formula, work.system):
        draw.warning(overreach)


def _binder(mix: FollowedMix) -> None:
    batch = mix.chosen.batch
    inputs.optional_number(
        "pb_pct",
        batch.design_pb_pct,
        inputs.setter("pb_pct", laboratory.set_design_binder, what="Design binder content"),
        f"formula binder content {mix.id}",
        label="Design binder content (%)",
        placeholder="The optimum",
    )
    inputs.optional_number(
        "gb",
        mix.chosen.given_gb,
        inputs.setter("gb", laboratory.set_gb),
        f"formula gb {mix.id}",
        label="Gb, from the supplier's certificate",
    )


def _proportions(mix: FollowedMix) -> None:
    work = project()
    try:
        report = submitting.proportions_of(work)
    except InputError as error:
        draw.warning(str(error))
        _binder(mix)
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        mass = bound(
            "batch mass", work.batch_mass_g, action("Change the batch mass", commands.set_part, "batch_mass_g")
        )
        st.number_input("Batch mass (g)", 100.0, 1e7, step=100.0, format="%.0f", width=150, **mass)
        rate = "production_t_per_h"
        store = inputs.setter(rate, commands.set_field, "submission", rate)
        inputs.number(rate, work.submission.production_t_per_h, store, step=10.0, width=180)
        reports.buttons(submitting.proportions_of, "batch weights and cold feeds")
    if mix.stockpiles:
        with st.expander("Moisture of the stockpiles", key="formula moisture"):
            _moisture(mix)
    for section in report.sections:
        st.markdown(f"**{section.heading}**")
        draw.caption(" ".join(section.text))
        if section.table is not None:
            decimals = {name: column_decimals(name, column) for name, column in section.table.items()}
            formats = {
                name: st.column_config.NumberColumn(format=f"%,.{count}f")
                for name, count in decimals.items()
                if count is not None
            }
            draw.table(section.table, section.heading, column_config=formats)


def _moisture(mix: FollowedMix) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for pile in mix.stockpiles:
            inputs.optional_number(
                "moisture_pct",
                submitting.moisture_of(project(), pile),
                inputs.setter("moisture_pct", submission.set_moisture, pile.id, what=f"Moisture of {pile.name}"),
                f"moisture of {pile.id}",
                label=f"{draw.plain(pile.name)} (%)",
                width=160,
            )
