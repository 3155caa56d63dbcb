"""Setting a layout and retyping a cell, as a person does."""

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driving import choose, download, go_to, open_tab, press, saved, settle, toggle, type_in, upload
from tests.reading.test_overruling import REPORT, TYPO


def open_with(page, address, path):
    page.goto(address)
    expect(page.get_by_role("tab").first).to_be_visible()
    go_to(page, "Lab data", "Upload and screen")
    upload(page, "Your files", path)


def test_one_layout_reads_ncat_s_report(page, address, server, lab_data):
    open_with(page, address, lab_data / "ncat" / "master-curves.xlsx")
    if not page.get_by_text("Set the layout myself").count():  # a guess that is refused offers it at once
        open_tab(page, "Your sheet")
    toggle(page, "Set the layout myself")
    type_in(page, "Range", "A22:H33")
    # The label beside a cell says what it holds, except for the specimens' bare "ID".
    for number, cells in enumerate(["B13", "H14:H16", "S15:S17", "G14:G16"], 1):
        type_in(page, f"Cell {number}", cells)
    choose(page, "What cell 4 holds", "Specimen")
    page.get_by_label("Name of the layout", exact=True).fill("NCAT report")
    press(page, "Read with this layout")
    expect(page.get_by_text("165").first).to_be_visible()
    settle(page)

    work = saved(page, server[1]).project
    keys = ["mix_id", "specimen_id", "temperature_c", "frequency_hz"]
    expected = pd.read_csv(lab_data / "ncat" / "tidy.csv").set_index(keys).sort_index()
    found = work.dataset.table.set_index(keys).sort_index()
    for name, rounding in {"e_star_mpa": 0.51, "phase_deg": 0.006, "va_pct": 0.006, "vma_pct": 0.006}.items():
        assert abs(found[name].to_numpy() - expected[name].to_numpy()).max() < rounding
    assert [layout.name for layout in work.layouts] == ["NCAT report"]


def test_a_layout_rescues_a_refused_file_and_reads_the_next(page, address, server, tmp_path):
    (tmp_path / "first.csv").write_bytes(REPORT)
    (tmp_path / "second.csv").write_bytes(REPORT.replace(b"15000", b"14000"))
    open_with(page, address, tmp_path / "first.csv")
    if not page.get_by_text("Set the layout myself").count():
        open_tab(page, "Your sheet")
    toggle(page, "Set the layout myself")
    type_in(page, "Range", "A4:C")
    for column, meaning in {"A": "Temperature (°C)", "B": "Frequency (Hz)", "C": "|E*| (MPa)"}.items():
        choose(page, f"Column {column}", meaning)
    type_in(page, "Name of the layout", "Bericht")
    assert 'cells = "A4:C"' in download(page, "Layout file", tmp_path / "layout.toml").read_text("utf-8")
    press(page, "Read with this layout")
    upload(page, "Your files", tmp_path / "second.csv")
    assert saved(page, server[1]).project.dataset.table["e_star_mpa"].tolist() == [14000, 7000, 1500]


def test_a_typo_is_retyped_in_the_findings_and_undone(page, address, server, tmp_path):
    (tmp_path / "mixes.csv").write_bytes(TYPO)
    open_with(page, address, tmp_path / "mixes.csv")
    open_tab(page, "Findings")
    type_in(page, "It should be", "10.8")
    open_tab(page, "Findings")
    expect(page.get_by_role("button", name="Take back")).to_be_visible()
    assert saved(page, server[1]).project.dataset.table["va_pct"].tolist() == [4.0, 10.8, 5.0]
    press(page, "Undo")
    work = saved(page, server[1]).project
    assert work.dataset.errors and not work.retyped


def test_a_slip_in_the_range_or_a_look_at_another_tab_keeps_the_entries(page, address, server, tmp_path):
    (tmp_path / "mixes.csv").write_bytes(b"Mix,Air voids (%),Second\nA,4.0,14.5\nB,5.0,15.5\n")
    open_with(page, address, tmp_path / "mixes.csv")
    open_tab(page, "Your sheet")
    toggle(page, "Set the layout myself")
    choose(page, "Column C", "VMA (%)")
    type_in(page, "Range", "A1:")
    type_in(page, "Range", "A1:C2")
    open_tab(page, "Data")
    open_tab(page, "Your sheet")
    toggle(page, "Set the layout myself")
    press(page, "Read with this layout")
    assert saved(page, server[1]).project.dataset.table["vma_pct"].tolist() == [14.5]


def test_a_refusal_while_your_sheet_is_open_offers_one_layout(page, address, server, tmp_path):
    (tmp_path / "mixes.csv").write_bytes(TYPO)
    (tmp_path / "bare.csv").write_bytes(b"4,10,15000\n20,10,7000\n")
    open_with(page, address, tmp_path / "mixes.csv")
    open_tab(page, "Your sheet")
    upload(page, "Your files", tmp_path / "bare.csv")
    expect(page.get_by_role("button", name="Forget these files")).to_be_visible()
    settle(page)
    expect(page.get_by_text("Set the layout myself")).to_have_count(1)


def test_questions_are_answered_and_a_header_is_confirmed_with_one_click(page, address, server, tmp_path):
    (tmp_path / "mixes.csv").write_text("Mix,Air Viods,VMA,Flow\nA,4,14,12\nB,5,15,14\n,4.5,14.5,13", "utf-8")
    open_with(page, address, tmp_path / "mixes.csv")
    toggle(page, "Summaries or limits, to be skipped")
    open_tab(page, "Findings")
    press(page, "Air voids (%)")
    press(page, "Flow (0.25 mm)")
    expect(page.get_by_role("button", name="Flow (0.25 mm)")).to_have_count(0)
    table = saved(page, server[1]).project.dataset.table
    assert table[["va_pct", "flow_mm"]].values.tolist() == [[4, 3], [5, 3.5]]
