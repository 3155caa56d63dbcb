import os
from pathlib import Path

import pytest
from hypothesis import settings

from engine import HOME
from engine.design.brief import example_brief
from engine.learning.files.model_file import shipped_model
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.project import Project
from engine.reading.files import read_paths
from engine.reading.samples import simulated_campaign
from tests.project.filled import fill

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

LAB_DATA = Path(os.environ.get("MIXWRIGHT_LAB_DATA", HOME.parent / "shared" / "data"))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the projects of whoever runs it."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("MIXWRIGHT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def unavailable():
    """Skips a test that lacks something, except in CI, where a skip would hide it."""
    return pytest.fail if os.environ.get("CI") == "true" else pytest.skip


@pytest.fixture(scope="session")
def lab_data(unavailable):
    if not LAB_DATA.is_dir():
        unavailable("The public laboratory files are not here. Set MIXWRIGHT_LAB_DATA to their folder.")
    return LAB_DATA


@pytest.fixture(scope="session")
def public_file(lab_data):
    return lab_data / "mixes-public-all" / "Ex_data.xlsx"


@pytest.fixture(scope="session")
def public_mixes(public_file):
    return read_paths([public_file])


@pytest.fixture(scope="session")
def plant_brief():
    return example_brief()


@pytest.fixture(scope="session")
def kansas_files(lab_data):
    return sorted((lab_data / "ampt-kansas").glob("*.csv"))


@pytest.fixture(scope="session")
def kansas(kansas_files):
    return read_paths(kansas_files)


@pytest.fixture(scope="session")
def campaign():
    return simulated_campaign()


@pytest.fixture(scope="session")
def trained(campaign):
    """Every kind of model, on the simulated campaign."""
    return train(campaign, Settings(folds=4, restarts=1))


@pytest.fixture(scope="session")
def filled():
    """A project with something of every kind in it."""
    return fill(Project("Filled"))


@pytest.fixture(scope="session")
def reference():
    return shipped_model()
