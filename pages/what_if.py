"""Edit one mix, and see its modulus answer."""

import streamlit as st

from engine.errors import InputError
from engine.glossary import MODULUS, load_text, quantity
from engine.learning.anchoring import Anchored
from engine.learning.predictors.equations import PUBLISHED
from engine.output.figures import what_if_figures
from engine.output.figures.profiler_figure import profiler
from engine.output.tables.pavement_me import of_prediction
from engine.output.text import curve_statements, property_statements, statements, what_if_statements
from engine.project.changes import changes_since
from engine.project.commands.what_if import keep_mix
from engine.project.grids.limits import limit_grids
from engine.project.grids.readings import READINGS
from engine.what_if.profiler import profile
from engine.what_if.property_models import offered_among
from engine.what_if.scenario import BLENDED_RAP
from widgets.common import grid, inputs, naming, pavement_me, show
from widgets.shell.state import project
from widgets.what_if import anchoring, many_mixes, mix_details, mix_editor, pins
from widgets.what_if.gradation import show_gradation

work = project()
system = work.system
modulus = quantity(MODULUS)
model, scenario = work.what_if()
with st.sidebar:
    inputs.model_choice()
    mix_editor.edit_mix(model, scenario)
mix_editor.waiting_values()
case = scenario.case
if case["vbe_pct"][0] < quantity("vbe_pct").limits[0]:
    raise InputError("The aggregate would absorb nearly all of this binder. Add binder, or raise the VMA.")

now = model.predict(case)
with st.container(horizontal=True, gap="large"):
    load = load_text(scenario.values["temperature_c"], scenario.values["frequency_hz"], system)
    st.metric(f"Predicted |E*| at {load}", modulus.text(now.value[0], system), width="content")
    st.metric("90% interval", modulus.span(now.low[0], now.high[0], system), width="content")
    if (phase := model.phase(case)) is not None:
        st.metric("Phase angle", quantity("predicted_phase_deg").text(phase[0]), width="content")
    for name in ("vbe_pct", "vma_pct", "vfa_pct"):
        st.metric(quantity(name).label, quantity(name).text(case[name][0]), width="content")

with st.container(horizontal=True, vertical_alignment="center"):
    kept = work.item(scenario.id)
    name = what_if_statements.name_text(work.scenario, kept.value if kept else None)
    st.markdown(f"**{show.plain(name)}**", width="content")
    show.region(model.region.grade(now.distance)[0])
    if isinstance(model, Anchored):
        st.badge(what_if_statements.anchor_label(model), icon=":material/anchor:")
    if model.simulated:
        show.simulated("From simulated data")
    grid.mark_waiting(READINGS, *limit_grids(work))
    show.caption(statements.region_reason(model, case, system))
    pins.buttons()
    naming.keeper("Keep", "Name of this mix", scenario.name, keep_mix)

with st.container():
    if model.assumption:
        show.caption(model.assumption)
    if scenario.asphalt.stand_in:
        show.caption(curve_statements.stand_in_text(scenario.asphalt))
    if scenario.values[BLENDED_RAP]:
        show.caption(what_if_statements.rap_text(scenario))
    for warning in what_if_statements.anchor_warnings(model, system):
        show.warning(warning)
    if caveat := what_if_statements.strength_caveat(model):
        show.caption(caveat)
    if scenario.as_built_va_pct:
        show.caption(what_if_statements.as_built_text(model, scenario, system))
    for own in offered_among(item.value for item in work.items("model")):
        show.caption(property_statements.estimate_text(own, case, system))
    show.out_of_date(statements.changes_text(changes_since(work, scenario), "this mix was made"))
    pins.comparison()

tabs = ["Profiler", "Modulus table", "Gradation and checks", "Add test results", "Pavement ME", "Many mixes"]
can_anchor = model.uncertainty.departures is not None
if not can_anchor:
    tabs.remove("Add test results")
tab = show.tabs(tabs, "what-if")
equations = [work.model(name) for name in PUBLISHED if name != model.kind]
if tab == "Profiler":
    left, right = st.columns([5, 3], gap="medium")
    with left:
        show.chart(profiler(model, profile(model, scenario), now, system), "Profiler")
        show.caption(what_if_statements.profiler_text(model, system))
    with right:
        pinned = {pin.mix.name: work.what_if(number) for number, pin in enumerate(work.pins)}
        show.chart(what_if_figures.master_curve(model, scenario, equations, pinned, system), "Master curve")
        show_gradation(scenario)
elif tab == "Modulus table":
    mix_details.moduli(model, scenario, equations)
elif tab == "Gradation and checks":
    mix_details.gradation_and_checks(scenario)
elif tab == "Add test results":
    anchoring.measurements(model)
elif tab == "Pavement ME":
    mix_editor.as_built_voids(scenario)
    pavement_me.tables(of_prediction(model, scenario, system))
else:
    many_mixes.many_mixes()
