"""The data that everything is timed on. All but the public mixes are simulated, from a seed used nowhere else."""

from pathlib import Path

import numpy as np
import pandas as pd

from engine.data.dataset import Dataset
from engine.output.spreadsheets import csv_bytes
from engine.reading.files import read_files, read_paths
from sample_data.simulate import simulate


def simulated(rows: int, mixes: int) -> pd.DataFrame:
    """With rows dropped at random, or repeated as further specimens, to make the count."""
    rng, table = np.random.default_rng(8), simulate(mixes, seed=8)
    again = table.assign(e_star_mpa=(table["e_star_mpa"] * 10 ** rng.normal(0, 0.02, len(table))).round())
    every = pd.concat([table, again] if rows > len(table) else [table])
    return every.iloc[np.sort(rng.permutation(len(every))[:rows])].sort_values("mix_id", kind="stable")


def read(table: pd.DataFrame) -> Dataset:
    return read_files([("simulated.csv", csv_bytes(table))])


def three_sizes(public_file: Path) -> dict[str, Dataset]:
    return {
        "243 rows": read(simulated(243, 9)),
        "Public mixes": read_paths([public_file]),
        "7,400 rows": read(simulated(7400, 346)),
    }
