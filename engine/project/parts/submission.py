"""What a job-mix formula says besides the mix."""

from dataclasses import dataclass, field

OF_ONE_MIX = (
    "date",
    "number",
    "additives",
    "compaction",
    "remarks",
)  # the other particulars serve every mix of the project


@dataclass(frozen=True)
class Submission:
    """Only what the user has typed. Particulars are keyed as in `engine.design.formula.PARTICULARS`."""

    particulars: dict[str, str] = field(default_factory=dict)
    particulars_of_mixes: dict[str, dict[str, str]] = field(default_factory=dict)  # by the mix's id
    sources: dict[str, str] = field(default_factory=dict)  # the quarry or supplier, by the stockpile's id
    tolerances: dict[str, dict[str, float]] = field(default_factory=dict)  # by the specification's id, and the column
    moisture_pct: dict[str, float] = field(default_factory=dict)  # by id, of stockpiles that only a mix holds
    production_t_per_h: float = 200.0

    def particulars_of(self, mix_id: str) -> dict[str, str]:
        """The project's, with those of one mix."""
        return self.particulars | self.particulars_of_mixes.get(mix_id, {})
