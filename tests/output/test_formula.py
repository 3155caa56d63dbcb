"""The job-mix formula, of the simulated example."""

import io
import re
import zipfile
from dataclasses import replace

import pytest

from engine.asphalt.specifications.specification import m323
from engine.errors import InputError
from engine.output.formula import page, workbook
from engine.output.formula.sheet import sheet_of
from engine.output.tables import check_tables
from engine.output.text.formula_statements import missing, overreach_text
from engine.project import Project, submitting
from engine.project.commands import laboratory, library, performance, submission
from engine.project.followed import open_mix
from engine.project.parts.performance import MixTests, PerformanceSpecimen
from engine.project.state import View
from engine.project.storage.forms.submission import SUBMISSION
from engine.reading.cells import read_sheets
from tests.project.submitted import crowded, own_mix


def sheet(work, system="SI"):
    return sheet_of(submitting.formula_of(work), system)


def rows(table):
    return {row[0].text: [cell.text for cell in row[1:]] for row in table.rows}


@pytest.mark.parametrize("system", ["SI", "US"])
@pytest.mark.parametrize("standard", ["", "marshall", "morth", "sma"])
def test_every_rule_is_printed_with_the_value_and_verdict_of_the_checks(standard, system):
    work = laboratory.set_of_mix(own_mix(), "specification_id", standard)
    printed = sheet(work, system)
    values = {name: (row[0], row[-1]) for name, row in rows(printed.properties).items() if row}
    values |= {f"Passing {name} (%)": (row[0], row[-1]) for name, row in rows(printed.gradation).items()}
    checks = check_tables.checks(open_mix(work).design_checks, system)
    assert len(checks) > 3
    for rule in checks.itertuples():
        value, result = values[rule.Rule]
        assert value == rule.Value and result and rule.Result.startswith(result)


def test_an_example_is_marked_and_a_real_mix_is_not():
    assert "simulated" in sheet(Project()).example_notice
    work = own_mix(trial=(), series=(), moisture=())
    assert "illustrative" in sheet(work).example_notice
    own = tuple(pile.model_copy(update={"gsb": pile.gsb - 0.01}) for pile in work.stockpiles)
    assert sheet(replace(work, stockpiles=own)).example_notice == ""


def test_what_rests_on_a_trial_batch_alone_is_an_estimate():
    printed = sheet(own_mix(series=(), moisture=()))
    properties = rows(printed.properties)
    assert properties["Binder content (%)"][1] == properties["VMA (%)"][1] == "E"
    assert properties["VMA (%)"][-1] == "≈ Expected" and properties["TSR (%)"][-1] == "? Not judged"
    assert "estimate by R 35" in printed.notes[0] and properties["Gb"][1] == "A"


def test_virgin_and_rap_binder_add_up_and_agree_with_the_batch():
    properties = rows(sheet(Project()).properties)
    total, virgin, from_rap = (
        float(properties[f"{name} (%)"][0]) for name in ("Binder content", "Virgin binder added", "Binder from RAP")
    )
    weights = submitting.proportions_of(Project()).sections[0].table
    assert virgin + from_rap == pytest.approx(total) and weights["Of the mix (%)"].iloc[-1] == virgin
    assert weights["Mass (g)"].sum() == pytest.approx(4800) and weights["Cumulative (g)"].iloc[-1] == 4800


def test_a_typed_tolerance_outranks_the_specifications_and_is_marked():
    assert {row[1] for row in rows(sheet(Project()).gradation).values()} == {""}
    agency = m323().model_copy(update={"tolerances": {"passing_4.75": 5.0, "passing_19": 5.0}})
    work, item = library.add(own_mix(), "specification", "Agency", agency)
    work = laboratory.set_of_mix(work, "specification_id", item.id)
    work = submission.set_tolerance(work, submitting.specification_key(open_mix(work)), "passing_19", "± 2,5")
    gradation = rows(sheet(work).gradation)
    target = int(gradation["4.75 mm"][0])
    assert gradation["4.75 mm"][1:4] == ["±5", str(target - 5), str(target + 5)]
    assert gradation["19 mm"][1:4] == ["±2.5*", "97.5", "100.0"]
    assert "on 19 mm." in overreach_text(submitting.formula_of(work), "SI")


@pytest.mark.parametrize(("name", "typed"), [("passing_4.75", "five"), ("passing_4.75", "-3"), ("pb_pct", "30")])
def test_a_slip_in_a_tolerance_is_refused(name, typed):
    with pytest.raises(InputError, match="tolerance on"):
        submission.set_tolerance(Project(), "m323", name, typed)


def test_an_empty_mix_prints_and_says_what_is_missing():
    work = laboratory.start_mix(Project())
    said = " ".join(missing(submitting.formula_of(work), "SI"))
    assert "no design binder content" in said and "the producer" in said
    assert b"Not judged: Passing 19 mm" in page.page(sheet(work)) and workbook.workbook(sheet(work), False)
    with pytest.raises(InputError, match="design binder content"):
        submitting.proportions_of(work)


