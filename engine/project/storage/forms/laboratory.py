"""The stored form of the laboratory design."""

from ....design.stockpiles import Stockpile
from ....schema import FLAG, NUMBER, NUMBERS_BY_NAME, TEXT, TEXTS, document, optional, record, several
from ...parts.laboratory import Batch, LabMix, Laboratory, Specimen

_SPECIMENS = several(record(Specimen, id=TEXT, name=TEXT, readings=NUMBERS_BY_NAME, is_simulated=FLAG))
_BATCH = record(
    Batch,
    id=TEXT,
    name=TEXT,
    shares=NUMBERS_BY_NAME,
    stated=NUMBERS_BY_NAME,
    pb_pct=optional(NUMBER),
    grade=TEXT,
    binder_id=TEXT,
    trial=_SPECIMENS,
    series=_SPECIMENS,
    moisture=_SPECIMENS,
    design_pb_pct=optional(NUMBER),
)
_MIX = record(
    LabMix,
    id=TEXT,
    name=TEXT,
    specification_id=TEXT,
    esals_million=NUMBER,
    nmas_mm=optional(NUMBER),
    batches=several(_BATCH),
    chosen_id=TEXT,
    stockpiles=several(document(Stockpile)),
    is_mean_of_three=FLAG,
    remarks=TEXTS,
    required_grade=TEXT,
    gb=optional(NUMBER),
)
LABORATORY = record(Laboratory, mixes=several(_MIX), open_id=TEXT)
