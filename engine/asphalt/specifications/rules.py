"""One limit on one quantity, as a file states it and as it applies at a design traffic."""

import math
import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from ...documents import Part
from ...errors import InputError
from ...glossary import QUANTITIES, SIEVES, quantity, sieve_column, sieve_opening
from ...quantities.quantity import Quantity

MOST_ESALS_MILLION = 1000
_OPENINGS_MM = (0.001, 200)

# No file is read into a derived quantity, so a column of the user's own may share its label.
_READABLE = [each for each in QUANTITIES.values() if each.group != "Derived"]
_BY_HEADING = (
    {spelling.strip().casefold(): each.name for each in _READABLE for spelling in each.spellings.split(";") if spelling}
    | {each.label.casefold(): each.name for each in _READABLE}
    | {heading.casefold(): sieve_column(opening) for opening, heading in SIEVES.items()}
)
_METRIC_SIEVE = re.compile(r"(?i)(?:passing )?(\d+(?:\.\d+)?) ?mm")

Traffic = Annotated[float, Field(ge=0)]  # in million ESALs


class Limit(NamedTuple):
    """The range allowed for one quantity, in that quantity's unit. An open end is infinite."""

    rule: str  # the name of the quantity that it limits
    low: float = -math.inf
    high: float = math.inf
    unconfirmed: bool = False


class Rule(Part):
    """A limit as a file states it. It applies from its traffic until a later rule on the quantity takes over."""

    on: str = Field(min_length=1, max_length=100)  # a column of the glossary, or the heading of one of the user's own
    from_esals_million: Traffic = 0
    low: float | None = None
    high: float | None = None
    unconfirmed: bool = False

    @property
    def limit(self) -> Limit:
        """The range allowed. On a quantity that is never negative, a minimum of zero counts as none."""
        limits_nothing = self.low == 0 and quantity(self.on).limits[0] >= 0
        low = -math.inf if self.low is None or limits_nothing else self.low
        high = math.inf if self.high is None else self.high
        return Limit(self.on, low, high, self.unconfirmed)

    @field_validator("on")
    @classmethod
    def _by_its_column_name(cls, name: str) -> str:
        """A rule on "VMA" or "No. 8" would otherwise wait for a column of the user's own, and never be judged."""
        if name in QUANTITIES:
            return name
        if sieve := _METRIC_SIEVE.fullmatch(name):
            return sieve_column(float(sieve[1]))
        return _BY_HEADING.get(name.casefold(), name)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        declared = quantity(self.on)
        if declared.is_text:
            raise ValueError(f"{declared.label} is not a number, so it cannot have a minimum or a maximum")
        opening = sieve_opening(self.on)
        if opening is not None and not _OPENINGS_MM[0] <= opening <= _OPENINGS_MM[1]:
            raise ValueError(f"no sieve has an opening of {opening:g} mm")
        # Agencies write an open end as 0 or 100, even where no mix could reach it.
        lowest = min(declared.limits[0], 0)
        highest = max(declared.limits[1], 100)
        for end in (self.low, self.high):
            if end is not None and not lowest <= end <= highest:
                raise ValueError(f"{declared.label} cannot be {declared.text(end)}")
            if end and 0 < end < 1 and declared.group == "Result" and _is_a_high_percentage(declared):
                raise ValueError(f"{declared.label} is in %, so write {100 * end:.6g} and not {end:g}")
        if self.limit.low > self.limit.high:
            raise ValueError(f"the minimum of {declared.label} is above its maximum")
        return self


def _is_a_high_percentage(declared: Quantity) -> bool:
    """TSR is often written as a ratio, and every mix would pass a minimum of 0.8%."""
    return declared.unit().symbol == "%" and declared.limits[0] > 1


def checked_traffic(esals_million: float) -> float:
    """The design traffic, in million ESALs. Raises `InputError` if no road could have it."""
    if not 0 <= esals_million <= MOST_ESALS_MILLION:
        raise InputError(f"Traffic is {esals_million:,.10g} million ESALs. It must be from 0 to 1,000 million.")
    return esals_million


def in_force(rules: Sequence[Rule], esals_million: float) -> list[Limit]:
    """The limits at this design traffic, in the order in which the rules first name them."""
    checked_traffic(esals_million)
    reached = [rule for rule in rules if rule.from_esals_million <= esals_million]
    by_traffic = sorted(reached, key=lambda rule: rule.from_esals_million)
    latest = {rule.on: rule for rule in by_traffic}  # a later rule replaces an earlier one
    quantities = dict.fromkeys(rule.on for rule in reached)
    return [latest[name].limit for name in quantities]


def without_repeats(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """A validator that refuses two rules on one quantity from one traffic."""
    keys = [(rule.on, rule.from_esals_million) for rule in rules]
    for name, traffic in keys:
        if keys.count((name, traffic)) > 1:
            raise ValueError(f"{quantity(name).label} is limited twice at the same traffic")
    return rules
