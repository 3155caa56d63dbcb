"""The Train and compare page's inputs."""

from dataclasses import replace
from typing import Any

import streamlit as st

from engine.glossary import label, quantity
from engine.learning.settings import group_word

from . import inputs
from .state import bound, bound_choice, project


def edit_settings() -> None:
    work = project()
    settings, table = work.settings, work.dataset.table

    def restart(**changes: Any) -> None:
        """The inputs on offer depend on the target and the group."""
        work.settings = replace(work.settings, inputs=None, **changes)

    def regroup(name: str) -> None:
        restart(group=None if name == "mix_id" else name)

    targets = dict.fromkeys([settings.target, *table.select_dtypes("float")])
    st.selectbox(
        "Predict",
        format_func=label,
        **bound_choice("target", targets, settings.target, lambda name: restart(target=name)),
    )
    groups = [
        "mix_id",
        *(
            name
            for name in table
            if name != "mix_id" and quantity(name).group in ("Identity", "Binder", "Other") and name != "simulated"
        ),
    ]
    st.selectbox(
        "Hold out together", help="Each is predicted by a model that saw none of its rows.",
        format_func=lambda name: f"Whole {group_word(settings.target)}" if name == "mix_id" else label(name),
        **bound_choice("group", groups, settings.group or "mix_id", regroup),
    )  # fmt: skip
    with st.expander("Inputs and components"):
        inputs.model_inputs()
    with st.expander("More settings"):
        for name, title, least, most in (
            ("hidden", "Hidden units", 1, 30), ("restarts", "Restarts", 1, 10),
            ("folds", "Folds", 3, 100), ("seed", "Seed", 0, 999),
        ):  # fmt: skip
            st.number_input(
                title,
                least,
                most,
                **bound(
                    name, settings.hidden_units if name == "hidden" else getattr(settings, name), inputs.setting(name)
                ),
            )
    inputs.model_upload()
