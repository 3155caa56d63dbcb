"""Prints the tables of docs/performance.md. Name some of its parts to time only those."""

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.output.text.markdown import markdown_table

from . import alone, browser, inverse, peers
from .sizes import three_sizes
from .timing import Row


def main(public_file: Path, wanted: list[str]) -> None:
    sizes = three_sizes(public_file)

    def beside_peers() -> Iterator[Row]:
        """Each on one core, so that neither gains from the machine."""
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            for measure in (peers.pcnn, peers.ellipsoid, peers.cross_validation, peers.prediction):
                for size, dataset in sizes.items():
                    yield from measure(size, dataset)
            for size, dataset in sizes.items():
                yield from inverse.inverse_design(size, train(dataset, Settings(), ["curve"]).models["curve"])
            yield from peers.reading()

    parts: dict[str, Callable[[], Iterable[Row]]] = {
        "browser": lambda: (*browser.slider(), *browser.cold_start()),
        "peers": beside_peers,
        "pages": browser.pages,
        "engine": lambda: alone.by_size(sizes),
        "designs": alone.designs,
        "verbs": lambda: alone.verbs(public_file),
        "memory": browser.memory,
    }
    for name in wanted or parts:
        print(markdown_table(pd.DataFrame(parts[name]())), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
