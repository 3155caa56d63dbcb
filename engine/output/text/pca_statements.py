"""Principal components as sentences."""

from ...learning.exploration import STRONG, Exploration
from .statements import counted


def components_text(exploration: Exploration) -> str:
    """How many components are kept, and how much of the variance they hold."""
    held = counted(exploration.components.pca.count, "component holds", "components hold")
    inputs = counted(len(exploration.components.used), "input")
    pairs = counted(exploration.strong_pairs, "pair is", "pairs are")
    return f"{held} {100 * exploration.kept_share:.1f}% of the variance in {inputs}. {pairs} correlated above {STRONG}."
