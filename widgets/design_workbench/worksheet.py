"""The blend worksheet: stockpiles across, sieves down, shares on top, and the blend beside them."""

import html
import math
from typing import Literal

import pandas as pd
import streamlit as st

from engine.asphalt.bailey import packing_of
from engine.design.candidate import Candidate
from engine.design.designs import Designs
from engine.design.plant import HandBlend
from engine.design.search.goals import finish_blend
from engine.design.stockpiles import Stockpile
from engine.glossary import SHARE
from engine.output.figures.gradation_figure import gradation_chart
from engine.output.tables import check_tables, worksheet_tables
from engine.output.text import check_statements, worksheet_statements
from engine.project import Project
from engine.project.commands import laboratory, worksheet
from widgets.common import inputs, naming, searching
from widgets.common import show as draw
from widgets.common.binding import bound, bound_choice, bound_picks
from widgets.shell import jobs
from widgets.shell.state import action, guarded, latest, own_key, project

from . import trying

_NAME = "Worksheet blend"
_FINISHING = "finish the blend"
_ACROSS = 8  # stockpiles. Any more go in a second sheet, below.
_MOST_COMPARED = 7
_HEADINGS_PX = 240
_CHART_PX = 760
_TOTAL_SLACK = 0.05
# Relative widths: the headings, a stockpile, and the blend with its limits and result
_HEADINGS, _PILE, _BLEND = 2.05, 1.05, (0.75, 1.3, 1.3)

# A Streamlit table cannot hold inputs, so this one is laid out to line up with the boxes above it.
_STYLE = """<style>
table.sheet {table-layout: fixed; width: 100%; border-collapse: collapse; margin: 0; font-size: 13px; line-height: 17px}
table.sheet :is(td, th) {border: 0; border-bottom: 1px solid #8883; padding: 0; text-align: center; font-weight: 400}
table.sheet tbody th {text-align: left}
table.sheet thead th {font-size: 11px; line-height: 12px; border: 0; vertical-align: bottom; font-weight: 600}
table.sheet td:nth-last-child(-n+3) {background: #8881}
table.sheet td:nth-last-child(3) {font-weight: 600}
table.sheet tr.failed td:nth-last-child(-n+3) {background: #D55E0030}
[class*=st-key-blend_sheet] [data-testid=stMarkdownContainer] {margin-bottom: 0}
[class*=st-key-blend_sheet] p {font-size: 13px; margin: 0}
[class*=st-key-blend_sheet] input {padding: 4px 0; text-align: center}
[class*=st-key-blend_sheet] [data-testid=stTextInputRootElement] {height: 28px; margin: 0 2px; width: auto}
[class*=st-key-blend_sheet] [data-testid=InputInstructions] {display: none}
[class*=st-key-blend_sheet] [data-testid=stVerticalBlock]:has(> div > [data-testid=stCheckbox]) {align-items: center}
[class*=st-key-blend_sheet] [data-testid=stColumn] {min-width: 0}
</style>"""


def show() -> None:
    work = project()
    found = searching.shown()
    blend = worksheet.blend_shown(work, found)
    others = _other_blends(work, found)
    total = round(sum(worksheet.by_names(work, blend).shares.values()), 6)
    mix = worksheet.candidate(work, blend) if total else None

    _toolbar(blend, mix, others)
    jobs.watch(_FINISHING, (work.brief, work.hand_blend, work.worksheet.locked))
    left, right = st.columns([7, 2], gap="small")
    with left:
        sheet = worksheet_tables.sheet(mix, work.system) if mix else None
        banks = math.ceil(len(work.stockpiles) / _ACROSS)
        size = math.ceil(len(work.stockpiles) / banks)
        for start in range(0, len(work.stockpiles), size):
            _bank(blend, start, work.stockpiles[start : start + size], sheet, total)
    with right:
        _binder(blend)
        if mix is None:
            draw.warning("Give some stockpile a share, or let the optimiser finish the blend.")
            return
        if abs(total - 100) > _TOTAL_SLACK:
            st.markdown(f":small[:orange[{worksheet_statements.total_text(total)}]]")
            st.button("Scale to 100%", on_click=action("Scale the shares to 100%", worksheet.scale_to_whole, blend))
        trying.verdict(mix)
        trying.figures(worksheet_tables.figures(mix, work.system) | worksheet_tables.bailey(mix))
        draw.region(mix.region)
    has_doubt = sheet is not None and sheet.iloc[:, -2].str.contains("unconfirmed").any()
    doubt = "† The limit is unconfirmed." if has_doubt else ""
    untested = worksheet_statements.untested_text(mix, work.system)
    draw.caption(f"{doubt} {untested} {worksheet_statements.assumption_text(mix)}")
    _details(mix, others)


