"""A text column as an input, from the upload to the search. The data are simulated."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser import driving as user

PLANTED = {"Plain": 1.0, "Polymer": 1.3, "Rubber": 0.7}


def test_a_class_of_binder_is_chosen_profiled_and_searched(page, address, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({
        "Air voids (%)": rng.uniform(3, 7, 36).round(1),
        "Visc": rng.choice([400.0, 406, 680], 36),
        "Modifier": np.resize(list(PLANTED), 36),
        "Simulated": "true",
    })  # fmt: skip
    table["Toughness"] = (20 - table["Air voids (%)"]) * table["Modifier"].map(PLANTED) * rng.normal(1, 0.005, 36)
    table.to_csv(tmp_path / "toughness.csv", index=False)
    page.goto(address)
    user.settle(page)
    user.go_to(page, "Lab data", "Upload and screen")
    user.upload(page, "Your files", tmp_path / "toughness.csv")
    user.go_to(page, "Models", "Train and compare")
    user.toggle(page, "Inputs and components")
    user.toggle(page, "Modifier")
    user.press(page, "Train and compare")
    expect(page.get_by_role("tab", name="Profiler")).to_be_visible(timeout=60_000)
    user.open_tab(page, "Profiler")
    predicted = {}
    for level in ("Rubber", "Polymer"):
        user.choose(page, "Modifier", level)
        predicted[level] = float(user.metric(page, "Predicted Toughness").inner_text())
    assert 1.7 < predicted["Polymer"] / predicted["Rubber"] < 2
    expect(page.get_by_role("slider", name="Modifier")).to_have_count(0)
    user.open_tab(page, "Search")
    expect(page.get_by_test_id("stDataFrame").last).to_contain_text("Polymer")
