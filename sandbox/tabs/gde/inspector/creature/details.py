"""Beside the network: its rules, its formula, what changed from its parent, and the line of champions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTabWidget, QTextBrowser

from sandbox.games.gde.brain.analysis.difference import Change, differences
from sandbox.games.gde.brain.analysis.firings import firings_in
from sandbox.games.gde.brain.analysis.formula import formula_text
from sandbox.games.gde.brain.analysis.rules import rules_of_creature
from sandbox.games.gde.brain.creature import Creature
from sandbox.games.gde.brain.creature_brain import CreatureReplay
from sandbox.games.gde.brain.rule_list import NO_RULE
from sandbox.games.gde.wording import counted
from sandbox.tabs.gde.inspector.creature.rule_view import RuleView
from sandbox.ui.widgets import column, described, holder, label, row, tool_button, tooltip


class Champion(NamedTuple):
    generation: int
    score: str
    nodes: int
    is_shown: bool


Lineage = Callable[[], Sequence[Champion]]
RULES, FORMULA, CHANGES, CHAMPIONS = range(4)
_REFRESH_MS = 120


class Details(QTabWidget):
    change_chosen = Signal(object)  # a Change, or None
    generation_chosen = Signal(int)

    def __init__(self, simplify: QAction) -> None:
        super().__init__()
        self.lineage: Lineage = tuple
        self._creature: Creature | None = None
        self._parent: Creature | None = None
        self._run: CreatureReplay | None = None
        self._is_edited = self._is_held = False
        self._changes: list[Change] = []
        self._champions: list[tuple[int, str]] = []
        self.rules, self._rules_hint = RuleView(), label(role="hint", wrap=True)
        self.formula = described(QTextBrowser(), "Formula", "When this creature holds the button, and where it looks")
        self.formula.setPlaceholderText("Press Start, and a creature's rule appears here.")
        self.changes = _list("Changes", "Choose a change to light it in the network")
        self.champions = _list("Line of champions", "Each creature that set a record. Choose one to replay it.")
        self._size, self._changes_hint, self._champions_hint = (label(role="hint", wrap=True) for _ in range(3))
        footer = row((self._size, 1), tool_button(simplify, with_text=True))
        for title, tip, parts in (
            ("Rules", "Its rules in words, and where each fires", (self._rules_hint, self.rules)),
            ("Formula", "The network as a rule to read", (self.formula, footer)),
            ("Changes", "How it differs from its parent", (self._changes_hint, self.changes)),
            ("Champions", "The record holders that led here", (self._champions_hint, self.champions)),
        ):
            self.setTabToolTip(self.addTab(holder(column(*parts, margin=2, gap=2)), title), tooltip(tip))
        self.setAccessibleName("About this creature")
        self.setUsesScrollButtons(False)
        self.tabBar().setStyleSheet("QTabBar::tab { padding: 5px 5px; }")
        self._timer = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._timer.timeout.connect(self.refresh)
        self.currentChanged.connect(self._turn_page)
        self.changes.itemSelectionChanged.connect(self._choose_change)
        self.champions.currentRowChanged.connect(self._choose_champion)

    def show_creature(self, creature: Creature | None, parent: Creature | None, is_edited: bool) -> None:
        """The pages follow a moment later, so that a quick run of creatures costs little."""
        self._creature, self._parent, self._is_edited = creature, parent, is_edited
        self._run = None
        self.changes.clearSelection()
        if self.isVisible() and not self._timer.isActive():
            self._timer.start()

    def show_tick(self, run: CreatureReplay, tick: int, is_held: bool) -> None:
        """`tick` is that of a choice. The deciding rule is marked only while it is held, or the mark would flicker."""
        self._run, self._is_held, firings = run, is_held, self.rules.firings
        if firings and firings.run is run and self.rules.isVisible():
            place = int(firings.deciding[tick]) if is_held else NO_RULE
            self.rules.show_tick(tick, None if place == NO_RULE else place)
        self.rules.tick = tick

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        (self._show_rules, self._show_formula, self._show_changes, self._show_champions)[self.currentIndex()]()

    def _turn_page(self) -> None:
        self.changes.clearSelection()
        self.refresh()

    def _show_rules(self) -> None:
        self.rules.show_rules(firings_in(self._run) if self._run else None)
        rules = rules_of_creature(self._creature) if self._creature else ()
        if self._creature is None:
            hint = "Press Start, and a creature's rules appear here."
        elif rules is None:
            hint = "This network makes no short list of rules. See its Formula, or Simplify it first."
        else:
            hint = f"{counted(len(rules), 'rule')}. The first that applies decides." if rules else "It never presses."
        self._rules_hint.setText(hint)
        if self._run:
            self.show_tick(self._run, self.rules.tick, self._is_held)

    def _show_formula(self) -> None:
        text = formula_text(self._creature) if self._creature else ""
        if text != self.formula.toPlainText():
            self.formula.setPlainText(text)
        self._size.setText(counted(self._creature.node_count, "node") if self._creature else "")

    def _show_changes(self) -> None:
        changes = differences(self._parent, self._creature) if self._parent and self._creature else []
        if changes != self._changes:
            self.changes.clear()
            self._changes = changes
            self.changes.addItems([change.text for change in changes])
        if self._parent is None:
            self._changes_hint.setText("No parent was kept for this creature. Pick a generation's best to see one.")
        else:
            since = "by hand" if self._is_edited else "from its parent"
            self._changes_hint.setText(f"{counted(len(changes), 'change')} {since}")

    def _show_champions(self) -> None:
        line = self.lineage()
        champions = [(each.generation, each.score) for each in line]
        with QSignalBlocker(self.champions):
            if champions != self._champions:
                self._champions = champions
                self.champions.clear()
                for generation, score, nodes, _ in line:
                    QListWidgetItem(
                        f"Generation {generation:,}  ·  {score}  ·  {counted(nodes, 'node')}", self.champions
                    )
            shown = [row for row, each in enumerate(line) if each.is_shown]
            if self.champions.currentRow() not in shown:
                self.champions.setCurrentRow(shown[-1] if shown else -1)
        self._champions_hint.setText("Choose one to replay it." if line else "Press Start, and records appear here.")

    def _choose_change(self) -> None:
        chosen = self.changes.selectedIndexes()
        self.change_chosen.emit(self._changes[chosen[0].row()] if chosen else None)

    def _choose_champion(self, row: int) -> None:
        if row >= 0:
            self.generation_chosen.emit(self._champions[row][0])


def _list(name: str, tip: str) -> QListWidget:
    result = described(QListWidget(), name, tip)
    result.setWordWrap(True)
    result.setSpacing(1)
    result.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return result
