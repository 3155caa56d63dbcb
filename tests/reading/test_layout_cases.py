"""Names, summaries and several tables in a sheet. Each expected value is one that is typed in the file."""

from pathlib import Path

import pytest

from engine import api
from engine.data.choices import AmbiguityError, Choices
from engine.reading.files import read_files, read_paths
from tests.reading import forms
from tests.tables import messages, read

CASES = Path(__file__).parents[1] / "fixtures" / "reading" / "layouts"
MPA_PER_KSI = 6.894757  # by definition
GRID = "Temp (C),10 Hz,1 Hz\n4,{},11000\n21,7000,4000\n"


def case(name):
    return read_paths([CASES / name])


def answered(files, option):
    with pytest.raises(AmbiguityError) as asked:
        read_files(files)
    assert option in asked.value.options
    return read_files(files, Choices().answered(asked.value, option))


def sweeps(*names):
    header = "Temp (C),Freq (Hz),E* (MPa)"
    return [(f"{name}.csv", f"{header}\n21,10,{7000 + at}\n21,1,4000".encode()) for at, name in enumerate(names)]


@pytest.mark.parametrize(
    ("name", "column", "values"),
    [
        ("sheets_by_mix.xlsx", "mix_id", ["RAP 0", "RAP 15", "RAP 30"]),
        ("mixes_min_mid_max.csv", "mix_id", ["Min", "Mid", "Max", "Mean"]),
        ("ditto.xlsx", "mix_id", ["A", "B"]),
        ("std_rows.csv", "specimen_id", ["1", "2"]),
        ("two_grids_sd.csv", "e_star_mpa", [17100, 15200, 11300, 8500, 7000, 4100]),
        ("jmf_tolerance.csv", "passing_12.5", [94]),
        ("piles_blend_row.csv", "gsb", [2.66, 2.63]),
        ("grid_minus.csv", "temperature_c", [-10, 4, 21, 37]),
        ("grid_dotfreq.csv", "frequency_hz", [25, 10, 1, 0.5, 0.1]),
        ("euro_across.csv", "passing_11.2", [78]),
        ("euro_across.csv", "passing_0.063", [6.1]),
        ("sieve_dates.csv", "passing_9.5", [79]),
        ("sieve_dates.csv", "passing_12.5", [94]),
        ("sieve_report.csv", "passing_2.36", [36]),
        ("empty_mix_column.csv", "va_pct", [4]),
    ],
)
def test_a_column_holds_these_values_and_no_others(name, column, values):
    dataset = case(name)
    assert dataset.table[column].unique().tolist() == values and dataset.usable.all()


@pytest.mark.parametrize(
    ("name", "rows", "last"),
    [
        ("two_grids_temps.csv", 12, (45, 1, 500)),
        ("two_grids_freq.csv", 12, (21, 0.1, 1700)),
        ("two_grids_hdr.csv", 12, (21, 1, 3595)),
        ("two_grids_units.csv", 12, ((70 - 32) / 1.8, 1, 595 * MPA_PER_KSI)),
        ("grid_title_1000.csv", 9, (37, 0.1, 1100)),
    ],
)
def test_each_grid_is_read_under_its_own_headers_and_title(name, rows, last):
    table = case(name).table
    assert len(table) == rows
    assert table[["temperature_c", "frequency_hz", "e_star_mpa"]].iloc[-1].tolist() == pytest.approx(last)


def test_tables_side_by_side_are_joined_on_their_mix():
    assert case("side_tables.csv").table[["mix_id", "va_pct"]].values.tolist() == [["A", 4]] * 2 + [["B", 7]] * 2


def test_a_recipe_above_one_table_is_not_the_next_mixs():
    table = case("recipe_above_one_table.csv").table
    assert table.groupby("mix_id")[["va_pct", "binder_grade"]].count().values.tolist() == [[2, 2], [0, 0]]


@pytest.mark.parametrize(
    ("name", "said"),
    [("std_rows.csv", "Average, S.D."), ("two_grids_sd.csv", "Standard deviation"), ("sieve_dates.csv", "8-Mar")],
)
def test_what_is_dropped_or_repaired_is_a_warning_in_the_api_too(name, said):
    with pytest.warns(api.DataWarning) as warned:
        api.read(CASES / name)
    assert any(said in str(each.message) for each in warned)


@pytest.mark.parametrize("label", ["%CV", "Range", "Avg (n=2)", "Std. Error", "St Dev", "COV (%)", "Mean", "Max"])
def test_a_statistic_is_not_a_specimen(label):
    content = (CASES / "std_rows.csv").read_text("utf-8").replace("S.D.", label)
    assert set(read(content).table["specimen_id"]) == {"1", "2"}


def test_upper_and_lower_may_be_mixes():
    content = (CASES / "mixes_min_mid_max.csv").read_text("utf-8").replace("Min", "Lower").replace("Max", "Upper")
    assert read(content).table["mix_id"].tolist() == ["Lower", "Mid", "Upper", "Mean"]


