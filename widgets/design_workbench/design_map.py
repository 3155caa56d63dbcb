"""The map of the mixes around a design. A click loads one, with its gradation and checks beside it."""

from functools import partial

import streamlit as st

from engine.design import slices
from engine.design.candidate import Candidate
from engine.design.design_map import DesignMap, Measure, map_around, measures_of, usual_measures
from engine.design.designs import Designs
from engine.output.figures.gradation_figure import gradation_chart
from engine.output.figures.map_figure import design_map
from engine.output.tables import worksheet_tables
from engine.output.text import map_statements, worksheet_statements
from engine.project import Project
from engine.project.changes import as_judged_now
from engine.project.commands import designs, worksheet
from widgets.common import searching
from widgets.common import show as draw
from widgets.common.binding import bound_choice, bound_picks
from widgets.shell.state import action, project

from . import trying

_CHART = "Design map"
_WORKSHEET = "Worksheet blend"
_ZOOMS = {0.4: "Close", 1.0: "Usual", 2.5: "Wide"}
_CHART_PX = 250


def show() -> None:
    work = project()
    view = work.worksheet.map
    found = searching.shown()
    mixes = _mixes(work, found)
    if not mixes:
        st.caption("The map is drawn around a design. Find designs first.")
        return
    chosen = designs.choice(work, found)[1] if found else _WORKSHEET
    name = _WORKSHEET if view.is_around_worksheet and _WORKSHEET in mixes else chosen
    centre = mixes[name]
    choose = action("Draw the map around {}".format, _centre_on, found)

    with st.container(horizontal=True, gap="xsmall"):
        st.selectbox("Around", width=160, **bound_choice("map centre", mixes, name, choose))
        axes = _choose_axes(centre)
        zoom = action("Change the map's reach", lambda now, zoom: worksheet.set_map(now, zoom=zoom))
        st.selectbox("Reach", width=100, **bound_choice("map zoom", _ZOOMS, view.zoom, zoom, _ZOOMS.__getitem__))
        measures = _choose_measures(centre)
    marked = {each: mix for each, mix in mixes.items() if each != _WORKSHEET or name == each}
    drawn = map_around(centre, axes, view.zoom, marked.values())
    keys = tuple(worksheet.axis_key(centre.brief, axis) for axis in axes)
    origin = (centre[axes[0]], centre[axes[1]])
    is_clicked = view.point and view.axes == keys and view.point_origin == origin and drawn.shows(*view.point)
    loaded = (drawn.mix_at(*view.point) if is_clicked else None) or centre

    def load() -> None:
        for point in st.session_state[f"chart {_CHART}"].selection.points[:1]:
            if (clicked := next(iter(point.get("customdata") or [""]))) in mixes:
                choose(clicked)
            else:
                store = partial(worksheet.set_map, axes=keys, point=(point["x"], point["y"]), point_origin=origin)
                action("Load a mix from the map", store)()

    left, right = st.columns([3, 2], gap="medium")
    with left:
        marks = drawn.marks(marked)
        figure = design_map(drawn, measures, marks, (loaded[axes[0]], loaded[axes[1]]), work.system)
        draw.chart(figure, _CHART, on_select=load, selection_mode="points")
        draw.caption(
            f"Click to load a mix, which is then ringed. {map_statements.reading_text(drawn, marks, work.system)}"
        )
        draw.caption(map_statements.held_text(drawn))
        trying.figures(worksheet_tables.recipe(loaded) | worksheet_tables.figures(loaded, work.system))
    with right:
        _loaded(drawn, loaded, name)


def _mixes(work: Project, found: Designs | None) -> dict[str, Candidate]:
    """What the map can be drawn around: the designs, the chosen option on their front, and the worksheet's blend."""
    mixes = {}
    if found:
        judged = as_judged_now(work, found)
        mixes = dict(work.remembered("designs on the map", _candidates, judged))
        among, name = designs.choice(work, found)
        if among is not found:
            mixes[name] = Candidate.of_design(as_judged_now(work, among), name)
    if work.brief.stockpiles and (work.hand_blend or not found):
        blend = worksheet.blend_shown(work, found)
        if any(worksheet.by_names(work, blend).shares.values()):
            mixes[_WORKSHEET] = worksheet.candidate(work, blend)
    return mixes


def _candidates(found: Designs) -> dict[str, Candidate]:
    return {name: Candidate.of_design(found, name) for name in found.table["mix_id"]}


def _centre_on(work: Project, found: Designs | None, name: str) -> Project:
    if found and name != _WORKSHEET:
        work = designs.choose(work, found, work.front, name)
    return worksheet.set_map(work, is_around_worksheet=name == _WORKSHEET, point=())


def _choose_axes(centre: Candidate) -> tuple[str, str]:
    work = project()
    offered = {worksheet.axis_key(centre.brief, name): name for name in slices.axes_of(centre)}
    keys = work.worksheet.map.axes
    if not keys or not offered.keys() >= set(keys):
        keys = tuple(worksheet.axis_key(centre.brief, name) for name in slices.usual_axes(centre))
    titles = {key: map_statements.axis_title(name, work.system).removesuffix(" (%)") for key, name in offered.items()}
    for place, label in enumerate(("Across", "Up")):
        store = action("Change an axis of the map", worksheet.set_axis, keys, place)
        st.selectbox(label, width=205, **bound_choice(f"map {label}", titles, keys[place], store, titles.__getitem__))
    return offered[keys[0]], offered[keys[1]]


def _choose_measures(centre: Candidate) -> list[Measure]:
    work = project()
    offered = {each.key: each for each in measures_of(centre)}
    keys = work.worksheet.map.contours
    if keys is None:
        keys = tuple(each.key for each in usual_measures(list(offered.values())))
    shown = [key for key in keys if key in offered]
    titles = {key: map_statements.measure_title(each, centre.brief, work.system) for key, each in offered.items()}
    store = action("Change the contours", lambda now, keys: worksheet.set_map(now, contours=tuple(keys)))
    st.multiselect("Contours", wrap=False, **bound_picks("contours", titles, shown, store, titles.__getitem__))
    return [offered[key] for key in shown]


def _loaded(drawn: DesignMap, mix: Candidate, centre_name: str) -> None:
    system = project().system
    brief = mix.brief
    name = centre_name if mix is drawn.centre else "Mix from the map"
    with st.container(horizontal=True, gap="xsmall"):
        if brief.stockpiles:
            blend = worksheet.by_ids(brief, mix.blend)
            send = action(f"Put {name} on the worksheet", worksheet.put_blend, blend, then_open=trying.WORKSHEET_TAB)
            st.button("Open in the worksheet", icon=":material/table:", on_click=send)
        trying.what_if_button(mix, name)
    trying.verdict(mix)
    gradations = {centre_name: drawn.centre.case.mix.gradation, name: mix.case.mix.gradation}
    draw.chart(
        gradation_chart(gradations, brief.size, brief.esals_million, system, height=_CHART_PX), "Gradation chart"
    )
    trying.figures(worksheet_tables.checks_in_short(mix, system))
    draw.caption(worksheet_statements.assumption_text(mix))
