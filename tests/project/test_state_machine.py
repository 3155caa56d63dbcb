"""Random runs of the project's commands, with undo, redo and restarts among them."""

import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from engine.asphalt.binders.binder import NamedBinder
from engine.errors import InputError
from engine.project.changes import changes_since
from engine.project.commands import briefing, data, designs, library, models, specifications, what_if
from engine.project.grids.grid import Edits, edit
from engine.project.grids.limits import LimitGrid
from engine.project.grids.readings import READINGS
from engine.project.grids.stockpiles import STOCKPILES
from engine.project.storage.file import ProjectFile, new_file
from engine.project.storage.folder import Folder
from engine.what_if.scenario import Scenario
from tests.project.filled import stored

EXAMPLE_MIX = Scenario()
NAMES = st.sampled_from(["A", "a", "B", " ", "RAP", "PG 64-22", "=1+1"])
PICKS = st.integers(0, 50)
CELLS = st.sampled_from(["", "2.6", "2,7", "14", "95", "7,290", "1O"])


def picked(among, pick):
    among = list(among)
    return among[pick % len(among)] if among else ""


def search_inputs(work):
    """What a search depends on, worked out apart from `changes_since` and with no name in it."""
    brief, (model, _) = work.brief, work.what_if()
    return (
        [pile.model_dump(exclude={"id", "name"}) for pile in brief.stockpiles],
        brief.standard.sizes,
        brief.model_dump(include={"goal", "targets", "esals_million", "nmas_mm"}),
        [(brief.binder.named(grade).a, brief.binder.cost_of(grade)) for grade in brief.binder_grades],
        brief.trial is None,
        model.predict(EXAMPLE_MIX.case).value.round(3).tolist(),
    )


