"""Trial blends and the optimum binder content, as sentences."""

from collections.abc import Sequence

import pandas as pd

from ...asphalt.specifications.specification import Compaction
from ...asphalt.specifications.verdicts import FAILED
from ...asphalt.trial_estimates import series_contents
from ...glossary import label, quantity
from ...lab.volumetric.binder_design import BinderDesign
from ...lab.volumetric.series import Properties
from ...lab.volumetric.trial_blends import TrialBlend
from ...quantities.rounding import half_up
from ...units import System
from .check_statements import checks_text
from .statements import listed

_BINDER = quantity("pb_pct")
_MOST_NAMED = 4
_PARTS = {"va_pct": "at design voids", "stability_kn": "at peak stability", "gmb": "at peak density"}


def compaction_text(compaction: Compaction | None) -> str:
    """How this traffic's specimens are compacted."""
    if compaction is None:
        return "The specification gives no gyrations or blows."
    if compaction.blows:
        effort = f"{compaction.blows} blows on each face"
    else:
        stages = {"Nini": compaction.nini, "Ndes": compaction.ndes, "Nmax": compaction.nmax}
        effort = ", ".join(f"{stage} {count}" for stage, count in stages.items() if count) + " gyrations"
    return f"Compaction for this traffic: {effort}{' (unconfirmed)' if compaction.unconfirmed else ''}."


def trials_text(blends: Sequence[TrialBlend], standard: str, system: System) -> str:
    """Which of the trial blends are worth going on with."""
    tested = [blend for blend in blends if blend.measured]
    if not blends:
        return "Add a batch and its specimens below, or send trial blends from the Design workbench."
    if not tested:
        return "No batch has air voids yet. Enter the specimens below."
    voids = f"At {tested[0].design_va_pct:g}% voids"
    if promising := [blend.name for blend in tested if blend.is_promising]:
        verb = "is" if len(promising) == 1 else "are"
        return f"{voids}, {_listed(promising)} {verb} expected to meet {standard}, as far as tested."
    failing = [blend for blend in tested if blend.failed]
    if not failing:
        return f"{voids}, no batch can be judged yet. Each needs its size and its VMA, which takes Gsb."
    latest = failing[-1]
    rules = _listed([label(name, system) for name in latest.failed])
    return f"{voids}, no batch is yet expected to meet {standard}. {latest.name} fails {rules}."


def estimate_caveat(blends: Sequence[TrialBlend]) -> str:
    """How the estimates were made."""
    text = "Figures at design voids are estimates by AASHTO R 35."
    if dense := [blend.name for blend in blends if blend.is_below_design_voids]:
        text += (
            f" For a batch below design voids ({_listed(dense)}), R 35's cautious sign is used: VMA loses 0.1 for each"
            " point of voids, where the Asphalt Institute's SP-2 would add it (unconfirmed)."
        )
    return text


def proposal_text(name: str, pb_pct: float) -> str:
    """The four binder contents of R 35."""
    return f"Compact {name} at {_listed([f'{content:.1f}' for content in series_contents(pb_pct)])}% binder."


def optimum_text(design: BinderDesign) -> str:
    """The optimum, or why there is none."""
    optimum = design.optimum
    if optimum.pb_pct is None:
        return optimum.reason
    lead = f"The optimum binder content is {_BINDER.text(optimum.pb_pct)}"
    if len(optimum.parts) == 1:
        return f"{lead}: air voids are {design.design_va_pct:.1f}% at {_exact(optimum.pb_pct)}."
    parts = _listed([f"{_exact(content)} {_PARTS[name]}" for name, content in optimum.parts.items()])
    return f"{lead}, the mean of {parts}."


def verdict_text(properties: Properties, checks: pd.DataFrame, standard: str, system: System) -> str:
    """The mix against its specification at one binder content, with the rules that it fails."""
    headline = checks_text(checks, standard)
    subject = "" if headline.startswith("Against") else "the mix "
    text = f"At {_BINDER.text(properties.get('pb_pct'))} binder, {subject}{headline[0].lower()}{headline[1:]}"
    failed = checks.loc[checks["verdict"] == FAILED, "rule"]
    names = [label(name, system) + (" (estimated)" if name in properties.estimated else "") for name in failed]
    return f"{text} Failed: {', '.join(names)}." if names else text


def chosen_name(design: BinderDesign, is_chosen: bool) -> str:
    """What to call the binder content at which the mix is judged."""
    if is_chosen:
        return "Design binder content"
    return "Optimum" if design.optimum.pb_pct else "Estimated optimum"


def estimates_text(properties: Properties, system: System) -> str:
    """Which values were not measured at this binder content, and why. Nothing if all were."""
    by_reason: dict[str, list[str]] = {}
    for name, note in properties.notes.items():
        by_reason.setdefault(note, []).append(label(name, system))
    return " ".join(f"{note}: {', '.join(names)}." for note, names in by_reason.items())


def stone_contact_text(properties: Properties) -> str:
    """The two VCAs of a stone matrix asphalt, or what they need."""
    if "vca_ratio" not in properties.values:
        return "VCA needs Gmb, the gradation, and the coarse aggregate's Gca and dry-rodded unit weight."
    of_mix, rodded = (quantity(name).text(properties.get(name)) for name in ("vca_mix_pct", "vca_dry_rodded_pct"))
    return f"VCA is {of_mix} in the mix and {rodded} dry-rodded. For stone to bear on stone, the mix's must be lower."


def changed_stockpiles_text(names: Sequence[str]) -> str:
    """That some stockpiles are no longer as they were batched."""
    return (
        f"Changed since the batches were entered: {_listed(names)}. "
        "Gradations and VMA are worked out from the stockpiles as they are now."
    )


def _exact(pb_pct: float) -> str:
    return f"{half_up(pb_pct, 2):.2f}%"


def _listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        return f"{', '.join(names[: _MOST_NAMED - 1])} and {len(names) - _MOST_NAMED + 1} more"
    return listed(names)
