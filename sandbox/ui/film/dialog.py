"""The cutting room: people watch each shot, drop some, reword others and choose a song. Then the film is saved."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from sandbox.sound.decoding import SONG_SUFFIXES
from sandbox.storage.atomic import check_writable
from sandbox.ui.dialogs import Dialog, ask_to_open, ask_to_save
from sandbox.ui.film.preview import Preview
from sandbox.ui.film.saving import FILM_KINDS, FilmOptions, save_shots
from sandbox.ui.film.shapes import SHAPES
from sandbox.ui.film.shots import FilmSong, Shot
from sandbox.ui.film.timing import USUAL_MOST_SECONDS, fitting, timed
from sandbox.ui.notices import inform
from sandbox.ui.tasks import Progress, Worker, with_progress
from sandbox.ui.widgets import button, choice, column, described, label, named_apart, row

_LENGTHS = {
    "": f"Up to {USUAL_MOST_SECONDS // 60} minutes",
    "15": "Up to 15 seconds",
    "30": "Up to 30 seconds",
    "60": "Up to a minute",
}
_RATES = {"30": "30 frames a second", "60": "60 frames a second"}
_ANOTHER_SONG = "another"
_LONGEST_TITLE, _LONGEST_CAPTION = 80, 240
_ROW_SIZE = QSize(0, 24)
_CHECKS = Qt.CheckState.Unchecked, Qt.CheckState.Checked


def offer_film(
    owner: QWidget, name: str, make_shots: Callable[[Progress], list[Shot]], song: FilmSong | None = None
) -> None:
    """`make_shots` is called on a worker thread."""
    with_progress(owner, "Finding the story…", make_shots, lambda shots: FilmDialog(owner, name, shots, song).open())


class FilmDialog(Dialog):
    """It stays until its film is saved, so that a full disk or a wrong song loses nobody's words."""

    def __init__(self, owner: QWidget, name: str, shots: list[Shot], song: FilmSong | None = None) -> None:
        super().__init__(owner, "Film", (1000, 620))
        self._name = name
        self._shots = list(shots)
        self._song = song
        self._painting = threading.Lock()
        self._worker = Worker(self)
        self.preview = Preview(self, self._painting)
        self.list = described(QListWidget(), "Shots", "Choose a shot to see it. Untick it to leave it out.")
        self.list.setFixedWidth(220)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for _ in shots:
            QListWidgetItem(self.list).setSizeHint(_ROW_SIZE)
        self.title = described(QLineEdit(maxLength=_LONGEST_TITLE), "Title", "This shot's title. Type your own.")
        self.caption = described(QLineEdit(maxLength=_LONGEST_CAPTION), "Caption", "What it says. Type your own.")
        self.title.setPlaceholderText("No title")
        self.caption.setPlaceholderText("No caption")
        self.total = label(role="hint")
        self.length = choice("Length", "A short film has fewer shots, and hurries the champion", _LENGTHS)
        self.shape = choice("Shape", "The size of the picture", {name: each.label for name, each in SHAPES.items()})
        self.rate = choice("Smoothness", "60 frames a second take twice as long to make", _RATES)
        self.song = choice("Song", "The film will hold parts of the song. Share it only if you may share those.", {})
        self.save = button("Save…", "Choose where the film goes", self._ask_for_file, "movie-open", primary=True)
        self.buttons.addButton(self.save, QDialogButtonBox.ButtonRole.ActionRole)
        for each in self.buttons.buttons():  # Enter after typing a caption must not close the dialog.
            each.setProperty("autoDefault", False)
        shots_side = column(label("Shots", "heading"), (self.list, 1), self.total)
        self.fill(
            (row(shots_side, (self.preview, 1), gap=10), 1),
            row(label("Title", "hint"), (self.title, 1), label("Caption", "hint"), (self.caption, 2)),
            row(*((each, 1) for each in (self.length, self.shape, self.rate, self.song))),
        )
        self._list_songs()
        self.list.setCurrentRow(0)
        self._fit_to_length()
        self._show_chosen()
        self.list.currentRowChanged.connect(self._show_chosen)
        self.list.itemChanged.connect(self._show_cut)
        self.length.currentIndexChanged.connect(self._fit_to_length)
        self.shape.currentIndexChanged.connect(self._show_cut)
        self.song.activated.connect(self._ask_for_song)
        self.title.textEdited.connect(self._reword)
        self.caption.textEdited.connect(self._reword)

    @property
    def cut(self) -> dict[int, Shot]:
        """Gives the shots that are ticked, by their places in the list, each as long as it will be."""
        places = [each for each in range(len(self._shots)) if self.list.item(each).checkState() is _CHECKS[True]]
        return dict(zip(places, timed([self._shots[each] for each in places], self._most_seconds), strict=True))

    @property
    def _most_seconds(self) -> float | None:
        return float(self.length.currentData() or 0) or None

    def _fit_to_length(self) -> None:
        with QSignalBlocker(self.list):
            for place, fits in enumerate(fitting(self._shots, self._most_seconds)):
                self.list.item(place).setCheckState(_CHECKS[fits])
        self._show_cut()

    def _show_chosen(self) -> None:
        shot = self._shots[self.list.currentRow()]
        for field, text in ((self.title, shot.title), (self.caption, shot.caption)):
            field.setText(text)
            field.setCursorPosition(0)
        self._play(from_start=True)

    def _reword(self) -> None:
        place = self.list.currentRow()
        self._shots[place] = replace(self._shots[place], title=self.title.text(), caption=self.caption.text())
        self._play(from_start=False)

    def _show_cut(self) -> None:
        cut = self.cut
        with QSignalBlocker(self.list):
            for place, name in enumerate(named_apart((shot.role.value, shot) for shot in self._shots)):
                lasts = f" · {cut[place].seconds:.1f} s" if place in cut else ""
                self.list.item(place).setText(name + lasts)
        seconds = sum(shot.seconds for shot in cut.values())
        self.total.setText(f"The film lasts {seconds:.0f} seconds." if cut else "Tick at least one shot.")
        self.save.setEnabled(seconds > 0.1)
        self._play(from_start=False)

    def _play(self, from_start: bool) -> None:
        place = self.list.currentRow()
        shot = self.cut.get(place) or timed([self._shots[place]], None)[0]
        self.preview.play(shot, SHAPES[self.shape.currentData()], from_start)

    def _list_songs(self) -> None:
        self.song.clear()
        self.song.addItem("No song", "")
        if self._song:
            self.song.addItem(self._song.path.name, "chosen")
        self.song.addItem("Choose a song…", _ANOTHER_SONG)
        self.song.setCurrentIndex(bool(self._song))

    def _ask_for_song(self) -> None:
        def chosen(path: Path) -> None:
            self._song = FilmSong(path)
            self._list_songs()

        if self.song.currentData() == _ANOTHER_SONG:
            self._list_songs()
            ask_to_open(self, "Choose a song", f"Songs (*{' *'.join(SONG_SUFFIXES)});;All files (*)", chosen)

    def _ask_for_file(self) -> None:
        ask_to_save(self, "Save the film", self._name, FILM_KINDS, self._make)

    def _make(self, path: Path) -> None:
        owner, shots, painting = self.owner, list(self.cut.values()), self._painting
        song = self._song if self.song.currentData() else None
        options = FilmOptions(self.shape.currentData(), int(self.rate.currentData()), song)
        come_back = partial(self._worker.post, FilmDialog._come_back, self)

        def work(progress: Progress) -> None:
            try:
                check_writable(path)
                with painting:
                    save_shots(path, shots, options, progress)
            except Exception:
                come_back()
                raise

        def done(_: None) -> None:
            self.accept()
            inform(owner, f"Saved {path}")

        self.hide()  # so that the window can be used meanwhile
        with_progress(owner, "Making the film…", work, done)

    def _come_back(self) -> None:
        if self.owner.window().isVisible():
            self.open()
