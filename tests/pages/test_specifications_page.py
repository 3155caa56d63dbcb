"""The Specifications page, under AppTest."""

import pytest

from engine.asphalt.specifications.specification import SHIPPED_SPECIFICATIONS
from engine.project.commands import specifications


@pytest.mark.parametrize("key", SHIPPED_SPECIFICATIONS[1:])
def test_looking_at_a_shipped_specification_changes_nothing_until_it_is_used(dashboard, key):
    dashboard.in_units("US").open("specifications").set("selectbox", "Specification", key)
    assert all(dashboard.each_tab("specifications")[:2]) and dashboard.project.specification is None
    assert dashboard.press("Use this one").project.brief.standard.id == key
    assert "not judged" in dashboard.open("what_if").tab("what-if", "Gradation and checks").text


def test_sizes_and_limits_are_added_and_the_copy_is_renamed_and_deleted(dashboard):
    dashboard.do(specifications.copy_specification, "morth", "County").open("specifications")
    dashboard.widget("number_input", "NMAS of another size").set_value(11.2)
    dashboard.press("Add the size")
    assert dashboard.widget("selectbox", "Size").value == 11.2
    dashboard.set("selectbox", "Add a limit on", "CT index")
    assert [list(draft.rows.values()) for draft in dashboard.project.drafts.values()] == [[{"on": "ct_index"}]]
    assert not dashboard.press("Remove this size").project.specification.covers(11.2)
    assert dashboard.set("text_input", "Name", "State").project.specification.name == "State"
    assert dashboard.press("Delete").project.specification is None


def test_a_claim_that_the_voids_were_measured_lapses_when_the_mix_changes(dashboard):
    dashboard.open("what_if").tab("what-if", "Gradation and checks")
    assert "5 passed, 12 not judged" in dashboard.text
    assert "9 passed, 8 not judged" in dashboard.set("toggle", "Its voids", True).text
    assert "5 passed, 12 not judged" in dashboard.set("slider", "Binder content", 5.3).text
