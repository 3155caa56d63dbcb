"""Putting data sets into use, and leaving rows out of them."""

from dataclasses import replace

import numpy as np

from ...arrays import Ints
from ...data.choices import Choices
from ...data.dataset import Dataset, Exclusion
from ...data.user_layout import UserLayout
from ...errors import InputError
from ...glossary import CONDITION, READINGS
from ...screening.exclusions import carry_exclusions, is_revision
from ..library import Corrections
from ..state import Project, Role
from . import library


def use(project: Project, role: Role, dataset: Dataset) -> Project:
    """Put a data set into use. It replaces its earlier self in the library, or else joins the library."""
    item = project.item(dataset.id)
    if item:
        project = library.put(project, replace(item, value=dataset).labelled())
    else:
        project, item = library.add(project, "data", dataset.name, dataset)
    return use_kept(project, role, item.id)


def use_kept(project: Project, role: Role, data_id: str) -> Project:
    """Put one of the library's data sets into use."""
    table = library.existing(project, data_id).value.table
    in_use = project.in_use | {role: data_id}
    if role == "data" and data_id != project.in_use.get("data"):
        has_sweeps = set(CONDITION) <= set(table) and not set(READINGS).isdisjoint(table)
        if has_sweeps and project.in_use.get("tests") in (None, project.in_use.get("data")):
            in_use["tests"] = data_id  # so that the files need not be given twice
        if set(table) != set(project.dataset.table):  # choices among other columns say nothing about these
            project = replace(project, settings=replace(project.settings, inputs=None, group=None))
    return replace(project, in_use=in_use)


def use_example(project: Project, role: Role) -> Project:
    """Go back to the simulated data. The user's own stay in the library."""
    return replace(project, in_use={each: used for each, used in project.in_use.items() if each != role})


def use_sample(project: Project, sample: Dataset) -> Project:
    """Train on one of the examples that ship. It joins the library once."""
    copies = (item for item in project.items("data") if item.value.files == sample.files and not item.value.tables)
    same = next(copies, None)
    return use_kept(project, "data", same.id) if same else use(project, "data", sample)


def take_in(project: Project, role: Role, dataset: Dataset) -> Project:
    """Use what was just read. Rows that the user left out of the same readings stay out."""
    before = project.own(role)
    project = _remember_overruling(remember_corrections(project, dataset), before, dataset)
    if before is None or dataset.id or not is_revision(before, dataset):
        return use(project, role, dataset)
    project, item = library.add(project, "data", dataset.name, carry_exclusions(before, dataset), before.id)
    return use_kept(project, role, item.id)


def with_later_exclusions(project: Project, read_from: Dataset, dataset: Dataset) -> Dataset:
    """A data set that was read again, less the rows that the user left out of it while that went on."""
    item = project.item(read_from.id)
    if item is None or dataset.id != read_from.id:
        return dataset
    earlier = {each.what for each in read_from.exclusions}
    later = tuple(each for each in item.value.exclusions if each.is_automatic or each.what not in earlier)
    if all(each.is_automatic for each in later):
        return dataset
    return carry_exclusions(replace(item.value, exclusions=later), dataset)


def remember_corrections(project: Project, dataset: Dataset) -> Project:
    """So that later files with the same headers are read as this one was."""
    kept = {item.value.signature: item for item in project.items("corrections")}
    for signature, meanings in dataset.choices.corrections.items():
        corrections = Corrections(signature, meanings)
        if signature in kept:
            project = library.put(project, replace(kept[signature], value=corrections))
        elif any(source.signature == signature for source in dataset.sources):
            project, _ = library.add(project, "corrections", ", ".join(meanings), corrections)
    return project


def _remember_overruling(project: Project, before: Dataset | None, dataset: Dataset) -> Project:
    """Keep the layouts that have just been named, and the cells that were retyped, for later uploads."""
    earlier = before.choices if before else Choices()
    for layout in dataset.choices.layouts.values():
        if layout.name and layout not in earlier.layouts.values():
            project = keep_layout(project, layout)
    is_same_data = before is not None and before.id == dataset.id
    taken_back = set(earlier.retyped) - set(dataset.choices.retyped) if is_same_data else set()
    kept = Choices(retyped=tuple(each for each in project.retyped if each not in taken_back))
    retyped = kept.with_retyped(*dataset.choices.retyped).retyped
    return project if retyped == project.retyped else replace(project, retyped=retyped)


def keep_layout(project: Project, layout: UserLayout) -> Project:
    """Keep a layout for later files, in place of any that has its name."""
    named = layout.model_copy(update={"name": library.tidy_name(layout.name)})
    return replace(project, layouts=(named, *forget_layout(project, named.name).layouts))


def forget_layout(project: Project, name: str) -> Project:
    """Stop reading later files with a layout. The data sets that were read with it keep their own copy."""
    return replace(project, layouts=tuple(each for each in project.layouts if each.name.casefold() != name.casefold()))


def leave_out(project: Project, role: Role, seen: Dataset, what: str, reason: str, rows: Ints) -> Project:
    """Leave out rows of the data set that a page showed."""
    return use(project, role, _as_it_stands(project, role, seen).excluding(what, reason, rows))


def bring_back(project: Project, role: Role, seen: Dataset, exclusion: Exclusion) -> Project:
    """Use rows again that were left out."""
    dataset = _as_it_stands(project, role, seen)
    for each in dataset.exclusions:
        if each.what == exclusion.what and np.array_equal(each.rows, exclusion.rows):
            return use(project, role, dataset.restoring(each))
    return project


def _as_it_stands(project: Project, role: Role, seen: Dataset) -> Dataset:
    dataset = project.data_for(role)
    if not dataset.table.equals(seen.table):
        raise InputError("The data have changed since this page was drawn. Look at them again, and choose afresh.")
    return dataset
