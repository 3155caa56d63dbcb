"""The workbench's designs, checked in the pavement section."""

from collections.abc import Callable

import streamlit as st

from engine.design.designs import Designs
from engine.errors import InputError
from engine.glossary import quantity
from engine.output.tables import pavement_tables
from engine.output.text import pavement_statements
from engine.pavement.caveats import WHAT_FATIGUE_CANNOT_SEE, of_ratios
from engine.pavement.comparison import Comparison
from engine.pavement.requirement import lack_binder, verdict
from engine.project import paving
from engine.project.commands import road
from widgets.common import searching, show
from widgets.shell import navigation
from widgets.shell.state import action, latest, project


def is_wanted() -> bool:
    """Whether the Pavement page has asked for a mix as good as its baseline."""
    return project().road.benchmark is not None


def designs_in_section(found: Designs) -> None:
    with st.container(border=True):
        try:
            _verdicts(found)
        except InputError as error:
            show.warning(f"The designs cannot be checked in your pavement. {error}")
        with st.container(horizontal=True, vertical_alignment="center"):
            navigation.link("pavement", "Pavement")
            st.button("Stop checking", on_click=action("Stop checking designs in the pavement", road.stop_checking))


def _verdicts(found: Designs) -> None:
    if found.brief.binder.free:
        raise InputError("With |G*| and δ free, a design has no modulus at other temperatures.")
    comparison = paving.of_designs(project(), found)
    verdicts = [verdict(outcome) for outcome in comparison.others]
    st.markdown(show.plain(pavement_statements.designs_text(comparison, verdicts)))
    show.table(pavement_tables.designs(comparison, verdicts), "The designs in your pavement")
    show.caption(f"{pavement_statements.DESIGNS_AS_LAID} {WHAT_FATIGUE_CANNOT_SEE}")
    if applying := of_ratios(comparison, project().system):
        show.caption(" ".join(applying))
    _mention_added_binders(found)
    if lack_binder(comparison):
        _offer_more_binder(comparison)


def _mention_added_binders(found: Designs) -> None:
    benchmark = project().road.benchmark
    brief = found.brief
    for binder in benchmark.added_binders if benchmark and brief.has_costs else ():
        if binder in brief.binder_grades and binder not in brief.binder.costs:
            show.caption(
                f"{binder} was added to the brief as the baseline's binder, at the usual binder price. If it costs "
                "more, give its own under Binder."
            )


def _offer_more_binder(comparison: Comparison) -> None:
    work = project()
    vma_pct = road.vma_to_match(work, comparison.baseline.mix)
    if work.brief.trial or work.brief.locked.get("vma_pct") == vma_pct:  # a trial batch has measured its VMA
        return
    label = f"Lock the VMA at {quantity('vma_pct').text(vma_pct)}, and search again"
    hint = "That leaves room for as much effective binder as the baseline has."
    st.button(label, help=hint, on_click=then_search(action("Lock the VMA", road.lock_vma, vma_pct)))


def then_search(change_brief: Callable[[], None]) -> Callable[[], None]:
    """A callback that searches too. Designs that are there already would otherwise stay, and be the ones checked."""

    def run() -> None:
        change_brief()
        if not latest().brief.fault:
            searching.search()

    return run
