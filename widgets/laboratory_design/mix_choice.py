"""Which mix is open, and what it is designed to."""

import streamlit as st

from engine.asphalt.binders.grades import GRADE_NAMES
from engine.output.text import laboratory_statements
from engine.project.commands import laboratory, specifications
from engine.project.followed import open_mix
from engine.project.lab_mixes import EXAMPLE_ID, changed_stockpiles, example_mix, laboratory_of, mix_in_hand
from engine.project.library import LONGEST_NAME
from widgets.common import show
from widgets.common.binding import bound, bound_choice
from widgets.shell.state import Command, action, project

_BY_GRADATION = 0.0  # in the place of a size, since a widget never stores None
_NOT_GIVEN = "Not given"


def while_open(command: Command) -> Command:
    """A command for the mix that is being drawn, which does nothing once another is open.

    After an upload has opened another mix, Streamlit reports the boxes that went with the last one as changed.
    """
    mix_id = mix_in_hand(project()).id
    return lambda now, *given: command(now, *given) if mix_in_hand(now).id == mix_id else now


def choose() -> None:
    work = project()
    mix = mix_in_hand(work)
    names = {each.id: each.name for each in laboratory_of(work).mixes}
    names.setdefault(EXAMPLE_ID, example_mix().name)
    st.selectbox(
        "Mix",
        **bound_choice(
            "lab mix", names, mix.id, action("Open a mix", while_open(laboratory.show_mix)), names.__getitem__
        ),
    )
    with st.container(horizontal=True, gap="xsmall"):
        st.button("New mix", icon=":material/add:", on_click=action("Start a mix", laboratory.start_mix))
        with st.popover("Rename or delete"):
            rename = bound(f"name of {mix.id}", mix.name, action("Rename the mix", while_open(laboratory.rename_mix)))
            st.text_input("Name of the mix", max_chars=LONGEST_NAME, **rename)
            delete = action(f"Delete {mix.name}", laboratory.delete_mix, mix.id)
            st.button("Delete this mix", icon=":material/delete:", on_click=delete, disabled=mix is example_mix())


def criteria() -> None:
    work = project()
    mix, followed = mix_in_hand(work), open_mix(work)
    standard = followed.specification
    names = {key: each.name for key, each in specifications.available(work).items()} | {standard.id: standard.name}
    store = action("Change the mix's specification", while_open(laboratory.set_of_mix), "specification_id")
    st.selectbox("Specification", **bound_choice(f"standard of {mix.id}", names, standard.id, store, names.__getitem__))
    sizes = {_BY_GRADATION: "By gradation"} | {size.nmas_mm: size.title(work.system) for size in standard.sizes}
    if followed.size and not followed.chosen.nmas_mm:
        sizes[_BY_GRADATION] += f": {followed.size.title(work.system)}"
    set_size = action("Change the mix's size", while_open(laboratory.set_of_mix), "nmas_mm")
    size = followed.chosen.nmas_mm or _BY_GRADATION
    st.selectbox(
        "Size",
        **bound_choice(f"size of {mix.id}", sizes, size, lambda nmas_mm: set_size(nmas_mm or None), sizes.__getitem__),
    )
    store = action("Traffic to {:g} million".format, while_open(laboratory.set_of_mix), "esals_million")
    traffic = bound(f"traffic of {mix.id}", float(mix.esals_million), store)
    st.number_input("Million ESALs", 0.0, 1000.0, step=1.0, format="%g", **traffic)
    show.caption(laboratory_statements.compaction_text(followed.compaction))
    require = action("Change the mix's required grade", while_open(laboratory.require_grade))
    choice = bound_choice(
        f"required grade of {mix.id}",
        [_NOT_GIVEN, *GRADE_NAMES],
        mix.required_grade or _NOT_GIVEN,
        lambda grade: require("" if grade == _NOT_GIVEN else grade),
        takes_new=True,
    )
    st.selectbox("Required grade", help="What the road needs of the binder, with any RAP's blended in.", **choice)


def caveats() -> None:
    """What holds for every step. It always takes one place, so that the tabs below are never reset."""
    work = project()
    mix = mix_in_hand(work)
    with st.container():
        if any(batch.is_simulated for batch in mix.batches):
            show.simulated("Simulated results: press New mix, or upload your own")
        if changed := changed_stockpiles(work, mix):
            with st.container(horizontal=True, vertical_alignment="center"):
                show.warning(laboratory_statements.changed_stockpiles_text(changed))
                st.button("That is right", on_click=action("Accept the stockpiles", laboratory.accept_stockpiles))
