"""Whatever is written in any form reads back as it was written."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.data.choices import AmbiguityError, Choices
from engine.errors import InputError
from engine.reading.files import read_paths
from tests.reading import forms
from tests.tables import messages, read


@pytest.mark.parametrize("layout", forms.LAYOUTS)
@given(
    seed=st.integers(0, 99), file=st.sampled_from(list(forms.FILES)), modulus=st.sampled_from(list(forms.PER_MPA)),
    degrees=st.sampled_from(["°C", "°F"]), is_framed=st.booleans(),
)  # fmt: skip
def test_readings_come_back_from_every_form(layout, seed, file, modulus, degrees, is_framed):
    written = forms.readings(seed)
    rows = layout(forms.in_units(written, modulus, degrees), modulus, degrees)
    dataset = read(forms.FILES[file](forms.framed(rows) if is_framed else rows))
    got, expected = (each.round({"temperature_c": 4, "frequency_hz": 4}) for each in (dataset.table, written))
    got, expected = (each.sort_values(list(written)[:3], ignore_index=True) for each in (got, expected))
    pd.testing.assert_frame_equal(got, expected, rtol=1e-6)
    assert dataset.usable.all()


@pytest.mark.parametrize(
    "content",
    [
        'Mix,"3/4""","3/8""",No. 4,No. 200,Air Voids %,Binder\nA,100,78,52,5,4,PG64-22',
        "Mix;19 mm;9,5 mm;4,75 mm;0,075 mm;Va (%);Grade;Gmm\nA;100;78;52;5,0;4,0;pg 64-22;N/A",
        "Mix,Retained 3/4 in,Retained 3/8 in,Retained #4,P200,Va,PG\nA,0,22,48,5,4,64-22",
        "Sieve (mm),A\n19,100\n9.5,78\n4.75,52\n0.075,5\nAir voids (%),4\nBinder grade,PG 64-22",
        ",Percent passing,,,,,\nMix,19,9.5,4.75,0.075,Va,Grade\nA,100,78,52,5,4,PG 64-22\nAverage,100,78,52,5,4,",
    ],
)
def test_a_recipe_as_people_write_it(content):
    (row,) = read(content).table.dropna(axis=1).to_dict("records")
    sieves = {"passing_19": 100, "passing_9.5": 78, "passing_4.75": 52, "passing_0.075": 5}
    assert row == {"mix_id": "A", **sieves, "va_pct": 4, "binder_grade": "PG 64-22"}


@pytest.mark.parametrize(
    ("content", "asked", "answer", "expected"),
    [
        ("Mix,Temp (C),Freq,E*\nA,20,10,1.2", "Unit of E*", "|E*| (GPa)", 1200),
        ("Mix;Temp (C);Freq;E* (MPa)\nA;20;10;1,200", "1,200 in column E* (MPa) means", "1200", 1200),
        ("T (°C) \\ f (Hz),10,1\n20,1200,700\n30,600,300", "The grid holds", "|E*| (MPa)", 1200),
    ],
)
def test_what_is_ambiguous_is_asked_and_never_guessed(content, asked, answer, expected):
    with pytest.raises(AmbiguityError) as raised:
        read(content)
    assert raised.value.question == asked and answer in raised.value.options
    assert read(content, choices=Choices().answered(raised.value, answer)).table["e_star_mpa"][0] == expected


def test_a_correction_holds_for_the_next_file_with_those_headers():
    signature = read("Mix,Hohlraum,VMA\nA,4,15").sources[0].signature
    choices = Choices().corrected(signature, "Hohlraum", "Air voids (%)")
    assert read("Mix,Hohlraum,VMA\nB,5,16", choices=choices).table["vbe_pct"].tolist() == [11]


def test_a_finding_names_the_cell_in_a_grid():
    rows = forms.framed(forms.grids(forms.readings(0), "MPa", "°C"))
    rows[5][3] = "12o0"
    assert "cell D6" in messages(read(forms.xlsx(rows)), "error")[0]


# The counts and values below are those that the data's description gives.
@pytest.mark.parametrize(
    ("folder", "sheet", "rows", "columns"),
    [
        ("fhwa-binders", "Binder Frequency Sweep", 4030, {"binder_id": 10, "specimen_id": 3, "temperature_c": 7}),
        ("fhwa-binders", "HTPG", 145, {"binder_id": 20, "aging": 3, "frequency_hz": 1}),
        ("fhwa-mixes", "Gradation Curves", 4, {"mix_id": 4, "passing_4.75": 4}),
        ("fhwa-mixes", "JMF", 6, {"mix_id": 6, "rap_pct": 2}),
        ("marshall", None, 168, {}),
    ],
)
def test_each_public_sheet_reads(lab_data, folder, sheet, rows, columns):
    table = read_paths(list((lab_data / folder).glob("*.xlsx")), [sheet] if sheet else []).table
    assert len(table) == rows and table[list(columns)].nunique().to_dict() == columns


def test_the_kansas_ampt_files_read_with_their_quality_figures(kansas):
    table = kansas.table
    assert len(table) == 36 and table["mix_id"].nunique() == 1 and table["specimen_id"].nunique() == 2
    own = table[table["specimen_id"].str.startswith("Study-10")]
    (row,) = own.query("frequency_hz == 10 and named_temperature_c == 21").to_dict("records")
    assert (row["e_star_mpa"], row["phase_deg"], round(row["deformation_uniformity_pct"])) == (4752, 17.14, 35)
    assert any("Deformation uniformity of Study-10" in each for each in messages(kansas, "warning"))


