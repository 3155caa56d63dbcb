"""The settings of a training, and starting one."""

from contextlib import suppress

import streamlit as st

from engine.errors import InputError
from engine.glossary import label, quantity
from engine.learning.files.model_file import load_model
from engine.learning.training.settings import choose_inputs, group_word
from engine.learning.training.trainer import train
from engine.output.text.statements import listed
from engine.project import commands
from engine.project.commands import models
from widgets.shell import jobs, navigation
from widgets.shell.state import action, latest, looking, project

from . import show, uploads
from .binding import Store, bound, bound_choice, bound_picks

JOB = "train"

_NUMBERS = {  # each setting's title, and its least and most
    "hidden": ("Hidden units", 1, 30),
    "restarts": ("Restarts", 1, 10),
    "folds": ("Folds", 3, 100),
    "seed": ("Seed", 0, 999),
}


def start() -> None:
    """The only way that a training begins. Its result joins the project, and puts no model into use."""
    work = latest()
    dataset = work.dataset
    settings = work.settings_in_force
    jobs.start(
        JOB,
        lambda progress: train(dataset, settings, progress=progress),
        "Train and compare",
        lambda now, trained: commands.set_part(now, "trained", trained),
        about=(dataset, settings),
    )


def start_from_here(label: str) -> None:
    """A button for the pages that lead to training."""

    def go() -> None:
        start()
        navigation.open_next("train_and_compare")

    st.button(label, icon=":material/play_arrow:", type="tertiary", on_click=go)


def _setting(step: str, name: str, control: str = "") -> Store:
    return action(step, commands.set_field, "settings", name, control=control)


def edit_settings() -> None:
    work = project()
    settings = work.settings_in_force
    table = work.dataset.table
    store = action(lambda name: f"Predict {label(name)}", models.predict_another)
    st.selectbox("Predict", **bound_choice("target", table.select_dtypes("float"), settings.target, store, label))

    kinds = ("Identity", "Binder", "Other")
    others = [name for name in table if quantity(name).group in kinds and name not in ("mix_id", "simulated")]
    groups = {"mix_id": f"Whole {group_word(settings.target)}"} | {name: label(name) for name in others}
    regroup = _setting("Change what is held out", "group")
    choice = bound_choice(
        "group",
        groups,
        settings.group or "mix_id",
        lambda name: regroup(None if name == "mix_id" else name),
        lambda name: groups.get(name, label(name)),
    )
    st.selectbox("Hold out together", help="Each is predicted by a model that saw none of its rows.", **choice)
    with st.expander("Inputs and components"):
        edit_inputs()
    with st.expander("More settings"):
        for name, (title, least, most) in _NUMBERS.items():
            value = settings.hidden_units if name == "hidden" else getattr(settings, name)
            st.number_input(title, least, most, **bound(name, value, _setting(f"Change {title.lower()}", name)))
    _open_model()


def edit_inputs() -> None:
    """The inputs and the number of components, which the explorer and training share."""
    work = project()
    settings = work.settings_in_force
    with suppress(InputError):  # the page itself says why these data offer no inputs
        offered, chosen, _ = work.remembered("inputs", choose_inputs, work.dataset, settings)
        store = _setting("Change the inputs", "inputs")
        picks = bound_picks(
            "inputs",
            offered,
            list(chosen.columns),
            lambda names: store(tuple(name for name in offered if name in names) or None),
            lambda name: show.plain(label(name, work.system)),
        )
        hint = "Clear them all to go back to the paper's choice."
        st.pills("Inputs", selection_mode="multi", help=hint, wrap=True, **picks)
    count = bound("components", settings.components, _setting("Change the components", "components", "components"))
    st.slider("Components to keep", 1, 10, **count)


def inputs_set_aside() -> None:
    """Name the chosen inputs that these data do not offer."""
    work = project()
    absent = [name for name in work.settings.inputs or () if name not in (work.settings_in_force.inputs or ())]
    with st.container():
        if absent:
            names = listed([label(name, work.system) for name in absent])
            show.warning(f"Too few rows have {names}, which you chose among the inputs. The others are used.")


def _open_model() -> None:
    keep = action("Open a model", models.keep_only)
    explore = looking("explored_id")

    def take(content: bytes) -> None:
        model = load_model(content)
        keep(model)
        if model.is_modulus:  # the library has the button that puts it into use
            navigation.open_next("library_and_reports/Library")
        elif item := models.kept_as(latest(), model):
            explore(item.id)
            navigation.open_next("train_and_compare/Saved models")

    uploads.opener("Open a saved model", "json", take)
