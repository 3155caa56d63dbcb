"""Readings that an earlier file or sheet has given already, and that would count twice."""

import numpy as np
import pandas as pd

from ..arrays import Ints, Mask
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..data.mixes import mix_names
from ..glossary import CONDITION, MODULUS, SHEAR_MODULUS


def original_rows(dataset: Dataset) -> Ints:
    """For each row, the row of an earlier file or sheet that it repeats, or else the row itself."""
    table = dataset.table
    rows = np.arange(len(table))
    readings = table.columns.intersection([MODULUS, SHEAR_MODULUS])
    if len(dataset.sources) < 2 or readings.empty:
        return rows
    source = np.zeros(len(table), np.intp)
    for number, each in reversed(list(enumerate(dataset.sources))):
        source[each.rows] = number
    keys = table.columns.intersection(["specimen_id", "aging", *CONDITION, *readings])
    alike = pd.util.hash_pandas_object(table[keys].round(6).assign(name=mix_names(table)), index=False).to_numpy()
    first = pd.Series(rows).groupby(alike).transform("first").to_numpy()
    is_repeat = (source != source[first]) & table[readings].notna().any(axis=1).to_numpy()
    # Where both files give a reading twice, the second repeats the second.
    occurrence = pd.Series(rows).groupby([alike, source]).cumcount().to_numpy()
    counterpart = pd.Series(rows).groupby([alike, occurrence]).transform("first").to_numpy()
    original = np.where(source[counterpart] == source[first], counterpart, first)
    return np.where(is_repeat, original, rows)


def repeated(originals: Ints) -> Mask:
    """Which rows repeat another, given the result of `original_rows`."""
    return originals != np.arange(len(originals))


def without_repeats(dataset: Dataset) -> Dataset:
    """The data set with its repeats reported and left out."""
    rows = np.flatnonzero(repeated(original_rows(dataset)))
    if not len(rows):
        return dataset
    message = "These readings are in an earlier file or sheet too, so they are left out unless you restore them."
    return excluding_repeats(dataset.with_findings([Finding("warning", "Duplicate", message, rows=rows)]), rows)


def excluding_repeats(dataset: Dataset, rows: Ints) -> Dataset:
    """The data set with these rows left out as repeats, under the name of their place in the files."""
    if not len(rows):
        return dataset
    place, _ = dataset.locate(Finding("warning", "Duplicate", "", rows=rows))
    return dataset.excluding(place, "Given twice", rows, is_automatic=True)
