"""Who is playing at the table: a person in a saved run, a pupil in the tutorial, or a bot."""

from collections.abc import Callable
from typing import NamedTuple

from sandbox.games.sorcerai import errands, modes, story, tutorial
from sandbox.games.sorcerai.bots import choose, errand, explain
from sandbox.games.sorcerai.charms import CHARMS
from sandbox.games.sorcerai.draughts import DRAUGHTS, FORGET
from sandbox.games.sorcerai.gems import NO_GEM
from sandbox.games.sorcerai.journey import ANTES, Journey
from sandbox.games.sorcerai.rules import TURNS, Cells, Game
from sandbox.games.sorcerai.saves import Record, record_of
from sandbox.games.sorcerai.settings import BOTS
from sandbox.tabs.sorcerai import cards, coin_targets


class Hint(NamedTuple):
    title: str
    text: str
    about: str = ""  # a key of table_layout.PARTS
    marked: Cells = ()
    button: str = ""  # pressing it calls Playthrough.proceed


class Playthrough:
    bot = ""

    def __init__(self, game: Game, picked: Cells = ()) -> None:
        self.game, self.picked = game, picked
        self.bottle: int | None = None  # the place of the Draught that is open, and not yet drunk
        self.aimed: Cells = ()  # what that is to act on

    @property
    def draught(self) -> str:
        """The key of the open one."""
        return self.game.draughts[self.bottle] if self.bottle is not None and isinstance(self.game, Journey) else ""

    @property
    def lesson_title(self) -> str:
        return ""

    @property
    def chapter(self) -> story.Passage:
        return story.chapter(self.game)

    @property
    def ending(self) -> story.Passage:
        return story.ending(self.game)

    def pick(self, cells: Cells) -> None:
        self.picked = cells
        self._moved()

    def cast(self) -> None:
        self.game, self.picked = self.game.cast(self.picked), ()
        self._moved()

    def do(self, move: str) -> None:
        """Something in the shop, or a Draught."""
        self.game = modes.after(self.game, move)
        self._moved()

    def uncork(self, bottle: int | None) -> None:
        """None puts the open Draught back. Picked gems go back to the grid if the Draught may change them."""
        self.bottle, self.aimed = bottle, ()
        if self.draught and DRAUGHTS[self.draught].takes:
            self.pick(())

    def aim(self, target: int) -> None:
        """Marks a cell or a held Cauldron, or takes the mark off. One mark too many pushes out the oldest."""
        if target in self.aimed:
            self.aimed = tuple(each for each in self.aimed if each != target)
        else:
            self.aimed = (*self.aimed, target)[-max(DRAUGHTS[self.draught].takes, 1) :]

    def drink(self) -> None:
        self.do(errands.drink_move(self.draught, self.aimed))
        self.uncork(None)

    def objection(self) -> str:
        """Why the picked gems may not be cast, if they may not."""
        return ""

    def proceed(self) -> None:
        self.uncork(None)

    def hint(self) -> Hint:
        game = self.game
        if self.draught:
            return _draught_hint(self.draught, self.aimed)
        if isinstance(game, Journey):
            return _journey_hint(game)
        if not game.glass:
            fate = "In the last Ante they do not come back." if game.in_last_ante else "They come back next Ante."
            return Hint("Stone teaches", f"Cast gems like those that you plan for the next Glass. {fate}")
        is_last_glass = game.turn == TURNS - 1
        title = "The last Glass" if is_last_glass else "Glass scores"
        if game.in_last_ante:
            plan = "Cast the richest gems that you have taught." if is_last_glass else "One more Glass follows."
            return Hint(title, f"The last Ante has no cut, so every point counts towards your final score. {plan}")
        if game.needed <= 0:
            risk = "but an error above their total costs points."
            return Hint("Already there", f"You must still cast, and any surplus is cut. Get rid of cheap gems, {risk}")
        if is_last_glass:
            return Hint(title, "Cover what you need, with room for the Spell's error. The rest is cut.")
        return Hint(title, "It pays its Total Value less the Spell Error. One more Glass follows this one.")

    def _moved(self) -> None:
        pass


def _draught_hint(key: str, aimed: Cells) -> Hint:
    draught = DRAUGHTS[key]
    title = f"{draught.name}  ·  {draught.real_name}"
    if key == FORGET:
        return Hint(title, f"{draught.does} Click it on the right, then Drink.", "held", button="Put it back")
    if draught.takes:
        how = f"Click {'them' if draught.takes > 1 else 'it'} on the grid, then Drink."
        return Hint(title, f"{draught.does} {how}", "grid", aimed, "Put it back")
    return Hint(title, cards.effects(key), button="Put it back")


