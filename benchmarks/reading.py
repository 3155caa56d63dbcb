"""Saves known tables in random forms, and counts what the reader makes of them: `python -m benchmarks.reading`."""

import sys
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.reading import mixtures

_REPORT_EVERY = 250
_FAULTS = ("another table", "crashed")


def main() -> int:
    """Exits 1 if any file was read as another table, or crashed the reader. Each such seed is printed."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=10_000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--processes", type=int, help="by default, one for each core")
    options = parser.parse_args()
    counts = Counter(dict.fromkeys((mixtures.READ, mixtures.ASKED, mixtures.REFUSED, *_FAULTS), 0))
    seeds = range(options.first_seed, options.first_seed + options.trials)
    with ProcessPoolExecutor(options.processes) as pool:
        for done, outcome in enumerate(pool.map(_outcome, seeds, chunksize=25), start=1):
            counts[outcome] += 1
            if done % _REPORT_EVERY == 0 or done == options.trials:
                print(f"{done:,} trials:", ", ".join(f"{count:,} {name}" for name, count in counts.items()), flush=True)
    return 1 if any(counts[fault] for fault in _FAULTS) else 0


def _outcome(seed: int) -> str:
    try:
        return mixtures.outcome(seed)
    except Exception as error:
        fault = "another table" if isinstance(error, AssertionError) else "crashed"
        print(f"Seed {seed}: {fault}: {error!r:.160}", flush=True)
        return fault


if __name__ == "__main__":
    sys.exit(main())
