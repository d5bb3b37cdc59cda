"""Gets each game ready behind the open window: compiles its kernels in another process, then imports its tab."""

import itertools
import json
import pkgutil
import sys
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QProcess, Signal
from PySide6.QtWidgets import QWidget

from sandbox import games
from sandbox.ui.tab import Tab
from sandbox.ui.tasks import Worker, check_not_closing

TabMaker = Callable[[], Tab]


class Loader(QObject):
    progressed = Signal(str, str)  # a game, and what of it is being compiled
    ready = Signal(str)
    failed = Signal(str, str)

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.classes: dict[str, TabMaker] = {}
        self._importer = Worker(owner)
        self._wanted: set[str] = set()
        self._loaded: set[str] = set()
        self._queue: list[str] = []
        self._compilers: dict[str, list[QProcess]] = {}

    def load(self, name: str) -> None:
        """Leads to `ready` or `failed`, once."""
        if name in self._wanted:
            return
        self._wanted.add(name)
        if name not in self._compilers:
            self._look_for_kernels(name, partial(self._prepare, name))

    def compile_in_turn(self, names: Sequence[str]) -> None:
        """Games that nobody waits for leave the machine to the one in use."""
        self._queue = list(names)
        self._compile_next()

    def close(self) -> None:
        self._queue.clear()
        for process in itertools.chain(*self._compilers.values()):
            process.blockSignals(True)
            process.kill()
            process.waitForFinished()

    def _look_for_kernels(self, name: str, then: Callable[[bool], object]) -> None:
        """It reads all of the game's source and cache, which would take several frames."""
        self._importer.submit(partial(games.is_compiled, name), then, lambda text: then(False))

    def _prepare(self, name: str, is_compiled: bool) -> None:
        if is_compiled:
            self._import(name)
        else:
            self._compile(name, list(games.PARTS))

    def _compile_next(self) -> None:
        if self._queue and not self._compilers and not self._importer.busy:
            name = self._queue.pop(0)
            self._look_for_kernels(name, partial(self._compile_unless_wanted, name))

    def _compile_unless_wanted(self, name: str, is_compiled: bool) -> None:
        """One that is wanted is on its way through `load`."""
        if is_compiled or (name in self._wanted and name not in self._loaded):
            self._compile_next()
        else:
            self._compile(name, [None])

    def _compile(self, name: str, parts: Sequence[str | None]) -> None:
        # Compiling holds the GIL for a third of a second at a time, so a thread would make the window stutter.
        self._compilers[name] = [QProcess(self) for _ in parts]
        for process, part in zip(self._compilers[name], parts, strict=True):
            self._start_compiler(process, name, part)

    def _start_compiler(self, process: QProcess, name: str, part: str | None) -> None:
        def report() -> None:
            while process.canReadLine():
                self.progressed.emit(name, json.loads(bytes(process.readLine().data()))["step"])

        def end(state: QProcess.ProcessState) -> None:
            if state == QProcess.ProcessState.NotRunning:
                self._compilers[name] = [each for each in self._compilers[name] if each is not process]
                if self._compilers[name]:  # a core has come free
                    self._importer.submit(lambda: _tab_maker(name), failed=lambda text: None)
                else:
                    del self._compilers[name]
                    if name in self._wanted and name not in self._loaded:
                        self._import(name)
                    self._compile_next()

        process.readyReadStandardOutput.connect(report)
        process.stateChanged.connect(end)
        module = [] if getattr(sys, "frozen", False) else ["-P", "-m", "sandbox"]
        process.start(sys.executable, [*module, "compile", name, "--json", *(["--part", part] if part else [])])

    def _import(self, name: str) -> None:
        def work() -> TabMaker:
            tab = _tab_maker(name)
            games.warm_up(name, lambda fraction, step: check_not_closing(), is_hurried=True)
            return tab

        def done(tab: TabMaker) -> None:
            self.classes[name] = tab
            self._loaded.add(name)
            if games.GAMES[name].later_warm_up:
                self._queue.insert(0, name)
            self.ready.emit(name)
            self._compile_next()

        def failed(text: str) -> None:
            self.failed.emit(name, text)
            self._compile_next()

        self._importer.submit(work, done, failed)


def _tab_maker(name: str) -> TabMaker:
    if games.GAMES[name].tab:
        tab: TabMaker = pkgutil.resolve_name(games.GAMES[name].tab)
        return tab
    from sandbox.tabs.plug_in.tab import plug_in_tab

    return plug_in_tab(name)
