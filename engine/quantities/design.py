"""What is worked out for a blend of stockpiles."""

from ..units import PERCENT, TEMPERATURES
from .quantity import Quantity

_CELSIUS = TEMPERATURES[:1]  # a grade is named in °C everywhere

DECLARED = (
    Quantity("blended_high_c", "Blended high grade", "Derived", _CELSIUS),
    Quantity("blended_low_c", "Blended low grade", "Derived", _CELSIUS),
    Quantity("judged_high_c", "Binder's high grade", "Derived", _CELSIUS),
    Quantity("judged_low_c", "Binder's low grade", "Derived", _CELSIUS),
    Quantity("bins", "Stockpiles used", "Derived", decimals=0),
    Quantity("smallest_share_pct", "Smallest share of a bin", "Derived", PERCENT),
    Quantity("trial_pb_pct", "First trial binder content", "Derived", PERCENT),
    Quantity("vma_low_pct", "VMA, 90% low", "Derived", PERCENT),
    Quantity("vma_high_pct", "VMA, 90% high", "Derived", PERCENT),
    Quantity("most_rap_pct", "Most RAP for the grade", "Derived", PERCENT, decimals=0),
    Quantity("trial_blend", "Grading", "Derived", is_text=True),
)
