"""Words of the binder workbooks from FHWA's Turner-Fairbank Highway Research Center."""

BINDER_NUMBER = "idnumber"  # the header "ID Number", folded


def is_stated_aging(cell: object) -> bool:
    """Under Lab Aging, "None" says that the binder had none. It is not a gap, as it would be in any other column."""
    return cell == "None"
