"""Words of the binder workbooks from FHWA's Turner-Fairbank Highway Research Center."""

from collections.abc import Iterable

BINDER_NUMBER = "idnumber"  # the header "ID Number", folded
MIX_NOUNS = ("lane",)  # its test pavement has a mix in each lane, so "Lane 3" is a mix and not a third specimen


def is_stated_aging(cell: object) -> bool:
    """Under Lab Aging, "None" says that the binder had none. It is not a gap, as it would be in any other column."""
    return cell == "None"


def has_recovered_binders(columns: Iterable[str]) -> bool:
    """A column of Field Age says that the binders were recovered from the pavement."""
    return "field age" in " ".join(columns).casefold()
