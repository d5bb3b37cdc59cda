"""The table on which a run is played: the grid, the Cauldron and the Spell."""

import itertools
import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from sandbox.games.sorcerai.charms import payments
from sandbox.games.sorcerai.gems import GEMS, SORT_KEYS, names_of, sort_order
from sandbox.games.sorcerai.journey import Journey
from sandbox.games.sorcerai.rules import CELLS, EMPTY, SIDE, TURNS, Cast, Cells, Game, filled_cells
from sandbox.storage.preferences import recall, remember
from sandbox.tabs.sorcerai import drawing, journey_art, table_art
from sandbox.tabs.sorcerai import table_layout as layout
from sandbox.tabs.sorcerai.canvas import ENTER_KEYS, CanvasButton, Exposed, ScaledCanvas
from sandbox.tabs.sorcerai.gem_motion import GemMotion, GemSpot
from sandbox.tabs.sorcerai.playthroughs import Playthrough
from sandbox.tabs.sorcerai.reveal import Reveal, figures_of
from sandbox.tabs.sorcerai.spell_art import SpellPicture
from sandbox.tabs.sorcerai.truth import Truth
from sandbox.ui import theme

_ARROWS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -SIDE, Qt.Key.Key_Down: SIDE}
_DEALING_SECONDS = 0.012
_GAUGE = "sorcerai/gauge"
_SORTS = ("dealt", *SORT_KEYS)


