"""The worked example is there to fill every page, so it must be whole once it has been saved and opened."""

from engine.project.changes import changes_since
from engine.project.storage.file import ProjectFile, new_file
from engine.project.storage.folder import Folder
from engine.project.submitting import formula_of
from engine.project.worked_example import worked_example


def test_it_opens_with_every_step_done_nothing_out_of_date_and_its_data_called_simulated():
    file = ProjectFile.open(Folder.of().take_in(new_file(worked_example())))
    project = file.project
    assert not file.unreadable
    assert not changes_since(project, project.designs) and not changes_since(project, project.trained)
    assert len(project.road.compared) == 3
    assert project.dataset.simulated and project.data_for("tests").simulated
    assert formula_of(project).particulars["producer"] == "Example producer"
