"""The brief's limits from the laboratory's own models, and what they say of the designs."""

import streamlit as st

from engine.design.designs import Designs
from engine.design.property_limits import PropertyLimit
from engine.glossary import quantity
from engine.learning.sameness import is_same_fit
from engine.output.tables import property_tables
from engine.output.text import property_statements, statements
from engine.project.commands import property_limits
from engine.what_if.property_models import why_not_offered
from widgets.common import inputs, show
from widgets.shell.state import action, own_key, project


def edit() -> None:
    work = project()
    for limit in work.brief.properties:
        _edit_limit(limit)
    models = [item for item in work.items("model") if not item.value.is_modulus]
    if not models:
        st.caption("On Train and compare, train a model of CT index, rut depth or another property, and keep it.")
    for item in models:
        if refusal := why_not_offered(item.value):
            show.caption(f"{item.name}: {refusal}")
        elif not any(is_same_fit(each.model, item.value) for each in work.brief.properties):
            add = action(f"Limit by {item.name}", property_limits.add_limit, item.id)
            st.button(
                show.plain(f"Use {item.name}"), own_key(f"limit by {item.id}"), on_click=add, icon=":material/add:"
            )


def _edit_limit(limit: PropertyLimit) -> None:
    declared = quantity(limit.name, project().system)
    with st.container(border=True):
        st.markdown(show.plain(declared.title(project().system)))
        show.caption(statements.provenance(limit.model))
        for column, (end, words) in zip(st.columns(2), (("low", "Minimum"), ("high", "Maximum")), strict=True):
            store = action(f"Change the limit on {declared.label}", property_limits.set_end, limit.name, end)
            with column:
                inputs.optional_number(limit.name, getattr(limit, end), store, f"{end} of {limit.name}", label=words)
        remove = action(f"Remove the limit on {declared.label}", property_limits.remove_limit, limit.name)
        st.button("Remove", own_key(f"remove limit on {limit.name}"), on_click=remove, type="tertiary")


def of_designs(found: Designs) -> None:
    system = project().system
    if not found.brief.properties:
        return
    show.table(property_tables.of_designs(found, system), "Predicted properties")
    for limit in found.brief.properties:
        if assumptions := property_statements.assumptions_text(limit.model, found.mixes, system):
            show.caption(assumptions)
