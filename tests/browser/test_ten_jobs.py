"""A designer's week, in each system of units."""

import re

import pytest
from playwright.sync_api import expect

from engine.design.brief import example_brief
from engine.output.spreadsheets import workbook_bytes
from engine.output.tables import stockpile_tables
from engine.reading.cells import read_sheets
from sample_data.simulate import simulate
from tests.browser import driving as user

MPA = {"SI": 1, "US": 6.894757}  # in the unit shown


@pytest.fixture(params=["SI", "US"])
def system(request):
    return request.param


@pytest.fixture
def app(page, address, system):
    return start(page, address, system)


def start(page, address, system):
    page.goto(address)
    expect(user.metric(page, "Predicted")).to_be_visible()
    page.get_by_text({"SI": "SI units", "US": "US customary"}[system]).click()
    user.settle(page)
    return page


def predicted(page, system):
    return float(user.metric(page, "Predicted").inner_text().split()[0].replace(",", "")) * MPA[system]


def interval_ratio(page):
    low, high = re.findall(r"\d+", user.metric(page, "90% interval").inner_text().replace(",", ""))
    return float(high) / float(low)


def type_formula(page, system):
    user.choose(page, "Binder grade", "PG 70-22")
    user.toggle(page, "Type a job-mix formula")
    sieve = {"SI": "4.75 mm (%)", "US": "No. 4 (%)"}[system]
    for label, text in (("Binder content (%)", "5.5"), ("VMA (%)", "15.2"), (sieve, "56")):
        user.type_in(page, label, text)


def test_1_estimate_an_untested_mix(app, system):
    before = predicted(app, system)
    type_formula(app, system)
    expect(user.metric(app, "VMA")).to_have_text("15.2%")
    assert predicted(app, system) != before and "valid region" in app.content()


def test_2_check_it_against_an_agencys_limits(app, system):
    type_formula(app, system)
    user.open_tab(app, "Gradation and checks")
    expect(app.get_by_text("Against AASHTO M 323")).to_be_visible()
    user.go_to(app, "Materials", "Specifications")
    user.press(app, "Make a copy to edit")
    user.type_in(app, "Name of the copy", "State DOT")
    user.edit_cell(app, 3, 1, "40,5")  # the minimum passing 2.36 mm
    user.go_to(app, "Design", "What-if")
    user.open_tab(app, "Gradation and checks")
    expect(app.get_by_text(re.compile("Fails State DOT.* 1 failed"))).to_be_visible()


def test_3_ampt_files_become_a_master_curve_without_a_bad_specimen(app, kansas_files):
    user.go_to(app, "Lab data", "Master curves")
    user.upload(app, "Test files", *kansas_files)
    expect(app.get_by_text("fits its 36 readings on 2 specimens")).to_be_visible()
    expect(user.chart(app, "Master curve")).to_contain_text("AASHTO R 62")
    user.open_tab(app, "Quality")
    expect(app.get_by_test_id("stTable")).to_contain_text("Deformation uniformity of Study-10")
    user.choose(app, "What to leave out", "Specimen Study-10")
    user.type_in(app, "Reason", "Loose gauge")
    expect(app.get_by_text("fits its 18 readings on 1 specimen")).to_be_visible()
    user.open_tab(app, "Pavement ME")
    assert [len(line.split()) for line in app.get_by_test_id("stCode").inner_text().strip().splitlines()] == [6] * 5


def test_4_pavement_me_tables_at_as_built_voids(app, system, tmp_path):
    user.go_to(app, "Lab data", "Master curves")
    user.press(app, "Anchor What-if")
    user.open_tab(app, "Pavement ME")
    user.type_in(app, "As-built air voids (%)", "8")
    mix = read_sheets(user.download(app, "Pavement ME workbook", tmp_path / "me.xlsx").read_bytes())[0][0].cells
    assert "at 8.0% voids, predicted" in mix.iat[1, 0] and "must not be entered as Level 1" in mix.iat[0, 0]
    as_built = re.search(r"it has ([\d,]+)", app.get_by_text("As built, at 8.0% air voids, it has").inner_text())[1]
    as_built_mpa = float(as_built.replace(",", "")) * MPA[system]
    assert mix.iat[5, 5] * {"SI": 1, "US": 6.894757e-3}[system] == pytest.approx(as_built_mpa, rel=0.01)
    assert as_built_mpa < predicted(app, system)  # which is at the specimens' lower voids


