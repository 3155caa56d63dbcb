"""What a header or a title says beside a quantity's name: a load, a replicate, a material."""

import math
import re
from typing import NamedTuple

from ...data.column_names import fold, quantity_named, unit_named
from ...glossary import CONDITION, MODULUS, READINGS, SHEAR_MODULUS, quantity
from ...units import FREQUENCIES, MEGAPASCALS, TEMPERATURES

_NUMBER = r"(?:\d+(?:[.,]\d+)?|\.\d+)"
# Any dash is a minus where a word does not lead up to it. In "Mix A - 10 °C" it is a separator.
_MINUS = re.compile(r"(^|\bat |[(\[@=:] ?)[-−–—‐‑] ?(?=\d)|(?<![^\W_])[–—‐‑](?=\d)")
# A hyphen that follows a name is a separator: Study-10-4C is at 4 °C, and Study-10--4C at -4 °C.
_TEMPERATURE = re.compile(
    rf"((?:(?<![^\W_])[-−]|(?<![^\W_])(?<!\d[.,])){_NUMBER})\s?((?:[°º]\s?|deg\.?\s?)?[CF]|[°º])(?![^\W_])", re.I
)
PER_SECOND = "s⁻¹"  # cycles or radians, which is left to be settled
_FREQUENCY = re.compile(rf"(?<![^\W_])({_NUMBER})\s?(Hz|rad/s|{PER_SECOND})(?![^\W_])", re.I)
_SPACED_DASH = re.compile(rf" ?[-−–—] (?=-?{_NUMBER} ?[°º]? ?[CF]\b)")
_REPLICATE = re.compile(r"\b(?:rep(?:licate)?|spec(?:imen)?|sample|test|run|trial)[\s.#_-]*(?:no\.?\s*)?\d+\b", re.I)
_RESULTS = (
    ("Phase angle", r"phase(\s+angles?)?|φ"),
    (quantity(SHEAR_MODULUS).label, r"((complex|dynamic)\s+)?shear\s+modul(us|i)|\|?G\*\|?"),
    (quantity(MODULUS).label, r"((dynamic|complex)\s+)?modul(us|i)|\|?E\*\|?|\bEdyn\b"),
)
_ANOTHER_RESULT = re.compile(
    r"(?i)(?<![a-z])((sin|log|ratio)(?![a-z])|sindelta|loge|[EG]['′″])|predict|storage|loss"
    r"|(resilient|flexural|relaxation|creep|elastic|viscous|real|imaginary) (modul|part)"
)
_FACTOR = r"(?:[x×*]\s?)?(?:(1[, ]?000(?:[, ]?000)?)|10\s?\^?([36³⁶])|(thousand|million)s?(?: of)?)"
_PRESSURE = re.compile(rf"(?<![^\W_])(?:in\s+)?(?:{_FACTOR}\s?)?(psi|MPa|kPa|GPa|Pa|ksi)\b", re.I)
_ANY_FACTOR = re.compile(r"(?i)(?<![^\W_])[x×÷]\s?10|[/*] ?10+\b(?! ?Hz)|10\^|10[⁻²³⁴⁵⁶]|['’]000|thousand|million")
UNIT = re.compile(r"[(\[].{1,12}[)\]]|%|°[CF]?|[kMG]?(Pa|N)|mm|psi|ksi|Hz|rad/s|deg|k?g(/c?m[3³])?|-", re.I)
_SEPARATORS = " \t\n-–—_:;,@"


class Load(NamedTuple):
    """A temperature or a frequency that a header or a title states."""

    header: str  # the quantity, with its unit where that is known
    cell: str


def with_plain_minus(text: str) -> str:
    """The text with each minus sign as a hyphen against its number, however it was typed."""
    return _MINUS.sub(r"\1-", text)


def with_lone_dash_as_minus(line: list[str]) -> list[str]:
    """A dash in "E* - 10 °C" is a separator, unless the line's other temperatures do without one."""
    named = [cell for cell in line if _TEMPERATURE.search(cell) and take_loads(cell)[0]]
    if all(_SPACED_DASH.search(cell) for cell in named):
        return line
    return [_SPACED_DASH.sub(" -", cell) if cell in named else cell for cell in line]


def take_loads(text: str) -> tuple[str, dict[str, Load]]:
    """The text without its temperature and frequency, and those by name."""
    loads = {}
    signed = with_plain_minus(text)
    for name, pattern, units in zip(CONDITION, (_TEMPERATURE, _FREQUENCY), (TEMPERATURES, FREQUENCIES), strict=True):
        if found := pattern.search(signed):
            unit = unit_named(found[2], units)
            loads[name] = Load(quantity(name).label + (f" ({unit.symbol})" if unit else ""), found[1])
            signed = signed[: found.start()] + " " + signed[found.end() :]
    return tidy(re.sub(r"\b(at|and)\b", "", signed)) if loads else text, loads


