"""Files written by the release at format version 1. The expected numbers are those that it gave."""

import json
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from engine import HOME
from engine.asphalt.specifications.specification import load_specification, m323
from engine.design.brief import load_brief
from engine.errors import InputError
from engine.learning.files.model_file import dump_model, load_model
from engine.project.changes import changes_since
from engine.project.commands import briefing, designs, library, worksheet
from engine.project.storage.file import ProjectFile
from engine.project.storage.folder import Folder
from engine.what_if.other_properties import cases_of
from engine.what_if.scenario import Scenario
from tests.project.filled import numbers, stored

VERSION_1 = HOME / "tests" / "fixtures" / "version_1"
EXPECTED = json.loads((VERSION_1 / "numbers.json").read_text("utf-8"))


def placed(name):
    """In the projects folder, as that release left it."""
    Folder.of().path.mkdir(parents=True, exist_ok=True)
    return shutil.copy(VERSION_1 / name, Folder.of().path / name)


def test_a_project_opens_with_its_numbers_and_is_copied_first():
    path = placed("project.mixwright")
    assert Folder.of().projects() == {path: "Version 1"}
    file = Folder.of().open(path)
    work = file.project
    assert not file.unreadable and len(work.items("data")) == 2 and work.system == "US"
    assert [item.name for item in work.items("mix")] == ["=1+1"] and len(work.dataset.exclusions) == 1
    assert numbers(work)[4:] == pytest.approx(EXPECTED["project"][4:], rel=1e-6)
    assert load_brief((VERSION_1 / "brief.toml").read_bytes()) == work.brief.without_ids()
    assert not changes_since(work, work.items("model")[0]) and "the data" not in changes_since(work, work.trained)
    (copy,) = (Folder.of().path / "earlier formats").iterdir()
    assert copy.read_bytes() == (VERSION_1 / "project.mixwright").read_bytes()
    assert stored(ProjectFile.open(path).project) == stored(work)


def test_a_comparison_opens_and_gives_its_models_their_standing():
    trained = Folder.of().open(placed("project.mixwright")).project.trained
    errors = trained.comparison.scores["rmse_log"]
    assert not trained.is_regrouped
    assert {kind: model.standing.error for kind, model in trained.models.items()} == pytest.approx(
        {kind: errors[kind] for kind in trained.models}
    )


def test_a_project_that_cannot_be_copied_is_left_as_it_was():
    path = placed("project.mixwright")
    (Folder.of().path / "earlier formats").write_text("A file is in the folder's way")
    with pytest.raises(InputError, match="copy could not be written"):
        Folder.of().open(path)
    assert path.read_bytes() == (VERSION_1 / "project.mixwright").read_bytes()


def test_the_work_in_hand_opens_whole():
    work = Folder.of().open(placed("with_bin.mixwright")).project
    assert work.scenario.asphalt.name == "PG 70-22" and work.scenario.test.simulated
    assert work.scenario.as_built.values["va_pct"] == 8
    assert work.brief.standard.name == "Agency" and work.brief.binder_grades == ("Supplier A", "PG 58-28")
    assert work.brief.trial.vma_pct == 15.2 and work.brief.trial.shares["RAP"] == 27.5
    assert worksheet.by_names(work, work.hand_blend).shares == work.brief.trial.shares
    assert designs.choice(work, work.designs) == (work.front, "Option 2")
    assert work.corrections == {"abc": {"Hohlraum": "Air voids (%)"}}


def test_everything_in_the_bin_can_be_restored_and_used():
    file = Folder.of().open(placed("with_bin.mixwright"))
    work = file.project
    with closing(sqlite3.connect(f"file:{VERSION_1 / 'with_bin.mixwright'}?mode=ro", uri=True)) as released:
        assert len(work.binned) == released.execute("SELECT count(*) FROM bin").fetchone()[0] and not file.unreadable
    for item in work.binned:
        work = library.restore(work, item.id)
    assert {name: binder.a for name, binder in work.binders.items()} == {"Supplier A": 10.6, "Supplier A (2)": 10.5}
    assert len(work.items("data")[0].value.table) == 48
    assert worksheet.by_names(work, work.items("blend")[0].value).shares["RAP"] == 100
    trials = [briefing.open_brief(work, item.value).brief.trial for item in work.items("brief")]
    assert {trial and trial.vma_pct for trial in trials} == {None, 15.0}


def test_a_damaged_part_is_set_aside_and_the_rest_is_migrated():
    path = placed("project.mixwright")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE parts SET checksum = 0 WHERE key = 'kept_designs/First try'")
    file = Folder.of().open(path)
    assert [entry.title for entry in file.unreadable.values()] == ["Designs: First try"]
    assert numbers(file.project)[4:] == pytest.approx(EXPECTED["project"][4:], rel=1e-6)


def test_a_curve_model_predicts_the_same_numbers():
    model = load_model((VERSION_1 / "model.json").read_bytes())
    assert np.ravel(model.predict(Scenario().case)) == pytest.approx(EXPECTED["model"], rel=1e-6)


@pytest.mark.parametrize(
    "saved", json.loads((VERSION_1 / "kinds.json").read_text("utf-8")), ids=lambda saved: saved["file"]["kind"]
)
def test_a_model_of_each_other_kind_predicts_the_same_numbers(saved):
    model = load_model(json.dumps(saved["file"]).encode())
    for each in (model, load_model(dump_model(model))):
        assert np.ravel(each.predict(cases_of(each, saved["at"]))) == pytest.approx(saved["gave"], rel=1e-6, abs=1e-9)


def test_a_specification_keeps_its_limits():
    (size,) = load_specification((VERSION_1 / "specification.toml").read_bytes()).sizes
    assert size.control_points(5) == m323().size(12.5).control_points(5) and size.limits(5)[-1].rule == "dust_ratio"
