"""The examples that ship with the product."""

from .. import HOME
from ..data.dataset import Dataset
from .files import read_paths

SIMULATED_CAMPAIGN = HOME / "sample_data" / "simulated_campaign.csv"
SIMULATED_TESTS = HOME / "sample_data" / "simulated_tests"
SIMULATED_BINDERS = HOME / "sample_data" / "simulated_binders"
SIMULATED_GRADING = HOME / "sample_data" / "simulated_grading.csv"
PAPER_TABLE_1 = HOME / "sample_data" / "ghasemi_2019_table_1.csv"


def simulated_campaign() -> Dataset:
    """Simulated moduli of many mixes, with their recipes."""
    return read_paths([SIMULATED_CAMPAIGN])


def simulated_tests() -> Dataset:
    """Simulated test files, to fit master curves to."""
    return read_paths([SIMULATED_TESTS])


def simulated_binders() -> Dataset:
    """Simulated binder tests, in three tables that are joined."""
    return read_paths([SIMULATED_BINDERS])


def simulated_grading() -> Dataset:
    """One simulated binder's grading readings."""
    return read_paths([SIMULATED_GRADING])


def paper_table_1() -> Dataset:
    """The nine recipes of Table 1 in Ghasemi et al. (2019)."""
    return read_paths([PAPER_TABLE_1])
