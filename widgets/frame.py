"""What surrounds every page: the unit switch, the title, and refusals shown as messages."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from engine.errors import InputError

from . import jobs, show
from .state import bound_picks, project

# Streamlit leaves a hand's width empty above the title, which a 768-pixel screen cannot spare.
_TIGHTER = """<style>
[data-testid=stMainBlockContainer] {padding: 3.6rem 2rem 2rem}
[data-testid=stSidebarHeader] {height: 2rem; margin-bottom: 0}
[data-testid=stSidebarUserContent] [data-testid=stVerticalBlock] {gap: 0.6rem}
[data-testid=stSidebar] [data-testid=stNumberInputClearButton] {display: none}
[data-testid=stTable] td {max-width: 44rem}
</style>"""


def run(page: StreamlitPage) -> None:
    work = project()
    jobs.collect()
    st.html(_TIGHTER)
    st.sidebar.segmented_control(
        "Units", required=True, format_func={"SI": "SI units", "US": "US customary"}.__getitem__,
        label_visibility="collapsed", width="stretch",
        **bound_picks("system", ["SI", "US"], work.system, lambda system: setattr(work, "system", system)),
    )  # fmt: skip
    st.title(page.title, anchor=False)
    notices = st.container()  # always there, so that a message does not shift, and so reset, what follows it
    if refusal := st.session_state.pop("refusal", ""):
        notices.error(show.plain(refusal), icon=":material/error:")
    try:
        page.run()
    except InputError as error:
        show.error(str(error))
