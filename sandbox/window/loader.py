"""Gets each game ready behind the open window: compiles its kernels in another process, then imports its tab."""

import importlib
import json
import sys

from PySide6.QtCore import QObject, QProcess, Signal
from PySide6.QtWidgets import QWidget

from sandbox import games
from sandbox.ui.tab import Tab
from sandbox.ui.tasks import Worker, check_not_closing


class Loader(QObject):
    progressed = Signal(str, float, str)
    ready = Signal(str)
    failed = Signal(str, str)

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.classes: dict[str, type[Tab]] = {}
        self._importer = Worker(owner)
        self._waiting: list[str] = []
        self._taken: set[str] = set()
        self._compilers: dict[str, QProcess] = {}

    def load(self, name: str, urgent: bool) -> None:
        """Games that nobody is waiting for take turns, so that they leave the machine to the one in use."""
        if name not in self._taken and name not in self._waiting:
            self._waiting.append(name)
        if urgent and name in self._waiting:
            self._take(name)
        self._take_next()

    def close(self) -> None:
        self._waiting.clear()
        for process in self._compilers.values():
            process.blockSignals(True)
            process.kill()
            process.waitForFinished()

    def _take_next(self) -> None:
        if self._waiting and not self._compilers and not self._importer.busy:
            self._take(self._waiting[0])

    def _take(self, name: str) -> None:
        self._waiting.remove(name)
        self._taken.add(name)
        if games.is_compiled(name):
            self._import(name)
            return
        # Compiling holds the GIL for a third of a second at a time, so a thread would make the window stutter.
        process = self._compilers[name] = QProcess(self)
        process.readyReadStandardOutput.connect(lambda: self._report(name, process))
        process.stateChanged.connect(lambda state: self._import(name) if state == state.NotRunning else None)
        module = [] if getattr(sys, "frozen", False) else ["-P", "-m", "sandbox"]
        process.start(sys.executable, [*module, "compile", name, "--json"])
        self._importer.submit(lambda: importlib.import_module(f"sandbox.tabs.{name}.tab"), failed=lambda text: None)

    def _report(self, name: str, process: QProcess) -> None:
        while process.canReadLine():
            step = json.loads(bytes(process.readLine().data()))
            self.progressed.emit(name, step["done"], step["step"])

    def _import(self, name: str) -> None:
        def work() -> type[Tab]:
            tab: type[Tab] = importlib.import_module(f"sandbox.tabs.{name}.tab").TAB
            games.warm_up(name, lambda fraction, step: check_not_closing())
            return tab

        def done(tab: type[Tab]) -> None:
            self.classes[name] = tab
            self.ready.emit(name)
            self._take_next()

        def failed(text: str) -> None:
            self.failed.emit(name, text)
            self._take_next()

        self._compilers.pop(name, None)
        self._importer.submit(work, done, failed)
