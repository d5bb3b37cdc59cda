"""Starts Qt and the window."""

import ctypes
import gc
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from sandbox import __version__
from sandbox.failures import explain
from sandbox.ui import theme
from sandbox.ui.keys import RepeatMarker
from sandbox.ui.notices import complain
from sandbox.window.main_window import MainWindow
from sandbox.window.menus import apply_scheme

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from malloc.h
_LARGE_BLOCK = 1 << 20
_MOST_HEAPS = 2
_HOUSEKEEPING_MS = 500


class Application(QApplication):
    file_opened = Signal(Path)  # how macOS hands over a double-clicked file

    def __init__(self) -> None:
        super().__init__(_arguments_for_qt())
        self.setApplicationName("Neurocade")
        self.setApplicationVersion(__version__)
        self.setDesktopFileName("neurocade")
        self.setWindowIcon(QIcon(str(theme.ART / "neurocade.svg")))
        apply_scheme()
        _give_back_large_blocks()
        # A frame lets go of the GIL dozens of times, and each time waits this long for a busy Python thread.
        sys.setswitchinterval(0.0001)
        # A collection on a worker thread could destroy Qt objects there, which crashes. So only this thread collects.
        gc.disable()
        self._housekeeping = QTimer(self, interval=_HOUSEKEEPING_MS)
        self._housekeeping.timeout.connect(_collect_garbage)
        self._housekeeping.start()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def lasting_window(preload: bool = True) -> MainWindow:
    """Makes a window that stays until the process ends. Any other must not freeze, or it could never be freed."""
    window = MainWindow(preload)
    # What a game's libraries have just made lives for good, and scanning it for garbage would cost frames.
    window.loader.ready.connect(lambda: gc.freeze())
    return window


def open_window(file: Path | None) -> int:
    app = Application()
    window = lasting_window()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        complain(window, explain(error))

    sys.excepthook = report
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
    app.file_opened.connect(window.open_file)
    window.show_within_screen()
    RepeatMarker(window)
    if file:
        window.open_file(file)
    return app.exec()


def _arguments_for_qt() -> list[str]:
    """Cocoa sends the command line's paths, the launcher's too, as files to open. Qt drops those that it was given.

    Qt would take a word that starts with a dash for an option of its own, and cannot take a name that is not UTF-8.
    """
    words = dict.fromkeys([*sys.orig_argv, *sys.argv])
    return ["neurocade", *(word.encode(errors="replace").decode() for word in words if not word.startswith("-"))]


def _give_back_large_blocks() -> None:
    """Left to itself, glibc learns to keep freed blocks of up to 32 MB, and in a heap for each thread."""
    if sys.platform == "linux":
        glibc = ctypes.CDLL(None)
        glibc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        glibc.mallopt(_M_ARENA_MAX, _MOST_HEAPS)


def _collect_garbage() -> None:
    young, middle, old = gc.get_count()
    if young > 700:
        gc.collect(2 if old > 10 else 1 if middle > 10 else 0)
