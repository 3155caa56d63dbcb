"""The job-mix formula of the laboratory's open mix, gathered from the steps before it."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from ..asphalt.binders import recycling
from ..asphalt.binders.grades import grade_name
from ..asphalt.specifications.checks import UNCONFIRMED
from ..asphalt.specifications.rounding import reported
from ..asphalt.specifications.specification import Limit
from ..asphalt.specifications.verdicts import EXPECTED, FAILED, NOT_JUDGED, PASSED, Basis
from ..design.batching import Batch, weigh
from ..design.formula import Figure, Formula, Material, Sieve
from ..design.stockpiles import Stockpile
from ..errors import InputError
from ..glossary import label, quantity, sieve_opening
from ..lab.performance.results import Result
from ..lab.volumetric.series import Properties
from ..output.formula import proportions
from ..output.reports.document import Report
from ..output.text.laboratory_statements import changed_stockpiles_text
from ..output.text.performance_statements import content_text
from .balancing import Balance, balance, performance_at
from .followed import FollowedMix, open_mix
from .lab_mixes import changed_stockpiles, mix_in_hand
from .request import example_stockpiles
from .state import Project

_ALWAYS_SHOWN = ("pb_pct", "gsb", "gmm", "gmb", "va_pct", "vma_pct", "vfa_pct")
_SHOWN_IF_KNOWN = (
    "binder_replacement_pct", "pbe_pct", "gb", "gsa", "gse", "dust_ratio", "gmm_nini_pct", "gmm_nmax_pct",
    "vca_mix_pct", "vca_dry_rodded_pct", "crushed_one_pct", "crushed_two_pct", "faa_pct", "sand_equivalent_pct",
    "flat_elongated_pct", "stability_kn", "flow_mm", "tsr_pct", "draindown_pct",
)  # fmt: skip


def formula_of(project: Project) -> Formula:
    """As far as the mix has got. Whatever is not known yet is left blank, and its rule is not judged."""
    mix = open_mix(project)
    properties = mix.design or mix.chosen.aggregate
    checks = mix.checks(properties) if mix.design_checks is None else mix.design_checks
    figures = _figures(mix, properties, checks)
    if stated_pct := balance(project).stated_pct:
        figures = _with_performance(figures, mix, performance_at(project, stated_pct))
        figures |= _binder_parts(mix, stated_pct, figures["pb_pct"].basis)
    submission = project.submission
    typed = submission.tolerances.get(specification_key(mix), {})
    tolerances = mix.specification.tolerances | typed
    has_rap = any(pile.pb_pct for pile in mix.stockpiles)
    blended = properties.get("blended_high_c"), properties.get("blended_low_c")
    return Formula(
        name=mix.name,
        is_simulated=balance(project).is_simulated,
        is_illustrative=bool(mix.stockpiles) and all(map(_is_illustrative, mix.stockpiles)),
        particulars=submission.particulars_of(mix.id),
        specification=mix.specification.name,
        nmas_mm=mix.nmas_mm,
        esals_million=mix.esals_million,
        size_label=mix.size.label if mix.size else "",
        compaction=mix.compaction,
        materials=tuple(_material(project, pile, mix.shares[pile.id]) for pile in mix.stockpiles),
        sieves=tuple(Sieve(each, tolerances.get(each.name, math.nan), each.name in typed) for each in _sieves(figures)),
        virgin_grade=mix.grade,
        blended_grade=grade_name(*blended) if has_rap and np.isfinite(blended).all() else "",
        figures=tuple(figure for name, figure in figures.items() if not sieve_opening(name)),
        binder_tolerance=tolerances.get("pb_pct", math.nan),
        is_binder_tolerance_typed="pb_pct" in typed,
        cautions=(*_cautions(project, mix), *_doubtful_specimens(balance(project))),
        disclosures=tuple(_disclosures(balance(project))),
    )


def specification_key(mix: FollowedMix) -> str:
    """What the user's tolerances for this mix's specification are kept under."""
    return mix.specification.id or "m323"


def moisture_of(project: Project, pile: Stockpile) -> float | None:
    """In % of the dry mass. That of a stockpile which only a mix holds, as the example's, is kept with the formula."""
    is_held = any(each.id == pile.id for each in project.stockpiles)
    return pile.moisture_pct if is_held else project.submission.moisture_pct.get(pile.id, pile.moisture_pct)


