"""Sentences about a balanced design."""

import math

from ...asphalt.specifications.specification import Limit
from ...glossary import quantity
from ...lab.performance.hamburg import STRIPPING_RATIO, Rutting
from ...lab.performance.ideal_ct import Cracking, fracture_energy
from ...lab.performance.limits import CT_INDEX, RUT_DEPTH, STRENGTH
from ...lab.performance.replicates import Stray
from ...lab.performance.results import Result, chance_of_all
from ...lab.performance.scatter import USUAL_SCATTER
from ...lab.performance.window import Span, Window
from ...quantities.rounding import half_up
from ...units import System
from .statements import listed

CHANCE = (
    "The chance is that a new set of as many specimens would pass. It rests on your replicates' scatter, pooled with "
    f"the usual {100 * USUAL_SCATTER:g}%, which counts for most when they are few. "
    "Another laboratory would differ by more."
)
_SUREST_PCT = 99


def content_text(binder_pct: float) -> str:
    """A binder content to a hundredth, without a last zero."""
    return f"{half_up(binder_pct, 2):.2f}".removesuffix("0") + "%"


def chance_text(chance: float) -> str:
    """Never a certainty, which a few replicates cannot give."""
    if math.isnan(chance):
        return "–"
    percent = int(half_up(100 * chance, 0))
    if percent > _SUREST_PCT:
        return f"over {_SUREST_PCT}%"
    return f"{percent}%" if percent else "under 1%"


def limit_text(limit: Limit, system: System) -> str:
    """Such as "at least 70", with the digits that it was given."""
    unit = quantity(limit.rule).unit(system)
    low, high = (f"{float(f'{unit.from_internal(end):.5g}'):,.10g}" for end in (limit.low, limit.high))
    if math.isinf(limit.high):
        text = f"at least {low}"
    else:
        text = f"at most {high}" if math.isinf(limit.low) else f"{low} to {high}"
    return f"{text} {unit.symbol}".rstrip() + (" (unconfirmed)" if limit.unconfirmed else "")


def window_text(window: Window, optimum_pct: float | None) -> str:
    """The headline: where the mix passes, or why it does not."""
    if not window.by_rule:
        return "No result has both a limit and a binder content yet."
    if never := [name for name, spans in window.by_rule.items() if not spans]:
        return f"There is no window: the {_listed(never)} passes at no binder content that was tested."
    if not window.spans:
        alone = [f"the {_name(name)} passes {_spans_text(spans)}" for name, spans in window.by_rule.items()]
        return f"There is no window: {', and '.join(alone)}."
    subject = f"The {_listed(list(window.by_rule))} {'pass' if len(window.by_rule) > 1 else 'passes'}"
    text = f"{subject} {_spans_text(window.spans)} binder."
    if optimum_pct is None:
        return text
    side = "inside" if any(span.holds(optimum_pct) for span in window.spans) else "outside"
    return f"{text} The volumetric optimum of {content_text(optimum_pct)} is {side} that window."


def window_caveats(window: Window) -> str:
    """What the window leaves open."""
    sentences = []
    if window.by_rule and window.untested:
        sentences.append(f"It takes no account of the {_listed(list(window.untested))}, for want of results.")
    if len(window.spans) > 1:
        sentences.append("The means rise and fall, so check their replicates.")
    if window.spans:
        first, last = window.spans[0], window.spans[-1]
        open_ends = [word for word, rule in (("leaner", first.low_rule), ("richer", last.high_rule)) if not rule]
        if open_ends:
            sentences.append(f"The tests stop there, so a {' or '.join(open_ends)} mix may pass too.")
    elif window.by_rule:
        sentences.append("Test other binder contents, or change the binder grade, the RAP or the blend.")
    return " ".join(sentences)


def set_text(results: list[Result]) -> str:
    """The headline for specimens that are judged as one set."""
    judged = [result for result in results if result.is_met is not None]
    if not judged:
        return "No result can be judged against a limit yet."
    if failed := [result.name for result in judged if not result.is_met]:
        return f"These specimens fail on the {_listed(failed)}."
    text = f"These specimens pass on the {_listed([result.name for result in judged])}."
    chance = chance_of_all(judged)
    return text if math.isnan(chance) else f"{text} The chance that another set would is {chance_text(chance)}."


def stray_text(stray: Stray, specimen: str, system: System) -> str:
    """Why a replicate is flagged."""
    declared = quantity(stray.name)
    value, others = (declared.text(each, system) for each in (stray.value, stray.others))
    opening = f"{specimen} has a {_name(stray.name)} of {value}, against {others} for"
    if stray.is_of_pair:
        return f"{opening} its twin. Either may be bad, so test a third."
    return f"{opening} the other replicates. That is more than scatter explains."


def cracking_text(curve: Cracking, thickness_mm: float, diameter_mm: float, system: System) -> str:
    """The figures that a CT index is made of."""
    if math.isnan(curve.its_kpa):
        return ""
    peak = quantity("load_kn").text(curve.peak_kn, system)
    text = f"The peak of {peak} gives a tensile strength of {quantity(STRENGTH).text(curve.its_kpa, system)}."
    if math.isnan(curve.ct_index):
        return text
    energy = fracture_energy(curve.work_j, thickness_mm, diameter_mm)
    return (
        f"{text} Gf is {energy:,.0f} J/m², l75 is {curve.falls_mm[1]:.2f} mm and |m75| is {curve.slope:.2f} kN/mm, "
        f"so the CT index is {quantity(CT_INDEX).text(curve.ct_index)}."
    )


def rutting_text(curve: Rutting, system: System) -> str:
    """The rut at the last pass, and whether the specimen strips."""
    if curve.creep is None:
        return ""
    rut = quantity(RUT_DEPTH).text(curve.rut_at(curve.last_pass), system)
    text = f"The rut is {rut} at the last of {curve.last_pass:,.0f} passes."
    if curve.stripping:
        return f"{text} The creep line meets the stripping line at {curve.sip_passes:,.0f} passes."
    return (
        f"{text} There is no stripping inflection point: that needs a slope {STRIPPING_RATIO:g} times the creep "
        "slope (unconfirmed)."
    )


def _name(name: str) -> str:
    """Within a sentence. An abbreviation, or the user's own name, keeps its capitals."""
    text = quantity(name).label
    return text.lower() if text != name and text[1:].islower() else text


def _listed(names: list[str]) -> str:
    return listed([_name(name) for name in names])


def _spans_text(spans: tuple[Span, ...]) -> str:
    texts = []
    for span in spans:
        low, high = content_text(span.low), content_text(span.high)
        texts.append(f"at {low}" if low == high else f"from {low} to {high}")
    return " and ".join(texts)
