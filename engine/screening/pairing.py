"""Which row of a data set is which, after its files have changed or been read another way.

The surest evidence is used first, and a row is paired once at most. A row that could be either of two is left
unpaired, since a wrong pair would put one reading's exclusion on another.
"""

from collections import Counter

import numpy as np
import pandas as pd

from ..arrays import Ints, Mask
from ..data.choices import Choices
from ..data.dataset import Dataset, File
from ..data.mixes import WITH_COMPACTION, binder_rows, is_key, mix_names, number_rows, recipe_columns
from ..data.sources import Source
from ..glossary import CONDITION, MODULUS, SHEAR_MODULUS
from .repeats import original_rows, repeated

UNPAIRED = -1

# A file's content, the sheet, the table's signature, the line, the block, and a count among rows that share all those
Address = tuple[bytes, str, str, int, int, int]


def pair_rows(before: Dataset, after: Dataset, allow_retyped: bool = True) -> Ints:
    """For each row of `before`, its row in `after`, or `UNPAIRED`.

    Without `allow_retyped`, a row of a changed file is paired only if it still has its values.
    """
    pairs = _pair_by_address(before, after)
    if (pairs != UNPAIRED).all():
        return pairs
    # From here on, an array has an entry for each row of `before` and then for each row of `after`.
    both = pd.concat([before.table, after.table], ignore_index=True).round(6)
    shared = [name for name in before.table if name in after.table]
    identities = _identities(before, after)
    identity = number_rows(identities, list(identities))

    values = [name for name in shared if not is_key(name) and name != "simulated"]
    moduli = [name for name in shared if name in (MODULUS, SHEAR_MODULUS)]
    for columns in (values, moduli):
        has_values = both[columns].notna().any(axis=1).to_numpy()
        pairs = _pair_in_order(pairs, [identity, number_rows(both, columns)], has_values)
    if not allow_retyped:
        return pairs

    # Mixes with no name are told apart by their materials.
    materials = [name for name in recipe_columns(both[shared]) if name not in WITH_COMPACTION]
    keys = [identity, np.where(identities["name"].isna(), number_rows(both, materials), 0)]
    is_repeat = np.concatenate([repeated(original_rows(each)) for each in (before, after)])
    candidates = _unpaired(pairs, len(both)) & ~is_repeat
    # If replicates were also added or removed, their order no longer says which is which.
    side = np.where(np.arange(len(both)) < len(pairs), 1, -1)
    surplus = pd.Series(side * candidates).groupby(keys).transform("sum").to_numpy()
    return _pair_in_order(pairs, keys, candidates & (surplus == 0))


def _pair_by_address(before: Dataset, after: Dataset) -> Ints:
    # Equal files become one object, so that their bytes are compared once and not for every row.
    contents = {content: content for _, content in (*_given(before), *_given(after))}
    rows_after = {address: row for row, address in _addresses(after, contents).items()}
    pairs = np.full(len(before.table), UNPAIRED, np.intp)
    for row, address in _addresses(before, contents).items():
        pairs[row] = rows_after.get(address, UNPAIRED)
    return pairs


def _addresses(dataset: Dataset, contents: dict[bytes, bytes]) -> dict[int, Address]:
    """By row. A joined row has the address of its first source, which is its reading's and not its recipe's."""
    addresses: dict[int, Address] = {}
    seen: Counter[tuple[bytes, str, str, int, int]] = Counter()
    for source in dataset.sources:
        if (file := _file_of(source, dataset)) is None:
            continue
        name, content = file
        table = (contents[content], source.name.removeprefix(name), source.signature)
        for row, line, block in zip(source.rows.tolist(), source.lines.tolist(), source.blocks.tolist(), strict=True):
            if row not in addresses:
                place = (*table, line, block)
                addresses[row] = (*place, seen[place])
                seen[place] += 1
    return addresses


def _given(dataset: Dataset) -> list[File]:
    """Its files, and its tables with their digests for content."""
    return [*dataset.files, *((each.name, each.digest) for each in dataset.tables)]


def _file_of(source: Source, dataset: Dataset) -> File | None:
    """A source is named after its file, with the sheet in brackets if there are several."""
    files = [file for file in _given(dataset) if source.name == file[0] or source.name.startswith(f"{file[0]} [")]
    return max(files, key=lambda file: len(file[0]), default=None)


def _identities(before: Dataset, after: Dataset) -> pd.DataFrame:
    """What each row is a test of. A specimen or aging column counts only where both data sets have it."""
    labels = [name for name in ("specimen_id", "aging") if name in before.table and name in after.table]
    aliases = _earlier_names(before.choices, after.choices)
    parts = [
        table.reindex(columns=[*labels, *CONDITION]).assign(
            name=_stated_names(table).replace(aliases), is_binder=binder_rows(table)
        )
        for table in (before.table, after.table)
    ]
    return pd.concat(parts, ignore_index=True).round(6)


def _stated_names(table: pd.DataFrame) -> pd.Series:
    """Names such as Unnamed 2 follow the order of the rows, so they identify nothing."""
    names = mix_names(table)
    lacks_name = table["mix_id"].isna() if "mix_id" in table else True
    return names.mask(lacks_name & names.str.fullmatch(r"Unnamed \d+"))


def _earlier_names(before: Choices, after: Choices) -> dict[str, str]:
    """What each mix was called, by its present name, where the user's renames differ."""
    names = {}
    for name_in_file in before.mix_names | after.mix_names:
        earlier = before.mix_names.get(name_in_file, name_in_file)
        present = after.mix_names.get(name_in_file, name_in_file)
        if present != earlier:
            names[present] = earlier
    return names


def _unpaired(pairs: Ints, rows_in_both: int) -> Mask:
    unpaired = np.ones(rows_in_both, dtype=bool)
    unpaired[: len(pairs)] = pairs == UNPAIRED
    unpaired[len(pairs) + pairs[pairs != UNPAIRED]] = False
    return unpaired


def _pair_in_order(pairs: Ints, keys: list[Ints], candidates: Mask) -> Ints:
    """Add pairs of candidates that agree in their keys: the first with the first, the second with the second."""
    rows = pd.DataFrame(dict(enumerate(keys)))[candidates & _unpaired(pairs, len(candidates))]
    columns = list(rows)
    earlier, later = (
        side.assign(occurrence=side.groupby(columns).cumcount(), row=side.index)
        for side in (rows[rows.index < len(pairs)], rows[rows.index >= len(pairs)])
    )
    matches = earlier.merge(later, on=[*columns, "occurrence"], suffixes=("_before", "_after"))
    extended = pairs.copy()
    extended[matches["row_before"].to_numpy(np.intp)] = matches["row_after"].to_numpy(np.intp) - len(pairs)
    return extended
