"""The open mix's gradation, small enough to stand beside the profiler."""

from engine.asphalt.specifications.checks import size_of
from engine.output.figures.gradation_figure import gradation_chart
from engine.what_if.scenario import Scenario
from widgets.common import show
from widgets.shell.state import project

_HEIGHT = 200


def show_gradation(scenario: Scenario) -> None:
    work = project()
    size = size_of(scenario.case, work.brief.standard)
    chart = gradation_chart({scenario.name: scenario.case.mix.gradation}, size, work.brief.esals_million, work.system)
    show.chart(chart.update_layout(height=_HEIGHT, showlegend=False), "Gradation")
