"""Putting text, charts and tables on a page. The user's own text is never read as Markdown."""

import re
from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from engine.output.spreadsheets import csv_bytes, workbook_bytes

_MOST_FINDINGS, _MOST_ROWS = 60, 10_000
_ROWS_MEASURED = 9
_LETTER_PX = 6.2
_CELL_PADDING_PX = 18
_WIDEST_COLUMN_PX = 500
_IMAGE_SCALE = 4  # a saved chart has over 300 dots an inch at the width of a page
_CHART = {"showSendToCloud": False, "displaylogo": False, "modeBarButtonsToRemove": ["select2d", "lasso2d"]}
_REGIONS: dict[str, tuple[Any, str]] = {
    "inside": ("green", "check_circle"), "near": ("orange", "warning"), "outside": ("red", "block"),
}  # fmt: skip


def plain(text: object) -> str:
    # The word joiner stops what escaping cannot: emoji codes, icons, automatic links and arrows.
    joined = re.sub(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[->=])", "\u2060", " ".join(str(text).split()))
    # No more is escaped than must be, since a screen reader speaks the backslashes in a widget's label.
    return re.sub(r"[\\`*_\[\]<>#$~&]|^[-+]|(?<=\d)[.)](?= |$)", r"\\\g<0>", joined)


def answer(text: str) -> None:
    st.markdown(f"##### {plain(text)}")


def caption(text: str) -> None:
    st.caption(plain(text))


def warning(text: str) -> None:
    st.warning(plain(text), icon=":material/warning:")


def error(text: str) -> None:
    st.error(plain(text), icon=":material/error:")


def out_of_date(text: str) -> None:
    """Shows nothing where there is no text, but takes its place, so that what follows is not shifted and reset."""
    with st.container():
        if text:
            st.warning(plain(text), icon=":material/update:")


def simulated(what: str = "Simulated data") -> None:
    st.badge(what, icon=":material/science:", color="violet")


def region(grade: str) -> None:
    colour, icon = _REGIONS[grade]
    st.badge(f"{grade.capitalize()} the valid region", icon=f":material/{icon}:", color=colour)


def chart(figure: go.Figure, alt: str, **options: Any) -> None:
    st.plotly_chart(
        figure,
        config=_CHART | {"toImageButtonOptions": {"filename": alt, "scale": _IMAGE_SCALE}},
        alt=alt,
        key=f"chart {alt}",
        **options,
    )


def charts(figures: Sequence[go.Figure], *alts: str) -> None:
    """Side by side."""
    for column, figure, alt in zip(st.columns(len(alts), gap="medium"), figures, alts, strict=True):
        with column:
            chart(figure, alt)


def table(rows: pd.DataFrame, alt: str, **options: Any) -> None:
    numbers = {name: st.column_config.NumberColumn(format="%,.10g") for name in rows.select_dtypes("float")}
    options["column_config"] = numbers | _widened(rows.head(_MOST_ROWS)) | options.get("column_config", {})
    if len(rows) <= 20:
        options.setdefault("height", "content")
    options.setdefault("hide_index", rows.index.dtype.kind == "i")
    st.dataframe(inert(rows.head(_MOST_ROWS)), alt=alt, placeholder="", row_height=28, **options)
    if len(rows) > _MOST_ROWS:
        st.caption(f"The first {_MOST_ROWS:,} of {len(rows):,} rows. The Excel and CSV buttons give them all.")


def _widened(rows: pd.DataFrame) -> dict[str, Any]:
    """A table sizes its columns by its first rows, and so would cut off a longer label further down."""
    if len(rows) <= _ROWS_MEASURED:
        return {}
    configs = {}
    for name, cells in (("_index", rows.index.to_series()), *rows.items()):
        if cells.dtype.kind != "O":
            continue
        lengths = cells.fillna("").astype(str).str.len()
        if lengths.max() > max(lengths.head(_ROWS_MEASURED).max(), len(str(cells.name or ""))):
            width = min(_CELL_PADDING_PX + _LETTER_PX * lengths.max(), _WIDEST_COLUMN_PX)
            configs[str(name)] = st.column_config.Column(width=round(width))
    return configs


def inert(rows: pd.DataFrame) -> pd.DataFrame:
    """A table's own download button saves its cells as they are. Behind a word joiner, text cannot be a formula."""

    def guard(texts: Any) -> Any:
        return (
            texts.astype(str).str.replace(r"^([=+@]|-[^\d]|-.*[(!|])", "\u2060\\1", regex=True)
            if texts.dtype.kind == "O"
            else texts
        )

    guarded = rows.copy()
    for place, dtype in enumerate(rows.dtypes):
        if dtype.kind == "O":
            guarded.isetitem(place, guard(rows.iloc[:, place]))
    return guarded.set_axis(guard(rows.columns), axis=1).set_axis(guard(rows.index))


def tabs(names: Sequence[str], key: str) -> str:
    """The name of the open tab. Only its content is worked out, and it is drawn below the tabs."""
    wanted = st.session_state.pop("tab to open", "")
    earlier = st.session_state.get(f"tabs of {key}", names)
    st.session_state[f"tabs of {key}"] = names
    # With other tabs it is another widget, which would start on its first although the user has chosen one.
    if not wanted and earlier != names and st.session_state.get(key) != earlier[0]:
        wanted = st.session_state.get(key)
    if wanted in names:
        st.session_state[key] = wanted
    opened = st.tabs(list(names), key=key, on_change="rerun")
    return next((name for name, tab in zip(names, opened, strict=True) if tab.open), names[0])


def download(label: str, content: Any, file_name: str, key: str = "", **options: Any) -> None:
    st.download_button(
        label,
        content,
        file_name,
        icon=":material/download:",
        on_click="ignore",
        key=f"get {file_name} {key}",
        **options,
    )


def downloads(rows: pd.DataFrame, name: str) -> None:
    """The table as it is given, as a workbook and as CSV."""
    with st.container(horizontal=True, width="content"):
        download("Excel", lambda: workbook_bytes({name.capitalize()[:31]: rows}), f"{name}.xlsx")
        download("CSV", lambda: csv_bytes(rows), f"{name}.csv")


def findings(rows: pd.DataFrame, key: str = "") -> None:
    """As a static table, the only kind whose cells wrap."""
    st.table(rows.head(_MOST_FINDINGS).map(plain), border="horizontal", hide_index=True, alt="Findings")
    download(
        f"All {len(rows):,}" if len(rows) > _MOST_FINDINGS else "CSV", lambda: csv_bytes(rows), "findings.csv", key
    )
