"""What surrounds every page: the unit switch, the title, and refusals shown as messages."""

import logging

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from engine.errors import InputError

from . import jobs, navigation, saving, show
from .state import bound_picks, project

FAILED = "This page failed unexpectedly. Your work is saved, and the terminal has the details."

# Streamlit leaves a hand's width empty above the title, which a 768-pixel screen cannot spare.
_TIGHTER = """<style>
[data-testid=stMainBlockContainer] {padding: 4rem 2rem 2rem}
[data-testid=stSidebarHeader] {height: 2rem; margin-bottom: 0}
[data-testid=stSidebarUserContent] [data-testid=stVerticalBlock] {gap: 0.6rem}
[data-testid=stSidebar] [data-testid=stNumberInputClearButton] {display: none}
[data-testid=stTable] td, [data-testid=stTable] td div {max-width: 48rem}
[data-testid=stMainBlockContainer] > div > div:has(> div:empty:only-child) {display: none}
</style>"""


def resume() -> None:
    """Go to the page that the user left off on."""
    is_known = any(name == project().page for pages in navigation.PAGES.values() for name, *_ in pages)
    navigation.go_to(project().page if is_known else "what_if")


def run(page: StreamlitPage) -> None:
    saving.begin()
    work = project()
    st.html(_TIGHTER)
    with saving.saved_afterwards():
        jobs.collect()
        if page.url_path not in ("", work.page):
            work.page = page.url_path
        st.sidebar.segmented_control(
            "Units", required=True, format_func={"SI": "SI units", "US": "US customary"}.__getitem__,
            label_visibility="collapsed", width="stretch",
            **bound_picks("system", ["SI", "US"], work.system, lambda system: setattr(work, "system", system)),
        )  # fmt: skip
        with st.container(horizontal=True, vertical_alignment="center"):
            st.title(page.title, anchor=False)
            st.caption(show.plain(work.name), width="content")
        notices = st.container()  # always there, so that a message does not shift, and so reset, what follows it
        if refusal := st.session_state.pop("refusal", ""):
            notices.error(show.plain(refusal), icon=":material/error:")
        try:
            page.run()
        except InputError as error:
            show.error(str(error))
        except Exception:
            logging.getLogger(__name__).exception("A page failed")
            show.error(FAILED)
