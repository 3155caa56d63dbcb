"""The pavement section, and the mixes compared in it."""

from dataclasses import dataclass, field

from ...pavement.examples import example_section
from ...pavement.section import Section
from ...what_if.scenario import Scenario


@dataclass(frozen=True)
class Benchmark:
    """The mix that the workbench was asked to match."""

    key: str
    recipe: Scenario | None  # as built, as it then stood: What-if and the designs change. None for a tested mix.
    added_binders: tuple[str, ...] = ()  # to the brief, for its sake. The user has not priced them.


@dataclass(frozen=True)
class Road:
    """Mixes go by the keys that `engine.project.candidates` gives them, and so does a layer's own mix."""

    section: Section | None = None  # None until the user has taken one
    compared: tuple[str, ...] = ()  # the baseline first. Empty until the user has chosen.
    as_built_va_pct: dict[str, float] = field(default_factory=dict)  # where typed in place of the mix's own
    cost_per_tonne: dict[str, float] = field(default_factory=dict)
    benchmark: Benchmark | None = None

    @property
    def section_in_force(self) -> Section:
        """The user's own, or else the example."""
        return self.section or example_section()
