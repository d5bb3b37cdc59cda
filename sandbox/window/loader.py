"""Gets each game ready behind the open window: compiles its kernels in another process, then imports its tab."""

import importlib
import itertools
import json
import sys
from collections.abc import Sequence

from PySide6.QtCore import QObject, QProcess, Signal
from PySide6.QtWidgets import QWidget

from sandbox import games
from sandbox.ui.tab import Tab
from sandbox.ui.tasks import Worker, check_not_closing


class Loader(QObject):
    progressed = Signal(str, str)  # a game, and what of it is being compiled
    ready = Signal(str)
    failed = Signal(str, str)

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.classes: dict[str, type[Tab]] = {}
        self._importer = Worker(owner)
        self._waiting: list[str] = []
        self._taken: set[str] = set()
        self._compilers: dict[str, list[QProcess]] = {}

    def load(self, name: str, urgent: bool) -> None:
        """Games that nobody is waiting for take turns, so that they leave the machine to the one in use."""
        if name not in self._taken and name not in self._waiting:
            self._waiting.append(name)
        if urgent and name in self._waiting:
            self._take(name, list(games.PARTS))
        self._take_next()

    def close(self) -> None:
        self._waiting.clear()
        for process in itertools.chain(*self._compilers.values()):
            process.blockSignals(True)
            process.kill()
            process.waitForFinished()

    def _take_next(self) -> None:
        if self._waiting and not self._compilers and not self._importer.busy:
            self._take(self._waiting[0], [None])

    def _take(self, name: str, parts: Sequence[str | None]) -> None:
        self._waiting.remove(name)
        self._taken.add(name)
        if games.is_compiled(name):
            self._import(name)
            return
        # Compiling holds the GIL for a third of a second at a time, so a thread would make the window stutter.
        self._compilers[name] = [QProcess(self) for _ in parts]
        for process, part in zip(self._compilers[name], parts, strict=True):
            self._start_compiler(process, name, part)
        self._importer.submit(lambda: importlib.import_module(f"sandbox.tabs.{name}.tab"), failed=lambda text: None)

    def _start_compiler(self, process: QProcess, name: str, part: str | None) -> None:
        def report() -> None:
            while process.canReadLine():
                self.progressed.emit(name, json.loads(bytes(process.readLine().data()))["step"])

        def end(state: QProcess.ProcessState) -> None:
            if state == QProcess.ProcessState.NotRunning:
                self._compilers[name] = [each for each in self._compilers[name] if each is not process]
                if not self._compilers[name]:
                    self._import(name)

        process.readyReadStandardOutput.connect(report)
        process.stateChanged.connect(end)
        module = [] if getattr(sys, "frozen", False) else ["-P", "-m", "sandbox"]
        process.start(sys.executable, [*module, "compile", name, "--json", *(["--part", part] if part else [])])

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
