"""What surrounds every page: the unit switch, the title, Undo, and refusals shown as messages."""

import logging
import textwrap
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from engine.errors import InputError
from widgets.common import show
from widgets.common.binding import bound_picks

from . import guide, navigation, opening, projects, saving, undo
from .state import looking, project

FAILED = "This page failed unexpectedly. Your work is saved, and the terminal has the details."
_WIDEST_NAME = 40  # characters
_RULES = Path(__file__).with_name("page_rules.js").read_text("utf-8")
_SYSTEMS = {"SI": "SI units", "US": "US customary"}

# Streamlit leaves a hand's width empty above the title, which a 768-pixel screen cannot spare.
_TIGHTER = """<style>
[data-testid=stMainBlockContainer] {padding: 4rem 2rem 2rem}
[data-testid=stSidebarHeader] {height: 2rem; margin-bottom: 0}
[data-testid=stSidebarUserContent] [data-testid=stVerticalBlock] {gap: 0.6rem}
[data-testid=stSidebar] [data-testid=stNumberInputClearButton] {display: none}
[data-testid=stElementContainer]:has(> [data-testid=stHtml] .frame-rules) {display: none}
[data-testid=stTable] td, [data-testid=stTable] td div {max-width: 48rem}
[data-testid=stMainBlockContainer] > div > div:has(> div:empty:only-child) {display: none}
</style><span class="frame-rules"></span>"""


def resume() -> None:
    """Go to the page that the user left off on."""
    page = project().view.page
    is_known = any(name == page for pages in navigation.PAGES.values() for name, *_ in pages)
    _switch_to(page if is_known else "what_if")


def run(page: StreamlitPage) -> None:
    st.html(f"{_TIGHTER}<script>{_RULES}</script>", unsafe_allow_javascript=True)
    try:
        opening.begin()
    except InputError as error:
        projects.choose_another(error)
        return
    with saving.saved_afterwards():
        if wanted := st.session_state.pop("page to open", ""):
            _switch_to(wanted)
        if page.url_path and page.url_path != st.session_state.get("page shown"):
            st.session_state["page shown"] = page.url_path
            looking("page")(page.url_path)
        _surroundings(page.title)
        try:
            page.run()
        except InputError as error:
            show.error(str(error))
        except Exception:
            logging.getLogger(__name__).exception("A page failed")
            show.error(FAILED)


def _switch_to(page: str) -> None:
    st.switch_page(navigation.page_file(page), query_params=st.query_params.to_dict())


def _surroundings(title: str) -> None:
    work = project()
    units = bound_picks("system", _SYSTEMS, work.system, looking("system"), _SYSTEMS.__getitem__)
    st.sidebar.segmented_control("Units", required=True, label_visibility="collapsed", width="stretch", **units)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.title(title, anchor=False)
        guide.offer()
        undo.buttons()
        st.caption(show.plain(textwrap.shorten(work.name, _WIDEST_NAME, placeholder="…")), width="content")
    with st.container():  # always there, so that a message does not shift, and so reset, what follows it
        if refusal := st.session_state.pop("refusal", ""):
            show.error(refusal)
