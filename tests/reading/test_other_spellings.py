"""Other files of the kinds that were once misread with no finding. Each expected value is typed in the file."""

import pytest

from engine.asphalt.binders.aging import PAV, RTFO, UNAGED, aging_level
from engine.data.choices import AmbiguityError
from engine.errors import InputError
from engine.reading.files import read_files
from tests.tables import read

SWEEP = "Mix,Temp (C),Freq (Hz),E* (MPa)\n"
REPLICATES = "Mix,Specimen,Temp (C),Freq (Hz),E* (MPa)\nA,1,20,10,7000\nA,2,20,10,7400\n"
GRID = "Temp (°C),10 Hz,1 Hz\n4,{},12000\n20,7000,4500\n"


def warnings(dataset):
    return " ".join(each.message for each in dataset.findings if each.severity == "warning")


@pytest.mark.parametrize(("label", "value"), [("%RSD", 3.9), ("σ", 283), ("95% CI", 392), ("A average", 7200)])
def test_a_statistic_is_no_specimen(label, value):
    dataset = read(f"{REPLICATES}A,{label},20,10,{value}")
    assert dataset.table["e_star_mpa"].tolist() == [7000, 7400]
    assert label in warnings(dataset)


@pytest.mark.parametrize(("label", "value"), [("Mittelwert", 7200), ("SE", 200), ("Écart type", 283)])
def test_an_unknown_word_with_the_numbers_of_a_statistic_is_asked_about(label, value):
    with pytest.raises(AmbiguityError, match=label):
        read(f"{REPLICATES}A,{label},20,10,{value}")


def test_a_word_with_numbers_of_its_own_is_a_specimen_or_a_mix():
    assert len(read(f"{REPLICATES}A,Spare,20,10,6900").table) == 3
    assert len(read("Mix,Va (%),VMA (%)\nControl High,3,14\nControl Low,5,16\nMean Creek,4.5,14.2").table) == 3


def test_each_mix_s_average_is_skipped():
    table = read("Mix,Va (%),VMA (%)\nA1,4,14\nA2,4.4,14.4\nA Avg,4.2,14.2\nB1,5,15\nB2,6,16\nB Avg,5.5,15.5").table
    assert table["mix_id"].tolist() == ["A1", "A2", "B1", "B2"]


@pytest.mark.parametrize("label", ["Allowable deviation", "Action limit", "JMF Min", "Tol. +/-", "Combined Grading"])
def test_a_limit_or_a_blend_is_no_mix(label):
    assert read(f"Mix,19 mm,4.75 mm,0.075 mm\nA,100,55,5\n{label},7,5,2").table["mix_id"].tolist() == ["A"]


@pytest.mark.parametrize("names", [("WMA 120C", "WMA 140C"), ("Trial 1", "Trial 2")])
def test_titles_that_differ_name_different_mixes(names):
    text = "\n".join(f"{name}\n|E*| (MPa)\n{GRID.format(15000 + at)}" for at, name in enumerate(names))
    assert tuple(read(text).table["mix_id"].unique()) == names


def test_phase_angles_under_a_mix_s_moduli_are_that_mix_s():
    table = read(f"Mix A |E*| (MPa)\n{GRID.format(15000)}Phase angle\nTemp (°C),10 Hz,1 Hz\n4,9,12\n20,20,25").table
    assert table[["mix_id", "e_star_mpa", "phase_deg"]].values.tolist()[0] == ["Mix A", 15000, 9]


def test_whatever_is_pooled_is_said_to_be():
    sweep = "Temp (C),Freq (Hz),E* (MPa)\n20,10,{}\n20,1,4000\n"
    assert "read as replicates" in warnings(read(f"{sweep.format(7000)}\n{sweep.format(6000)}"))
    dataset = read_files([(f"SMA S{number}.csv", sweep.format(7000 + number).encode()) for number in (1, 2)])
    assert "SMA S2 was read as a specimen of SMA." in [each.message for each in dataset.findings]


