"""The words for aging and for % retained, which mean the same wherever they stand."""

import pytest

from engine.asphalt.binders.aging import PAV, RTFO, UNAGED, aging_level, names_aging
from tests.tables import read

# The table in docs/data-formats.md
ANYWHERE = {
    UNAGED: ["Unaged", "Original", "Tank", "Before RTFO"],
    RTFO: ["RTFO", "RTFOT", "TFOT", "After RTFO", "Before PAV", "Recovered", "STOA"],
    PAV: ["PAV", "RTFO + PAV", "After PAV", "LTOA"],
}
UNDER_ITS_HEADER = {UNAGED: ["Virgin", "Neat", "None", "0"], RTFO: ["Extracted", "Short-term", "1"], PAV: ["Long-term"]}


@pytest.mark.parametrize(("spellings", "is_label"), [(ANYWHERE, True), (UNDER_ITS_HEADER, False)])
def test_each_spelling_of_aging_has_its_level(spellings, is_label):
    for level, texts in spellings.items():
        for text in texts:
            assert (aging_level(text), names_aging(text)) == (level, is_label), text


def test_aging_is_recognised_under_another_header():
    dataset = read("Binder,State,Temp (C),G* (kPa)\nA,Before RTFO,64,1.4\nA,After RTFO,64,3.6\nA,LTOA,25,4000\n")
    assert dataset.cases["aging_level"].tolist() == [UNAGED, RTFO, PAV]


@pytest.mark.parametrize(("words", "passing"), [("Individual % retained", [90, 70, 40]), ("% retained", [90, 80, 70])])
def test_retained_is_read_alike_either_way_up(words, passing):
    """10, 20 and 30% retained, taken from 100 by their running sum or each alone."""
    upright = read(f"{words}\nMix,9.5 mm,4.75 mm,2.36 mm\nA,10,20,30\n")
    sideways = read(f"Sieve,A {words}\n9.5 mm,10\n4.75 mm,20\n2.36 mm,30\n")
    for dataset in (upright, sideways):
        assert dataset.table.filter(like="passing_").iloc[0].tolist() == passing
