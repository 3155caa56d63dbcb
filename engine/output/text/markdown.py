"""Tables for the docs."""

import pandas as pd


def markdown_table(table: pd.DataFrame) -> str:
    """A table in Markdown, without its index. The bars and star of |E*| are escaped."""

    def cell(value: object) -> str:
        text = "" if pd.isna(value) else f"{value:g}" if isinstance(value, float) else str(value)
        return text.replace("|", r"\|").replace("*", r"\*")

    rows = [
        list(map(cell, table.columns)),
        ["---"] * table.shape[1],
        *(list(map(cell, row)) for row in table.to_numpy(object)),
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)
