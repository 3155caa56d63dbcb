"""The layered solver beside adaptive quadrature, and the Pavement page. Prints the tables of docs/pavement.md."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from streamlit.testing.v1 import AppTest
from threadpoolctl import threadpool_limits

from engine import HOME
from engine.arrays import Floats
from engine.methods.layered_elastic import Structures, strains
from engine.output.text.markdown import markdown_table
from engine.pavement.section import Wheel
from tests.pavement import quadrature

from .timing import Row, compared, duration

_WHEEL = Wheel(spacing_mm=0)
_BATCH = 500
_BY_QUADRATURE = 24  # of the batch
_PEER_TOLERANCE = 1e-3  # it is timed at no more accuracy than is asked of the solver
_OFFSETS_MM = (0.0, 165.0, 330.0)
_REDRAWS = 9


def _processor_seconds(work: Callable[[], Any]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _batch(layers: int) -> Structures:
    rng = np.random.default_rng(layers)
    return Structures(
        *map(np.array, zip(*(quadrature.random_structure(rng, layers) for _ in range(_BATCH)), strict=True))
    )


def _ours(batch: Structures, offset: float = 0.0) -> Floats:
    """Tension under the top layer and vertical strain on the subgrade, as (structures, 2)."""
    depths = np.column_stack([batch.thickness[:, 0], np.zeros(len(batch.modulus))])
    found = strains(batch, [0, batch.thickness.shape[1]], depths, _WHEEL.radius_mm, _WHEEL.pressure_mpa, [offset])
    return np.column_stack([found.tangential[:, 0, 0], found.vertical[:, 1, 0]])


def _by_quadrature(batch: Structures, row: int, offset: float, tolerance: float) -> list[float]:
    thickness, modulus, poisson = (values[row] for values in batch)
    load = (_WHEEL.radius_mm, _WHEEL.pressure_mpa)
    points = ((0, thickness[0], "tangential"), (len(thickness), 0.0, "vertical"))
    return [
        quadrature.strain(thickness, modulus, poisson, layer, depth, *load, kind, offset, tolerance)
        for layer, depth, kind in points
    ]


def solver() -> Iterator[Row]:
    """The time for a structure's two strains, and the worst error on and off the load's axis."""
    for layers in (2, 3, 4, 6):
        batch = _batch(layers)
        ours, theirs, errors = [], [], []
        for row in range(_BY_QUADRATURE):
            ours.append(_processor_seconds(partial(_ours, batch)) / _BATCH)
            theirs.append(_processor_seconds(partial(_by_quadrature, batch, row, 0.0, _PEER_TOLERANCE)))
            offset = _OFFSETS_MM[row % len(_OFFSETS_MM)]
            errors.append(np.abs(_ours(batch, offset)[row] / _by_quadrature(batch, row, offset, 1e-6) - 1).max())
        timed = compared("Two strains", f"{layers} layers", "`scipy.integrate.quad`", ours, theirs)
        yield timed | {"Worst error": f"{100 * max(errors):.1g}%"}


def page() -> Iterator[Row]:
    """The server's work for a change of speed, which works everything out again: five mixes and twelve months."""
    app = AppTest.from_file(str(HOME / "tests" / "pages" / "entry.py"), default_timeout=60)
    app.run().switch_page(str(HOME / "pages" / "pavement.py")).run()
    app.sidebar.multiselect[0].set_value([f"binder PG {grade}" for grade in ("52-28", "58-28", "70-22", "76-22")]).run()
    for example in ("Medium", "Thick"):
        next(button for button in app.button if button.label == example).click().run()
        times = []
        for step in range(_REDRAWS):
            next(box for box in app.sidebar.number_input if box.label.startswith("Speed")).set_value(40 + step)
            app.session_state["pavement"] = "By month"
            times.append(_processor_seconds(app.run))
        assert len(app.dataframe[0].value) == 5
        app.session_state["pavement"] = "Section"
        app.run()
        yield {"Section": example, "Redraw": duration(float(np.median(times))), "Slowest": duration(max(times))}


if __name__ == "__main__":
    with threadpool_limits(1), tempfile.TemporaryDirectory() as home:
        os.environ["MIXWRIGHT_HOME"] = home
        for part in (solver, page):
            print(markdown_table(pd.DataFrame(part())), flush=True)