def test_an_ampt_files_named_target_and_logged_temperatures_are_compared():
    summary = (
        "Test Information,,\nTarget test temperature,20\nIdentification,SMA-2-25C\nTest results summary\n,10 Hz,1 Hz\n"
        "Dynamic modulus (MPa),8000,4500\nAverage temperature (°C),22.1,22.0\nAverage micro-strain,99,140\n"
    )
    dataset = read(summary.encode("cp1252"))
    said = " ".join(messages(dataset, "warning"))
    assert "target temperature is 20.0" in said and "in the name is 25.0" in said and "cell C8" in said
    assert dataset.table.loc[0, ["mix_id", "specimen_id", "temperature_c"]].tolist() == ["SMA", "SMA-2", 22.1]


@pytest.mark.parametrize(
    "content",
    [
        "Mix,Sieve (mm),% Passing\nA,19,100\nA,9.5,82\nA,4.75,68\nA,0.075,5\nB,19,100\nB,4.75,50",
        "Sieve,Individual % retained\n3/4 in,0\n3/8 in,18\nNo. 4,14\nNo. 200,63\nPan,5",
        "Sieve,Mass retained (g),% Retained,% Passing\n19 mm,0,0,100\n9.5 mm,360,18,82\n4.75 mm,280,14,68\n0.075 "
        "mm,1260,63,5",
        "Sieve,JMF,Spec min,Spec max\n19 mm,100,100,100\n9.5 mm,82,,90\n4.75 mm,68,,\n0.075 mm,5,2,10",
        forms.xlsx([["Mix", "19 mm", "9.5 mm", "4.75 mm", "0.075 mm"], ["A", 1, 0.82, 0.68, 0.05]]),
    ],
)
def test_a_gradation_as_worksheets_and_databases_give_it(content):
    dataset = read(content)
    assert dataset.table.filter(like="passing").iloc[0].tolist() == pytest.approx([100, 82, 68, 5])
    assert dataset.usable.all() and len(dataset.table) == 1 + ("\nB," in str(content))


def test_a_heading_typed_once_stands_over_each_grid_below_it():
    grid = "Temp (C),10 Hz,1 Hz,0.1 Hz\n4,{0},{1},{2}\n20,{1},{2},{3}\n\n"
    moduli, phases = grid.format(14, 10, 6, 3), grid.format(9, 14, 21, 28)
    content = f"Dynamic modulus (GPa)\nMix A\n{moduli}Mix B\n{moduli}Phase angle\nMix A\n{phases}Mix B\n{phases}"
    table = read(content).table
    assert len(table) == 12 and table["mix_id"].nunique() == 2
    assert (
        table.query("temperature_c == 4 and frequency_hz == 10")[["e_star_mpa", "phase_deg"]].values.tolist()
        == [[14000, 9]] * 2
    )


def test_remarks_beside_an_ampt_summary_are_not_readings():
    summary = (
        "Identification,SMA-2\nTest results summary,,,checked\n,10 Hz,1 Hz,checked\n"
        "Dynamic modulus (MPa),8000,4500,checked\nAverage temperature (°C),22.1,22.0,checked\n"
    )
    assert read(summary).table[["frequency_hz", "e_star_mpa"]].values.tolist() == [[10, 8000], [1, 4500]]


def test_mixes_named_by_letters_are_not_taken_for_quantities():
    table = read("Mix,Stability (kN),Air Viods\nA,10,4\nB,11,4.2\nC,12,3.9\nD,9,5\nE,10.5,4.4\n").table
    assert table["mix_id"].tolist() == list("ABCDE") and table["stability_kn"].tolist() == [10, 11, 12, 9, 10.5]


def test_fractions_of_rap_are_not_taken_for_sieves():
    with pytest.raises(InputError, match="RAP"):
        read("Mix,Va,RAP\nA,4,0.15\nB,5,0.3\n")


def test_letters_under_a_banner_are_mixes():
    headers = ",,Dynamic modulus (MPa),,\nTemperature (°C),Frequency (Hz),A,B,C\n"
    table = read(f"{headers}4,10,14500,14800,15000\n20,10,7000,7200,7400\n").table
    assert table.groupby("mix_id")["e_star_mpa"].max().to_dict() == {"A": 14500, "B": 14800, "C": 15000}


def test_a_column_of_limits_does_not_turn_results_into_names():
    rows = ["Property,Mix A,Mix B,Specification", "Stability (kN),12.5,11.8,min 8", "Air voids (%),4.0,4.1,3-5"]
    table = read("\n".join([*rows, "VMA (%),14.8,15.2,min 14", "VFA (%),73,73,65-75"])).table
    assert table["mix_id"].tolist() == ["Mix A", "Mix B"] and table["stability_kn"].tolist() == [12.5, 11.8]


def test_a_count_is_not_a_mix():
    table = read("Mix,Pb (%),Va (%)\nA,5.2,4.0\nB,5.5,3.8\nC,4.9,4.4\nAverage,5.2,4.07\nn,3,3\n").table
    assert table["mix_id"].tolist() == ["A", "B", "C"]


def test_specimens_share_a_binder_content_that_is_typed_once_but_not_with_another_mix():
    series = read("Pb (%),Specimen,Gmb\n4.5,1,2.350\n,2,2.354\n5.0,1,2.372\n,2,2.376\n").table
    assert series["pb_pct"].tolist() == [4.5, 4.5, 5, 5]
    mixes = read("Mix,Pb (%),Specimen,Va (%)\nA,5.2,1,7.0\n,,2,7.1\nB,,1,6.9\n,,2,7.2\n").table
    assert mixes["mix_id"].tolist() == list("AABB") and mixes["pb_pct"].fillna(0).tolist() == [5.2, 5.2, 0, 0]
