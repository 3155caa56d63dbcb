"""The stored form of the job-mix formula."""

from ....schema import NUMBER, NUMBERS_BY_NAME, TEXTS_BY_NAME, by_name, record
from ...parts.submission import Submission

SUBMISSION = record(
    Submission,
    particulars=TEXTS_BY_NAME,
    particulars_of_mixes=by_name(TEXTS_BY_NAME),
    sources=TEXTS_BY_NAME,
    tolerances=by_name(NUMBERS_BY_NAME),
    moisture_pct=NUMBERS_BY_NAME,
    production_t_per_h=NUMBER,
)
