"""Which rows are the same mix, and which mixes must be held out together."""

import re

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..glossary import CONDITION, MODULUS, READINGS, SHEAR_MODULUS, quantity
from .numbers import as_text

_WITH_CONDITION = ("g_star_kpa", "binder_phase_deg", "binder_frequency_hz")
_SAME_TEMPERATURE_C = 2.0  # logged temperatures with no wider step between them are one test temperature
_KEY_WORDS = re.compile(r"(?i)(?<![a-z])(id|no|number|code|state|section|construction|layer|sample|lane)(?![a-z])")
_COUNTERS = re.compile(r"(?i)^no\.?$|point|pts|step|row|interval|reading|meas|cycle")
WITH_COMPACTION = ("va_pct", "vbe_pct", "vma_pct", "vfa_pct", "gmb", "pbe_pct")


def recipe_columns(table: pd.DataFrame) -> list[str]:
    """The columns that describe a mix, whatever it is tested at."""
    groups = ("Gradation", "Aggregate", "Volumetrics", "Binder", "Binder tests")
    return [name for name in table if quantity(name).group in groups and name not in _WITH_CONDITION]


def is_incidental(name: str) -> bool:
    """Whether a column holds a result or a property that most work can do without, such as the Marshall flow."""
    return name == "moisture_pct" or (quantity(name).group in ("Result", "Aggregate") and name not in READINGS)


def is_key(name: str) -> bool:
    """Whether a column says which material or test a row belongs to, and so can join two tables."""
    if quantity(name).group == "Other":
        return bool(_KEY_WORDS.search(name)) and not _COUNTERS.search(name)
    return name in ("mix_id", "binder_id", "specimen_id", "aging", *CONDITION)


def row_keys(table: pd.DataFrame, keys: list[str]) -> pd.Series:
    """Each row's keys as one text, in which case, separators and leading zeros do not count."""

    def plain(cell: object) -> str:
        text = f"{cell:.10g}" if isinstance(cell, float) else as_text(cell)
        spaced = re.sub(r"(?<=\w)[\s_-]+", " ", text.casefold())
        return re.sub(r"^0+(?=\d+$)", "", spaced)

    texts = pd.Series("", table.index, dtype=str)
    for name in keys:
        codes, distinct = pd.factorize(table[name], use_na_sentinel=False)
        texts += np.array([plain(cell) + "|" for cell in distinct], dtype=object)[codes]
    return texts


def binder_rows(table: pd.DataFrame) -> np.ndarray:
    """The rows that are readings on a binder alone."""
    if SHEAR_MODULUS not in table:
        return np.zeros(len(table), dtype=bool)
    has_shear_modulus, has_modulus, has_voids = (
        table.reindex(columns=[SHEAR_MODULUS, MODULUS, "va_pct"]).notna().to_numpy().T
    )
    return has_shear_modulus & ~has_modulus & ~has_voids


def number_rows(table: pd.DataFrame, columns: list[str]) -> Ints:
    """Rows that agree in these columns get the same number, counted from 0 in order of appearance."""
    if not columns:
        return np.zeros(len(table), np.intp)
    return table.groupby(columns, sort=False, dropna=False).ngroup().to_numpy(np.intp)


def recipe_numbers(table: pd.DataFrame) -> Ints:
    """Specimens of one mix at different voids are different recipes."""
    return number_rows(table, [name for name in ("mix_id", *recipe_columns(table)) if name in table])


def mix_names(table: pd.DataFrame) -> pd.Series:
    """Each row's mix, or binder. Rows with no name are one if they share their materials, however compacted or aged."""
    names = table["mix_id"] if "mix_id" in table else pd.Series(np.nan, table.index, dtype=str)
    if "binder_id" in table and names.isna().any():
        names = names.fillna(table["binder_id"].where(binder_rows(table)))
    if not names.isna().any():
        return names
    keys = [name for name in table if quantity(name).group == "Other" and is_key(name)]
    if keys and binder_rows(table).any():  # as in an LTPP export
        names = names.fillna(row_keys(table, keys).str.rstrip("|").str.replace("|", " / ").where(binder_rows(table)))
    materials = [name for name in recipe_columns(table) if name not in (*WITH_COMPACTION, "aging")]
    return names.fillna("Unnamed " + pd.Series(number_rows(table, materials) + 1, table.index).astype(str))


def nominal_temperatures(temperatures: Floats) -> Floats:
    """Each reading's temperature, with logged ones such as 20.9 and 21.3 gathered into one."""
    distinct, row = np.unique(temperatures, return_inverse=True)
    cluster = np.concatenate([[0], np.cumsum(np.diff(distinct) > _SAME_TEMPERATURE_C)])[row]
    return pd.Series(temperatures).groupby(cluster).transform("median").to_numpy()


def twins(table: pd.DataFrame, names: pd.Series) -> list[list[str]]:
    """Sets of mixes whose moduli are identical: one test, entered under several names."""
    if MODULUS not in table:
        return []
    measured = table[MODULUS].notna()
    readings = table[[name for name in (*CONDITION, MODULUS) if name in table]][measured]
    # The sum of a mix's hashed readings is the same in whatever order they were entered.
    digests = pd.util.hash_pandas_object(readings, index=False).groupby(names[measured]).agg(["sum", "size"])
    is_beyond_chance = digests["size"] >= 3
    repeated = digests[is_beyond_chance & digests.duplicated(keep=False)]
    return [list(alike) for alike in repeated.groupby(["sum", "size"]).groups.values()]


def linked_groups(table: pd.DataFrame, names: pd.Series, labellings: list[Ints]) -> Ints:
    """Numbers from 0, in order of name. Names that share their moduli, or any label, share a number.

    Each labelling gives a number to every row, and -1 to a row that it knows nothing of.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    codes, distinct = pd.factorize(names, sort=True)
    links = [(distinct.get_loc(alike[0]), distinct.get_loc(other)) for alike in twins(table, names) for other in alike]
    for labels in labellings:
        labelled = codes[labels >= 0]
        first_with_label = pd.Series(labelled).groupby(labels[labels >= 0]).transform("first")
        links += set(zip(labelled, first_with_label, strict=True))
    one, other = np.array(links, dtype=int).reshape(-1, 2).T
    graph = coo_array((np.ones(len(links)), (one, other)), shape=(len(distinct), len(distinct)))
    return connected_components(graph, directed=False)[1][codes].astype(np.intp)
