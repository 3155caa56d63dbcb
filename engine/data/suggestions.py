"""The column that an unknown header most likely means. It is only ever suggested, since a near miss may be real."""

import re
from difflib import get_close_matches
from functools import cache

from ..glossary import QUANTITIES, quantity, sieve_opening
from .column_names import fold, understand, unit_named

_LEAST_LIKENESS = 0.8  # difflib's ratio, which two swapped letters in five just reach
_SHORTEST_MISSPELT = 5
_MOST_WORDS = 16
# These make a column something other than the quantity that it names.
_OF_ANOTHER_KIND = re.compile(
    r"(?i)(?<![a-z])(sd|stdev|dev|deviation|cv|cov|error|min|max|minimum|maximum|limit|tolerance|spec|predicted|fitted"
    r"|log|ratio|sin|tan|low|high|diff|difference|reduced|source|supplier|column"
    r"|mass retained|(mixing|compaction) temp(erature)?)(?![a-z])"
)
# Alone in a longer header, these say too little.
_COMMON_WORDS = frozenset({"id", "abs", "rep", "sample", "mixture", "mix", "binder", "modulus", "delta", "specimen"})


def likely_column(header: str) -> str:
    """The product's name for what a misspelt or qualified header may hold, or empty if nothing is near."""
    if _OF_ANOTHER_KIND.search(header) or understand(header):
        return ""
    bare = fold(re.sub(r"[(\[].*?[)\]]|%", "", header))
    if len(bare) >= _SHORTEST_MISSPELT and (near := get_close_matches(bare, _spellings(), 1, _LEAST_LIKENESS)):
        name = _spellings()[near[0]]
    else:
        name = _named_within(header)
    # A rheometer's strain and drift are not the figures that T 378 limits.
    return "" if quantity(name).group == "Test quality" else name


def likely_headers(header: str, name: str) -> list[str]:
    """The headers to offer for a column that may be `name`: one, or one for each unit where the header states none."""
    declared = quantity(name)
    if opening := sieve_opening(name):
        return [f"{opening:g} mm, % {'retained' if 'retain' in header.casefold() else 'passing'}"]
    brackets = re.findall(r"[(\[](.*?)[)\]]", header)
    stated = [unit for text in brackets if (unit := unit_named(text, declared.units))]
    # A header that is understood as it stands was doubted for its values, so its unit may be the fault.
    units = stated[:1] if stated and not understand(header) else declared.units
    return [f"{declared.label} ({unit.symbol})".removesuffix(" ()") for unit in units]


@cache
def _spellings() -> dict[str, str]:
    return {
        fold(spelling): each.name
        for each in QUANTITIES.values()
        if each.group != "Derived"
        for spelling in (each.label, *each.spellings.split(";"))
    }


def _named_within(header: str) -> str:
    """By the longest run of its words that names a quantity, as Air Voids does in "Air Voids (field)"."""
    words = re.findall(r"[^\s_,:;=()\[\]%]+", header)[:_MOST_WORDS]
    for size in range(len(words), 0, -1):
        for start in range(len(words) - size + 1):
            run = " ".join(words[start : start + size])
            says_enough = len(fold(run)) > 1 and fold(run) not in _COMMON_WORDS
            if says_enough and (meaning := understand(run)) and not meaning.part:
                is_sieve = meaning.name not in QUANTITIES
                if not is_sieve or re.search(r"(?i)pass|sieve|retain|#|\bno\b|\bp\d", header):
                    return meaning.name
    return ""
