"""Mixwright's dashboard: `streamlit run app.py`."""

import threading
from importlib import import_module

import streamlit as st
from starlette.middleware import Middleware

from widgets.shell.access import own_hosts_only, require_readable_secrets
from widgets.shell.navigation import PAGES, page_file

require_readable_secrets()

# The engine loads while the browser does.
loading = threading.Thread(target=import_module, args=("widgets.shell.frame",), daemon=True)
loading.start()


def main() -> None:
    loading.join()
    from widgets.shell import frame

    # A Material icon here would be fetched from Google.
    st.set_page_config(layout="wide", page_icon="🛣️", initial_sidebar_state=300)
    sections = {
        section: [st.Page(page_file(name), title=title, icon=f":material/{icon}:") for name, title, icon in pages]
        for section, pages in PAGES.items()
    }
    # The default page has no address but the root. This one stands in, so that every real page has its own.
    sections["Design"].append(st.Page(frame.resume, title="Mixwright", default=True, visibility="hidden"))
    frame.run(st.navigation(sections, position="top"))


# Without st.App, a deep link to a cold server skips this file and lists the folder named pages.
app = st.App(main, middleware=[Middleware(own_hosts_only)])