def test_a_mean_is_skipped_if_it_is_the_mean_and_asked_about_if_it_might_be():
    content = "Mix,Va,VMA\nA,4,14\nB,6,16\nMean,{},15"
    assert read(content.format(5)).table["mix_id"].tolist() == ["A", "B"]
    files = [("lab.csv", content.format(4.5).encode())]
    assert len(answered(files, "Materials, to be read").table) == 3
    assert len(answered(files, "Summaries or limits, to be skipped").table) == 2


@pytest.mark.parametrize("names", [("Type C", "Type D"), ("PG 64-22", "PG 64-28"), ("Mix 4C", "Mix 5C")])
def test_files_with_like_names_are_different_mixes(names):
    assert tuple(read_files(sweeps(*names)).table["mix_id"].unique()) == names


def test_numbered_files_are_specimens_only_if_they_or_the_user_say_so():
    assert set(read_files(sweeps("SMA Rep 1", "SMA Rep 2")).table["mix_id"]) == {"SMA"}
    assert set(answered(sweeps("SMA-1", "SMA-2"), "Specimens of SMA").table["mix_id"]) == {"SMA"}
    assert set(answered(sweeps("SMA-1", "SMA-2"), "Different mixes").table["mix_id"]) == {"SMA-1", "SMA-2"}


@pytest.mark.parametrize("title", ["Dynamic modulus (MPa x 1000)", "Dynamic modulus (MPa)\nAll values x 10^-3"])
def test_a_factor_that_may_multiply_or_divide_is_asked_about(title):
    with pytest.raises(AmbiguityError, match="has no unit"):
        read(f"{title}\n{GRID.format(15000)}")


@pytest.mark.parametrize(("header", "degrees"), [("- 10 °C", -10), ("E* at – 10 °C", -10), ("E* - 10 °C", 10)])
def test_a_dash_is_a_minus_unless_a_name_leads_up_to_it(header, degrees):
    table = read(
        f"Dynamic modulus (MPa)\nFreq (Hz),{header},21 °C\n10,20000,7000\n1,18000,4000".replace("E*", "E* (MPa)")
    ).table
    assert table["temperature_c"][0] == degrees


def test_a_name_above_the_result_tells_grids_apart():
    content = "".join(
        f"{mix}\nDynamic modulus (MPa)\n{GRID.format(top)}\n" for mix, top in (("N", 15000), ("S", 14000))
    )
    assert read(content).table.groupby("mix_id")["e_star_mpa"].max().to_dict() == {"N": 15000, "S": 14000}


@pytest.mark.parametrize(
    ("option", "mixes"), [("Only Sheet2", "BCD"), ("All, with each row once", "ABCD"), ("All, with every row", "ABBCD")]
)
def test_sheets_that_repeat_each_others_rows_are_asked_about(option, mixes):
    header, *rows = [["Mix", "Va", "VMA"], ["A", 4, 14], ["B", 5, 15], ["C", 6, 16], ["D", 7, 17]]
    dataset = answered([("lab.xlsx", forms.xlsx([header, *rows[:2]], [header, *rows[1:]]))], option)
    assert "".join(dataset.table["mix_id"]) == mixes and messages(dataset, "warning")


def test_stacked_sheets_are_named():
    assert "stacked, one under another: sheets_by_mix.xlsx [RAP 0]" in messages(case("sheets_by_mix.xlsx"), "note")[0]


def test_the_plant_samples_are_not_counted_twice(lab_data):
    files = [("results.xlsx", (lab_data / "plant-samples" / "results.xlsx").read_bytes())]
    assert len(answered(files, "Only Raw combined data").table) == 185  # as the data's description says


def test_tables_side_by_side_are_told_apart_wherever_their_mix_column_stands():
    lines = (CASES / "side_tables.csv").read_text("utf-8").splitlines()
    table = read("\n".join(["Route 9 report", "", *(",".join(line.split(",")[::-1]) for line in lines)])).table
    assert table[["mix_id", "va_pct"]].values.tolist() == [["A", 4]] * 2 + [["B", 7]] * 2
    assert "specimen_id" not in table


def test_a_grid_of_another_result_does_not_take_the_title_of_the_one_above():
    with pytest.raises(AmbiguityError, match="what the grid holds"):
        read(f"Dynamic modulus (MPa)\nMix A\n{GRID.format(15000)}\nStorage modulus (MPa)\n{GRID.format(14000)}")


def test_a_true_mean_under_mixes_named_upper_and_lower_is_skipped():
    assert read("Mix,Va,VMA\nUpper,4,16\nLower,6,14\nMean,5,15").table["mix_id"].tolist() == ["Upper", "Lower"]


def test_names_between_the_rows_part_the_mixes_even_if_the_first_stands_above_the_header():
    table = read("North\nTemp (C),Freq (Hz),E* (MPa)\n4,10,15000\n21,10,7000\nSouth\n4,10,14000\n21,10,6000").table
    assert table["mix_id"].tolist() == ["North", "North", "South", "South"]


def test_sheets_of_one_name_in_two_workbooks_are_different_mixes():
    def book(modulus):
        return forms.xlsx([["Temp (C)", "Freq (Hz)", "E* (MPa)"], [21, 10, modulus]], [["Notes"]])

    table = read_files([("North.xlsx", book(7000)), ("South.xlsx", book(6000))]).table
    assert table["mix_id"].tolist() == ["North Sheet1", "South Sheet1"]