def _journey_hint(game: Journey) -> Hint:
    if game.tasted:
        return Hint("A taste", "Until you cast, the gauge shows the true error. Try other gems until it is small.")
    if not game.glass:
        text = _stone_advice(game)
        if game.marked == NO_GEM:
            return Hint("Stone teaches", text)
        rod = "The Dowsing Rod will also teach the value of the marked gem."
        return Hint("Stone teaches", f"{text} {rod}", marked=(game.grid.index(game.marked),))
    surplus = "Pass this Ante, and you win." if game.ante == ANTES - 1 else coin_targets.rule(game)
    if game.needed <= 0 and not game.keeps_gems:
        return Hint("Already there", f"You must still cast, and an error above the total costs points. {surplus}")
    if any(CHARMS[key].pays for key in game.charms):
        advice = "Charms pay only for a small error, so try a few mixes: the richest gems are not always the best."
        return Hint("The last Glass" if game.turn == TURNS - 1 else "Glass scores", f"{advice} {surplus}")
    if game.turn == TURNS - 1:
        return Hint("The last Glass", f"Cover what you need, with room for the Spell's error. {surplus}")
    return Hint("Glass scores", f"It pays its Total Value less the Spell Error, and one more Glass follows. {surplus}")


def _stone_advice(game: Journey) -> str:
    if game.keeps_gems:
        fate = "They come back only in Endless." if game.ante == ANTES - 1 else "They come back next Ante."
        return f"Cast gems like those that you plan for the next Glass. {fate}"
    advice = "Give up a gem or two like those of your next Glass."
    if game.recipe.itemises:
        advice = "This Spell learns each gem of a Stone. Show it some like those of your next Glass."
    if game.draughts:
        return f"{advice} To use a Draught, click it on the right."
    return f"{advice} As you pick, the top bar shows the error to expect if that Glass takes the richest gems left."


class SavedPlaythrough(Playthrough):
    def __init__(self, game: Game, picked: Cells, run_id: str, save: Callable[[Record], object]) -> None:
        super().__init__(game, picked)
        self.id, self._save = run_id, save

    @property
    def record(self) -> Record:
        return record_of(self.id, self.game, self.picked)

    def _moved(self) -> None:
        self._save(self.record)


class TutorialPlaythrough(Playthrough):
    def __init__(self) -> None:
        super().__init__(tutorial.tutorial_game())
        self._number = 0
        self._text = self.lesson.told(self.game)

    @property
    def lesson(self) -> tutorial.Lesson:
        return tutorial.LESSONS[self._number]

    @property
    def lesson_title(self) -> str:
        return self.lesson.title

    @property
    def chapter(self) -> story.Passage:
        return tutorial.CHAPTERS[self.game.ante]

    @property
    def ending(self) -> story.Passage:
        return tutorial.ENDINGS[self.game.won]

    def objection(self) -> str:
        return self.lesson.objection(self.game, self.picked)

    def proceed(self) -> None:
        self._number += 1
        self._text = self.lesson.told(self.game)

    def hint(self) -> Hint:
        lesson = self.lesson
        title = f"Lesson {self._number + 1} of {len(tutorial.LESSONS)}  ·  {lesson.title}"
        return Hint(title, self._text, lesson.about, lesson.marked, "" if lesson.ends else "Next")

    def _moved(self) -> None:
        if self.lesson.ends and self.lesson.ends(self.game, self.picked):
            self.proceed()


class BotPlaythrough(Playthrough):
    def __init__(self, game: Game, bot: str) -> None:
        super().__init__(game)
        self.bot, self.paused = bot, False
        self._move: Cells = ()
        self._reason = f"{BOTS[bot]} It sees only what you see."

    @property
    def has_chosen(self) -> bool:
        return bool(self.picked) and self.picked == self._move

    def next_cell(self) -> int | None:
        """The next gem of its move, or None once all of them are picked."""
        if not self.picked:
            self._move = choose(self.bot, self.game)
            self._reason = explain(self.bot, self.game, self._move)
        return self._move[len(self.picked)] if len(self.picked) < len(self._move) else None

    def drink_if_due(self) -> bool:
        if self.picked or not (move := errand(self.game)):
            return False
        self.do(move)
        draught = DRAUGHTS[move.split()[1]]
        self._reason = f"It drinks {draught.name}. {draught.does}"
        return True

    def cast(self) -> None:
        super().cast()
        self._reason = f"The Spell was off by {self.game.casts[-1].error:.1f}."

    def proceed(self) -> None:
        self.paused = not self.paused

    def hint(self) -> Hint:
        return Hint(f"Watching the {self.bot} bot", self._reason, button="Resume" if self.paused else "Pause")
