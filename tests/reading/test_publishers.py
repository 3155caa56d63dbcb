"""FHWA's own words, on small files that use them."""

import pytest

from engine.asphalt.binders.aging import RECOVERED
from engine.reading.files import read_files


@pytest.mark.parametrize(
    ("header", "is_recovered"), [("Field Age (years)", True), ("Extraction method", True), ("Shelf", False)]
)
def test_no_laboratory_aging_means_recovered_only_beside_a_column_that_says_so(header, is_recovered):
    content = f"Binder,Lab Aging,{header},Temp (C),G* (kPa)\nA,None,3,64,4.1\nA,None,3,70,1.9\n"
    table = read_files([("dsr.csv", content.encode())]).table
    assert (table["aging"] == RECOVERED).tolist() == [is_recovered, is_recovered]


@pytest.mark.parametrize(
    ("file_name", "mix"), [("Lane 3.csv", "Lane 3"), ("Mix 3.csv", "Mix 3"), ("SMA S3.csv", "SMA")]
)
def test_a_lanes_number_names_the_mix_and_not_a_specimen(file_name, mix):
    content = b"Temp (C),Freq (Hz),E* (MPa)\n4,10,15000\n21,10,8000\n"
    other = ("Control.csv", content.replace(b"8000", b"7000"))
    assert set(read_files([(file_name, content), other]).table["mix_id"]) == {mix, "Control"}