class GameTable(ScaledCanvas):
    """A cast is made and saved at once. During its reveal the table still shows the state before it."""

    lively = True
    cast_shown = Signal()
    play_shown = Signal()

    def __init__(self, play: Playthrough) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The table")
        self.play, self.game, self.picked, self.hint = play, play.game, play.picked, play.hint()
        self.reveal: Reveal | None = None
        self.speed = 1.0
        self.objection = ""
        self.spell = SpellPicture(layout.SPELL_CENTRE, 150, 106)
        self.order: list[int] = []  # the cell shown at each place
        self._sort = remembered if (remembered := recall("sorcerai/sort", str, "")) in _SORTS else _SORTS[0]
        self._outlook = journey_art.Outlook()
        self._pieces: list[table_art.TablePart] = []
        self._motions: dict[int, GemMotion] = {}
        self._pointed: GemSpot | None = None
        self.places = [self._add_spot(area) for area in layout.PLACES]
        self.slots = [self._add_spot(area) for area in layout.slots(layout.MOST_GEMS)]
        for slot in self.slots:
            slot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.cast_button = self.place(
            CanvasButton("Cast", "Cast this Cauldron (Enter)", self.cast, True, 18), layout.CAST
        )
        self.proceed_button = self.place(CanvasButton("", "", self.proceed, True), layout.HINT_BUTTON)
        self.shows_gauge = recall(_GAUGE, bool, True)
        tip = "Show or hide the likely error, and which gems the held Cauldrons cover (G)"
        self.gauge_button = self.place(CanvasButton("Gauge", tip, self.switch_gauge, size=12), layout.GAUGE_BUTTON)
        self.sort_buttons = {key: self._add_sort_button(index, key) for index, key in enumerate(_SORTS)}

    def show_playthrough(self, play: Playthrough) -> None:
        self.play, self.reveal = play, None
        self._motions.clear()
        self._show_training(retraining=False)
        self.update()
        self.show_play()

    def spot_of(self, cell: int) -> GemSpot:
        return self.places[self.order.index(cell)]

    def toggle(self, cell: int) -> None:
        if cell in self.picked:
            self.play.pick(tuple(each for each in self.picked if each != cell))
            self.happened.emit("take back")
        elif cell not in self.game.allowed_cells:
            self.show_play("This Stone takes only the smallest size of gem on the grid.")
            return
        elif len(self.picked) < self.game.room:
            self.play.pick((*self.picked, cell))
            self.happened.emit("pick")
        else:
            self.show_play("The Cauldron is full. Take a gem back, or cast.")
            return
        self.show_play()

    def cast(self) -> None:
        if self.skip():
            return
        if objection := self.play.objection() or ("" if self.picked else "Put a gem in the Cauldron first."):
            self.show_play(objection)
            return
        self.play.cast()
        self.happened.emit("cast")
        self.reveal = self._reveal_of(self.play.game.casts[-1])
        for cell in self.picked:
            self._motions[cell].send(layout.RIM, 0.0)
        self.cast_button.retitle("Skip", "Show the result at once (any key)")
        self.wake()

    def skip(self) -> bool:
        """Hurries the reveal to its end, if there is one. A moment of truth then waits to be skipped again."""
        if not self.reveal:
            return False
        if not self.reveal.told:
            self.happened.emit("reveal")
        if self.reveal.hurry():
            self._update_reveal()
        else:
            self._end_reveal()
        return True

    def proceed(self) -> None:
        self.play.proceed()
        self._end_reveal()
        self.show_play()

    def sort_by(self, key: str) -> None:
        self._sort = key
        remember("sorcerai/sort", key)
        self._end_reveal()
        self.show_play()

    def switch_gauge(self) -> None:
        self.shows_gauge = not self.shows_gauge
        remember(_GAUGE, self.shows_gauge)
        self._end_reveal()
        self.show_play()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, by_person = event.key(), not self.play.bot
        focused = next((place for place, spot in enumerate(self.places) if spot.hasFocus()), None)
        if key == Qt.Key.Key_Space and not by_person:
            self.proceed()
        elif self.reveal:
            self.skip()
        elif key in _ARROWS and by_person:
            self.places[0 if focused is None else (focused + _ARROWS[key]) % CELLS].setFocus()
        elif key == Qt.Key.Key_S and not event.isAutoRepeat():
            self.sort_by(_SORTS[(_SORTS.index(self._sort) + 1) % len(_SORTS)])
        elif key == Qt.Key.Key_G and not event.isAutoRepeat():
            self.switch_gauge()
        elif key in ENTER_KEYS:
            (self.proceed if self.hint.button and not self.play.draught else self.cast)()
        elif key == Qt.Key.Key_Backspace and self.picked and by_person:
            self.toggle(self.picked[-1])
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.skip()

    def advance(self, seconds: float) -> None:
        seconds *= self.speed
        for motion in self._motions.values():
            if motion.moving:
                self.update_area(motion.area)
                motion.age += seconds
                self.update_area(motion.area)
        self.spell.advance(seconds)
        if self.reveal:
            was_told, was_waiting = self.reveal.told, self.reveal.is_waiting
            self.reveal.age += seconds
            if self.reveal.told and not was_told:
                self.happened.emit("reveal")
            if not was_waiting:
                self._update_reveal()
            if self.reveal.finished:
                self._end_reveal()
        if not isinstance(self.game, Journey):
            self.update_area(self.spell.area.united(drawing.line_of(layout.SPELL, 0)))
        self.update_area(layout.STEAM)

    def tip_at(self, point: QPointF) -> str:
        game = self.game
        if isinstance(game, Journey) and (tip := journey_art.tip_at(game, point)):
            return tip
        for slot, (area, cauldron) in enumerate(zip(layout.held_slots(game.recipe.slots), game.held, strict=False)):
            if area.contains(point):
                stays = game.in_last_ante and slot >= len(game.held) - game.turn
                spent = cauldron.glass or stays
                fate = "Its gems are spent." if spent else "Its gems return to the grid an Ante after its cast."
                if not spent and len(game.held) - slot > TURNS:
                    fate = "Its gems are back."
                return f"{names_of(cauldron.gems)}." + f"\n{fate}" * game.keeps_gems
        hidden = () if self.shows_gauge else (layout.GAUGE, layout.COVERAGE)
        swirl = layout.SWIRL_TIP * (layout.SPELL.contains(point) and not isinstance(game, Journey))
        return next((tip for area, tip in layout.TIPS if area.contains(point) and area not in hidden), swirl)

    def paint_still(self, painter: QPainter) -> None:
        for piece in self._pieces:
            if self.is_stale(piece.area):
                piece.paint(painter, *piece.facts)

    def paint_moving(self, painter: QPainter, exposed: Exposed) -> None:
        if exposed(layout.SCORE):
            score = self.game.score + (self.reveal.points if self.reveal else 0)
            table_art.paint_score(painter, self.game, score, *(journey_art.Outlook() if self.reveal else self._outlook))
        if exposed(layout.LEDGER):
            self._paint_ledger(painter)
        if isinstance(self.game, Journey):
            journey_art.paint_paying(painter, self.game.charms, self.reveal.paid if self.reveal else {})
        elif exposed(layout.SPELL):
            self._paint_swirl(painter)
        self._paint_steam(painter)
        for cell in sorted(self._motions, key=lambda cell: self._motions[cell].end_zoom > 1 or cell in self.picked):
            self._motions[cell].paint(painter, exposed)
        if self.reveal:
            self.reveal.paint(painter)
        if exposed(layout.SUM):
            cell = self._cell_at(self._pointed) if self._pointed else EMPTY
            table_art.paint_sum(painter, EMPTY if cell == EMPTY else self.game.grid[cell], self.game.recipe.formula)

    @property
    def _total(self) -> float:
        return self.game.cauldron_of(self.picked).total

    def _reveal_of(self, cast: Cast) -> Reveal:
        game = self.game
        if not isinstance(game, Journey):
            return Reveal(cast, layout.SPELL_CENTRE, needed=game.needed)
        if game.turn < TURNS - 1:
            return Reveal(cast, layout.HELD.center(), needed=game.needed)
        could_pay = tuple(payments(game.worn, True, game.facts(cast.cauldron, cast.prediction)))
        return Truth(cast, layout.HELD.center(), needed=game.needed, charms=could_pay, waits=not self.play.bot)

    def _end_reveal(self) -> None:
        if not self.reveal:
            return
        self.reveal = None
        for cell in self.picked:
            self.update_area(self._motions.pop(cell).area)
        self._show_training(retraining=True)
        oldest = layout.held_slots(self.game.recipe.slots)[0]
        self.show_play(source=(oldest if self.game.keeps_gems else layout.BAG_BUTTON).center())
        self.cast_shown.emit()

    def _show_training(self, retraining: bool) -> None:
        if not isinstance(self.play.game, Journey):  # its table has Charms in place of the picture
            self.spell.show(self.play.game.training, retraining)

    def _add_spot(self, area: QRectF) -> GemSpot:
        spot = self.place(GemSpot(lambda: self._click(spot)), area)
        spot.pointed.connect(partial(self._point, spot))
        spot.dragged.connect(partial(self._drag, spot))
        spot.dropped.connect(partial(self._drop, spot))
        return spot

    def _add_sort_button(self, index: int, key: str) -> CanvasButton:
        tip = "Leave the gems as they were dealt (S)" if key == _SORTS[0] else f"Sort the grid by {key} (S)"
        area = QRectF(layout.SORTS.x() + 47 + 69 * index, layout.SORTS.y(), 69, layout.SORTS.height())
        return self.place(CanvasButton(key.capitalize(), tip, partial(self.sort_by, key), size=12), area)

    def _cell_at(self, spot: GemSpot) -> int:
        """EMPTY if the spot holds no gem."""
        if spot in self.slots:
            return dict(zip(self.slots, self.picked, strict=False)).get(spot, EMPTY)
        cell = self.order[self.places.index(spot)]
        return EMPTY if self.game.grid[cell] == EMPTY else cell

    def _movable(self, spot: GemSpot) -> int:
        return EMPTY if self.reveal or self.play.bot else self._cell_at(spot)

    def _click(self, spot: GemSpot) -> None:
        if (cell := self._movable(spot)) != EMPTY:
            self.toggle(cell)
        else:
            self.skip()

    def _point(self, spot: GemSpot, entered: bool) -> None:
        if entered or self._pointed is spot:
            self._pointed = spot if entered else None
            self.update_area(layout.SUM)

    def _drag(self, spot: GemSpot, position: QPointF) -> None:
        if (cell := self._movable(spot)) != EMPTY and not self.play.draught:
            self._motions[cell].send(self._motions[cell].end, 1.15)
            self._motions[cell].hold(self.to_design(position))
            self.wake()
            self.update()

    def _drop(self, spot: GemSpot, position: QPointF) -> None:
        if (cell := self._movable(spot)) == EMPTY:
            return
        in_cauldron = layout.MIDDLE.contains(self.to_design(position))
        if in_cauldron == (cell in self.picked):
            self.show_play()
        else:
            self.toggle(cell)

    def show_play(self, objection: str = "", source: QPointF | None = None) -> None:
        """Gems that are new to the grid fly in from `source`, or else grow where they are."""
        play = self.play
        game = self.game = play.game
        self.picked, self.hint, self.objection = play.picked, play.hint(), objection
        slots = layout.slots(game.room)
        for spot, area in itertools.zip_longest(self.slots, slots):
            self.place(spot, area or QRectF()).setVisible(area is not None)
        self.gauge_button.choose(self.shows_gauge)
        self.order, arrivals = _arranged(game, self._sort), itertools.count()
        for cell in filled_cells(game.grid):
            home = layout.gem_centre(self.order.index(cell))
            if cell not in self._motions or self._motions[cell].gem != game.grid[cell]:
                wait = _DEALING_SECONDS * next(arrivals)
                self._motions[cell] = GemMotion(game.grid[cell], source or home, 0.0, home, 1.0, age=-wait)
            self._motions[cell].send(slots[self.picked.index(cell)].center() if cell in self.picked else home)
        for spot in self.places + self.slots:
            self._describe(spot)
        for key, button in self.sort_buttons.items():
            button.choose(key == self._sort)
        self.cast_button.retitle("Cast", "Cast this Cauldron (Enter)")
        self.cast_button.primary = bool(self.picked) and not play.objection()
        if isinstance(game, Journey):
            self._outlook = journey_art.outlook(game, self.picked, self.shows_gauge)
        else:
            self._outlook = journey_art.Outlook(self._total * game.glass)
        self.cast_button.setEnabled(not play.bot)
        if self.proceed_button.hasFocus() and not self.hint.button:
            self.setFocus()
        self.proceed_button.retitle(self.hint.button, f"{self.hint.button} ({'Esc' if play.draught else 'Enter'})")
        self.proceed_button.primary = not play.draught
        self.proceed_button.setVisible(bool(self.hint.button))
        state = f"{drawing.shortfall(game.needed)} needed. {self._outlook.text}".strip()
        if self.shows_gauge and self.picked:
            state += f" Likely error {game.imagined.likely_error(game.cauldron_of(self.picked)).text}."
        self.setAccessibleDescription(f"{state} {self.hint.title}. {objection or self.hint.text}")
        pieces = table_art.pieces(play, self.order, objection, self.spell, self.shows_gauge)
        for piece in pieces + self._pieces:
            if not (piece in pieces and piece in self._pieces):
                self.refresh(piece.area)
        self._pieces = pieces
        self._update_reveal()
        self.update_area(layout.SUM)
        self.cast_button.update()
        self.play_shown.emit()
        self.wake()

    def _describe(self, spot: GemSpot) -> None:
        cell = self._cell_at(spot)
        spot.show_empty(cell == EMPTY)
        if cell == EMPTY:
            spot.retitle("Empty", "No gem is here.")
            return
        gem = self.game.grid[cell]
        move = "Take it back" if cell in self.picked else "Put it in the Cauldron"
        spot.retitle(GEMS[gem].name, f"{self.game.recipe.formula.sum(gem)}. {move} (Space).")

    def _update_reveal(self) -> None:
        for area in (layout.SCORE, layout.LEDGER, layout.SPARKS):
            self.update_area(area)
        if isinstance(self.game, Journey):
            self.update_area(layout.TRUTH.united(layout.CHARMS).united(layout.HELD))
        if self.reveal and self.reveal.is_waiting:
            self.cast_button.retitle("Go on", "Leave this Ante (any key)")

    def _paint_swirl(self, painter: QPainter) -> None:
        self.spell.paint(painter, self.clock, self.reveal.flare if self.reveal else 0.0)
        state = "" if self.game.held else "knows nothing yet"
        if self.game.held and self.spell.cycle:
            state = f"retraining, cycle {self.spell.cycle} of {len(self.play.game.training.path) - 1}"
        drawing.write(painter, drawing.line_of(layout.SPELL, 8, 18, 14), state, 12, theme.MUTED, drawing.RIGHT)

    def _paint_ledger(self, painter: QPainter) -> None:
        if self.reveal:
            table_art.paint_ledger(painter, *self.reveal.figures)
        elif self.picked or not self.game.casts:
            table_art.paint_ledger(painter, [f"{self._total:.2f}"])
        else:
            table_art.paint_ledger(painter, figures_of(self.game.casts[-1]), past=True)

    def _paint_steam(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        for bubble in range(5 + 3 * len(self.picked)):
            rise = (self.clock * (0.3 + 0.04 * (bubble % 4)) + bubble * 0.382) % 1
            position = layout.RIM + QPointF(66 * math.sin(bubble * 2.4) + 6 * math.sin(7 * rise + bubble), -70 * rise)
            colour = theme.GOLD if self.game.glass else theme.VIOLET
            painter.setBrush(theme.faded(colour, 0.7 * math.sin(math.pi * rise) * (1 - rise)))
            painter.drawEllipse(position, 2 + bubble % 3, 2 + bubble % 3)


def _arranged(game: Game, key: str) -> list[int]:
    if key not in SORT_KEYS:
        return list(range(CELLS))
    filled: Cells = filled_cells(game.grid)
    empty = [cell for cell in range(CELLS) if cell not in filled]
    return sorted(filled, key=lambda cell: sort_order(game.grid[cell], key, game.recipe.formula)) + empty
