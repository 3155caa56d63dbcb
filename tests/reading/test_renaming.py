import pytest

from engine.data.choices import Choices
from tests.tables import read

LAB = "Mix,Temp (C),Freq,E* (MPa)\nA,20,10,9000\nB,20,10,7000"


@pytest.mark.parametrize(
    ("steps", "names", "listed"),
    [
        ("AX XY", "YB", {"A": "Y"}),
        ("AX XA", "AB", {}),
        ("AX XY YA", "AB", {}),
        ("AA", "AB", {}),
        ("AB", "BB", {"A": "B"}),
        ("AB BA", "AB", {}),
        ("AB BX", "XX", {"A": "X", "B": "X"}),
        ("AX BA XB", "BA", {"A": "B", "B": "A"}),
    ],
)
def test_a_chain_of_renames_lists_only_the_mixes_whose_names_differ_from_the_files(steps, names, listed):
    dataset = read(LAB)
    for old, new in steps.split():
        dataset = read(LAB, choices=dataset.choices.renamed(old, new))
    assert dataset.table["mix_id"].tolist() == list(names) and dataset.choices.mix_names == listed


def test_one_rename_is_taken_back_and_the_other_stays():
    pooled = Choices().renamed("A", "B").renamed("B", "X")
    assert read(LAB, choices=pooled.unrenamed("A")).table["mix_id"].tolist() == ["A", "X"]