def _other_blends(work: Project, found: Designs | None) -> dict[str, tuple[str, HandBlend]]:
    """The kept blends by id and the designs by name, each with what to call it."""
    designs = {name: (name, blend) for name, blend in worksheet.design_blends(work, found).items()}
    kept = {
        item.id: (f"{item.name} (kept)" if item.name in (*designs, _NAME) else item.name, item.value)
        for item in work.items("blend")
        if worksheet.is_whole(work, item.value)
    }
    return kept | designs


def _toolbar(blend: HandBlend, mix: Candidate | None, others: dict[str, tuple[str, HandBlend]]) -> None:
    work = project()
    menu = own_key("start from")

    def start_from() -> None:
        if st.session_state[menu] in others:
            name, other = others[st.session_state[menu]]
            action(f"Start from {name}", worksheet.put_blend, other)()

    with st.container(horizontal=True, gap="xsmall"):
        hint = "It keeps what is locked, and chooses the rest for the brief's goal."
        st.button("Finish the blend", type="primary", help=hint, on_click=guarded(_finish), args=(blend,))
        if others:
            labels = {key: draw.plain(name) for key, (name, _) in others.items()}
            st.menu_button("Start from", list(others), key=menu, format_func=labels.__getitem__, on_click=start_from)
        if mix is None:
            return
        whole = worksheet.by_ids(mix.brief, mix.blend)
        naming.keeper(
            "Keep",
            "Name of this blend",
            "",
            lambda now, name, replacing: worksheet.keep_blend(now, whole, name, replacing),
        )
        name = next((name for name, other in others.values() if other == whole), _NAME)
        trying.what_if_button(mix, name)
        send = action(
            f"Send {name} to the laboratory", laboratory.take_blends, {name: whole}, then_open="laboratory_design"
        )
        st.button("Send to the laboratory", icon=":material/science:", on_click=send)
        draw.downloads(worksheet_tables.whole_sheet(mix, work.system), "worksheet")


def _finish(blend: HandBlend) -> None:
    work = latest()
    blend = worksheet.latest_blend(work, blend)
    brief, model = worksheet.brief_with(work, blend.grade), work.what_if()[0]
    locked = worksheet.locked_shares(work, blend)
    is_binder_locked = worksheet.BINDER_LOCK in work.worksheet.locked
    pb_pct, grade = (blend.pb_pct, blend.grade) if is_binder_locked else (None, None)
    jobs.start(
        _FINISHING,
        lambda _: worksheet.by_ids(brief, finish_blend(brief, model, locked, pb_pct, grade, work.system)),
        "Finish the blend",
        worksheet.put_blend,
        (work.brief, work.hand_blend, work.worksheet.locked),
    )


def _bank(blend: HandBlend, start: int, piles: tuple[Stockpile, ...], sheet: pd.DataFrame | None, total: float) -> None:
    """The sheet for the stockpiles from `start` on."""
    widths = [_HEADINGS, *[_PILE] * len(piles), *_BLEND]
    names = "".join(
        f"<th>{_text(name)}</th>" for name in ("", *(pile.name for pile in piles), *worksheet_tables.OF_THE_BLEND)
    )
    with st.container(key=f"blend_sheet_{start}", gap=None):
        st.markdown(_STYLE + "\n" + _table(widths, f"<thead><tr>{names}</tr></thead>"), unsafe_allow_html=True)
        heading, *boxes, summed, _, _ = st.columns(widths, gap=None, vertical_alignment="center", wrap=False)
        heading.markdown("**Share (%)**")
        is_whole = abs(total - 100) <= _TOTAL_SLACK
        summed.markdown(f"**{total:g}**" if is_whole else f":orange[**{total:g}**]", text_alignment="center")
        heading, *locks, _, _, _ = st.columns(widths, gap=None, vertical_alignment="center", wrap=False)
        heading.markdown("Lock")
        for pile, box, lock in zip(piles, boxes, locks, strict=True):
            with box:
                store = action(f"Change the share of {pile.name}", worksheet.set_share, blend, pile.id)
                label = draw.plain(f"Share of {pile.name} (%)")
                share = blend.shares.get(pile.id, 0.0)
                key = f"share {pile.id}"
                inputs.optional_number(SHARE + pile.name, share, store, key, label=label, label_visibility="collapsed")
            with lock:
                _lock(pile.id, pile.name, "collapsed")
        if sheet is not None:
            shown = sheet.iloc[:, [*range(start, start + len(piles)), *range(-len(_BLEND), 0)]]
            rows = "".join(_row(heading, cells) for heading, *cells in shown.itertuples())
            st.markdown(_table(widths, f"<tbody>{rows}</tbody>"), unsafe_allow_html=True)


