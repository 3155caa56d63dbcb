from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.glossary import quantity
from engine.output.tables.display import labelled
from engine.quantities.rounding import half_up, significant


@given(st.integers(-(10**7), 10**7), st.integers(-2, 3))
def test_a_half_is_rounded_as_decimal_arithmetic_rounds_it(digits, decimals):
    typed = Decimal(5 * digits).scaleb(-decimals - 1)
    assert half_up(float(typed), decimals) == float(typed.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP))


@pytest.mark.parametrize(
    ("name", "value", "text"),
    [("vma_pct", 13.95, "14.0"), ("pb_pct", 5.25, "5.3"), ("va_pct", -0.04, "0.0"), ("e_star_mpa", 8425.0, "8,430")],
)
def test_a_sentence_and_a_table_give_the_same_figure(name, value, text):
    assert quantity(name).number(value) == text
    cell = labelled(pd.DataFrame({name: [value]}), "SI").iloc[0, 0]
    assert cell == float(text.replace(",", "")) and not np.signbit(cell)


def test_what_has_no_magnitude_is_left_as_it_is():
    values = np.array([0, np.nan, np.inf, -np.inf])
    np.testing.assert_array_equal(significant(values, 3), values)
