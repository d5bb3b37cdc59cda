"""Makes the pictures in docs/pictures from the real window, with an empty data folder and fixed seeds.

xvfb-run -a -s "-screen 0 1920x1080x24" uv run docs/make_pictures.py [SCENE...]
"""

import os
import subprocess
import sys
import tempfile
import time
import wave
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QCursor, QImage
from PySide6.QtWidgets import QDialog, QMessageBox

from editors.level.tools import Selector
from levels.bundled import bundled_level
from levels.bundled_mazes import find_maze
from levels.dash.gmd import new_dash_level
from levels.model import CELL, HALF_CELL, KIND, Kind, Level
from sandbox.games.bots.file import example_bot
from sandbox.games.gde.stump.match import WITH_MEMORY
from sandbox.games.sorcerai import bots, rules
from sandbox.sound import effects
from sandbox.sound.synthesis import RATE
from sandbox.storage.preferences import remember
from sandbox.tabs.experiments import LESSONS
from sandbox.tabs.gde.film.director import GdeDirector
from sandbox.tabs.gde.state import Mode
from sandbox.tabs.snake.replay_dialog import ReplayDialog
from sandbox.training.run import Goal
from sandbox.ui.film.frames import pictures
from sandbox.ui.film.shapes import GIF_SHAPE
from sandbox.ui.film.timing import cut
from sandbox.ui.notices import notice_of
from sandbox.ui.runs.sweep_dialog import Budget
from sandbox.window.app import Application
from sandbox.window.main_window import MainWindow

PICTURES = Path(__file__).with_name("pictures")
SIZE = 1280, 720
PATIENCE = 300  # seconds, which covers compiling


def wait(seconds=0, until=lambda: True):
    start = time.monotonic()
    while time.monotonic() < start + seconds or not until():
        if time.monotonic() > start + PATIENCE:
            raise TimeoutError("the window never got there")
        loop = QEventLoop()
        QTimer.singleShot(5, loop.quit)
        loop.exec()


