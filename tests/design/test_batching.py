import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.asphalt.gradation import Gradation
from engine.design.batching import cold_feeds, weigh
from engine.errors import InputError

GRADATION = Gradation((9.5, 0.075), np.array([[80.0, 3.0], [95.0, 8.0]]))


def batch(rap_share, pb_pct, rap_pb_pct=5.0):
    carried = np.array([0, rap_pb_pct / (100 - rap_pb_pct)])
    return weigh(["Stone", "RAP"], GRADATION, np.array([100 - rap_share, rap_share]), carried, pb_pct, 4800)


def test_the_manuals_example_of_cold_feeds():
    # By hand: 190 t/h of aggregate, of which 47.5 is RAP's and comes with 2.5 of binder.
    feeds = cold_feeds(batch(25.0, 5.0), np.array([2.0, 4.0]), 200)
    assert feeds.dry == pytest.approx([142.5, 50]) and feeds.wet == pytest.approx([145.35, 52])
    assert feeds.virgin_binder == pytest.approx(7.5)
    assert feeds.wet_shares_pct == pytest.approx([73.65, 26.35], abs=0.005)


@given(st.floats(1, 60), st.floats(4, 8), st.floats(0, 12), st.floats(20, 600))
def test_dried_feeds_make_the_production_rate_at_the_binder_content(rap_share, pb_pct, moisture, rate):
    feeds = cold_feeds(batch(rap_share, pb_pct), np.full(2, moisture), rate)
    dried = feeds.wet / (1 + moisture / 100)
    assert dried.sum() + feeds.virgin_binder == pytest.approx(rate)
    assert 0.05 * dried[1] + feeds.virgin_binder == pytest.approx(rate * pb_pct / 100)


def test_rap_with_more_binder_than_the_mix_is_refused():
    with pytest.raises(InputError, match="more binder than the mix"):
        batch(90.0, 4.0, rap_pb_pct=7.0)
