"""The designs' gradations, cost against stiffness, and the search's convergence."""

import numpy as np
import plotly.graph_objects as go

from ...asphalt.mix import Cases
from ...design.designs import Designs
from ...design.search.reasons import at_load
from ...glossary import COST, MODULUS, quantity
from ...units import System
from .gradation_figure import gradation_chart
from .theme import BLUE, RED, Part, axis, figure, line, plain


def convergence(designs: Designs, system: System) -> go.Figure:
    """A line a run, from the generation in which it first met every limit."""
    stiffest = designs.brief.goal == "stiffest"
    history = designs.history
    if stiffest:
        history = quantity(MODULUS).unit(system).from_internal(history)
    least = "Lowest binder content (%) so far"  # with no prices, the leanest mix stands in for the cheapest
    if designs.brief.has_costs and designs.brief.goal in ("cheapest", "trials"):
        history = quantity(COST).unit(system).from_internal(history)
        least = f"Lowest cost {quantity(COST).unit(system).symbol} so far"
    generations = np.arange(1, len(history) + 1)
    parts = [line(generations, run, f"Run {number}", BLUE, width=1) for number, run in enumerate(history.T, 1)]
    titles = {
        "stiffest": f"Stiffest {quantity(MODULUS).title(system)} so far", "cheapest": least,
        "trials": least, "closest": "Least distance from the existing mix",
        "target": "The miss, with a little for smoothness",
    }  # fmt: skip
    is_wide = designs.brief.goal == "target" and not (history <= 0).any()
    scale: Part = {"type": "log", "exponentformat": "power", "dtick": 1} if is_wide else {}
    y_axis = axis(titles[designs.brief.goal], **scale)
    return figure(parts, xaxis=axis("MVMO generation"), yaxis=y_axis, showlegend=False)


def designs_chart(found: Designs, names: list[str], system: System, restricted_zone: bool = False) -> go.Figure:
    """The 0.45 power chart of the designs with these names."""
    gradations = {name: Cases.from_table(found.only(name)).mix.gradation for name in names}
    return gradation_chart(gradations, found.brief.size, found.brief.esals_million, system, restricted_zone)


def cost_against_stiffness(front: Designs, chosen: str, system: System) -> go.Figure:
    """The cheapest blend at each stiffness, with the `chosen` one marked."""
    modulus = quantity(MODULUS)
    cost = quantity(COST)
    names = front.table["mix_id"]
    x = modulus.unit(system).from_internal(front.table["predicted_mpa"])
    y = cost.unit(system).from_internal(front.table[COST])
    points = line(
        x.tolist(), y.tolist(), "Cheapest", BLUE, width=1, mode="lines+markers", text=list(map(plain, names)),
        marker={"size": 13, "color": [RED if name == chosen else BLUE for name in names]},
        hovertemplate="%{text}: %{x:,.3r} for %{y:.2f}<extra></extra>", unselected={"marker": {"opacity": 1}},
    )  # fmt: skip
    x_axis = axis(f"Predicted {modulus.title(system)} {at_load(front.brief, 0, system)}", tickformat=",")
    return figure([points], 400, xaxis=x_axis, yaxis=axis(cost.title(system)), showlegend=False)
