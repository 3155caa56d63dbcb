"""How long work reports to its caller."""

from collections.abc import Callable

# Called with the share done and what is happening. A caller cancels the work by raising from it.
Progress = Callable[[float, str], None]


def unwatched(share: float, step: str) -> None:
    """The progress callback for work that nobody watches."""
