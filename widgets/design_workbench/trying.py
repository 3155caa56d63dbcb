"""What the worksheet and the map both show of the mix that is being tried."""

import html

import streamlit as st

from engine.design.candidate import Candidate
from engine.output.text import check_statements, worksheet_statements
from engine.project.commands import worksheet
from widgets.common import show
from widgets.shell.state import action, project

WORKSHEET_TAB = "design_workbench/Blend by hand"
_LINE = (
    '<div style="display: flex; flex-wrap: wrap; column-gap: 8px; font-size: 13px; line-height: 19px; '
    'border-bottom: 1px solid #8883"><span>{}</span><b style="margin-left: auto">{}</b></div>'
)


def verdict(mix: Candidate) -> None:
    st.markdown(f"**{show.plain(check_statements.checks_text(mix.checks, mix.brief.standard.name))}**")
    if broken := worksheet_statements.broken_text(mix, project().system):
        st.markdown(f":small[:orange[{show.plain(broken)}]]")


def figures(by_heading: dict[str, str]) -> None:
    """A line for each, which wraps where a table in a narrow column would scroll."""
    lines = (_LINE.format(*(html.escape(" ".join(each.split())) for each in pair)) for pair in by_heading.items())
    st.markdown(f'<div style="margin-bottom: 1rem">{"".join(lines)}</div>', unsafe_allow_html=True)


def what_if_button(mix: Candidate, name: str) -> None:
    open_it = action(f"Open {name} in What-if", worksheet.open_in_what_if, mix, name, then_open="what_if")
    st.button("Open in What-if", icon=":material/tune:", disabled=mix.brief.binder.free, on_click=open_it)
