"""The stored form of the cracking and rutting tests."""

import numpy as np

from ....lab.performance.curves import Curve
from ....lab.performance.limits import Ends
from ....schema import BYTES, FLAG, NUMBERS_BY_NAME, TEXT, TEXTS, by_name, converted, optional, plain, record, several
from ...parts.performance import MixTests, Performance, PerformanceSpecimen

_READINGS = converted(
    BYTES, lambda values: values.astype("<f8").tobytes(), lambda content: np.frombuffer(content, "<f8")
)
_CURVE = record(Curve, is_rutting=FLAG, along=_READINGS, readings=_READINGS)
_SPECIMEN = record(
    PerformanceSpecimen,
    id=TEXT,
    name=TEXT,
    values=NUMBERS_BY_NAME,
    batch_id=TEXT,
    curve=optional(_CURVE),
    is_simulated=FLAG,
)
_MIX_TESTS = record(
    MixTests,
    specimens=several(_SPECIMEN),
    left_out=plain(tuple[tuple[str, str], ...]),
    limits=plain(dict[str, Ends]),
    remarks=TEXTS,
)

PERFORMANCE = record(Performance, by_mix=by_name(_MIX_TESTS))