class Work(RuleBasedStateMachine):
    def __init__(self, content):
        super().__init__()
        self.home = tempfile.TemporaryDirectory()
        self.file = ProjectFile.open(Folder(Path(self.home.name)).take_in(content))
        self.states = [stored(self.file.project)]  # after each step that can be undone
        self.undone = []
        self.searched_with = search_inputs(self.file.project)
        self.trained_on = self.file.project.dataset.usable.tolist()

    def teardown(self):
        self.home.cleanup()

    @property
    def work(self):
        return self.file.project

    def do(self, command, *given):
        with suppress(InputError):  # a refusal must change nothing, which the invariant checks
            self.file.do("A step", lambda work: command(work, *given))
            if stored(self.work) != self.states[-1]:
                self.states.append(stored(self.work))
                self.undone.clear()

    @rule(name=st.sampled_from(["va_pct", "pb_pct", "passing_0.075"]), value=st.sampled_from([3.5, 5.0, 8.0]))
    def slide(self, name, value):
        self.do(what_if.slide, name, value)

    @rule(name=st.sampled_from(["vma_pct", "passing_0.075", "passing_4.75"]), value=st.sampled_from([4.8, 15.0, 48.0]))
    def type_a_formula(self, name, value):
        gsb = self.work.scenario.values["gsb"]
        self.do(what_if.type_in, name, value)
        assert self.work.scenario.values["gsb"] == gsb

    @rule(strength_kpa=st.sampled_from([None, 900.0, 1400.0]))
    def give_a_strength(self, strength_kpa):
        self.do(what_if.set_strength, strength_kpa)

    @rule(which=st.integers(0, 2), row=PICKS, column=PICKS, text=CELLS | NAMES, removes=st.booleans())
    def edit_a_grid(self, which, row, column, text, removes):
        grid = (STOCKPILES, READINGS, LimitGrid(self.work.specification_id, 12.5))[which]
        row = picked([*grid.rows(self.work), "new"], row)
        column = picked(grid.columns(self.work, self.work.system), column)
        self.do(edit, grid, self.work.system, Edits({}, (row,)) if removes else Edits({row: {column.name: text}}))
        if not removes and (typed := column.cell_of(text)) is not None:  # it is there, whether or not it is in use
            assert grid.rows(self.work)[row][column.name] == typed

    @rule(name=NAMES, replacing=st.booleans(), which=st.integers(0, 3), slope=st.sampled_from([-3.5, -3.6]))
    def keep(self, name, replacing, which, slope):
        binder = NamedBinder("Tested", 10.6, slope, source="a test")
        commands = [
            (what_if.keep_mix,),
            (what_if.use_binder, binder),
            (designs.keep, self.work.designs),
            (specifications.new_specification, self.work.brief.size),
        ]
        before = set(self.work.library)
        self.do(*commands[which], name, replacing)
        assert before <= set(self.work.library)

    @rule(pick=PICKS, name=NAMES)
    def rename(self, pick, name):
        changes = changes_since(self.work, self.work.designs)
        self.do(library.rename, picked(sorted(self.work.library, key=self.title_of), pick), name)
        assert changes_since(self.work, self.work.designs) == changes

    @rule(pick=PICKS, command=st.sampled_from([library.delete, library.restore]))
    def delete_or_restore(self, pick, command):
        self.do(command, picked(sorted(self.work.library, key=self.title_of), pick))

    def title_of(self, item_id):
        return self.work.library[item_id].title

    @rule(pick=PICKS)
    def change_the_brief(self, pick):
        changes = [
            (briefing.blend_stockpiles, not self.work.is_blended),
            (briefing.choose_grades, [self.work.binder_names[0]]),
            (briefing.change_target, 0, "min_mpa", 4000.0),
            (briefing.add_target,),
            (briefing.ask, "esals_million", 30.0),
            (specifications.choose_specification, ""),
            (briefing.ask_again, self.work.designs.brief),
            (briefing.open_brief, self.work.designs.brief),
        ]
        self.do(*picked(changes, pick))

    @rule()
    def use_a_batch(self):
        trial = {"shares": {self.work.stockpiles[0].id: 100}, "pb_pct": 5.1, "va_pct": 4.5, "vma_pct": 15}
        self.do(briefing.ask, "trial", trial)

    @rule(pick=PICKS)
    def use_a_model(self, pick):
        self.do(models.use_kept, picked(self.work.model_ids, pick))

    @rule()
    def pin(self):
        self.do(what_if.pin)

    @rule(row=st.integers(0, 100))
    def leave_out(self, row):
        self.do(data.leave_out, "data", self.work.dataset, f"Row {row}", "A test", np.array([row]))

    @rule(system=st.sampled_from(["SI", "US"]))
    def look(self, system):
        self.file.look(system=system, page="binders")

    @precondition(lambda self: len(self.states) > 1)
    @rule()
    def undo(self):
        self.file.undo(self.file.history.done[-1].id)
        self.undone.append(self.states.pop())

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.file.redo(self.file.history.undone[-1].id)
        self.states.append(self.undone.pop())

    @rule()
    def restart(self):
        self.file.save()
        view = self.work.view
        self.file = ProjectFile.open(self.file.path)
        assert not self.file.unreadable and self.work.view == view

    @invariant()
    def the_project_is_exactly_what_its_steps_made_it(self):
        assert stored(self.work) == self.states[-1]
        assert len(self.file.history.done) == len(self.states) - 1

    @invariant()
    def no_result_of_other_inputs_is_called_current(self):
        if search_inputs(self.work) != self.searched_with:
            assert changes_since(self.work, self.work.designs)
        has_other_rows = self.work.dataset.usable.tolist() != self.trained_on
        assert has_other_rows == ("the data" in changes_since(self.work, self.work.trained))

    @invariant()
    def names_tell_the_items_of_a_shelf_apart(self):
        titles = [item.title.casefold() for item in self.work.library.values() if not item.deleted_at]
        assert len(set(titles)) == len(titles)


def test_commands_undo_and_restarts_lose_nothing(filled):
    content = new_file(filled)
    seeded = settings(max_examples=12, stateful_step_count=30, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: Work(content), settings=seeded)
