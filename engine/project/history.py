"""The steps that can be undone and redone."""

from dataclasses import dataclass, replace

MOST_STEPS = 100


@dataclass(frozen=True)
class Entry:
    """One part of a project as it is stored."""

    digest: str
    title: str  # for naming it, should it ever be unreadable


Entries = dict[str, Entry | None]  # by the part's key. None is a part that does not exist.


@dataclass(frozen=True)
class Step:
    id: str
    name: str
    before: Entries
    after: Entries


@dataclass(frozen=True)
class History:
    done: tuple[Step, ...] = ()
    undone: tuple[Step, ...] = ()  # the next to redo is the last

    def with_step(self, step: Step) -> "History":
        """After one more step, which leaves nothing to redo."""
        return History((*self.done, step)[-MOST_STEPS:])

    def with_last_extended(self, step: Step) -> "History":
        """After a step that carries on from the last, as one move of a slider does from another."""
        *earlier, last = self.done
        whole = replace(step, before=step.before | last.before, after=last.after | step.after)
        return History(tuple(earlier)) if whole.before == whole.after else History((*earlier, whole))

    def after_undo(self) -> "History":
        """With the last step moved to those that can be redone."""
        return History(self.done[:-1], (*self.undone, self.done[-1]))

    def after_redo(self) -> "History":
        """With the step that was last undone among those done again."""
        return History((*self.done, self.undone[-1]), self.undone[:-1])

    @property
    def digests(self) -> set[str]:
        """Of everything that some step could bring back."""
        steps = (*self.done, *self.undone)
        return {entry.digest for step in steps for entry in (*step.before.values(), *step.after.values()) if entry}
