"""Named layouts and retyped cells, from one upload to the next."""

from engine.data.choices import Choices
from engine.output.reports.sections import data_section
from engine.project import Project
from engine.project.commands import data
from engine.project.storage.forms.data import DATASET
from engine.project.uploads import KEEP_BOTH, as_remembered, read_upload, with_layout
from engine.reading.files import read_again
from engine.reading.retyping import retyping
from tests.reading.test_overruling import REPORT, TYPO, report_layout, sheet_of

OTHER = b"Mix,Air voids (%),VMA (%)\nX,3.0,13.5\n"
CORRECTION = retyping("mixes.csv", sheet_of(TYPO), "B3", "10.8")


def upload(work, name, content, choices=None, appends=False):
    given = [(name, content)]
    choices = as_remembered(work, given, choices or Choices())
    return data.take_in(work, "data", read_upload(work.own("data"), given, appends, choices))


def choose(work, choices):
    return data.take_in(work, "data", read_again(work.dataset, work.dataset.files, choices))


def test_a_correction_outlives_another_upload_until_it_is_taken_back():
    work = choose(upload(Project(), "mixes.csv", TYPO), Choices(retyped=(CORRECTION,)))
    work = upload(upload(work, "other.csv", OTHER), "mixes.csv", TYPO)
    assert work.dataset.table.loc[1, "va_pct"] == 10.8
    assert CORRECTION.sentence in str(data_section(work.dataset))
    work = choose(work, work.dataset.choices.without_retyped(CORRECTION))
    assert upload(upload(work, "other.csv", OTHER), "mixes.csv", TYPO).dataset.errors


def test_a_named_layout_reads_the_later_files_that_it_fits_until_it_is_forgotten():
    work = upload(Project(), "first.csv", REPORT, Choices(layouts={"first.csv": report_layout()}))
    assert not upload(work, "other.csv", OTHER).dataset.choices.layouts
    assert set(upload(work, "second.csv", REPORT.replace(b",A,", b",B,")).dataset.table["mix_id"]) == {"B"}
    work = data.forget_layout(work, "bericht")
    assert not choose(work, work.dataset.choices.renamed("A", "Z")).layouts


def test_namesakes_that_are_both_kept_have_each_their_own_layout():
    work = upload(data.keep_layout(Project(), report_layout()), "lab.csv", OTHER)
    answer = {"A file of this name is here already. What should the new one do?": KEEP_BOTH}
    work = upload(work, "lab.csv", REPORT, Choices(answers=answer), appends=True)
    assert list(work.dataset.choices.layouts) == ["lab.csv (2)"]


def test_a_stored_data_set_keeps_its_layout_and_corrections():
    choices = Choices(layouts={"first.csv": report_layout()}, retyped=(CORRECTION,))
    dataset = upload(Project(), "first.csv", REPORT, choices).dataset
    attachments = {}
    reopened = DATASET.read(DATASET.write(dataset, attachments), attachments)
    assert reopened.choices == choices
    assert reopened.sources[0].columns["gsb"].cells == ["B2", "B2"]


def test_a_layout_spreads_to_the_files_that_it_fits_but_not_over_another_layout():
    layout = report_layout()
    own = layout.model_copy(update={"cells": "A4:D6"})
    files = [(name, REPORT) for name in ("set.csv", "guessed.csv", "own.csv")]
    choices = with_layout(files, Choices(layouts={"own.csv": own}), "set.csv", layout)
    assert choices.layouts == {"set.csv": layout, "guessed.csv": layout, "own.csv": own}
