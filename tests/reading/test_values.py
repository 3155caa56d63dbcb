"""Cells, units and meanings that were once misread. The fixtures' numbers are invented, and so expected as typed."""

import io
from pathlib import Path

import numpy as np
import pytest
import xlsxwriter
from odf import opendocument, table, text

from engine import api
from engine.data.choices import AmbiguityError, Choices
from engine.data.column_names import understand
from engine.data.numbers import parse_number
from engine.design.stockpiles import stockpiles_in
from engine.errors import InputError
from engine.output.text.statements import screening_text
from engine.reading.files import read_files
from engine.units import MPA_PER_PSI
from tests.tables import messages, read

CASES = Path(__file__).parents[1] / "fixtures" / "reading" / "values"
SWEEP = "Mix,Temperature (°C),Frequency (Hz),"


def case(name, choices=None):
    return read_files([(name, (CASES / name).read_bytes())], choices)


def answered(reader, given, option):
    with pytest.raises(AmbiguityError) as asked:
        reader(given)
    assert option in asked.value.options
    return reader(given, choices=Choices().answered(asked.value, option))


def workbook(rows, formats=None, change=lambda sheet: None):
    """`formats` has a number format for some of the columns."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        styles = {place: book.add_format({"num_format": code}) for place, code in (formats or {}).items()}
        for line, row in enumerate(rows):
            for place, cell in enumerate(row):
                sheet.write(line, place, cell, styles.get(place))
        change(sheet)
    return content.getvalue()


def test_a_formulas_error_is_named_where_it_is_needed_and_nowhere_else():
    assert messages(case("div0.xlsx"), "error") == ["error: cell D3, |E*| (MPa): #DIV/0! is not a number."]
    assert case("div0_other_sheet.xlsx").usable.tolist() == [True] * 3
    assert read("Mix,Va,Ratio\nA,4,1\nB,5,#DIV/0!\n#REF!,6,2").usable.tolist() == [True, True, False]


def test_only_values_count_towards_the_size_of_a_sheet():
    assert case("formatted_far.xlsx").table["e_star_mpa"].tolist() == [15000]
    with pytest.raises(InputError, match="spans 1,048,576 rows"):
        read(workbook([["Mix", "Va"], ["A", 4]], change=lambda sheet: sheet.write("D1048576", 1)))


def test_the_format_of_a_cell_says_what_is_a_percentage():
    assert stockpiles_in(case("piles_percent_cells.xlsx")) == stockpiles_in(case("piles_plain_cells.xlsx"))
    assert case("rap_one_pct.xlsx").table["rap_pct"].tolist() == [0, 1]
    rows = [["Mix", "RAP", "Va", "VMA"], ["A", 0.01, 0.04125, 14.5]]
    found = read(workbook(rows, {1: 9, 2: "0.0%", 3: '0.0"%"'})).table
    assert found.loc[0, ["rap_pct", "va_pct", "vma_pct"]].tolist() == [1, 4.125, 14.5]


def test_an_ods_file_has_percentages_and_hidden_rows_too():
    sheet = table.Table(name="Data")
    for cells, visibility in ((["Mix", "Absorption"], "visible"), (["A", 0.015], "visible"), (["B", 0.02], "collapse")):
        sheet.addElement(row := table.TableRow(visibility=visibility))
        for value in cells:
            kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "percentage", "value": value}
            row.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=str(value)))
    document, content = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    document.spreadsheet.addElement(sheet)
    document.write(content)
    dataset = read(content.getvalue())
    assert dataset.table["absorption_pct"].tolist() == [1.5, 2]
    assert messages(dataset, "warning")[0].startswith("warning: row 3: These are hidden")


@pytest.mark.parametrize(("option", "expected"), [("30%", [20, 30]), ("0.3%", [0.2, 0.3])])
def test_a_fraction_that_could_be_a_small_percentage_is_asked_about(option, expected):
    dataset = answered(read, workbook([["Mix", "Va", "RAP"], ["A", 4, 0.2], ["B", 4, 0.3]]), option)
    assert dataset.table["rap_pct"].tolist() == pytest.approx(expected)
    assert any(f"with “{option}”" in note for note in messages(dataset, "note"))


def test_hidden_rows_and_columns_are_named():
    assert messages(case("hidden_row.xlsx"), "warning")[0].startswith("warning: row 3: These are hidden")
    rows = [["Mix", "Va", "VMA"], ["A", 4, 15]]
    hidden = workbook(rows, change=lambda sheet: sheet.set_column("C:C", None, None, {"hidden": True}))
    assert messages(read(hidden), "warning")[0].startswith("warning: cell C2, VMA: These are hidden")


def test_moduli_that_no_asphalt_has_are_errors_in_the_files_own_units():
    soft = case("ksi_as_psi.csv")
    assert not soft.usable.any()
    assert "2,150 psi is far too soft for an asphalt mix at 40 °F" in messages(soft, "error")[0]
    split = case("unquoted_thousands.csv")
    assert split.usable.tolist() == [False, False, True]
    assert "split it in two" in messages(split, "warning")[0]
    assert "too stiff" in messages(read(SWEEP + "|E*| (ksi)\nA,21,10,7000"), "error")[0]
    assert "too stiff for a binder" in messages(read("Binder ID,Temp (°C),G* (kPa)\nA,64,1520"), "warning")[0]
    impossible = read("Mix,Temp (°F),|E*| (ksi)\nA,400,900")
    assert "is 400 °F. It must be from -58 to 212." in messages(impossible, "error")[0]


def test_a_rheometers_bare_frequency_and_a_phase_angle_that_could_be_radians_are_asked_about():
    sweep = answered(case, "dsr_freq_no_unit.csv", "Frequency (rad/s)")
    assert sweep.table["frequency_hz"][0] == pytest.approx(0.1 / (2 * np.pi))
    grading = answered(case, "grade_phase_rad.csv", "Binder phase angle (rad)")
    assert grading.table["binder_phase_deg"][0] == pytest.approx(np.degrees(1.51))


def test_a_storage_or_loss_modulus_is_never_taken_for_the_whole():
    """800 / cos 35° and 4,000 / cos 25°, and then a 3-4-5 triangle."""
    assert case("storage_modulus.csv").table["e_star_mpa"].round().tolist() == [977, 4414]
    for headers, cells in (
        ("E′ (MPa),E″ (GPa)", "4000,3"),
        ("E'' (MPa),Phase angle", "2500,30"),
        ("Storage modulus E' (MPa),|E*| (MPa)", "4000,5000"),
    ):
        assert read(f"{SWEEP}{headers}\nA,21,10,{cells}").table["e_star_mpa"].tolist() == pytest.approx([5000])
    alone = read(SWEEP + "E″ (MPa)\nA,21,10,3000")
    assert "e_star_mpa" not in alone.table
    assert "loss modulus alone is not |E*|" in messages(alone, "warning")[0]
    binder = read("Binder ID,Temp (°C),G' (Pa),G'' (Pa)\nA,64,3000,4000")
    assert binder.table["g_star_kpa"].tolist() == pytest.approx([5])


def test_before_rtfo_is_unaged():
    """Where log G*/sin δ, on a straight line between 64 and 70 °C, crosses 1.0 and 2.2 kPa."""
    assert api.grade(CASES / "before_rtfo.csv")["continuous_high_c"].round(1).tolist() == [67.1, 67.8]


def test_a_compaction_temperature_is_an_input_and_a_mistyped_test_temperature_an_error():
    dataset = case("compaction_temperature.csv")
    assert dataset.usable.all()
    assert dataset.table["Temperature (°C) (column A)"].tolist() == [100, 140, 170]
    assert read("Temperature (°C),Va,ITS (MPa)\n25,4,1\n250,5,1").usable.tolist() == [True, False]


def test_qualified_headers_are_read_or_suggested():
    dataset = case("qualified_headers.csv")
    assert dataset.table[["passing_4.75", "passing_0.075"]].iloc[0].tolist() == [71, 4.1]
    suggested = [each.message.partition("?")[0] for each in dataset.findings if each.kind == "Likely column"]
    names = ("Binder grade", "RAP", "Air voids", "VMA", "Binder content", "CT index")
    assert suggested == [f"Is this {name}" for name in names]


def test_a_misspelt_header_is_suggested_until_the_user_settles_it():
    content = "Mix,Air Viods,VMA,VMA SD,Operator\nA,4,15,0.2,Ann"
    dataset = read(content)
    (warning,) = messages(dataset, "warning")
    assert warning.startswith("warning: Air Viods: Is this Air voids?")
    for meant in ("Air voids", ""):
        choices = Choices().corrected(dataset.sources[0].signature, "Air Viods", meant)
        assert not messages(read(content, choices=choices), "warning")


def test_the_headline_owns_up_to_what_was_not_read():
    assert screening_text(read("Mix,Va\nA,4")).endswith("no errors or warnings.")
    assert screening_text(read("Mix,Va,Zeta\nA,4,7")).endswith("was read. Not recognised: 1 column of numbers.")
    assert screening_text(case("div0_other_sheet.xlsx")).endswith("Not read: 1 sheet.")


@pytest.mark.parametrize(("typed", "said"), [("1O.8", "1O.8 is not a number."), ("108", "108 is far from the others.")])
def test_a_slip_in_an_unknown_column_is_named_and_the_column_stays_numeric(typed, said):
    dataset = read(f"Mix,Va,Marshall stability\nA,4,11.2\nB,5,{typed}\nC,6,9.7\nD,7,12.1")
    assert dataset.table["Marshall stability"].dtype == float
    assert f"warning: cell C3, Marshall stability: {said} Is it 10.8?" in messages(dataset, "warning")


def test_stockpiles_may_be_named_by_numbers_and_a_slip_in_their_limits_is_refused():
    content = "Stockpile,No. 4,No. 200,Gsb,Gse,Max %\n57,6,1,2.6,2.7,60\n8,20,1,2.6,2.7,40\nSand,95,5,2.6,2.7,"
    assert [pile.name for pile in stockpiles_in(read(content + "30"))] == ["57", "8", "Sand"]
    with pytest.raises(InputError, match="cell F4, Max %: 3O is not a number"):
        stockpiles_in(read(content + "3O"))


def test_sieves_in_microns():
    assert case("indian.csv").table["passing_0.6"].tolist() == [21, 20]
    assert {understand(header).name for header in ("75 microns", "75µ", "75 mic", "p_num200")} == {"passing_0.075"}


def test_prices_and_lakhs_are_numbers():
    assert stockpiles_in(case("piles_cost.csv"))[0].cost_per_tonne == pytest.approx(22.5 / 0.90718474)
    moduli_psi = case("indian_grouping.csv").table["e_star_mpa"] / MPA_PER_PSI
    assert moduli_psi.tolist() == pytest.approx([2_150_000, 950_000, 95_000])
    assert [parse_number(cell, ",") for cell in ("22,50 €", "-$5", "₹ 900")] == [22.5, -5, 900]


def test_numbers_split_by_spaces_under_a_header_split_by_tabs():
    assert case("tabs_then_spaces.txt").table["e_star_mpa"].tolist() == [12100, 9800, 5400]
