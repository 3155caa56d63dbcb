import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

import pytest

from benchmarks.kills import survives
from engine.errors import InputError
from engine.project.commands import briefing, data, library, what_if
from engine.project.history import MOST_STEPS
from engine.project.library import NOUNS
from engine.project.storage import database, parts
from engine.project.storage.file import ProjectFile, new_file
from engine.project.storage.folder import Folder
from engine.schema import NUMBER, HeldIn, MisfitError, record
from tests.project.filled import numbers, stored


@pytest.fixture(scope="module")
def content(filled):
    return new_file(filled)


@pytest.fixture
def file(content):
    return ProjectFile.open(Folder.of().take_in(content))


def do(file, command, *given, control=""):
    file.do(command.__name__, lambda work: command(work, *given), control)
    file.save()


def undo(file):
    file.undo(file.history.done[-1].id)
    file.save()


def test_a_reopened_project_has_every_part_and_identical_numbers(filled, file):
    assert {item.shelf for item in filled.library.values()} == set(NOUNS)
    assert numbers(file.project) == numbers(filled) and stored(file.project) == stored(filled)


def test_a_download_opens_as_a_copy_under_another_name_and_without_the_bin(filled, file):
    do(file, library.delete, file.project.items("mix")[0].id)
    copy = ProjectFile.open(Folder.of().take_in(file.content()))
    assert copy.project.name == "Filled (2)" and numbers(copy.project) == numbers(filled)
    assert not copy.project.binned and not copy.history.done


@pytest.mark.parametrize("shelf", list(NOUNS))
def test_anything_deleted_comes_back_from_the_bin_after_a_restart(filled, file, shelf):
    item = file.project.items(shelf)[0]
    do(file, library.delete, item.id)
    again = ProjectFile.open(file.path)
    assert [each.title for each in again.project.binned] == [item.title]
    do(again, library.restore, item.id)
    key = parts.ITEM_KEY + item.id
    assert stored(ProjectFile.open(file.path).project)[key] == stored(filled)[key]


def test_a_step_is_undone_and_redone_after_a_restart(filled, file):
    do(file, library.delete, file.project.dataset.id)
    after = stored(file.project)
    again = ProjectFile.open(file.path)
    undo(again)
    assert stored(again.project) == stored(filled)
    again = ProjectFile.open(file.path)
    again.redo(again.history.undone[-1].id)
    assert stored(again.project) == after


def test_a_sliders_moves_are_one_step_and_a_change_to_the_same_value_is_none(filled, file):
    for voids in (5.0, 6.0, 6.5):
        do(file, what_if.slide, "va_pct", voids, control="va_pct")
    do(file, what_if.slide, "pb_pct", 5.5, control="pb_pct")
    do(file, briefing.ask, "esals_million", file.project.brief.esals_million)
    file.look(system="US")
    assert len(file.history.done) == 2
    undo(file)
    undo(file)
    assert stored(file.project) == stored(filled) and file.project.system == "US"


def test_undo_never_takes_back_a_step_other_than_the_one_shown(file):
    do(file, what_if.slide, "va_pct", 5.0)
    shown = file.history.done[-1].id
    do(file, what_if.slide, "pb_pct", 5.5)
    with pytest.raises(InputError, match="nothing was undone"):
        file.undo(shown)


def test_the_history_is_bounded_and_shares_what_its_steps_share(file):
    size = file.path.stat().st_size
    dataset = file.project.dataset
    for row in range(10, 30):
        do(file, data.leave_out, "data", dataset, f"Row {row}", "A test", dataset.table.index[[row]].to_numpy())
    assert file.path.stat().st_size - size < 20 * len(dataset.files[0][1]) / 2
    for step in range(MOST_STEPS + 5):
        file.do("Slide", partial(what_if.slide, name="va_pct", value=2 + step / 20))
    assert len(file.history.done) == MOST_STEPS


