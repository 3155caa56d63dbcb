"""Keeping what the user left out, and what they brought back, when the files change or are read again."""

from dataclasses import replace

import numpy as np

from ..arrays import Ints, Mask
from ..data.dataset import Dataset, Exclusion
from ..data.findings import Finding, by_severity
from .pairing import UNPAIRED, pair_rows
from .repeats import excluding_repeats, original_rows, repeated


def carry_exclusions(before: Dataset, after: Dataset) -> Dataset:
    """`after`, which is freshly read, with the user's exclusions from `before` on the same readings.

    Automatic exclusions are those of `after`, less the repeats that the user had restored. An exclusion whose rows
    are all gone is dropped with a warning, and one that has lost some of them gets a note.
    """
    own = [each for each in before.exclusions if not each.is_automatic]
    originals_before = original_rows(before)
    was_set_aside = _set_aside(before)
    was_restored = repeated(originals_before) & ~was_set_aside
    if not own and not was_restored.any():
        return after
    pairs = pair_rows(before, after)
    originals_after = original_rows(after)

    is_restored = _in_after(was_restored, pairs, after)
    # If the files change places, the restored row becomes the original, and the one it repeated becomes the repeat.
    is_restored |= is_restored[originals_after] & _in_after(~was_set_aside, pairs, after)
    is_set_aside = _set_aside(after) & ~is_restored
    carried = replace(after, exclusions=tuple(each for each in after.exclusions if not each.is_automatic))
    carried = excluding_repeats(carried, np.flatnonzero(is_set_aside))

    is_new = ~_in_after(np.ones(len(pairs), dtype=bool), pairs, after)
    findings = list(after.findings)
    for exclusion in own:
        was_excluded = np.isin(np.arange(len(pairs)), exclusion.rows)
        is_excluded = _in_after(was_excluded, pairs, after)
        # A reading must not come back into use through its copy in another file, whether old or newly added.
        is_excluded |= _in_after(was_set_aside & was_excluded[originals_before], pairs, after) & ~is_set_aside
        stand_ins = originals_after[is_excluded & is_set_aside]
        is_excluded[stand_ins[is_new[stand_ins]]] = True

        if is_excluded.any():
            carried = carried.excluding(exclusion.what, exclusion.reason, np.flatnonzero(is_excluded))
        readings_before = len(np.unique(originals_before[was_excluded]))
        readings_after = len(np.unique(originals_after[is_excluded]))
        if readings_after < readings_before:
            findings.append(_loss(exclusion, readings_before, readings_after))
    return replace(carried, findings=by_severity(findings))


def is_revision(before: Dataset, after: Dataset) -> bool:
    """Whether more than half the readings of the smaller data set are in the other, with their values unchanged.

    So a file that was corrected, extended or trimmed is a revision, and new tests of the same mixes are not.
    """
    originals_before, originals_after = original_rows(before), original_rows(after)
    is_paired = pair_rows(before, after, allow_retyped=False) != UNPAIRED
    shared = len(np.unique(originals_before[is_paired]))
    return 2 * shared > min(len(np.unique(originals_before)), len(np.unique(originals_after)))


def _set_aside(dataset: Dataset) -> Mask:
    """The rows that screening has left out."""
    rows = np.zeros(len(dataset.table), dtype=bool)
    for exclusion in dataset.exclusions:
        rows[exclusion.rows] |= exclusion.is_automatic
    return rows


def _in_after(chosen: Mask, pairs: Ints, after: Dataset) -> Mask:
    """The rows of `after` that are paired with the chosen rows of the earlier data set."""
    rows = np.zeros(len(after.table), dtype=bool)
    rows[pairs[chosen & (pairs != UNPAIRED)]] = True
    return rows


def _loss(exclusion: Exclusion, readings: int, found: int) -> Finding:
    lead = f"You had left out “{exclusion.what}” ({exclusion.reason})."
    if found:
        return Finding(
            "note", "Left out", f"{lead} These files have {found:,} of its {readings:,} rows, still left out."
        )
    return Finding("warning", "Left out", f"{lead} None of its rows was found in these files, so it no longer applies.")
