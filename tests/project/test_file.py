import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from benchmarks.kills import survives
from engine import HOME
from engine.asphalt.binder import NamedBinder
from engine.design.brief import load_brief
from engine.design.scenario import Scenario
from engine.errors import InputError
from engine.learning.model_file import load_model
from engine.project import database, parts
from engine.project.file import ProjectFile
from engine.project.folder import Folder
from tests.project.filled import fill, numbers

VERSION_1 = HOME / "tests" / "fixtures" / "version_1"


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    file = Folder(tmp_path_factory.mktemp("filled")).create("Filled")
    fill(file.project)
    file.save()
    file.empty_bin()
    return file.path.read_bytes(), file.project


@pytest.fixture
def file(content):
    return Folder.of().take_in(content[0])


def binder(name):
    return NamedBinder(name, 10.5, -3.5, source="a test")


def test_a_reopened_project_has_every_part_and_identical_numbers(content, file):
    assert numbers(file.project) == numbers(content[1])
    for key, value in parts.parts_of(content[1]).items():
        assert parts.encode(key, parts.parts_of(file.project)[key]) == parts.encode(key, value), key


def test_a_download_opens_as_a_copy_under_another_name(content, file):
    copy = Folder.of().take_in(file.content())
    assert copy.project.name == "Filled (2)" and numbers(copy.project) == numbers(content[1])
    assert Folder.of().latest().path == copy.path


def test_files_of_version_1_still_open_with_their_numbers():
    expected = json.loads((VERSION_1 / "numbers.json").read_text("utf-8"))  # as the release that wrote them gave them
    work = Folder.of().take_in((VERSION_1 / "project.mixwright").read_bytes()).project
    assert (len(work.datasets), list(work.mixes), len(work.dataset.exclusions), len(work.dataset.files)) == (
        2,
        ["=1+1"],
        1,
        1,
    )
    assert numbers(work)[4:] == pytest.approx(expected["project"][4:], rel=1e-6)
    model = load_model((VERSION_1 / "model.json").read_bytes())
    assert np.ravel(model.predict(Scenario().case)) == pytest.approx(expected["model"], rel=1e-6)
    assert load_brief((VERSION_1 / "brief.toml").read_bytes()) == work.brief


@pytest.mark.parametrize("shelf", list(parts.SHELVES))
def test_deleting_anything_can_be_undone_even_after_a_restart(file, shelf):
    name, entry = next(iter(getattr(file.project, shelf).items()))
    file.project.remove(shelf, name)
    file.save()
    again = ProjectFile.open(file.path)
    assert name not in getattr(again.project, shelf)
    again.restore(next(each.id for each in again.binned() if each.why == "Deleted"))
    assert parts.encode(shelf, getattr(ProjectFile.open(file.path).project, shelf)[name]) == parts.encode(shelf, entry)


def test_edits_stay_out_of_the_bin_and_losses_go_in(file):
    work = file.project
    work.scenario = work.scenario.changed(va_pct=5.0)
    work.rebrief(esals_million=1)
    file.save()
    assert not file.binned()
    work.pinned = ()
    work.rebrief(stockpiles=work.brief.stockpiles[1:])
    file.save()
    assert {each.title for each in file.binned()} == {"Pinned mixes", "Brief and stockpiles"}


def test_two_tabs_share_the_library_and_lose_nothing_of_their_own(file):
    other = ProjectFile.open(file.path)
    for voids in (5.0, 6.0, 7.0):
        for tab, name, sign in ((file, "A", 1), (other, "B", -1)):
            tab.project.binders = tab.project.binders | {name: binder(name)}
            tab.project.scenario = tab.project.scenario.changed(va_pct=8 + sign * voids)
            tab.save()
    file.catch_up()
    assert {"A", "B"} < set(file.project.binders) and file.project.scenario.values["va_pct"] == 15
    fresh = ProjectFile.open(file.path)
    assert fresh.project.scenario.values["va_pct"] == 1 and len(fresh.binned()) == 2
    fresh.restore(fresh.binned()[0].id)
    assert fresh.project.scenario.values["va_pct"] == 15


def test_a_model_knows_when_its_data_have_changed(file):
    work = file.project
    (model,) = work.own_models.values()
    assert model.source == "lab.csv" and not work.has_changed(model)
    work.use("data", work.dataset.restoring(work.dataset.exclusions[0]))
    assert work.has_changed(model) and work.trained is None


def altered(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)
    return path.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: b"Mix,Va\nA,4" * 20, "not a Mixwright project"), (lambda path: b"", "not a Mixwright project"),
        (partial(altered, statement="PRAGMA application_id = 7"), "not a Mixwright project"),
        (partial(altered, statement="PRAGMA user_version = 2"), "version 2. Update"),
        (partial(altered, statement="CREATE TRIGGER t AFTER INSERT ON parts BEGIN DELETE FROM bin; END"), "damaged"),
        (lambda path: path.read_bytes()[:50_000], "damaged"),
        (lambda path: path.read_bytes().replace(b'"esals_million":5', b'"esals_million":6'), "damaged"),
    ],
)  # fmt: skip
def test_a_foreign_newer_or_damaged_file_is_refused_and_changes_nothing(file, tmp_path, spoil, said):
    (copy := tmp_path / "copy").write_bytes(before := file.path.read_bytes())
    with pytest.raises(InputError, match=said):
        Folder.of().take_in(spoil(copy))
    assert [path.read_bytes() for path in Folder.of().path.iterdir()] == [before]


def full(monkeypatch, path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 4096, limits[1]))
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def read_only(monkeypatch, path):
    """Permissions do not hold back the root user, so SQLite is told."""
    monkeypatch.setattr(database, "connected", partial(database.connected, mode="ro"))
    return monkeypatch.undo


@pytest.mark.parametrize("fault", [full, read_only])
def test_a_full_or_read_only_disk_loses_nothing(content, file, campaign, monkeypatch, fault):
    file.project.use("batch", replace(campaign, title="More"))
    mend = fault(monkeypatch, file.path)
    try:
        with pytest.raises(InputError, match="could not be saved"):
            file.save()
        rescued = file.content()
    finally:
        mend()
    assert numbers(ProjectFile.open(file.path).project) == numbers(content[1])
    file.save()
    assert "More" in ProjectFile.open(file.path).project.datasets and b"datasets/More" in rescued


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_during_a_save_loses_nothing(tmp_path, seed):
    assert survives(tmp_path, seed)[0]


def test_a_deleted_project_can_be_restored(file):
    folder = Folder.of()
    deleted = folder.deleted.move_here(file.path)
    assert not folder.projects() and folder.open(folder.move_here(deleted)).project.name == "Filled"
