"""What the lines above each of a sheet's tables say of all its records."""

import re
from itertools import chain

import pandas as pd

from ...asphalt.binders.aging import names_aging
from ...data.column_names import quantities_named, quantity_named
from ...data.numbers import as_text, parse_number
from .labels import is_replicate, names_result, take_loads, take_result, tidy, without_unit
from .sections import Section
from .summaries import AVERAGE, SCATTER, is_summary

_DRIFT_DEGREES = 5  # of a chamber that is held at one temperature
_NOT_A_NAME = re.compile(r"(?i)page \d|interval|notes?\b|\*")


def title_names(section: Section, sections: list[Section]) -> list[str]:
    """The names by which its titles tell a table from the sheet's others, the likeliest first."""
    if len(sections) == 1:
        return []
    own = [
        title
        for at, title in enumerate(section.titles)
        if at == 0 or not all(title in other.titles for other in sections)
    ]
    own.sort(key=lambda title: not names_result(title))  # "Mix A: dynamic modulus" outranks a remark under it
    names = [without_unit(take_result(title)[0]) for title in own if not _NOT_A_NAME.match(title)]
    # Over a table with several temperatures of its own, the 120 °C of "WMA 120 °C" is a part of the name.
    names = [name if _has_several_temperatures(section) else take_loads(name)[0] for name in names]
    names = [tidy(re.sub(rf"(?i)\b({AVERAGE})\b", " ", name)) for name in names]
    has_mixes = "mix_id" in quantities_named(section.header[0])
    is_only_one_of_its_kind = sum(other.header == section.header for other in sections) == 1
    if has_mixes and is_only_one_of_its_kind:
        return [name for name in names if is_replicate(name) or names_aging(name)]
    return list(filter(None, names))


def _has_several_temperatures(section: Section) -> bool:
    cells = []
    for place, header in chain(*map(enumerate, section.header)):
        if load := take_loads(header)[1].get("temperature_c"):
            cells.append(load.cell)
        elif quantity_named(header) == "temperature_c":
            cells += [as_text(cell).rstrip(" °CF") for cell in section.body.iloc[:, place].unique()]
    degrees = pd.Series([parse_number(cell.replace(",", "."), ".") for cell in cells], dtype=float)
    return bool(degrees.max() - degrees.min() > _DRIFT_DEGREES)


def is_summary_table(section: Section, sections: list[Section]) -> bool:
    """Whether a table holds the scatter of the sheet's others, or the average of replicates that it has too."""
    if len(sections) == 1 or not section.titles:
        return False
    title = section.titles[0]
    if re.search(rf"(?i)\b({AVERAGE})\b", title):
        result = _result_of(section)
        alike = [other for other in sections if _result_of(other) == result]
        return any(is_replicate(name) for other in alike for name in title_names(other, sections))
    last_parts = [re.split(r"[:,;]| [-–] |\bof\b", name)[-1] for name in title_names(section, sections)[:1]]
    spelt_out = [found for found in re.finditer(rf"(?i)\b({SCATTER})\b", title) if len(found[0]) > 2]
    return bool(spelt_out) or any(is_summary(part) and not re.match("(?i) *m(in|ax)", part) for part in last_parts)


def _result_of(section: Section) -> str:
    return next(filter(None, (take_result(title)[1] for title in section.titles)), "").split(" (")[0]


def stated_values(sections: list[Section]) -> list[dict[str, str]]:
    """For each table, the values typed above it, by header. They hold for later tables until another mix is named."""
    values: list[dict[str, str]] = []
    carried: dict[str, tuple[str, str]] = {}
    for section in sections:
        own = {quantity_named(label): (label, value) for label, value in section.constants.items()}
        is_titled = any(not is_replicate(name) and not names_aging(name) for name in title_names(section, sections))
        is_renamed = any(name in own and own[name] != carried.get(name) for name in ("mix_id", "binder_id"))
        carried = own if is_titled or is_renamed else carried | own
        loads = take_loads(take_result(section.titles[0])[0])[1] if section.titles else {}
        titled = {name: (load.header, load.cell) for name, load in loads.items()}
        values.append(dict((carried | titled | own).values()))
    return values
