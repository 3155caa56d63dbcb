"""The stored forms of mixes, briefs and designs."""

from ....asphalt.binders.recycling import Rap
from ....asphalt.specifications.verdicts import Basis
from ....design.brief import Brief
from ....design.designs import Designs
from ....design.plant import HandBlend
from ....learning.files.model_schema import MODEL
from ....schema import (
    FLAG,
    FLOATS_WITH_GAPS,
    NUMBER,
    NUMBERS_BY_NAME,
    TABLE,
    TEXT,
    Form,
    converted,
    document,
    optional,
    plain,
    record,
    several,
)
from ....what_if.scenario import Scenario, Test
from .binders import BINDER


def _mix(test: Form) -> Form:
    return record(
        Scenario,
        name=TEXT,
        values=NUMBERS_BY_NAME,
        asphalt=BINDER,
        rap=record(Rap, pb_pct=NUMBER, high_c=NUMBER, low_c=NUMBER),
        test=test,
        as_built_va_pct=optional(NUMBER),
        id=TEXT,
        vma_basis=plain(Basis),
        filled_in=several(TEXT),
    )


_UNTESTED_MIX = _mix(plain(None))
_TEST = record(Test, mix=_UNTESTED_MIX, readings=TABLE, strength_kpa=optional(NUMBER), strength_va_pct=NUMBER)
MIX = _mix(optional(_TEST))

BRIEF = document(Brief)
BLEND = record(HandBlend, shares=NUMBERS_BY_NAME, pb_pct=NUMBER, grade=TEXT)
_DESIGNS_AS_STORED = record(
    Designs,
    brief=BRIEF,
    model=MODEL,
    table=TABLE,
    at_targets=TABLE,
    checks=TABLE,
    reachable=FLOATS_WITH_GAPS,
    history=FLOATS_WITH_GAPS,
    at_ceiling=FLAG,
    unresolved=FLAG,
)


def _with_verdicts(found: Designs) -> Designs:
    """Version 1 stored a pass or a failure for each rule, and took an assumed VMA as measured."""
    return found if "verdict" in found.checks else found.checked_against(found.brief.specification)


DESIGNS = converted(_DESIGNS_AS_STORED, lambda found: found, _with_verdicts)