def batch_of(project: Project, formula: Formula) -> Batch:
    """A batch of the open mix, at the binder content that its formula states."""
    mix = open_mix(project)
    if math.isnan(formula.pb_pct):
        raise InputError("Batch weights and cold feeds need the design binder content.")
    plant = mix.chosen.plant
    if plant is None:
        return weigh(["Aggregate"], mix.gradation, np.array([100.0]), np.zeros(1), formula.pb_pct, project.batch_mass_g)
    return weigh(plant.names, plant.gradation, _shares(mix), plant.binder, formula.pb_pct, project.batch_mass_g)


def proportions_of(project: Project) -> Report:
    """The open mix's batch weights and cold feeds."""
    formula = formula_of(project)
    batch = batch_of(project, formula)
    return proportions.report(formula, batch, project.submission.production_t_per_h, project.system)


def _shares(mix: FollowedMix) -> np.ndarray:
    shares = np.array(list(mix.shares.values()))
    return 100 * shares / shares.sum()


def _is_illustrative(pile: Stockpile) -> bool:
    return any(
        (pile.name, pile.gsb, pile.passing) == (each.name, each.gsb, each.passing) for each in example_stockpiles()
    )


def _material(project: Project, pile: Stockpile, share_pct: float) -> Material:
    def number(value: float | None) -> float:
        return math.nan if value is None else value

    return Material(
        name=pile.name,
        source=project.submission.sources.get(pile.id, ""),
        share_pct=share_pct,
        gsb=pile.gsb,
        absorption_pct=number(pile.absorption_pct),
        pb_pct=number(pile.pb_pct),
        binder_grade=pile.binder_grade or "",
        moisture_pct=number(moisture_of(project, pile)),
    )


def _figures(mix: FollowedMix, properties: Properties, checks: pd.DataFrame) -> dict[str, Figure]:
    """Every quantity that a rule limits, and the usual ones besides."""
    known = [
        name for name in (*_SHOWN_IF_KNOWN, *filter(sieve_opening, properties.values)) if name in properties.values
    ]
    figures = {}
    for name in (*_ALWAYS_SHOWN, *known, *checks["rule"]):
        basis: Basis = "estimated" if name in properties.estimated else "measured"
        figures[name] = Figure(name, properties.get(name), basis, note=properties.notes.get(name, ""))
    for row in checks.itertuples():
        note = row.note.replace(UNCONFIRMED, "").strip(". ")
        if row.verdict == EXPECTED:  # the check adds only that it is an estimate
            note = figures[row.rule].note or note
        figures[row.rule] = replace(
            figures[row.rule], value=row.value, low=row.low, high=row.high, margin=row.margin, verdict=row.verdict,
            is_unconfirmed=UNCONFIRMED in row.note, note=note,
        )  # fmt: skip
    return figures | _not_measured(mix, figures)


def _not_measured(mix: FollowedMix, figures: dict[str, Figure]) -> dict[str, Figure]:
    """The figures that look like results of tests, but are not."""
    weaker = {}
    if mix.pb_pct and not (mix.optimum.pb_pct or mix.chosen.batch.design_pb_pct):
        binder = figures["pb_pct"]
        verdict = EXPECTED if binder.verdict == PASSED else binder.verdict
        weaker["pb_pct"] = replace(binder, basis="estimated", verdict=verdict)
    stated = mix.chosen.batch.stated
    if "gb" in figures and mix.chosen.given_gb is None:
        weaker["gb"] = replace(figures["gb"], basis="assumed")
    is_from_gse = any(pile.gsa is None and pile.absorption_pct is None for pile in mix.stockpiles)
    if "gsa" in figures and "gsa" not in stated and is_from_gse:
        weaker["gsa"] = replace(figures["gsa"], basis="estimated")
    return weaker


def _with_performance(figures: dict[str, Figure], mix: FollowedMix, results: list[Result]) -> dict[str, Figure]:
    """The balanced design's results outrank the series' own. A limit that is not the specification's is marked."""
    specified = mix.chosen.design.limits
    tested = {
        result.name: _performance(result, is_own_limit=result.limit is not None and result.limit not in specified)
        for result in results
        if result.basis or result.limit
    }
    return {name: figure for name, figure in figures.items() if name != "passes" or not tested} | tested


