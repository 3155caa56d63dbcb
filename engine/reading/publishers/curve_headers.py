"""What testing machines call the channels of an IDEAL-CT or Hamburg test, and the facts above their readings."""

import re
from typing import NamedTuple

from ...data.column_names import fold, understand, unit_named
from ...data.numbers import is_measure
from ...glossary import quantity

# For each channel, the words that name it, the likeliest first. A frame may log other gauges beside its own travel.
_CHANNELS = {
    "passes": (r"(wheel |(no|number) of )?pass(es)?( (no|number|count))?", r"(wheel |(no|number) of )?cycles?"),
    "load_kn": (r"(axial |vertical |applied )?(load(?! line)|force)( cell)?",),
    "rut_depth_mm": (r"rut(ting)?( depth)?", r"impression( depth)?", r"depth|deformation"),
    "displacement_mm": (
        r"(axial |vertical |load line )?(displacement|displ?)|lld",
        r"(frame|actuator|ram) (lvdt|position)|stroke|crosshead|position|travel",
        r"(axial |vertical )?(deformation|deflection)|extension|lvdt",
    ),
}
_NOT_A_CHANNEL = re.compile(
    r"\b(rate|speed|peak|target|command|expected|limit|horizontal|lateral|std|sd|drift|error)\b"
)
_FACTS = {
    "thickness_mm": r"(average|avg|mean|specimen|sample)?(thickness[th]?|heighth?)|t",
    "diameter_mm": r"(average|avg|mean|specimen|sample)?(diameterd?|dia)|d",
    "pb_pct": r"(binder|asphalt|bitumen|ac)content|pb|ac",
    "va_pct": r"(air)?voids|va",
    "mix_id": r"mix(ture)?(id|name)?",
    "specimen_id": r"specimen(id|name|no)?",
    "simulated": r"simulated",
}


class Channel(NamedTuple):
    """A column of readings."""

    name: str
    header: str  # the product's own, with the file's unit where it gives one
    rank: int  # lower is likelier
    label: str  # what else its header says, such as Left


def channel_named(text: str, name: str) -> Channel | None:
    """The column of this header, if it could be the channel `name`."""
    if (meaning := understand(text)) and meaning.name == name:
        return Channel(name, text, 0, "")
    words, unit = _without_unit(text, name)
    if meaning or _NOT_A_CHANNEL.search(words.casefold()):
        return None
    for rank, pattern in enumerate(_CHANNELS[name]):
        if found := re.search(rf"(?i)\b({pattern})\b", words):
            unit = "cycles" if "cycle" in found[0].casefold() else unit
            return Channel(name, _header(name, unit), rank, " ".join(words.replace(found[0], " ").split()))
    return None


def facts_in(cells: list[str]) -> dict[str, tuple[str, str]]:
    """What a line above the readings states, as in "Average Diameter:, 150, (mm)": a header and a cell, by quantity."""
    parts = [part.strip() for cell in cells for part in re.split(r"[:=]", cell, maxsplit=1) if part.strip()]
    facts = {}
    for label, value, after in zip(parts, parts[1:], [*parts[2:], ""], strict=False):
        for name, pattern in _FACTS.items():
            words, unit = _without_unit(label, name)
            is_value = quantity(name).is_text or is_measure(value)
            if is_value and re.fullmatch(pattern, fold(words)):
                facts[name] = _header(name, unit or _without_unit(after, name)[1]), value
    return facts


def _without_unit(text: str, name: str) -> tuple[str, str]:
    """A header's words, and the symbol of the quantity's unit that stands last among them."""
    words = re.findall(r"[^\W_]+|%", text)
    for place in reversed(range(len(words))):
        if name != "passes" and (unit := unit_named(words[place], quantity(name).units)):
            return " ".join(word for word in words[:place] + words[place + 1 :] if word != "in"), unit.symbol
    # A unit that is not known must not pass for the usual one.
    unknown = re.search(r"[(\[]\s*(m|cm|[uµμ]m|microns?|mils?|V|mV)\s*[)\]]", text)
    return " ".join(words), unknown[1] if unknown else ""


def _header(name: str, unit: str) -> str:
    return f"{quantity(name).label} ({unit})" if unit else quantity(name).label
