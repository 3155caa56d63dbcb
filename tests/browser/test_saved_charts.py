"""A chart that is saved goes into a paper or a submittal, whatever the theme on the screen."""

import numpy as np
from PIL import Image

from tests.browser import driving as user


def test_a_chart_saved_in_the_dark_theme_is_dark_on_white_and_large(page, address, tmp_path):
    page.emulate_media(color_scheme="dark")
    page.goto(address)
    chart = user.chart(page, "Master curve")
    chart.hover()
    with page.expect_download() as arriving:
        chart.get_by_role("button", name="Download plot").click()
    assert arriving.value.suggested_filename == "Master curve.png"
    arriving.value.save_as(tmp_path / "chart.png")
    greys = np.asarray(Image.open(tmp_path / "chart.png").convert("L"))
    assert greys.shape[1] > 3.9 * chart.bounding_box()["width"]
    assert np.median(greys) == 255
    assert greys[-greys.shape[0] // 10 :].min() < 60  # the axis's title