def take_replicate(text: str) -> tuple[str, str]:
    """The text without a replicate's name such as "Rep 2", and that name, which is empty if it has none."""
    found = _REPLICATE.search(text)
    return (tidy(text.replace(found[0], " ")), found[0]) if found else (text, "")


def is_replicate(label: str) -> bool:
    """Whether a label only numbers a specimen, as "Rep 2", "S2" and "2" do."""
    return bool(_REPLICATE.fullmatch(label) or re.fullmatch(r"[SR#]?\d{1,2}", label))


def take_result(text: str) -> tuple[str, str]:
    """A title such as "Mix A: dynamic modulus, in ksi", as the rest of it and a header for that result."""
    for header, pattern in _RESULTS:
        if re.search(pattern, text, re.I) and not _ANOTHER_RESULT.search(text):
            rest = re.sub(rf"{pattern}|\((°|deg(rees?)?)\)", " ", without_unit(text), flags=re.I)
            if header == "Phase angle":
                is_in_radians = re.search(r"\brad(ians)?\b(?!/)", text)
                return tidy(rest), f"{header} (rad)" if is_in_radians else header
            return tidy(rest), with_stated_unit(header, [text])
    return text, ""


def names_result(title: str) -> bool:
    """Whether a title names a result, even one that is not read, such as a storage modulus."""
    return any(re.search(pattern, title, re.I) for _, pattern in _RESULTS)


def without_unit(title: str) -> str:
    """A title without its unit of pressure."""
    return tidy(_PRESSURE.sub(" ", title))


def with_stated_unit(header: str, titles: list[str]) -> str:
    """A modulus's header with the first unit that the titles state, in which x1000 MPa is GPa.

    A factor anywhere else may multiply or divide, so the header is then left with no unit, and the user is asked.
    """
    found = next(filter(None, map(_PRESSURE.search, titles)), None)
    if not found or any(_ANY_FACTOR.search(_PRESSURE.sub(" ", title)) for title in titles):
        return header
    digits, power, word, symbol = found.groups(default="")
    exponent = digits.count("0") or {"3": 3, "³": 3, "thousand": 3, "": 0}.get(power or word.casefold(), 6)
    stated = unit_named(symbol, MEGAPASCALS)
    matching = [unit for unit in MEGAPASCALS if stated and math.isclose(unit.scale, stated.scale * 10**exponent)]
    return f"{header} ({matching[0].symbol})" if matching else header


def is_reading(header: str) -> bool:
    """Whether a header names a modulus or a phase angle."""
    return quantity_named(header) in READINGS


def load_named(text: str) -> str:
    """A header for the temperature or frequency that a cell names, if only by its unit. Otherwise empty."""
    if quantity_named(text) in CONDITION:
        return text
    for name, units in zip(CONDITION, (TEMPERATURES[:2], FREQUENCIES), strict=True):
        if (unit := unit_named(text, units)) and (len(text) > 1 or not fold(text)):
            return f"{quantity(name).label} ({unit.symbol})"
    return ""


def tidy(text: str) -> str:
    """Without the separators and empty brackets that taking a part out leaves behind."""
    text = re.sub(r"[(\[][\s,;@]*[)\]]", " ", text)
    text = re.sub(r"[-_,;@ ]*\s[-_,;@ ]*(?=\(|$)|(?<=[-_,;@])[-_,;@\s]+(?=\S)", " ", text)
    return " ".join(text.split()).strip(_SEPARATORS)


def specimen_names(identification: str, mix_nouns: tuple[str, ...]) -> tuple[str, str]:
    """The mix and the specimen in a name such as SMA-2-21C: SMA and SMA-2. The mix may be empty.

    `mix_nouns` are a publisher's own words for a mix, folded.
    """
    specimen = take_loads(identification)[0].strip(_SEPARATORS)
    last = r"(?i)(?:^|[-_ #]+)(?:(?:s|sp|spec|specimen|sample|r|rep)[-_ .#]*)?(?:\d{1,3}|[a-z])(?=\s*(\(.*\))?$)"
    mix = re.sub(last, "", specimen, count=1).strip()
    # In "Mix 3" and "Mix A" the last part names the mix.
    if fold(mix) in ("mix", "mixture", "binder", *mix_nouns):
        return specimen, specimen
    return mix, specimen
