"""Starts the real app, presses "Watch cubes evolve", and prints the time of each stage on the way."""

import itertools
import json
import time

from sandbox.cli.system_check import prepare_qt
from sandbox.state.playback import Pace

prepare_qt(needs_screen=False)

from PySide6.QtCore import QTimer  # noqa: E402

from sandbox.window.app import Application, lasting_window  # noqa: E402

app, stages, beats = Application(), {}, []
window = lasting_window()
window.show()


def look():
    beats.append(time.perf_counter())
    if "visible" not in stages and window.windowHandle().isExposed():
        app.processEvents()
        stages["visible"] = time.time()
        beats.clear()
        window.welcome.start_buttons["gde"].click()
    if (tab := window.pages["gde"].tab) and tab.state.shown.number and "training" not in stages:
        stages["training"] = time.time()
        stages["longest_pause"] = max(later - earlier for earlier, later in itertools.pairwise(beats))
        tab.state.set_pace(Pace.TURBO)
        QTimer.singleShot(1000, close)


def close():
    stages["closing"] = time.time()
    window.close()


timer = QTimer(interval=5)
timer.timeout.connect(look)
timer.start()
app.exec()
print(json.dumps(stages))
