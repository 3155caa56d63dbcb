"""Each feature beside its peer, in one run: `python -m benchmarks.speed PUBLIC_FILE [PART...]`."""
