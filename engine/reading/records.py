"""From one layout's records to a table in the product's own columns and units."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..data.choices import Choices
from ..data.dataset import Dataset, table_of
from ..data.findings import Finding
from ..data.sources import Reading, Source
from . import publishers
from .columns import Column, decimal_mark, signature_of, understand_columns
from .filling import fill_down, scale_percentages, without_dittos
from .layouts.layout import Layout
from .retained import accumulate_retained


def read_records(name: str, layout: Layout, choices: Choices) -> Dataset:
    """A row for each record, with what was found in reading them. `name` is the source's. Nothing is screened yet."""
    layout = publishers.adapted(without_dittos(_with_summaries_settled(layout, choices)))
    signature = signature_of(layout.fields)
    columns = understand_columns(layout.fields, choices)
    table = _values(columns, layout, choices)
    if "mix_id" in table and table["mix_id"].isna().all() and len(columns) > 1:  # it names nothing
        table = table.drop(columns="mix_id")
        columns = [column for column in columns if column.name != "mix_id"]

    findings = [finding for column in columns for finding in column.unreadable_cells()]
    is_workbook = bool(layout.sheet.name)
    if is_workbook:
        findings += scale_percentages(table, columns)
    findings += fill_down(table, columns, layout.blocks)
    findings += accumulate_retained(table, {each.name: each.field.header for each in columns if each.retained})
    if layout.complete:
        table, completions = layout.complete(table)
        findings += completions
    findings += [Finding("warning", "Layout", warning) for warning in layout.warnings]
    notes = [*layout.notes, *_column_notes(columns, table, choices.corrections.get(signature, {}))]
    findings += [Finding("note", "Layout", note) for note in notes]

    readings = {each.name: Reading(each.field.header, each.unit_as_read, each.field.places) for each in columns}
    source = Source(name, signature, readings, np.arange(len(table)), layout.lines, layout.blocks, layout.sideways)
    return Dataset(table, (source,), tuple(findings))


def _with_summaries_settled(layout: Layout, choices: Choices) -> Layout:
    if not layout.possible_summaries:
        return layout
    labels = ", ".join(dict.fromkeys(layout.possible_summaries.values()))
    refusal = (
        f"These could be materials, or summaries or limits of the others: {labels}. "
        "Delete the summaries, or give the materials names that say what they are."
    )
    materials, summaries = "Materials, to be read", "Summaries or limits, to be skipped"
    if choices.answer(f"What are these: {labels}?", (materials, summaries), refusal) == materials:
        return replace(layout, notes=[*layout.notes, f"Read as materials, as you said: {labels}."])
    kept = ~np.isin(layout.lines, list(layout.possible_summaries))
    return replace(
        layout,
        fields=[replace(each, cells=each.cells[kept].reset_index(drop=True)) for each in layout.fields],
        lines=layout.lines[kept],
        blocks=layout.blocks[kept],
        warnings=[*layout.warnings, f"Skipped as summaries or limits, as you said: {labels}."],
    )


def _values(columns: list[Column], layout: Layout, choices: Choices) -> pd.DataFrame:
    proven_marks = {mark for column in columns if column.numbers and column.is_known for mark in column.numbers.marks}
    if not proven_marks and layout.sheet.uses_decimal_point:
        proven_marks = {"."}
    values = {
        column.name: column.values(decimal_mark(column, proven_marks, choices)) if column.numbers else column.texts()
        for column in columns
    }
    return table_of(values)


def _column_notes(columns: list[Column], table: pd.DataFrame, corrections: dict[str, str]) -> list[str]:
    notes = []
    carried = [column.name for column in columns if not column.is_known and column.name in table]
    if carried:
        notes.append(f"Not recognised, and carried along unchanged: {', '.join(carried)}.")
    for header, meant in corrections.items():
        notes.append(f"{header} was read as {meant or 'a column to carry along'}, as you said for these headers.")
    return notes