def test_5_answer_the_plants_question(app):
    user.press(app, "Pin this mix")
    user.toggle(app, "Type a job-mix formula")
    for label, text in (("Air voids (%)", "6"), ("Binder content (%)", "4.9"), ("RAP blended in (%)", "20")):
        user.type_in(app, label, text)
    user.choose(app, "Binder grade", "PG 58-28")
    expect(app.get_by_text(re.compile(r"% softer than Pin 1 at.*interval of the difference"))).to_be_visible()
    expect(app.get_by_text("RAP supplies")).to_be_visible()


def test_6_sharpen_an_estimate_with_one_sweep(app, system, tmp_path):
    (tmp_path / "sweep.csv").write_text("Temp (°F);Freq (Hz);E* (GPa)\n70;10;7,0\n70;1;3,6\n", "utf-8")
    user.open_tab(app, "Add test results")
    user.upload(app, "A file of readings", tmp_path / "sweep.csv")
    before = interval_ratio(app)
    user.press(app, "Anchor on 2 readings")
    assert predicted(app, system) == pytest.approx(7000, rel=0.06) and interval_ratio(app) < before**0.5


def test_7_add_mixes_retrain_and_learn_whether_it_helped(app, tmp_path):
    for name, rows in (("spring", slice(0, 96)), ("summer", slice(96, None))):
        simulate(7)[rows].to_csv(tmp_path / f"{name}.csv", index=False)
    user.go_to(app, "Lab data", "Upload and screen")
    user.upload(app, "Your files", tmp_path / "spring.csv")
    user.toggle(app, "Add to the files already here")
    user.upload(app, "Your files", tmp_path / "summer.csv")
    expect(app.get_by_text("168 rows of 7 simulated mixes")).to_be_visible()
    user.press(app, "Train on these data")
    expect(app.get_by_text("Training helped: on these mixes the reference model has")).to_be_visible()


def test_8_design_the_cheapest_mix_and_print_its_batch_sheet(app, system, tmp_path):
    piles = stockpile_tables.sheet(example_brief().stockpiles[1:], system).replace({"Stockpile": {"RAP": "Millings"}})
    (tmp_path / "piles.xlsx").write_bytes(workbook_bytes({"Piles": piles}))
    user.go_to(app, "Materials", "Stockpiles")
    user.upload(app, "A file with a stockpile", tmp_path / "piles.xlsx")
    user.go_to(app, "Design", "Design workbench")
    user.type_in(app, "Maximum", f"{11500 / MPA[system]:.0f}")
    user.press(app, "Find designs")
    expect(app.get_by_text("The cheapest mix costs")).to_be_visible()
    expect(app.get_by_text("An illustrative plant")).to_have_count(0)
    user.open_tab(app, "Batch sheet")
    user.choose(app, "Design", "Design 2")
    expect(user.chart(app, "Gradation chart")).to_contain_text("Design 2")
    app.goto(user.download(app, "Report to print", tmp_path / "design.html").as_uri())
    expect(app.locator("section", has_text="Batch sheet").first).to_contain_text("Millings")
    expect(app.get_by_text(re.compile("[Aa]gainst AASHTO M 323")).first).to_be_visible()
    assert app.locator(".js-plotly-plot").count() == 2
    assert all(app.pdf(format=paper).startswith(b"%PDF") for paper in ("A4", "Letter"))


def test_9_screen_fifty_designs_and_see_which_to_test(app, tmp_path):
    mixes = simulate(50).drop_duplicates("mix_id").iloc[:, :-4].astype({"va_pct": object})
    mixes.iloc[16, mixes.columns.get_loc("va_pct")] = "4.o"
    (tmp_path / "fifty.xlsx").write_bytes(workbook_bytes({"Designs": mixes}))
    user.open_tab(app, "Many mixes")
    user.upload(app, "A workbook or CSV", tmp_path / "fifty.xlsx")
    expect(app.get_by_text(re.compile("49 of 50 rows were predicted. Test these next.*SIM"))).to_be_visible()
    expect(app.get_by_test_id("stTable").first).to_contain_text("cell M18")


def test_10_a_report_a_restart_and_the_same_numbers(page, home, system, tmp_path):
    def report(name):
        user.open_tab(page, "Reports")
        expect(page.get_by_text("Design 1.")).to_be_visible()
        return [
            each.cells.to_numpy().tolist()
            for each in read_sheets(user.download(page, "Report in Excel", tmp_path / name).read_bytes())[0]
        ]

    with user.dashboard(home) as address:
        type_formula(start(page, address, system), system)
        user.go_to(page, "Design", "Design workbench")
        user.press(page, "Find designs")
        user.go_to(page, "Project", "Library and reports")
        before, shown = report("before.xlsx"), page.get_by_text("Design 1.").inner_text()
    with user.dashboard(home) as address:
        page.goto(address)
        expect(page.get_by_text("Design 1.")).to_have_text(shown)
        assert report("after.xlsx") == before