def test_the_workbook_has_numbers_a_chart_and_one_page_and_neither_file_has_a_price_or_runs_text():
    work = submission.set_particular(crowded(), "own", "producer", "=1+1")
    printed = sheet(submission.set_particular(work, "own", "plant", "<b>North"))
    content = workbook.workbook(printed, is_letter=True)
    archive = zipfile.ZipFile(io.BytesIO(content))
    first = archive.read("xl/worksheets/sheet1.xml")
    assert "xl/charts/chart1.xml" in archive.namelist() and b'fitToPage="1"' in first and b"<f>" not in first
    cells = read_sheets(content)[0][0].cells.to_numpy().ravel().tolist()
    assert "=1+1" in cells and cells[cells.index("Gmm") + 1] == float(rows(printed.properties)["Gmm"][0])
    html = page.page(printed).decode()
    assert "<b>" not in html
    assert not re.search(r"(?i)cost|price|per ton", re.sub(r'src="[^"]*"', "", html) + str(cells))


def test_moisture_is_the_stockpiles_own_and_rates_follow_the_units():
    work = own_mix()
    first = open_mix(work).stockpiles[0]
    work = submission.set_moisture(work, first.id, 4.0)
    assert next(pile for pile in work.stockpiles if pile.id == first.id).moisture_pct == 4
    feeds = submitting.proportions_of(replace(work, view=View(system="US"))).sections[1].table
    assert feeds["Dry rate (ton/h)"].sum() == pytest.approx(200 / 0.90718474, abs=0.03)
    assert feeds["Feed rate, wet (ton/h)"].iloc[0] == pytest.approx(1.04 * feeds["Dry rate (ton/h)"].iloc[0], abs=0.011)


def test_what_was_typed_is_stored_and_only_some_of_it_serves_other_mixes():
    typed = submission.set_moisture(crowded(), "gone", 3.0).submission
    assert SUBMISSION.read(SUBMISSION.write(typed, {}), {}) == typed
    assert "producer" in typed.particulars_of("another") and "number" not in typed.particulars_of("another")


def test_the_compaction_can_be_typed_where_the_specification_has_none():
    work = laboratory.set_of_mix(own_mix(), "specification_id", "sma")
    assert "the compaction" in missing(submitting.formula_of(work), "SI")[-1]
    assert ("Compaction", "100 gyrations") in sheet(
        submission.set_particular(work, "own", "compaction", "100 gyrations")
    ).particulars


def test_a_result_that_passes_as_reported_is_printed_as_reported():
    series = own_mix().laboratory.mixes[0].batches[0].series
    work = own_mix(series=tuple(replace(each, readings=each.readings | {"ct_index": 69.6}) for each in series))
    value, _, least, _, result = rows(sheet(work).properties)["CT index"]
    assert (value, least) == ("70", "70*") and "Failed" not in result


def with_results(*results, **others):
    work = laboratory.set_design_binder(own_mix(), 5.4)
    specimens = tuple(PerformanceSpecimen(str(number), "", values) for number, values in enumerate(results))
    return performance.put_tests(work, MixTests(specimens, **others))


def test_a_failure_at_another_binder_content_or_at_none_does_not_vanish():
    printed = sheet(with_results({"pb_pct": 5.0, "ct_index": 40}, {"rut_depth_mm": 14}))
    assert rows(printed.properties)["CT index"][-1] == "? Not judged"
    assert any(note.endswith("for want of a binder content: 1.") for note in printed.notes)


def test_replicates_that_were_left_out_are_declared():
    results = ({"pb_pct": 5.4, "ct_index": index} for index in (75, 80, 30))
    printed = sheet(with_results(*results, left_out=(("2", "ct_index"),)))
    assert "Replicates that the designer left out: CT index, 1 of 3." in printed.notes


def test_only_passes_that_were_given_are_printed():
    rut = {"pb_pct": 5.4, "rut_depth_mm": 4.0}
    assert rows(sheet(with_results(rut)).properties)["Rut depth (mm)"][0] == "4.0"
    unstripped = rut | {"passes": 20000, "sip_passes": float("nan")}  # as a raw curve gives it
    assert rows(sheet(with_results(unstripped)).properties)["Stripping inflection point (passes)"][0] == "over 20,000"


def test_a_strength_has_the_figures_that_the_page_gives_it():
    assert (
        rows(sheet(with_results({"pb_pct": 5.4, "its_kpa": 1002})).properties)["Tensile strength (kPa)"][0] == "1,000"
    )


def test_a_strength_that_fails_and_an_index_with_no_limit_are_printed_though_nothing_else_was_tested():
    weak = with_results({"pb_pct": 5.4, "its_kpa": 500}, limits={"its_kpa": (690, None)})
    assert rows(sheet(weak).properties)["Tensile strength (kPa)"][-1] == "✗ Failed"
    flexible = with_results({"pb_pct": 5.4, "Flexibility": 9.5}, limits={"Flexibility": (None, None)})
    assert float(rows(sheet(flexible).properties)["Flexibility"][0]) == 9.5


def test_a_design_between_two_wheel_tests_that_failed_early_fails():
    tests = ({"pb_pct": content, "rut_depth_mm": 12.5, "passes": 8000} for content in (5.0, 5.8))
    assert sheet(with_results(*tests)).verdict.startswith("Fails")


def test_a_pass_that_rests_on_a_bad_replicate_says_so():
    printed = sheet(with_results(*({"pb_pct": 5.4, "ct_index": index} for index in (60, 62, 600))))
    assert "A replicate that is far from the others is counted in: CT index." in printed.notes
