"""A brief in its parts. A project holds its stockpiles and specifications once, apart from the rest: the request."""

from functools import cache

from ..asphalt.specifications.specification import Specification, m323
from ..design.brief import Brief, example_brief
from ..design.brief_parts import Trial
from ..design.stockpiles import Stockpile


@cache
def example_stockpiles() -> tuple[Stockpile, ...]:
    """Those of the illustrative plant."""
    numbered = enumerate(example_brief().stockpiles, 1)
    return tuple(pile.model_copy(update={"id": f"example-{number}"}) for number, pile in numbered)


@cache
def example_request() -> Brief:
    """What a new project asks for."""
    return request_of(example_brief(), example_stockpiles())


def request_of(brief: Brief, stockpiles: tuple[Stockpile, ...]) -> Brief:
    """The brief without its stockpiles and specification, and with its shares by the ids of these stockpiles."""
    by_id = brief.renamed({pile.name: pile.id for pile in stockpiles}, {})
    return by_id.model_copy(update={"stockpiles": (), "specification": None, "eased_control_pct": None})


def brief_in_force(request: Brief, stockpiles: tuple[Stockpile, ...], specification: Specification | None) -> Brief:
    """The parts as one brief. Whatever in the request cannot apply to them is left out here, but stays in it."""
    names = {pile.id: pile.name for pile in stockpiles}
    standard = specification or m323()
    is_free = request.binder.free and not stockpiles

    def of_the_grades(values: dict[str, float]) -> dict[str, float]:
        return {grade: value for grade, value in values.items() if grade in request.binder_grades}

    def of_the_stockpiles(shares: dict[str, float]) -> dict[str, float]:
        return {names[pile_id]: share for pile_id, share in shares.items() if pile_id in names}

    def if_still_made(batch: Trial | None) -> Trial | None:
        if batch and all(pile_id in names for pile_id, share in batch.shares.items() if share):
            return batch.model_copy(update={"shares": of_the_stockpiles(batch.shares)})
        return None

    trial = if_still_made(request.trial)
    further = filter(None, map(if_still_made, request.batches)) if trial else ()
    existing = None
    if request.existing:
        existing = request.existing.model_copy(update={"shares": of_the_stockpiles(request.existing.shares)})
    binder = {
        "free": is_free,
        "idle_g_sin_delta_kpa": None,
        "costs": of_the_grades(request.binder.costs),
        "pav_g_sin_delta_kpa": of_the_grades(request.binder.pav_g_sin_delta_kpa),
    }
    fields = {
        "goal": "target" if request.goal in ("cheapest", "trials") and not stockpiles else request.goal,
        "nmas_mm": standard.nearest_size(request.nmas_mm),
        "targets": request.targets[:1] if is_free else request.targets,
        "binder": request.binder.model_copy(update=binder),
        "stockpiles": stockpiles,
        "specification": specification,
        "trial": trial,
        "batches": tuple(further),
        "existing": existing,
    }
    return request.model_copy(update=fields)
