"""One limit on one quantity, as a file states it and as it applies at a design traffic."""

import math
from collections.abc import Sequence
from typing import Annotated, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from ...documents import Part
from ...errors import InputError
from ...glossary import QUANTITIES, quantity, sieve_opening

MOST_ESALS_MILLION = 1000
_OPENINGS_MM = (0.001, 200)

# No file is read into a derived quantity, so a column of the user's own may share its label.
_BY_LABEL = {each.label.casefold(): name for name, each in QUANTITIES.items() if each.group != "Derived"}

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
        """A rule on "VMA" would otherwise wait for a column of the user's own, and never be judged."""
        return _BY_LABEL.get(name.casefold(), name)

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
        if self.limit.low > self.limit.high:
            raise ValueError(f"the minimum of {declared.label} is above its maximum")
        return self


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