def _table(widths: list[float], content: str) -> str:
    columns = "".join(f'<col style="width: {100 * width / sum(widths):.3f}%">' for width in widths)
    return f'<table class="sheet"><colgroup>{columns}</colgroup>{content}</table>'


def _row(heading: str, cells: list[str]) -> str:
    """The sheet has room for a short result. The reasons are in the table of checks."""
    *values, limits, result = cells
    limits = limits.replace("at least", "≥").replace("at most", "≤").replace(" (unconfirmed)", " †")
    short = result.partition(":")[0].removesuffix(" to pass")
    kind = ' class="failed"' if result.startswith("✗") else ""
    shown = "".join(f"<td>{_text(each)}</td>" for each in (*values, limits, short))
    return f"<tr{kind}><th>{_text(heading)}</th>{shown}</tr>"


def _text(text: str) -> str:
    return html.escape(" ".join(text.split()))


def _lock(key: str, name: str, visibility: Literal["visible", "collapsed"]) -> None:
    store = action(lambda is_on: f"{'Lock' if is_on else 'Unlock'} {name}", worksheet.lock, key)
    arguments = bound(f"lock {key}", key in project().worksheet.locked, store)
    st.checkbox(draw.plain(f"Lock {name}"), label_visibility=visibility, **arguments)


def _binder(blend: HandBlend) -> None:
    with st.container(gap="xxsmall"):
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            store = inputs.setter("pb_pct", worksheet.set_binder, blend, "pb_pct")
            inputs.optional_number("pb_pct", blend.pb_pct, store, "blend pb", label="Binder (%)", width=68)
            store = action("Blend with {}".format, worksheet.set_binder, blend, "grade")
            grades = [*project().brief.binder_grades, *project().binder_names]
            st.selectbox("Virgin grade", **bound_choice("blend grade", grades, blend.grade, store))
        _lock(worksheet.BINDER_LOCK, "the binder", "visible")


def _details(mix: Candidate, others: dict[str, tuple[str, HandBlend]]) -> None:
    work = project()
    brief, system = work.brief, work.system
    chosen = [key for key in work.worksheet.compared if key in others]
    store = action("Change what is compared", worksheet.compare)
    picks = bound_picks("compared", others, chosen, store, lambda key: others[key][0])
    st.multiselect("Compare with", max_selections=_MOST_COMPARED, placeholder="Kept blends and designs", **picks)
    mixes = {_NAME: mix} | {name: worksheet.candidate(work, blend) for name, blend in map(others.__getitem__, chosen)}
    if chosen:
        headings = {"_index": st.column_config.Column(width=_HEADINGS_PX)}
        compared = worksheet_tables.side_by_side(mixes, system)
        draw.table(compared, "Blends side by side", height="content", column_config=headings)
    with st.container(width=_CHART_PX):
        gradations = {name: each.case.mix.gradation for name, each in mixes.items()}
        draw.chart(gradation_chart(gradations, brief.size, brief.esals_million, system), "Gradation chart")
        packing = packing_of(mix.case.mix.gradation, brief.nmas_mm, brief.standard.method)
        draw.caption(check_statements.packing_text(packing, system))
    draw.table(check_tables.checks(mix.checks, system), "Checks", height="content")
