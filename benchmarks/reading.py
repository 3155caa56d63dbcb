"""Saves known tables in random forms, and counts what the reader makes of them: `python -m benchmarks.reading`."""

import sys
from argparse import ArgumentParser
from collections import Counter

from tests.reading import mixtures

_REPORT_EVERY = 250


def main() -> int:
    """Exits 1 if any file was read as another table, or crashed the reader. Each such seed is printed."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=10_000)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    faults = ("another table", "crashed")
    counts = Counter(dict.fromkeys((mixtures.READ, mixtures.ASKED, mixtures.REFUSED, *faults), 0))
    for done, seed in enumerate(range(options.first_seed, options.first_seed + options.trials), start=1):
        try:
            counts[mixtures.outcome(seed)] += 1
        except Exception as error:
            fault = "another table" if isinstance(error, AssertionError) else "crashed"
            counts[fault] += 1
            print(f"Seed {seed}: {fault}: {error!r:.160}", flush=True)
        if done % _REPORT_EVERY == 0 or done == options.trials:
            print(f"{done:,} trials:", ", ".join(f"{count:,} {name}" for name, count in counts.items()), flush=True)
    return 1 if any(counts[fault] for fault in faults) else 0


if __name__ == "__main__":
    sys.exit(main())