def as_pillow(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return Image.frombytes("RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "RGBX")


def shoot(widget, name):
    wait(1.5)
    notice_of(widget.window()).hide()
    as_pillow(widget.grab().toImage()).save(PICTURES / f"{name}.webp", quality=92, method=6)
    print(name, flush=True)


def open_tab(window, name):
    window.tabs.setCurrentWidget(window.pages[name])
    wait(0.5, lambda: window.page.tab)
    return window.page.tab


def open_dialog(window, command):
    def shown():
        return [each for each in window.findChildren(QDialog) if each.isVisible()]

    command.trigger()
    wait(1, lambda: any(not each.inherits("QProgressDialog") for each in shown()))
    return shown()[-1]


def train(tab, goal, more=0):
    """Up to the goal, and then for `more` generations."""
    tab.session.pursue(goal)
    wait(until=lambda: not tab.session.busy)
    tab.session.pursue(Goal(tab.session.snapshot.generation + more))
    wait(until=lambda: not tab.session.busy)
    tab.state.follow()
    wait(1, lambda: not tab.state.is_preparing)


def hold_replay(tab, share):
    tab.state.seek(tab.state.length)  # past the end, the plots no longer hold the result back
    tab.state.seek(round(tab.state.length * share))


def open_level(window, level, mode):
    tab = open_tab(window, "gde")
    tab.state.set_mode(mode)
    if isinstance(level, str):
        tab.edit_mode.open_bundled(level)
    else:
        tab.edit_mode.open_level.show_copy(level, by_user=True)
    wait(1, lambda: not tab.stump_badge.matches.is_busy)
    return tab


def built(name, cells):
    return Level.of(name, [(HALF_CELL + CELL * column, CELL * row, kind) for column, row, kind in cells])


def fork(start, wall_rows):
    """A deck of 14 boxes to jump onto or to pass under, with a wall at the far end of one way."""
    deck = [(start + column, 1, Kind.BOX) for column in range(14)]
    return deck + [(start + 13, row, Kind.BOX) for row in wall_rows]


def welcome(window):
    shoot(window, "welcome")


def film(window):
    """It is kept small, since it opens the README."""
    tab = open_level(window, "Grand Tour", Mode.EVOLVE)
    tab.state.new_run(tab.state.settings.of("evolve", seed=1))
    train(tab, Goal(win=True))
    first, *others = map(
        as_pillow, pictures(cut(GdeDirector(tab.session.snapshot).shots(), 24), GIF_SHAPE, 20, fades=False)
    )
    first.save(PICTURES / "film.webp", save_all=True, append_images=others, duration=50, quality=45, method=4)


def gde(window):
    tab = open_level(window, "Neon Run", Mode.EVOLVE)
    train(tab, Goal(win=True))
    exam = open_dialog(window, tab.exam)
    shoot(exam, "exam")
    exam.close()
    train(tab, Goal(win=True), more=4)
    hold_replay(tab, 0.43)
    shoot(window, "gde")
    tab.state.seek(tab.state.line_up.scene.run.trajectory.jumps[3])
    tab.inspector.panel.commands.enlarge.trigger()
    tab.inspector.panel.commands.why.trigger()
    shoot(window, "inspector")


def build(window):
    tab = open_level(window, "Neon Run", Mode.BUILD)
    tab.edit_mode.canvas.go_to(2600, 100)
    shoot(window, "build")
    open_level(window, built("My level", [(8, 0, Kind.SPIKE), *((16, row, Kind.BOX) for row in range(5))]), Mode.BUILD)
    shoot(window, "impossible")


def play_test(window):
    records = [
        *("1,101,2,345,3,15", "1,8,2,195,3,15", "1,1329,2,465,3,105", "1,36,2,585,3,75", "1,1329,2,765,3,225"),
        *(f"1,1,2,{x},3,15" for x in (255, 285)),
        *(f"1,8,2,{x},3,15" for x in (555, 585, 765, 795, 1005)),
    ]
    tab = open_level(window, new_dash_level("My level", records), Mode.BUILD)
    tab.edit_mode.details.reveal(tab.play_test.page)
    wait(1, lambda: tab.play_test.report and tab.play_test.report.is_complete)
    tab.edit_mode.canvas.go_to(900, 100)
    shoot(window, "play-test")


def stump(window):
    tab = open_level(window, built("Twin forks", [*fork(14, [0]), *fork(58, range(2, 6))]), Mode.BUILD)
    dialog = open_dialog(window, tab.stump_badge.commands[0])
    wait(1, lambda: not tab.stump_badge.matches.is_busy)
    dialog.rows[WITH_MEMORY].rematch.click()
    wait(1, lambda: not tab.stump_badge.matches.is_busy)
    shoot(dialog, "stump")


def dash(window):
    tab = open_level(window, "Grand Tour", Mode.EVOLVE)
    train(tab, Goal(win=True))
    hold_replay(tab, 0.303)
    shoot(window, "dash")


def reader(window):
    tab = open_level(window, "Grand Tour", Mode.READ)
    wait(1, lambda: tab.state.line_up.scene)
    hold_replay(tab, 0.13)
    tab.inspector.panel.commands.why.trigger()
    shoot(window, "sight-reader")


def workshop(window):
    records = [
        *("1,291,2,180,3,15", "1,1,2,225,3,15", "1,1,2,255,3,15", "1,13,2,615,3,45", "1,31,2,75,3,15,kA9,1"),
        *(f"1,8,2,{x},3,15" for x in range(285, 510, 30)),
        *(f"1,40,2,{x},3,143,57,1" for x in (345, 375, 405)),
        "1,901,2,105,3,225,51,1,29,-90,10,0.75,30,1,85,2",
        "1,899,2,45,3,165,7,255,8,60,9,160,10,1,23,1000",
        *("1,1049,2,525,3,255,51,2", "1,89,2,675,3,195,57,2", "1,1,2,1215,3,15"),
    ]
    shop = open_level(window, new_dash_level("Drawbridge", records), Mode.BUILD).edit_mode
    shop.canvas.choose(Selector)
    shop.canvas.document.select(shop.level.obstacles[shop.level.obstacles[:, KIND] == 901])
    shop.details.reveal(shop.properties)
    shop.scrubber.go_to(10 * CELL)
    shoot(window, "dash-build")


def song(window):
    """The song is Dash's own loop."""
    tab = open_level(window, "Grand Tour", Mode.BUILD)
    path = Path(os.environ["NEUROCADE_HOME"], "Night Drive.wav")
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(20 * (effects.loop() * 32767).astype("<i2").tobytes())
    tab.open_file(path)
    wait(until=lambda: tab.song.songs.song)
    tab.song.page.correction.toggle.click()
    tab.song.commands.snap.trigger()
    tab.edit_mode.canvas.go_to(bundled_level("Grand Tour").finish * 0.135, 150)
    shoot(window, "song")


def sweep(window):
    tab = open_level(window, "Neon Run", Mode.EVOLVE)
    dialog = open_dialog(window, next(each for each in tab.runs.commands if each and each.text() == "Sweep…"))
    dialog.values.setText("10  30  300")
    dialog.budget.show_settings(Budget.of(seeds=15, seconds=10, generations=80))
    dialog.axis.setCurrentIndex(0)
    dialog.go.click()
    wait(until=lambda: dialog.results)
    shoot(dialog, "sweep")


def runs(window):
    for level in ("The Gauntlet", "Dead End", "The Cavern", "Citadel"):
        tab = open_level(window, level, Mode.EVOLVE)
        for preset in ("classic", "best"):
            tab.state.new_run(tab.state.settings.with_preset(preset))
            train(tab, Goal(100, win=True), more=4)
            tab.session.flush()
    tab.side_panels.choose("Runs")
    tab.side_panels.toggles["Network"].trigger()
    hold_replay(tab, 0.3)
    shoot(window, "runs")


def snake(window):
    tab = open_tab(window, "snake")
    train(tab, Goal(win=True), more=30)
    hold_replay(tab, 0.45)
    shoot(window, "snake")


def maze(window):
    tab = open_tab(window, "snake")
    tab.state.choose_mazes((find_maze("Four Rooms"),))
    train(tab, Goal(150))
    hold_replay(tab, 0.3)
    shoot(window, "maze")


def bot(window):
    tab = open_tab(window, "snake")
    train(tab, Goal(win=True), more=30)
    path = Path(os.environ["NEUROCADE_HOME"], "mybot.py")
    path.write_bytes(example_bot("snake"))
    tab.bots.choose(path)
    window.findChild(QMessageBox).accept()
    wait(0, lambda: tab.bot_page.bout)
    tab.bot_page.card.show_me.click()
    shoot(window, "bot")
    tab.bots.put_away.trigger()
    tab.arena.why.switched.emit(["odd ahead", "odd left"])
    dialog = window.findChild(ReplayDialog)
    wait(0, dialog.ending.isEnabled)
    dialog.ending.click()
    shoot(dialog, "why")
    dialog.close()


def battle(window):
    tab = open_tab(window, "battle")
    tab.state.new_run(tab.state.settings.with_preset("four"))
    train(tab, Goal(60))
    hold_replay(tab, 0.3)
    shoot(window, "battle")


def sorcerai(window):
    tab = open_tab(window, "sorcerai")
    tab.start("standard", 7)
    tab.show_table()
    for cells in ((0, 5), (3, 9), (1, 2, 7)):
        wait(0.5)
        for cell in cells:
            tab.table.toggle(cell)
        tab.table.cast()
        tab.table.skip()
    wait(0.5)
    for cell in (6, 8, 15):
        tab.table.toggle(cell)
    shoot(window, "sorcerai")


def journey(window):
    """The fifth shop of a run that the planner plays."""
    tab, casts = open_tab(window, "sorcerai"), 0
    tab.start("daily", 7)
    for move in bots.play("planner", "daily", 7).moves:
        if isinstance(move, str):
            tab.play.do(move)
            continue
        tab.play.pick(move)
        tab.play.cast()
        if (casts := casts + 1) == 5 * rules.TURNS:
            break
    tab.show_table()
    shoot(window, "journey")


def lab(window):
    tab = open_tab(window, "sorcerai")
    tab.start_experiment(LESSONS[0])
    wait(1, lambda: tab.lab.ready and tab.lab.plots.rows and not tab.lab.is_training)
    shoot(window, "lab")


SCENES = (
    welcome,
    film,
    gde,
    build,
    play_test,
    stump,
    dash,
    reader,
    workshop,
    song,
    sweep,
    runs,
    snake,
    bot,
    maze,
    battle,
    sorcerai,
    journey,
    lab,
)


def main():
    """Each scene has a window and a data folder of its own, so any of them can be made alone."""
    PICTURES.mkdir(exist_ok=True)
    scenes = {scene.__name__: scene for scene in SCENES}
    if len(names := sys.argv[1:] or list(scenes)) > 1:
        for name in names:
            subprocess.run([sys.executable, __file__, name], check=True)
        return
    with tempfile.TemporaryDirectory() as home:
        os.environ["NEUROCADE_HOME"] = home
        remember("scheme", "dark")
        app, window = Application(), MainWindow(preload=False)
        window.resize(*SIZE)
        window.show()
        QCursor.setPos(1900, 1060)  # where it points at nothing
        try:
            scenes[names[0]](window)
        finally:
            window.close_regardless()
            app.processEvents()


if __name__ == "__main__":
    main()
