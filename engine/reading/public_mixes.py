"""The public mixes: their download, and the conditions and units that their file leaves unsaid."""

from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

import numpy as np
import pandas as pd

from ..asphalt.binders.rheology import viscosity_lines
from ..asphalt.curve_shape import STANDARD_FREQUENCIES_HZ, STANDARD_TEMPERATURES_C
from ..data.column_names import fold
from ..data.findings import Finding
from ..errors import InputError
from .layouts.layout import Layout

FILE_NAME = "Ex_data.xlsx"
URL = (
    "https://raw.githubusercontent.com/Robin0111/Asphalt-MT-PCNN/"
    f"2c179ccc4259a8890ea74bcd0d1cf08a7a42525d/data/{FILE_NAME}"
)
SHA256 = "e766c1471a5ce1281352fda81e2f8a7f09cd6f18e587964205f01a2320e8bd91"

# The file's bare headers, with the units that their values imply
_FULL_HEADERS = MappingProxyType({
    fold(header): full for header, full in {
        "|E*|": "|E*| (psi)", "φ": "φ (rad)", "|G*|": "|G*| (psi)", "δb": "δb (rad)", "η": "η", "w": "w",
    }.items()
})  # fmt: skip
_TELLING_HEADERS = frozenset(map(fold, ("ID", "ρ3/4", "ρ3/8", "ρ4", "ρ200", "η")))


def download(url: str, sha256: str, cache: Path | None = None) -> bytes:
    """The published file, fetched once and then kept in the user's cache folder."""
    import platformdirs
    import pooch

    try:
        folder = cache or platformdirs.user_cache_path("Mixwright", appauthor=False)
        path = pooch.retrieve(url, f"sha256:{sha256}", FILE_NAME, folder, downloader=pooch.HTTPDownloader(timeout=15))
    except OSError as error:
        raise InputError(
            f"The public mixes could not be downloaded. Are you offline? Fetch {url} another way, and upload it here."
        ) from error
    except ValueError as error:
        raise InputError(
            f"The file at {url} is not the published one (its checksum differs), so it was not used."
        ) from error
    return Path(path).read_bytes()


def adapted(layout: Layout) -> Layout:
    """The public mixes' layout, with its units and the step that rebuilds its conditions. Any other is unchanged."""
    headers = {fold(each.header) for each in layout.fields}
    has_condition = any(header.startswith(("temp", "freq")) for header in headers)
    if has_condition or not headers >= _TELLING_HEADERS:
        return layout
    fields = [replace(each, header=_FULL_HEADERS.get(fold(each.header), each.header)) for each in layout.fields]
    return replace(layout, fields=fields, complete=_rebuild)


def _rebuild(table: pd.DataFrame) -> tuple[pd.DataFrame, list[Finding]]:
    """Add each row's temperature and frequency, which follow from its place, and each binder's A and VTS."""
    added = pd.DataFrame(np.nan, table.index, ["temperature_c", "frequency_hz", "binder_a", "binder_vts"])
    viscosities = pd.to_numeric(table["η"], errors="coerce").to_numpy(float)
    # With no column w, any falling series lets the order of the frequencies pass.
    reduced = pd.to_numeric(table.get("w", -table.index.to_series()), errors="coerce").to_numpy(float)
    sweeps, readings_per_sweep = shape = len(STANDARD_TEMPERATURES_C), len(STANDARD_FREQUENCIES_HZ)
    temperatures = STANDARD_TEMPERATURES_C.repeat(readings_per_sweep)
    frequencies = np.tile(STANDARD_FREQUENCIES_HZ, sweeps)
    findings = []
    for rows in table.groupby("mix_id", sort=False, dropna=False).indices.values():
        is_whole = len(rows) == len(temperatures)
        if is_whole and _in_order(viscosities[rows].reshape(shape), reduced[rows].reshape(shape)):
            of_each_sweep = viscosities[rows[::readings_per_sweep]]
            a_and_vts = viscosity_lines(STANDARD_TEMPERATURES_C, of_each_sweep, np.zeros(sweeps, np.intp), 1)
            added.iloc[rows, :2] = np.column_stack([temperatures, frequencies])
            added.iloc[rows, 2:] = np.concatenate(a_and_vts)
        else:
            message = (
                "This mix does not have its 30 rows in the published order, so their conditions cannot be rebuilt."
            )
            findings.append(Finding("error", "Layout", message, "mix_id", rows))
    notes = [
        "These are the public mixes. Temperature and frequency were rebuilt from the order of the rows, and A and VTS "
        "from η. Moduli were read as psi and angles as radians.",
        "The moduli are smoothed master-curve values. |G*| and δ were computed from viscosity at f/2π, not measured.",
        "Column w was set aside: it comes from each mix's own shift factors, so it would leak the answer.",
    ]
    added["binder_frequency_hz"] = added["frequency_hz"] / (2 * np.pi)
    table = pd.concat([table.drop(columns=["w", "η"], errors="ignore"), added], axis=1)
    return table, findings + [Finding("note", "Layout", note) for note in notes]


def _in_order(viscosities: np.ndarray, reduced_frequencies: np.ndarray) -> bool:
    """Viscosity is the same through a sweep and falls from one to the next. Frequency falls through a sweep."""
    steady = np.allclose(viscosities, viscosities[:, :1], rtol=1e-3) and (viscosities > 1).all()
    return bool(steady and (np.diff(viscosities[:, 0]) < 0).all() and (np.diff(reduced_frequencies) <= 0).all())