def test_tables_side_by_side_are_never_joined_by_position():
    table = read("Specimen,Va (%),,Specimen,Pb (%)\nA,4,,B,5.5\nB,7,,A,5").table
    assert table[["va_pct", "pb_pct"]].values.tolist() == [[4, 5], [7, 5.5]]
    with pytest.raises(InputError, match="Columns A and E list the same names in different orders"):
        read("Stockpile,4.75 mm,0.075 mm,,Stockpile,Gsb\nStone,10,1,,Sand,2.6\nSand,95,6,,Stone,2.7")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Resilient modulus (MPa)\n{GRID.format(15000)}", "what the grid holds"),
        ("|G*| (kPa)\nTemp (°C) \\ Frequency,1,10\n40,10,60\n60,0.3,2.5", "Frequency has no unit"),
        ("Mix,Temp,Freq,E*\n,C,Hz,MPa\nA,20,10,7000\n,C,Hz,ksi\nB,20,10,900", "changes from MPa to ksi"),
    ],
)
def test_a_doubtful_meaning_or_unit_stops_the_reading(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(("row", "word"), [("A,4,10,2100", "soft"), ("A,40,10,15000", "stiff")])
def test_ksi_headed_mpa_and_fahrenheit_headed_celsius_get_a_warning(row, word):
    assert f"unusually {word}" in warnings(read(SWEEP + row))


def test_a_dash_is_a_minus_in_a_cell_and_where_the_other_headers_have_none():
    assert read(f"{SWEEP}A,–10,10,22000\nA,- 10,1,20000").table["temperature_c"].tolist() == [-10, -10]
    grid = "Freq (Hz),E* - 10 °C (MPa),E* {}21 °C (MPa)\n10,15000,7000\n1,12000,4000"
    assert read(grid.format("")).table["temperature_c"][0] == -10
    assert read(grid.format("- ")).table["temperature_c"][0] == 10


def test_masses_retained_are_not_percentages():
    masses = "Sieve,Mass retained (g)\n12.5 mm,15\n9.5 mm,35\n4.75 mm,55"
    assert "passing_9.5" not in read(masses).table
    both = "Sieve,Mass retained (g),Cumulative % retained\n12.5 mm,50,5\n9.5 mm,100,15\n4.75 mm,300,45"
    assert read(both).table["passing_9.5"].tolist() == [85]


def test_shares_under_the_stockpiles_names_are_no_part_of_them():
    text = (
        "Sieve,Stone,Sand,Combined,Tolerance\n% used,50,50,,\n19 mm,100,100,100,7\n4.75 mm,10,95,52.5,5\n#200,1,6,3.5,2"
    )
    assert read(text).table["mix_id"].tolist() == ["Stone", "Sand"]


def test_fractions_of_an_inch_stored_as_numbers_are_sieves():
    table = read("Sieve,North\n0.75,100\n0.5,95\n0.375,80\n4,55\n200,5").table
    assert table[["passing_19", "passing_9.5", "passing_0.075"]].values.tolist() == [[100, 80, 5]]


@pytest.mark.parametrize("ditto", ["same", "Same as above", '-"-', "do"])
def test_a_ditto_in_words_is_no_mix(ditto):
    assert set(read(f"{SWEEP}A,20,10,7000\n{ditto},20,1,4000").table["mix_id"]) == {"A"}


def test_a_compaction_temperature_is_not_offered_as_the_test_s():
    assert not warnings(read("Mix,Compaction Temp (F),Va (%)\nA,290,4\nB,280,4.4"))


@pytest.mark.parametrize(
    ("level", "texts"),
    [
        (UNAGED, ["Prior to RTFO", "No RTFO", "non-RTFO", "w/o RTFO", "Before RTFO aging", "Original (before RTFOT)"]),
        (RTFO, ["After RTFO", "RTFO, no PAV", "Before PAV aging", "RTFO residue"]),
        (PAV, ["RTFO + PAV", "PAV residue", "After RTFO and PAV"]),
    ],
)
def test_an_oven_that_a_binder_has_not_been_in_does_not_age_it(level, texts):
    assert {aging_level(text) for text in texts} == {level}


def test_sieves_may_stand_to_the_right_of_a_lone_gradation():
    text = "Control;Sieve\n100;4-Mar\n88,9;2-Jan\n74,4;8-Mar\n50,5;#4\n34;#8\n5,5;#200"
    assert read(text).table[["passing_12.5", "passing_4.75"]].values.tolist() == [[88.9, 50.5]]


def test_a_stockpile_s_values_are_not_taken_for_openings():
    text = "Stockpile,C1,C2\n19 mm,74.7,59.6\n9.5 mm,51.5,20.9\n0.075 mm,19,13.9\nGsb,2.72,2.65\nAbsorption,0.6,2.2"
    assert read(text).table["gsb"].tolist() == [2.72, 2.65]


@pytest.mark.parametrize("is_turned", [False, True])
def test_stockpiles_named_by_their_size_are_not_taken_for_sieves(is_turned):
    rows = [
        ["Stockpile", "26.5 mm", "13.2 mm", "4.75 mm", "2.36 mm", "0.075 mm", "Gsb", "Max %"],
        ["20 mm", "100", "22", "1", "0.5", "0.2", "2.72", "50"],
        ["10 mm", "100", "92", "6", "1.5", "0.5", "2.70", "60"],
        ["6 mm", "100", "100", "48", "9", "1", "2.69", "50"],
    ]
    lines = zip(*rows, strict=True) if is_turned else rows
    table = read("\n".join(map(",".join, lines))).table
    assert table["passing_13.2"].tolist() == [22, 92, 100] and table["max_pct"].tolist() == [50, 60, 50]
