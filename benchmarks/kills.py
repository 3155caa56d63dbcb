"""Kills a process while it saves, 200 times, and checks the project each time: `python -m benchmarks.kills`."""

import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

from engine import HOME
from engine.asphalt.binders.binder import NamedBinder
from engine.project import Project
from engine.project.commands import library
from engine.project.storage.file import ProjectFile
from engine.project.storage.folder import Folder

TRIALS = 200
_BULK = 200_000  # characters, so that a save spans many pages


def _numbered(project: Project, number: int) -> Project:
    project, _ = library.add(project, "binder", str(number), NamedBinder("", 10.0, -3.5, source="x" * _BULK))
    return replace(project, chosen=str(number), name=str(number) * _BULK)


def keep_saving(path: Path) -> None:
    """Each save changes three parts together, and is reported once it has returned."""
    file = ProjectFile.open(path)
    for number in count(1):
        file.do("Number", partial(_numbered, number=number))
        file.save()
        print(number, flush=True)


def survives(folder: Path, seed: int) -> tuple[bool, bool]:
    """Whether every reported save is there and none is half done, and whether the kill fell inside a transaction."""
    path = Folder(folder).create(f"Trial {seed}")
    with subprocess.Popen([sys.executable, "-m", "benchmarks.kills", path], stdout=subprocess.PIPE, cwd=HOME) as saver:
        assert saver.stdout
        reports = [saver.stdout.readline()]
        time.sleep(np.random.default_rng(seed).uniform(0, 0.1))
        saver.kill()
        reported = int([*reports, *saver.stdout.read().split()][-1])
    was_inside = Path(f"{path}-journal").exists()
    work = ProjectFile.open(path).project
    last = int(work.chosen)
    is_whole = set(work.binders) == set(map(str, range(1, last + 1))) and work.name == work.chosen * _BULK
    return last >= reported and is_whole, was_inside


def main() -> None:
    outcomes = []
    for seed in range(TRIALS):
        with tempfile.TemporaryDirectory() as folder:
            outcomes.append(survives(Path(folder), seed))
    whole, inside = np.sum(outcomes, axis=0)
    print(f"{whole} of {TRIALS} projects were whole. {inside} of the kills fell inside a transaction.")


if __name__ == "__main__":
    keep_saving(Path(sys.argv[1])) if sys.argv[1:] else main()
