"""Which rows are made of the same materials, whatever they are named and however they were compacted.

Specimens of one mix seldom agree exactly: each has its own voids, and perhaps its own extraction. Rows are therefore
alike if every column that describes their materials agrees within a tolerance.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..asphalt.binders.rheology import ROUTINE_TESTS
from ..glossary import quantity, sieve_opening
from .mixes import binder_rows, linked_groups, mix_names, number_rows, recipe_columns

_SIEVE_PRECISIONS = 2.9  # just under 3 points on a sieve, and 0.9 on the dust
_PRECISIONS = 1.9  # for anything else: just under 0.3% of binder
_RELATIVE = 0.02  # for a viscosity, and of the range of a column that the glossary does not know
_BINDER_VOLUME = 1.0  # in % of the mix without its air. A step of 0.5% by mass is about 1.2.
_LOOSE_SHARE = 0.25  # of each tolerance, where there is no gradation and different mixes may easily agree
_LONGEST_CHAIN = 2.0  # in tolerances
_MOST_SPECIMENS = 12  # more names than this to a material are not replicates, and something else tells them apart
_FEWEST_MATERIALS = 3  # with fewer, the columns plainly do not describe what was varied
_MOST_SETTINGS = 12  # a column with more distinct values may be a measurement of each specimen

# These differ among specimens of one mix, or are worked out from what does.
OF_THE_SPECIMEN = ("va_pct", "vbe_pct", "vma_pct", "vfa_pct", "pbe_pct", "gmb", "gmm", "gse", "aging")


class Materials(NamedTuple):
    """Each row's material, numbered from 0."""

    numbers: Ints
    is_certain: bool  # whether a gradation or a binder's tests say so. Otherwise different mixes may merely agree.


def materials_of(table: pd.DataFrame, names: pd.Series, inputs: Sequence[str]) -> Materials:
    """`inputs` are a model's. Those that the glossary does not know, such as a dose of fibre, are materials too."""
    declared = [name for name in recipe_columns(table) if name not in OF_THE_SPECIMEN and table[name].notna().any()]
    is_certain = any(map(sieve_opening, declared)) or len({*declared} & {*ROUTINE_TESTS}) > 1
    others = [name for name in inputs if name in table and quantity(name).group == "Other"]
    settings = [name for name in others if table[name].dtype.kind != "f" or _is_a_setting(table[name], names)]
    exact = [name for name in declared if table[name].dtype.kind != "f"] + settings
    if "binder_id" in table and not binder_rows(table).all():  # in a table of binders it is only the name
        exact.append("binder_id")

    # A grade or a class alone is shared by many mixes, and identifies none.
    has_amounts = bool({"pb_pct", "vbe_pct"} & set(table)) or any(table[name].dtype.kind == "f" for name in others)
    if not is_certain and not has_amounts:
        return Materials(pd.factorize(names)[0], is_certain=False)
    measures = [_in_tolerances(table[name]) for name in others if name not in settings]
    kinds = number_rows(table, exact)
    amounts = _amounts(table, [name for name in declared if name not in exact], is_certain)
    numbers = _alike(kinds, amounts)
    has_merged_too_many = names.nunique() > _MOST_SPECIMENS * len(np.unique(numbers))
    if measures and (has_merged_too_many or not is_certain):  # the recipe alone does not tell these mixes apart
        numbers = _alike(kinds, amounts + measures)
    return Materials(numbers, is_certain)


def _amounts(table: pd.DataFrame, columns: list[str], is_certain: bool) -> list[Floats]:
    """The recipe's numbers, each on a scale where values within 1 of each other are alike."""
    scaled = [_in_tolerances(table[name]) for name in columns]
    has_binder_content = "pb_pct" in columns and table["pb_pct"].notna().all()
    if {"vbe_pct", "va_pct"} <= set(table) and not (has_binder_content and is_certain):
        # Compaction changes Vbe, but not the binder's share of the solids.
        scaled.append((100 * table["vbe_pct"] / (100 - table["va_pct"])).to_numpy() / _BINDER_VOLUME)
    return scaled if is_certain else [column / _LOOSE_SHARE for column in scaled]


def validation_groups(table: pd.DataFrame, names: pd.Series, inputs: Sequence[str]) -> Ints:
    """Numbers from 0, in order of name. Names that share a mix, their moduli or their materials share a number.

    `names` are those of the mixes, or of the groups that the user chose. Materials that are not certain are set aside
    where they would undo a grouping that is wider than they are, such as by blend, or would leave next to no groups.
    """
    mixes = mix_names(table)
    stated_mixes = pd.factorize(mixes.mask(mixes.str.startswith("Unnamed")))[0]
    materials = materials_of(table, names, inputs)
    groups = linked_groups(table, names, [stated_mixes, materials.numbers])
    if materials.is_certain:
        return groups
    is_wider = (pd.Series(materials.numbers).groupby(names.to_numpy()).nunique() > 1).mean() > 0.5
    if is_wider or len(np.unique(groups)) < _FEWEST_MATERIALS:
        return linked_groups(table, names, [stated_mixes])
    return groups


def _is_a_setting(column: pd.Series, names: pd.Series) -> bool:
    """Whether it takes a few values over and over, as something that was chosen does."""
    return column.nunique() <= min(_MOST_SETTINGS, names.nunique() / 2)


def _in_tolerances(column: pd.Series) -> Floats:
    """The column on a scale where values within 1 of each other are alike."""
    name = str(column.name)
    values = column.to_numpy(float)
    declared = quantity(name)
    if declared.precision:
        return values / (declared.precision * (_SIEVE_PRECISIONS if sieve_opening(name) else _PRECISIONS))
    if declared.group != "Other":
        return np.log(values) / _RELATIVE
    return values / (_RELATIVE * (column.max() - column.min()) or 1.0)


def _alike(kinds: Ints, scaled: list[Floats]) -> Ints:
    """Rows of one kind share a number if each scaled column is within 1, directly or through a neighbour."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    far = 1e6  # keeps kinds apart, and an empty cell from any number
    # Rounding to a twentieth of the tolerance leaves far fewer points to compare.
    every = np.nan_to_num(np.round(20 * np.column_stack([far * kinds, *scaled])) / 20, nan=-far)
    points, of_row = np.unique(every, axis=0, return_inverse=True)
    one, other = KDTree(points).query_pairs(1.0, p=np.inf, output_type="ndarray").T
    graph = coo_array((np.ones(len(one), dtype=bool), (one, other)), shape=(len(points), len(points)))
    numbers = connected_components(graph, directed=False)[1]
    # Many slightly different mixes would link up from one end of the data to the other, so long chains are cut.
    pieces = np.zeros(len(points), np.intp)
    for members in pd.Series(numbers).groupby(numbers).indices.values():
        pieces[members] = _cut_chain(points[members])
    return np.unique(np.column_stack([numbers, pieces]), axis=0, return_inverse=True)[1][of_row]


def _cut_chain(points: Floats) -> Ints:
    """Each point's piece: the chain is parted at its widest spacings until no piece is too long."""
    pieces = np.zeros(len(points), np.intp)
    waiting = [np.arange(len(points))]
    while waiting:
        members = waiting.pop()
        lengths = np.ptp(points[members], axis=0)
        if lengths.max() <= _LONGEST_CHAIN:
            pieces[members] = members[0]
            continue
        members = members[np.argsort(points[members, lengths.argmax()], kind="stable")]
        widest = np.diff(points[members, lengths.argmax()]).argmax()
        waiting += np.split(members, [widest + 1])
    return pieces