def test_emptying_the_bin_leaves_nothing_of_its_items_in_the_file(file):
    do(file, what_if.keep_mix, "A secret mix")
    do(file, what_if.open_kept, file.project.item_named("mix", "=1+1").id)
    do(file, library.delete, file.project.item_named("mix", "A secret mix").id)
    file.empty_bin()
    file.save()
    assert b"A secret mix" not in file.path.read_bytes()


def test_two_servers_that_edit_different_fields_lose_nothing(file):
    other = ProjectFile.open(file.path)
    do(file, what_if.slide, "va_pct", 6.5)
    do(other, what_if.slide, "pb_pct", 5.9)
    values = ProjectFile.open(file.path).project.scenario.values
    assert (values["va_pct"], values["pb_pct"]) == (6.5, 5.9)


def test_a_form_that_does_not_match_its_class_is_refused_when_it_is_declared():
    @dataclass
    class Renamed:
        high_grade_c: float = 64.0

    with pytest.raises(TypeError, match="disagree about high_c, high_grade_c"):
        record(Renamed, high_c=NUMBER)
    form = record(Renamed, high_c=HeldIn("high_grade_c", NUMBER))
    assert form.read({"high_c": 70}, {}) == Renamed(70.0)
    with pytest.raises(MisfitError):  # a default would turn a PG 70 into a PG 64
        form.read({}, {})


def test_a_part_that_cannot_be_read_is_named_and_kept_and_the_rest_opens(filled, file):
    file.path.write_bytes(file.path.read_bytes().replace(b'"name":"By hand"', b'"name":"By h4nd"'))
    body = b'{"name": "Of another form"}'
    altered(file.path, f"INSERT INTO contents VALUES ('{parts.digest_of(body)}', '[]', x'{body.hex()}')")
    altered(file.path, f"UPDATE parts SET digest = '{parts.digest_of(body)}' WHERE key = 'scenario'")
    again = ProjectFile.open(file.path)
    assert {entry.title for entry in again.unreadable.values()} == {"Blend: By hand", "The What-if mix"}
    assert stored(again.project)["designs"] == stored(filled)["designs"]
    do(again, what_if.slide, "va_pct", 5.0)
    assert (
        len(ProjectFile.open(file.path).unreadable) == 2 and body in file.path.read_bytes() and body in again.content()
    )
    again.discard_unreadable()
    again.save()
    assert not ProjectFile.open(file.path).unreadable


def altered(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)
    return path.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: b"Mix,Va\nA,4" * 20, "not a Mixwright project"), (lambda path: b"", "not a Mixwright project"),
        (partial(altered, statement="PRAGMA application_id = 7"), "not a Mixwright project"),
        (partial(altered, statement="PRAGMA user_version = 99"), "version 99. Update"),
        (partial(altered, statement="CREATE TRIGGER t AFTER INSERT ON parts BEGIN SELECT 1; END"), "damaged"),
        (lambda path: path.read_bytes()[:50_000], "damaged"),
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
def test_a_full_or_read_only_disk_loses_nothing(filled, file, campaign, monkeypatch, fault):
    file.do("Read", lambda work: data.use(work, "batch", replace(campaign, title="More")))
    mend = fault(monkeypatch, file.path)
    try:
        with pytest.raises(InputError, match="could not be saved"):
            file.save()
        rescued = file.content()
    finally:
        mend()
    assert numbers(ProjectFile.open(file.path).project) == numbers(filled)
    file.save()
    assert ProjectFile.open(file.path).project.own("batch").title == "More" and b"Data set: More" in rescued


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_during_a_save_loses_nothing(tmp_path, seed):
    assert survives(tmp_path, seed)[0]


def test_a_deleted_project_can_be_restored(file):
    folder = Folder.of()
    deleted = folder.deleted.move_here(file.path)
    assert not folder.projects() and folder.open(folder.move_here(deleted)).project.name == "Filled"
