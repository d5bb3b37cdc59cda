"""A film's pictures and its soundtrack."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from sandbox.sound.effects import Sound
from sandbox.sound.mixer import Mixer
from sandbox.sound.song import SongCue
from sandbox.sound.synthesis import RATE, Samples
from sandbox.state.playback import FASTEST_HEARD
from sandbox.ui import theme
from sandbox.ui.celebration import paint_confetti
from sandbox.ui.film import lettering
from sandbox.ui.film.arc import ShotRole
from sandbox.ui.film.shapes import FilmShape
from sandbox.ui.film.shots import PaintMoment, Shot

_FADE_SECONDS = 0.15
_LAST_FADE_SECONDS = 0.5
_ARRIVAL_SECONDS = 0.25  # of a card or an inset
_READING_SECONDS = 7
_CARD_AFTER = 0.2  # of the pay-off has passed when its card comes, so that the finish is seen first
_COUNTING_SHARE = 0.7  # of a shot
_CONFETTI_SECONDS = 2.2  # between throws
_CARDS = ShotRole.TITLE, ShotRole.PAY_OFF


class ShotPainter:
    """Draws any moment of one shot. Its words are set once."""

    def __init__(self, shot: Shot, shape: FilmShape) -> None:
        self._shot = shot
        self._shape = shape
        self._places = shape.square if shot.take.is_square else shape.filled
        cards = {ShotRole.TITLE: self._places.title, ShotRole.PAY_OFF: self._places.card}
        self._words_at = cards.get(shot.role, self._places.words)
        self._words = _new_picture(self._words_at.size(), shape.ratio, QImage.Format.Format_ARGB32_Premultiplied)
        self._words.fill(0)
        self._figures_at = QRectF(self._places.counter)
        with QPainter(self._words) as painter:
            painter.translate(-self._words_at.topLeft())
            if shot.role in _CARDS:
                self._figures_at = lettering.paint_card(painter, self._words_at, shot)
            else:
                lettering.paint_caption(painter, self._words_at, shot)

    def picture(self, seconds: float, darkness: float = 0) -> QImage:
        shot, places, size = self._shot, self._places, self._shape.size
        take, moment = shot.take, shot.moment(seconds)
        picture = _new_picture(size, self._shape.ratio, QImage.Format.Format_RGB32)
        picture.fill(theme.NIGHT)
        with QPainter(picture) as painter:
            whole = QRect(0, 0, size.width(), size.height())
            if take.is_square:
                theme.paint_backdrop(painter, whole, 0)
            if take.paint_behind:
                _paint_in(painter, whole, take.paint_behind, moment)
            _paint_in(painter, places.game, take.paint, moment)
            if take.paint_scores and shot.role not in _CARDS:
                _paint_in(painter, places.game, take.paint_scores, moment)
            if take.reading and not (shot.role in _CARDS and take.is_square):
                lettering.paint_bar(painter, places.bar, take.reading(moment), shot.record, take.accent)
            if shot.is_triumph:
                paint_confetti(painter, size, 0.6 * (seconds % _CONFETTI_SECONDS), scale=1.6)
            self._paint_inset(painter, seconds)
            self._paint_words(painter, seconds)
            if darkness > 0:
                painter.fillRect(whole, theme.faded(theme.NIGHT, darkness))
        return picture

    def _paint_inset(self, painter: QPainter, seconds: float) -> None:
        if not self._shot.paint_brain:
            return
        painter.setOpacity(min(seconds / _ARRIVAL_SECONDS, 1))
        _paint_in(painter, self._places.inset, self._shot.paint_brain, self._shot.moment(seconds))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(self._shot.take.accent, 1.5))
        painter.setBrush(theme.faded(theme.NIGHT, 0))
        painter.drawRoundedRect(self._places.inset, theme.RADIUS, theme.RADIUS)
        painter.setOpacity(1)

    def _paint_words(self, painter: QPainter, seconds: float) -> None:
        shot = self._shot
        if shot.role is ShotRole.PAY_OFF:
            painter.setOpacity(min(max((seconds - _CARD_AFTER * shot.seconds) / _ARRIVAL_SECONDS, 0), 1))
        elif shot.role is ShotRole.FINALE and not shot.take.is_square:  # The game is left alone once it has been read.
            painter.setOpacity(min(max((_READING_SECONDS - seconds) / _ARRIVAL_SECONDS, 0), 1))
        painter.drawImage(self._words_at.topLeft(), self._words)
        if shot.role in _CARDS and shot.figures:
            lettering.paint_figures(painter, self._figures_at, shot.figures, 1, shot.take.accent)
        elif shot.figures:
            lettering.paint_plate(painter, self._figures_at)
            counted = min(seconds / (_COUNTING_SHARE * shot.seconds), 1)
            lettering.paint_figures(painter, self._figures_at, shot.figures, counted, theme.RED)
        painter.setOpacity(1)


def frame_count(shots: Sequence[Shot], per_second: int) -> int:
    return sum(int(shot.seconds * per_second) for shot in shots)


def pictures(shots: Sequence[Shot], shape: FilmShape, per_second: int, fades: bool = True) -> Iterator[QImage]:
    for place, shot in enumerate(shots):
        painter = ShotPainter(shot, shape)
        for frame in range(int(shot.seconds * per_second)):
            seconds = frame / per_second
            yield painter.picture(seconds, _darkness(shots, place, seconds) * fades)


def soundtrack(shots: Sequence[Shot], per_second: int, song: SongCue | None = None) -> Iterator[Samples]:
    """Gives as many samples as each picture lasts. `song` is where a song is at the start of a take."""
    mixer, played = Mixer(), 0
    for place, shot in enumerate(shots):
        # The sound of the finish comes on the finale's very last moment, so it is the pay-off's to play.
        cues = sorted((cue for cue in shot.take.cues if cue[0] >= shot.start - 1 / per_second), key=lambda cue: -cue[0])
        if shot.role is ShotRole.BREAKTHROUGH and shot.take.highlight is not None:
            cues = sorted([*cues, (shot.take.highlight, Sound.RECORD)], key=lambda cue: -cue[0])
        for frame in range(int(shot.seconds * per_second)):
            seconds = frame / per_second
            while cues and cues[-1][0] <= shot.moment(seconds):
                mixer.add(cues.pop()[1])
            if song:
                mixer.keep_song(_song_at(song, shot, seconds, played / per_second))
            elif shot.take.has_music:
                mixer.keep_music()
            played += 1
            is_last = place == len(shots) - 1
            yield mixer.take(RATE // per_second) * (1 - _darkness(shots, place, seconds) * is_last)


def _song_at(song: SongCue, shot: Shot, seconds: float, film_seconds: float) -> SongCue:
    if shot.take.song_offset is None:
        return song._replace(seconds=song.seconds + film_seconds)
    if 1 <= shot.speed <= FASTEST_HEARD:
        return song._replace(seconds=song.seconds + shot.moment(seconds), speed=shot.speed)
    # It would be noise at that speed, so it plays as it is, and is in time only at first.
    return song._replace(seconds=song.seconds + shot.start + seconds)


def _darkness(shots: Sequence[Shot], place: int, seconds: float) -> float:
    """The film does not fade in, because players and sites show its first picture as a thumbnail."""
    shot, lights = shots[place], [1.0]
    if place and shot.role is not ShotRole.PAY_OFF:
        lights.append(0.2 + seconds / _FADE_SECONDS)
    if place == len(shots) - 1:
        lights.append((shot.seconds - seconds) / _LAST_FADE_SECONDS)
    elif shots[place + 1].role is not ShotRole.PAY_OFF:  # The finish runs on into the pay-off without a cut.
        lights.append((shot.seconds - seconds) / _FADE_SECONDS)
    return 1 - min(lights)


def _new_picture(size: QSize, ratio: float, form: QImage.Format) -> QImage:
    picture = QImage(size * ratio, form)
    picture.setDevicePixelRatio(ratio)
    return picture


def _paint_in(painter: QPainter, area: QRect, paint: PaintMoment, moment: float) -> None:
    painter.save()
    painter.setBrush(Qt.BrushStyle.NoBrush)  # The bar and the words leave theirs behind.
    painter.setClipRect(area)
    painter.translate(area.topLeft())
    paint(painter, area.size(), moment)
    painter.restore()
