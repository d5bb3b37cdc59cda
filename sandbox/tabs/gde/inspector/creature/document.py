"""The creature being edited by hand, its undo history, and the earlier ones, which survive a restart."""

import functools

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QWidget

from sandbox.games.gde.brain.creature import Creature
from sandbox.storage.errors import UserError
from sandbox.tabs.gde.inspector.creature.store import CreatureStore, EditedCreature
from sandbox.ui.tasks import Worker, complainer


class _Edit(QUndoCommand):
    def __init__(self, text: str, before: Creature, after: Creature, gesture: int) -> None:
        super().__init__(text)
        self.before, self.after, self._gesture = before, after, gesture

    def id(self) -> int:
        return self._gesture

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _Edit)
        self.after = other.after
        self.setObsolete(self.after == self.before)
        return True


class CreatureDocument(QObject):
    changed = Signal()  # by an edit, undo or redo
    removed = Signal()  # some of the drafts

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.stack = QUndoStack(self)
        self.title = ""
        self.original: Creature | None = None  # before the first edit
        self.drafts: list[EditedCreature] = []  # the latest first
        self._resumed: EditedCreature | None = None  # the draft that editing went on from
        self._begun = 0  # of the draft that edits go to, once there is one
        self._gesture = 0
        self._worker = Worker(owner)
        self._store = store = CreatureStore(complainer(owner, "Your edited creature is not being autosaved. {}"))
        self.destroyed.connect(lambda: store.saver.close())

    @property
    def creature(self) -> Creature | None:
        last = self.stack.command(self.stack.index() - 1)
        return last.after if isinstance(last, _Edit) else self.original

    def take(self, title: str, creature: Creature, draft: EditedCreature | None = None) -> None:
        """Starts on another creature, or goes on with a draft. The last one stays among the drafts."""
        self.stack.clear()
        self.title, self.original, self._resumed, self._begun = title, creature, draft, 0

    def push(self, text: str, after: Creature, unfinished: bool = False) -> None:
        """An unfinished edit, such as a drag, makes one undo step with those that follow."""
        if (before := self.creature) is not None and after != before:
            self.stack.push(_Edit(text, before, after, self._gesture))
            self._keep()
        if not unfinished:
            self._gesture += 1

    def undo(self) -> None:
        self.stack.undo()
        self._keep()

    def redo(self) -> None:
        self.stack.redo()
        self._keep()

    def restore(self) -> None:
        """Raises UserError if a file cannot be read, once the others have been."""
        problems: list[str] = []
        self.drafts = self._store.load(problems)
        if problems:
            raise UserError(problems[0])

    def save(self) -> None:
        self._store.saver.flush()

    def trash(self, drafts: list[EditedCreature]) -> None:
        def drop(draft: EditedCreature, _: None) -> None:
            self.drafts = [each for each in self.drafts if each is not draft]

        for draft in drafts:
            self._worker.submit(functools.partial(self._store.trash, draft), functools.partial(drop, draft))
        self._worker.submit(lambda: None, lambda _: self.removed.emit())

    def _keep(self) -> None:
        """A resumed draft moves to a new file, so two windows that edit the same one both keep their work."""
        if (creature := self.creature) is not None:
            self._begun = self._begun or self._store.next_time()
            draft = EditedCreature(self.title, creature, self._begun)
            others = (each for each in self.drafts if each.begun != draft.begun and each is not self._resumed)
            self.drafts = [draft, *others]
            self._store.keep(draft, instead_of=self._resumed)
        self.changed.emit()
