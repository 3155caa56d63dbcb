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
    return read_paths([SIMULATED_CAMPAIGN])


def simulated_tests() -> Dataset:
    return read_paths([SIMULATED_TESTS])


def simulated_binders() -> Dataset:
    return read_paths([SIMULATED_BINDERS])


def simulated_grading() -> Dataset:
    return read_paths([SIMULATED_GRADING])


def paper_table_1() -> Dataset:
    return read_paths([PAPER_TABLE_1])
