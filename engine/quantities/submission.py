"""What only the job-mix formula and the plant's sheet state."""

from scipy import constants

from ..units import PERCENT, Unit
from .quantity import Quantity

_RATES = (Unit("t/h"), Unit("ton/h", constants.short_ton / constants.metric_ton))

DECLARED = (
    Quantity("virgin_pb_pct", "Virgin binder added", "Derived", PERCENT, decimals=2),
    Quantity("rap_binder_pct", "Binder from RAP", "Derived", PERCENT, decimals=2),
    Quantity("production_t_per_h", "Production rate", "Derived", _RATES, (1, 2000), us_unit="ton/h"),
)
