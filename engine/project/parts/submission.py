"""What a job-mix formula says besides the mix."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Submission:
    """What a job-mix formula says besides the mix."""
