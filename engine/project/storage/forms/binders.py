"""The stored forms of a binder, and of what the Binders page was told."""

from ....asphalt.binders.binder import NamedBinder
from ....schema import (
    FLAG,
    NUMBER,
    NUMBERS_BY_NAME,
    TEXT,
    optional,
    plain,
    record,
    several,
)
from ....what_if.binder_form import BinderForm, Way

BINDER = record(
    NamedBinder,
    name=TEXT,
    a=NUMBER,
    vts=NUMBER,
    curve=optional(several(NUMBER)),
    source=TEXT,
    grade_c=optional(plain(tuple[float, float])),
    id=TEXT,
    deviation=optional(NUMBER),
    is_estimated=FLAG,
)
BINDER_FORM = record(
    BinderForm,
    way=plain(Way),
    grade=TEXT,
    tests=NUMBERS_BY_NAME,
    is_unaged=FLAG,
    model_id=TEXT,
    low_c=NUMBER,
    chosen=TEXT,
    a=NUMBER,
    vts=NUMBER,
)
