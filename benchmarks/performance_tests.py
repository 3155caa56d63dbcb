"""Reduced curves against the machines' and FHWA's own results: `python -m benchmarks.performance_tests DATA_FOLDER`."""

import re
import sys
import time
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from engine.asphalt.specifications.specification import Limit
from engine.data.choices import Choices
from engine.lab.performance.curves import curves_in, reduce_curves
from engine.lab.performance.scatter import chance_within, scatter_of
from engine.output.text.markdown import markdown_table
from engine.reading.files import read_paths
from engine.reading.performance_files import read_test_paths, read_tests

_EXPORT = Path("machine-files", "hamburg.txt")
_WORKBOOK = Path("fhwa-mixes", "Data.xlsx")
_TIMED_CURVES = 20


def hamburg_comparison(folder: Path) -> pd.DataFrame:
    """The machine's curve, and then FHWA's nine. Each rut is read at the pass at which they read theirs."""
    export = (folder / _EXPORT).read_text("utf-16")
    stated = dict(re.findall(r"(Passes|Rut depth|SIP passes): ([\d.]+)", export))
    theirs = [[float(stated[name]) for name in ("Passes", "Rut depth", "SIP passes")]]
    analysis = read_paths([folder / _WORKBOOK], ["HWTT (Analysis)"]).table
    theirs += analysis[["passes", "rut_depth_mm", "sip_passes"]].to_numpy().tolist()
    curves = curves_in(read_test_paths([folder / _EXPORT, folder / _WORKBOOK]))
    rows = [
        {
            "Curve": f"{filed.mix}, {filed.specimen}" if filed.mix else "The machine's export",
            "Passes": passes,
            "Rut (mm)": round(filed.curve.rutting.rut_at(passes), 2),
            "Their rut (mm)": rut_mm,
            "SIP": filed.curve.rutting.sip_passes,
            "Their SIP": round(inflection),
        }
        for filed, (passes, rut_mm, inflection) in zip(curves, theirs, strict=True)
    ]
    return pd.DataFrame(rows)


def gcts_results(folder: Path) -> pd.Series:
    """The one specimen in the load frame's export."""
    return reduce_curves(read_test_paths([folder / "machine-files" / "ideal-ct-gcts.csv"]))[0].iloc[0]


def chance_coverage(folder: Path) -> pd.DataFrame:
    """How often the mean of other replicates of FHWA's CT indices is in the range that had a chance of 90%."""
    table = read_paths([folder / _WORKBOOK], ["IDEAL-CT"]).table
    sets = [values.to_numpy() for _, values in table.groupby("mix_id")["ct_index"]]
    rows = []
    for count in (1, 2):
        chances = [
            chance_within(known.mean(), Limit("ct_index", high=new.mean()), scatter_of([known]), 2 / count)
            for values in sets
            for places in map(list, combinations(range(len(values)), count))
            for known in [values[places]]
            for new in map(np.array, combinations(np.delete(values, places), count))
        ]
        inside = np.abs(np.array(chances) - 0.5) <= 0.45
        rows.append({"Replicates": count, "Pairs of sets": len(chances), "Inside (%)": round(100 * inside.mean())})
    return pd.DataFrame(rows)


def seconds_for_twenty(folder: Path) -> tuple[float, float]:
    """Processor time to read twenty exports of 10,000 readings, and then to reduce them."""
    export = (folder / _EXPORT).read_text("utf-16")
    files = [(f"{number}.txt", (export + str(number)).encode("utf-16")) for number in range(_TIMED_CURVES)]
    start = time.process_time()
    dataset = read_tests(files, Choices())
    read = time.process_time()
    reduce_curves(dataset)
    return read - start, time.process_time() - read


def main(folder: Path) -> None:
    print(markdown_table(hamburg_comparison(folder)))
    frame = gcts_results(folder)
    print(f"The GCTS export gives a CT index of {frame['ct_index']:.1f} and {frame['its_kpa']:,.0f} kPa.\n")
    print(markdown_table(chance_coverage(folder)))
    reading, reducing = seconds_for_twenty(folder)
    print(f"Twenty Hamburg exports are read in {reading:.2f} s, and reduced in {reducing:.2f} s.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
