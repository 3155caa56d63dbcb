"""The pavement's air temperatures, chosen or pasted. A paste that cannot be used is kept, to be mended."""

import calendar
import math
import re
from dataclasses import replace

from ...data.numbers import parse_number
from ...errors import InputError
from ...glossary import quantity
from ...pavement.examples import CLIMATES
from ...pavement.section import MOST_SEASONS, Climate
from ...quantities.rounding import half_up
from ...units import System
from ..state import Draft, Project, Rows
from .road import change_section

_DRAFT = "climate"
_MONTH_OF = {
    name.casefold(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names[1:], 1)
} | {"sept": 9}
_MONTH = re.compile(rf"\b({'|'.join(_MONTH_OF)})\b[.:]?", re.IGNORECASE)
_MONTH_NUMBERS = [str(number) for number in range(1, 13)]
_UNIT = re.compile(r"\(?[°º] ?([CF])\b\)?", re.IGNORECASE)
_SYSTEM_OF: dict[str, System] = {"C": "SI", "F": "US"}


def choose_climate(project: Project, name: str) -> Project:
    """One of the illustrative climates. Any other name is that of the user's own, which stays."""
    return _use(project, CLIMATES[name]) if name in CLIMATES else project


def type_climate(project: Project, text: str) -> Project:
    """Air temperatures as they are typed, or pasted from cells. They are in the units shown, unless they name one."""
    try:
        return _use(project, _temperatures(text, project.system))
    except InputError as error:
        draft = Draft({_DRAFT: {"text": text}}, _in_use(project), str(error))
        return replace(project, drafts=project.drafts | {_DRAFT: draft})


def as_typed(project: Project) -> tuple[str, str]:
    """The text to show for the temperatures, and why it is not in use, which is nothing if it is."""
    draft = project.drafts.get(_DRAFT)
    if draft and draft.typed_over == _in_use(project):
        return str(draft.rows[_DRAFT]["text"]), draft.refusal
    return str(_in_use(project)[_DRAFT]["text"]), ""


def _in_use(project: Project) -> Rows:
    unit = quantity("air_c").unit(project.system)
    shown = (f"{half_up(unit.from_internal(each), 1):g}" for each in project.road.section_in_force.air_c)
    return {_DRAFT: {"text": "  ".join(shown)}}


def _use(project: Project, air_c: tuple[float, ...]) -> Project:
    drafts = {key: draft for key, draft in project.drafts.items() if key != _DRAFT}
    return change_section(replace(project, drafts=drafts), climate=Climate(air_c=air_c))


def _temperatures(text: str, system: System) -> tuple[float, ...]:
    """In °C. Months that are named may start anywhere, and are put in order."""
    units = {letter.upper() for letter in _UNIT.findall(text)}
    if len(units) > 1:
        raise InputError("Some temperatures are in °C and some in °F. Give them in one unit.")
    if units:
        system = _SYSTEM_OF[units.pop()]
    cells = _cells(_MONTH.sub(" ", _UNIT.sub(" ", text)))
    if not 0 < len(cells) <= MOST_SEASONS:
        raise InputError(f"Give a mean air temperature for each month, or for each of up to {MOST_SEASONS} seasons.")
    temperatures = [_celsius(cell, system) for cell in cells]
    months = [_MONTH_OF[name.casefold()] for name in _MONTH.findall(text)]
    if not months:
        return tuple(temperatures)
    if len(months) != len(temperatures):
        raise InputError(f"There are {len(months)} months and {len(temperatures)} temperatures. Give one for each.")
    return tuple(temperature for _, temperature in sorted(zip(months, temperatures, strict=True)))


def _cells(text: str) -> list[str]:
    """Without any row or column that only numbers the months."""
    cells: list[str] = []
    for part in re.split(r"[\s;]+", text):
        part = part.strip(",")
        has_decimal_comma = part.count(",") == 1 and "." not in part
        cells += [part] if has_decimal_comma else filter(None, part.split(","))
    if len(cells) == 2 * len(_MONTH_NUMBERS):
        if cells[::2] == _MONTH_NUMBERS:
            return cells[1::2]
        if cells[: len(_MONTH_NUMBERS)] == _MONTH_NUMBERS:
            return cells[len(_MONTH_NUMBERS) :]
    return cells


def _celsius(cell: str, system: System) -> float:
    air = quantity("air_c")
    typed = parse_number(cell.replace(",", "."), ".")
    if math.isnan(typed):
        raise InputError(f"{cell}, among the air temperatures, is not a number.")
    try:
        return air.checked(round(air.unit(system).to_internal(typed), 6), system)
    except InputError as error:
        advice = " If they are in °F, type °F after them." if system == "SI" and typed > 0 else ""
        raise InputError(f"{error}{advice}") from error
