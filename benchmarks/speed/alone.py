"""What has no peer: the engine's other work, and each verb as the data grow."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from engine import HOME
from engine.data.dataset import Dataset
from engine.design.brief import EXAMPLE_PLANT, example_brief
from engine.design.search.goals import cost_front, design
from engine.lab.master_curves.fitting import fit_curves
from engine.learning.files.model_file import shipped_model
from engine.learning.predictors.components import Pcnn
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.learning.training.training_set import prepare
from engine.output.reports import contents
from engine.output.spreadsheets import csv_bytes, workbook_bytes
from engine.project.commands import data, set_part, what_if
from engine.project.storage.file import ProjectFile
from engine.project.storage.folder import Folder
from engine.reading import samples
from engine.reading.files import read_files

from .sizes import simulated
from .timing import Row, duration, seconds


def _typical(work: Callable[[], Any]) -> str:
    first = seconds(work)
    return duration(first if first > 5 else float(np.median([seconds(work) for _ in range(3)])))


def by_size(sizes: dict[str, Dataset]) -> Iterator[Row]:
    columns = {size: _times_on(dataset) for size, dataset in sizes.items()}
    for work in next(iter(columns.values())):
        yield {"Work": work} | {size: column[work] for size, column in columns.items()}


def _times_on(dataset: Dataset) -> dict[str, str]:
    book, trained = workbook_bytes({"Mixes": dataset.table}), []
    times = {
        "Reading a workbook": _typical(partial(read_files, [("lab.xlsx", book)])),
        "Every mix's master curve": _typical(partial(fit_curves, dataset)),
        "A whole PCNN fit, with its restarts": _typical(partial(Pcnn.fit, prepare(dataset, Settings()), lambda: None)),
        "Comparing and fitting every model": _typical(lambda: trained.append(train(dataset, Settings()))),
    }
    comparison = trained[0].comparison
    assert comparison
    with tempfile.TemporaryDirectory() as folder:
        file = ProjectFile.open(Folder(Path(folder)).create("Timed"))

        def keep_and_save() -> None:
            file.do("Train", lambda work: set_part(data.use(work, "data", dataset), "trained", trained[0]))
            file.save()

        def move_slider() -> None:
            file.do("Slide", lambda work: what_if.slide(work, "va_pct", 4 + time.time() % 1))
            file.save()

        return times | {
            "Its report": _typical(lambda: contents.of_comparison(comparison, dataset, "SI").html("Timed")),
            "Saving the data and the models": duration(seconds(keep_and_save)),
            "Saving one slider's move": _typical(move_slider),
            "Opening the project": _typical(partial(ProjectFile.open, file.path)),
        }


def designs() -> Iterator[Row]:
    brief, target = example_brief(), [{"temperature_c": 21.1, "frequency_hz": 10, "e_star_mpa": 8500}]
    for work, search, changes in (
        ("Five cheapest designs from eight stockpiles", design, {"targets": []}),
        ("The same, within two limits on stiffness", design, {}),
        ("Five designs for a target from eight stockpiles", design, {"goal": "target", "targets": target}),
        ("Five free gradations for a target", design, {"goal": "target", "targets": target, "stockpiles": []}),
        ("The stiffest design from eight stockpiles, and four others", design, {"goal": "stiffest"}),
        ("Cost against stiffness", cost_front, {}),
    ):
        yield {"Work": work, "Time": _typical(partial(search, brief.changed(**changes), shipped_model()))}


def _run(*arguments: object) -> tuple[float, float]:
    """A verb's time from start to exit, and its peak memory in MB."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "engine", *map(str, arguments)]
    with psutil.Popen(command, cwd=HOME, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
    assert process.returncode == 0, command
    return time.perf_counter() - start, peak / 2**20


def verbs(public_file: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        files = {"Public mixes": public_file}
        for rows, mixes in ((7400, 346), (74_000, 3460)):
            files[f"{rows:,} rows"] = Path(name) / f"{rows}.csv"
            files[f"{rows:,} rows"].write_bytes(csv_bytes(simulated(rows, mixes)))
        options = {"check": ["--esals-million", 5], "train": ["--kind", "curve", "--out", Path(name) / "model.json"]}
        for verb in ("screen", "predict", "curve", "check", "train", "compare"):
            results = {size: _run(verb, file, *options.get(verb, [])) for size, file in files.items()}
            yield {"Verb": verb} | {size: f"{duration(time)}, {peak:.0f} MB" for size, (time, peak) in results.items()}
    section = HOME / "sample_data" / "sections" / "medium.toml"
    for verb, file in (("design", EXAMPLE_PLANT), ("grade", samples.SIMULATED_GRADING), ("pavement", section)):
        elapsed, peak = _run(verb, file)
        yield {"Verb": f"{verb}, on its sample", "Public mixes": f"{duration(elapsed)}, {peak:.0f} MB"}
