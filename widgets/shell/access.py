"""Who may see which projects. Beyond this computer, nobody may until Streamlit's own login is set up."""

import ipaddress
import logging
from typing import NoReturn

import streamlit as st
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp

from .login_setup import login_fault


def own_hosts_only(app: ASGIApp) -> ASGIApp:
    """Streamlit holds only its WebSocket to `server.allowedHosts`. This holds every request to them."""
    return TrustedHostMiddleware(
        app, st.get_option("server.allowedHosts") or ["localhost", "127.0.0.1"], www_redirect=False
    )


def require_readable_secrets() -> None:
    """With secrets that it cannot open or decode, Streamlit answers every request with a bare error 500."""
    try:
        st.secrets.load_if_toml_exists()
    except (OSError, ValueError):
        raise SystemExit(f"Mixwright did not start. {login_fault()}") from None


def person() -> str | None:
    """Whoever has logged in, or None for this computer's own user. Anyone else gets no further."""
    if fault := login_fault():
        logging.getLogger(__name__).error("No project is shown. %s", fault)
        _refuse(
            "The login settings in secrets.toml cannot be used, so this server shows no project. "
            "The terminal that started it says what to correct."
        )
    if st.secrets.load_if_toml_exists() and "auth" in st.secrets:
        if st.user.get("is_logged_in") and st.user.get("sub"):
            return f"{st.user.get('iss')} {st.user['sub']}"
        st.title("Mixwright", anchor=False)
        st.button("Log in", type="primary", on_click=st.login)
        st.stop()
    if not _is_loopback(st.get_option("server.address") or ""):
        _refuse(
            "This server can be reached from the network, and has no login, so it shows no project. "
            "Start it without a server address, or set up a login as the architecture page of the manual describes."
        )
    return None


def _refuse(message: str) -> NoReturn:
    st.title("Mixwright", anchor=False)
    st.error(message)
    st.stop()


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"
