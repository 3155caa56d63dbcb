"""Who may see which projects. Beyond this computer, nobody may until Streamlit's own login is set up."""

import ipaddress

import streamlit as st
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp


def own_hosts_only(app: ASGIApp) -> ASGIApp:
    """Streamlit holds only its WebSocket to `server.allowedHosts`. This holds every request to them."""
    return TrustedHostMiddleware(
        app, st.get_option("server.allowedHosts") or ["localhost", "127.0.0.1"], www_redirect=False
    )


def person() -> str | None:
    """Whoever has logged in, or None for this computer's own user. Anyone else gets no further."""
    if st.secrets.load_if_toml_exists() and "auth" in st.secrets:
        if st.user.get("is_logged_in") and st.user.get("sub"):
            return f"{st.user.get('iss')} {st.user['sub']}"
        st.title("Mixwright", anchor=False)
        st.button("Log in", type="primary", on_click=st.login)
        st.stop()
    if not _is_loopback(st.get_option("server.address") or ""):
        st.title("Mixwright", anchor=False)
        st.error(
            "This server can be reached from the network, and has no login, so it shows no project. "
            "Start it without a server address, or set up a login as the architecture page of the manual describes."
        )
        st.stop()
    return None


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"