def _performance(result: Result, is_own_limit: bool) -> Figure:
    limit = result.limit or Limit(result.name)
    value = float(reported(result.name, np.array(result.value), result.limit))
    verdicts = {True: PASSED if result.basis == "measured" else EXPECTED, False: FAILED, None: NOT_JUDGED}
    notes = {
        "measured": "",
        "estimated": "Read between two tested binder contents",
        None: "No finished test at this binder content, or on both sides of it",
    }
    return Figure(
        result.name,
        value,
        result.basis or "measured",
        low=limit.low if math.isfinite(limit.low) else math.nan,
        high=limit.high if math.isfinite(limit.high) else math.nan,
        margin=min(value - limit.low, limit.high - value),
        verdict=verdicts[result.is_met] if result.limit else "",
        is_unconfirmed=limit.unconfirmed,
        is_own_limit=is_own_limit,
        note="A test reached the rut limit early" if result.ended_early else notes[result.basis],
        is_at_least=result.is_at_least,
        passes=result.passes,
    )


def _binder_parts(mix: FollowedMix, pb_pct: float, basis: Basis) -> dict[str, Figure]:
    """The RAP's binder and the virgin binder, in % of the mix. As they are printed, they add up to the total."""
    if not any(pile.pb_pct for pile in mix.stockpiles):
        return {}
    carried = np.array([recycling.binder_per_aggregate(pile.pb_pct or 0.0) for pile in mix.stockpiles])
    from_rap = quantity("rap_binder_pct").rounded((1 - pb_pct / 100) * _shares(mix) @ carried)
    parts = {"rap_binder_pct": from_rap, "virgin_pb_pct": pb_pct - from_rap}
    return {name: Figure(name, float(value), basis) for name, value in parts.items()}


def _sieves(figures: dict[str, Figure]) -> list[Figure]:
    """Coarsest first. Of those that pass everything, only the finest is kept, and any that a rule limits."""
    sieves = sorted((each for each in figures.values() if sieve_opening(each.name)), key=_coarsest_first)
    passing_all = [each for each in sieves if each.value >= 100 - 1e-9]
    return [each for each in sieves if each.verdict or each not in passing_all[:-1]]


def _coarsest_first(sieve: Figure) -> float:
    return -(sieve_opening(sieve.name) or 0)


def _cautions(project: Project, mix: FollowedMix) -> Iterator[str]:
    used = {pile.name for pile in mix.stockpiles}
    if changed := [name for name in changed_stockpiles(project, mix_in_hand(project)) if name in used]:
        yield changed_stockpiles_text(changed)
    binder = quantity("pb_pct")
    optimum, chosen = mix.optimum.pb_pct, mix.chosen.batch.design_pb_pct
    if mix.pb_pct is None:
        yield "There is no design binder content yet. Test a binder series, or enter one."
    elif optimum is None:
        how = "chosen by the designer" if chosen else "an estimate by R 35"
        yield f"The binder content is {how}: the specimens do not settle an optimum."
    elif chosen and binder.number(chosen) != binder.number(optimum):
        yield f"The designer chose {binder.text(chosen)} binder. The volumetric optimum is {binder.text(optimum)}."


def _doubtful_specimens(balanced: Balance) -> Iterator[str]:
    """A bad replicate might make a pass, and a result that is off the sheet might be a failure."""
    if names := dict.fromkeys(label(stray.name) for stray in balanced.strays):
        yield f"A replicate that is far from the others is counted in: {'; '.join(names)}."
    if count := int(balanced.every_specimen["pb_pct"].isna().sum()):
        yield f"Cracking and rutting specimens that are not counted, for want of a binder content: {count}."


def _disclosures(balanced: Balance) -> Iterator[str]:
    """What a reviewer needs in order to arrive at the same figures."""
    mix = balanced.mix
    if mix.pb_pct and round(mix.pb_pct, 2) != balanced.stated_pct:
        yield f"The volumetrics are read at {content_text(mix.pb_pct)} binder, before it is rounded."
    left_out = Counter(name for _, name in balanced.left_out)
    tested = Counter(name for _, name in balanced.countable)
    if left_out:
        counts = (f"{label(name)}, {count} of {tested[name]}" for name, count in left_out.items())
        yield f"Replicates that the designer left out: {'; '.join(counts)}."
