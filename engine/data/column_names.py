"""What a column's header means."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import permutations
from types import MappingProxyType

from ..glossary import MODULUS, QUANTITIES, SHEAR_MODULUS, SIEVES, Quantity, sieve_column, sieve_opening
from ..units import FREQUENCIES, KILOPASCALS, PERCENT, Unit

STORAGE, LOSS = "storage", "loss"

# Primes are the one punctuation that matters: E′ and E″ are not E.
_DOUBLE_PRIME = re.compile(r"""(?<![\w'"])([eg]) ?(?:['′’]{2}|["”])""")
_PRIME = re.compile(r"""(?<![\w'"])([eg]) ?['′’]""")


@dataclass(frozen=True)
class Meaning:
    """The column that a header names, and its unit."""

    name: str
    unit: Unit | None = None  # None where the header does not say
    retained: bool = False  # a sieve given as cumulative % retained
    part: str = ""  # `STORAGE` or `LOSS`, for a header that names only that part of a complex modulus


@lru_cache(4096)  # the same units and headers are folded for every cell that might be a header
def fold(header: str) -> str:
    """A header without the case, spacing and punctuation that carry no meaning."""
    text = unicodedata.normalize("NFKC", header.replace("º", "°")).casefold()
    text = _PRIME.sub(r"\1prime", _DOUBLE_PRIME.sub(r"\1doubleprime", text))
    return re.sub(r"[\W_]", "", text.replace("*", "star").replace("%", "pct"))


def unit_named(text: str, units: tuple[Unit, ...]) -> Unit | None:
    """The one of these units that the text spells, if any."""
    folded = fold(text)
    return next((unit for unit in units if folded and folded in map(fold, (unit.symbol, *unit.spellings))), None)


def _spelled_out(quantity: Quantity) -> Iterator[tuple[str, Meaning]]:
    names = [fold(name) for name in (quantity.label, *quantity.spellings.split(";")) if name]
    # "Air voids, Va" and "Dynamic modulus |E*|" give the same thing two names.
    doubled = [first + second for first, second in permutations(names[:10], 2) if len(first + second) > 5]
    for name in names + doubled:
        yield name, Meaning(quantity.name)
        for unit in quantity.units:
            for symbol in filter(None, map(fold, (unit.symbol, *unit.spellings))):
                yield name + symbol, Meaning(quantity.name, unit)
                yield f"{name}in{symbol}", Meaning(quantity.name, unit)
                if quantity.units is PERCENT:  # as in "% air voids"
                    yield symbol + name, Meaning(quantity.name, unit)


def _parts_spelled_out() -> Iterator[tuple[str, Meaning]]:
    """With no symbol, a storage modulus in Pa or kPa is a binder's, and any other is a mix's."""
    for part, prime, adjective in ((STORAGE, "′", "storage"), (LOSS, "″", "loss")):
        for name, spellings in (
            (SHEAR_MODULUS, f"G{prime}; {adjective} modulus; shear {adjective} modulus"),
            (MODULUS, f"E{prime}; {adjective} modulus"),
        ):
            for form, meaning in _spelled_out(replace(QUANTITIES[name], label="", spellings=spellings)):
                is_small_unit = meaning.unit is not None and meaning.unit.symbol in ("Pa", "kPa")
                if name == SHEAR_MODULUS or "prime" in form or not is_small_unit:
                    yield form, replace(meaning, part=part)


_SPECIAL = {
    "Binder %": Meaning("pb_pct"),
    "Strain": None,  # a rheometer's is in %
    "Strain (%)": None,
    **{
        name + unit: Meaning("frequency_hz", FREQUENCIES[1])
        for name in ("Angular frequency", "Ang. frequency", "ω", "omega")
        for unit in ("", "(rad/s)", "(1/s)")
    },
    # No mix's modulus is given in such small units.
    **{f"Complex modulus ({unit.symbol})": Meaning(SHEAR_MODULUS, unit) for unit in KILOPASCALS if unit.scale <= 1},
}
_READABLE = [quantity for quantity in QUANTITIES.values() if quantity.group != "Derived"]
_MEANINGS = MappingProxyType(
    {form: meaning for quantity in _READABLE for form, meaning in _spelled_out(quantity)}
    | dict(_parts_spelled_out())
    | {fold(header): meaning for header, meaning in _SPECIAL.items()}
    | {fold(quantity.name): Meaning(quantity.name, quantity.units[0]) for quantity in _READABLE}
)

_BY_US_NAME = MappingProxyType(
    {re.sub(r"No\. | in| ", "", name) + ("in" if "in" in name else ""): opening for opening, name in SIEVES.items()}
    | {"1.5in": 37.5, "10": 2.0, "20": 0.85, "40": 0.425, "80": 0.18}
)
_SIEVE_WORDS = (
    r"individual|cumulative|cum\b\.?|percent|pct|passing|pass\b\.?|finer|"
    r"retained|ret\b\.?|sieve|from|\bon\b|the|[%()\[\]:]"
)
_SHORTHAND = MappingProxyType({"34": "3/4in", "38": "3/8in", "12": "1/2in"})


def every_header() -> list[str]:
    """A header for each quantity that can be read, in each of its units."""
    named = [f"{each.label} ({unit.symbol})".removesuffix(" ()") for each in _READABLE for unit in each.units]
    return named + [f"{opening:g} mm, % {kind}" for kind in ("passing", "retained") for opening in SIEVES]


@lru_cache(4096)  # finding the header asks about the same cells many times
def understand(header: str) -> Meaning | None:
    """The quantity and unit that a header names, or None if it is not one of the product's."""
    if not 0 < len(header) < 100:
        return None
    if opening := sieve_opening(header.strip().lower().replace(",", ".")):
        return Meaning(sieve_column(opening))
    return _MEANINGS.get(fold(header)) or _understand_sieve(header)


def quantity_named(header: str) -> str:
    """The product's column that a header names, or nothing."""
    meaning = understand(header)
    return meaning.name if meaning else ""


def quantities_named(headers: Iterable[str]) -> set[str]:
    """The product's columns that these headers name."""
    return set(map(quantity_named, headers)) - {""}


def _understand_sieve(header: str) -> Meaning | None:
    text = unicodedata.normalize("NFKC", header).casefold().replace("⁄", "/").replace("_", " ")
    text = re.sub(r",(?=\d)", ".", text).replace(",", " ")
    text = re.sub(r"mic(rons?|romet(er|re)s?)?\b\.?|μ(?!m)", "μm", text)
    text = re.sub(r"num(ber)?\.?(?= ?\d)", "no.", text)
    size = re.sub(r"\s", "", re.sub(_SIEVE_WORDS, "", text))
    size = re.sub(r"(\"|''|′′|”|inch(es)?|in\.)", "in", size).replace("-", "")
    retained = bool(re.search(r"\bret(ained|\b)", text))
    opening = None
    if short := re.fullmatch(r"(p|ρ|rho|r)([\d./]+)", size):
        letter, figures = short.groups()
        size = _SHORTHAND.get(figures, figures)
        opening = _BY_US_NAME.get(size)
        # In Witczak's notation ρ is % retained, except on the No. 200 sieve.
        retained |= letter == "r" or (letter in ("ρ", "rho") and size != "200")
    size = size.removeprefix("p")
    if metric := re.fullmatch(r"(?:(?:no\.?|#)\d+|[\d/]+in)?(\d*\.?\d+)(mm|μm|um)(?:(?:no\.?|#)\d+|[\d/]+in)?", size):
        # Spaces are gone, so "No. 4 (4.75 mm)" is read again from the header itself.
        figure = re.search(r"(\d*\.?\d+)\W*(mm|μm|um)", text)
        opening = _standard(float(figure[1]) / (1 if metric[2] == "mm" else 1000)) if figure else None
    elif numbered := re.fullmatch(r"(?:no\.?|#)(\d+)|([\d./]+in)|(\d+/\d+)|(200|100)", size):
        number, inches, bare_fraction, bare_number = numbered.groups()
        opening = _BY_US_NAME.get(number or inches or bare_number or f"{bare_fraction}in")
    elif opening is None and re.fullmatch(r"\d*\.?\d+", size) and _standard(float(size)) in SIEVES:
        opening = _standard(float(size))
    return Meaning(sieve_column(opening), retained=retained) if opening else None


def _standard(opening_mm: float) -> float:
    """12.7 mm and 0.074 mm are old names of standard sieves."""
    return next((standard for standard in SIEVES if abs(opening_mm / standard - 1) < 0.02), opening_mm)
