"""Setting a layout for a file that the guess refuses."""

from tests.pages.test_data_pages import upload


def test_a_refused_file_is_read_once_its_layout_is_set(dashboard):
    assert "No header row was found" in upload(dashboard, b"4;10;15000\n20;10;7000\n").text
    dashboard.set("toggle", "Set the layout myself", True).set("number_input", "Header rows", 0)
    assert "neither a cell" in dashboard.set("text_input", "Range", "all of it").text
    dashboard.set("text_input", "Range", "A1:C")
    for column, meaning in {"A": "Temperature (°C)", "B": "Frequency (Hz)", "C": "|E*| (MPa)"}.items():
        dashboard.set("selectbox", f"Column {column}", meaning)
    assert dashboard.project.own("data") is None
    dashboard.press("Read with this layout")
    assert dashboard.project.dataset.table["e_star_mpa"].tolist() == [15000, 7000]
