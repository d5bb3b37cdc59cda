"""GDE's Bot mode: a bot plays the open level, beside the champion's ghost."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, cast

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from editors.level.painting.scenery import Scenery
from levels.model import Level
from sandbox.games.bots.bot import BotAnswer, BotError
from sandbox.games.gde.bot_player import GdeBot
from sandbox.games.gde.description import show_progress
from sandbox.games.gde.downfall import LOOK_BACK_SECONDS, rescue_of
from sandbox.games.gde.players import GdePlayer
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.trajectory import Trajectory, follow
from sandbox.sound.effects import Sound
from sandbox.tabs.gde.colours import level_colours
from sandbox.tabs.gde.evolve.exam import Exam, Result, examine
from sandbox.tabs.gde.run_stage import Runner, RunStage, paint_run
from sandbox.tabs.gde.shows import ready_show
from sandbox.tabs.gde.sounds import cues_of
from sandbox.tabs.gde.state import GdeState
from sandbox.ui import theme
from sandbox.ui.bots.desk import BotDesk, BotScore
from sandbox.ui.bots.page import BotPage, Bout
from sandbox.ui.film.shots import Take
from sandbox.ui.tasks import Progress, Worker, with_progress
from sandbox.ui.widgets import action, tool_button

_SECONDS_AFTER = 1  # the end of the bot's run, in which the champion runs on


@dataclass(frozen=True, kw_only=True)
class GdeBout(Bout):
    bot: Runner
    champion: Runner | None


class _Noted(NamedTuple):
    """An attempt in an exam, which a bot that keeps notes of its own might not repeat."""

    level: Level
    jumps: list[int]
    answers: Sequence[BotAnswer]


class _NotingBot(GdePlayer):
    def __init__(self, bot: GdeBot) -> None:
        self.attempts: list[_Noted] = []
        self._bot = bot

    def play(self, deal: Level) -> Trajectory:
        run, answers = self._bot.play_with_answers(deal)
        self.attempts.append(_Noted(deal, run.jumps, answers))
        return run


class GdeBotPage(BotPage[GdeBout]):
    _state: GdeState

    def __init__(
        self, state: GdeState, desk: BotDesk[GdePlayer], library: Callable[[], dict[str, Callable[[], Level]]]
    ) -> None:
        self.stage = RunStage("Your bot's run")
        super().__init__(state, desk, self.stage, "moment")
        self._library = library
        self._from_exam: _Noted | None = None
        self._races = Worker(self)
        self.bar.wording = self._seconds
        self.exam = action(self, "Exam", "Try the bot on every level of the library", self._examine, icon="school")
        self.tools.addWidget(tool_button(self.exam, with_text=True))

    def ground(self) -> Level | None:
        return None if self._state.is_preparing else self._state.level

    def players(self) -> list[GdePlayer]:
        run = self._state.run
        champions = [GdePlayer.of(run)] if run.generation else []
        return [self.desk.player(), *champions] if self.desk.file and self.ground() else []

    def prepare(self, players: list[GdePlayer]) -> Callable[[], GdeBout]:
        noted, self._from_exam = self._from_exam, None
        return partial(_play, players, self._state.level, noted)

    def draw(self, bout: GdeBout | None, tick: float) -> bool:
        self.stage.star = bout.bot if bout else self._waiting_cube()
        self.stage.ghost = bout.champion if bout else None
        self.stage.tick = tick
        self.stage.update()
        return True

    def advice(self, bout: GdeBout, tick: int) -> str:
        def doing(runner: Runner) -> str:
            return "holds" if runner.run.bodies["held"][tick] else "lets go"

        if tick >= bout.bot.run.ticks:
            return "Its run is over. Go back to any moment, to see what it did there."
        champion = bout.champion
        if champion and tick < champion.run.ticks and doing(champion) != doing(bout.bot):
            return f"Here it {doing(bout.bot)}, while the champion {doing(champion)}."
        return f"Here it {doing(bout.bot)}."

    def progress_since(self, earlier: GdeBout, bout: GdeBout) -> str:
        then, now = earlier.bot.run, bout.bot.run
        if then.doubt or now.doubt:
            beyond = ", past which we couldn't tell" * bool(then.doubt)
            return f"Before your edit, it got to {_reach(then)}{beyond}."
        if _reach(now) == _reach(then):
            return "That is as far as before your edit."
        return f"That is {'up' if now.progress > then.progress else 'down'} from {_reach(then)} before your edit."

    def film_take(self, bout: GdeBout) -> Take:
        run = bout.bot.run
        scenery, show = Scenery(level_colours()), ready_show(run.level)

        def paint(painter: QPainter, size: QSize, seconds: float) -> None:
            paint_run(painter, size, scenery, show, seconds * bout.pace, bout.bot, bout.champion)

        cues = [cue for cue in cues_of(run) if not (run.doubt and cue[1] is Sound.WIN)]
        seconds = run.ticks / bout.pace
        return Take(seconds, paint, theme.CYAN, cues=cues, has_music=rules_of(run.level).has_music)

    def scorer(self) -> Callable[[], BotScore] | None:
        if not (self.desk.file and self.ground()):
            return None
        name, bot, levels = self.desk.file.name, self.desk.player(), self._state.levels_to_win

        def score() -> BotScore:
            runs = map(bot.play, levels)
            shares = [run.doubt.share if run.doubt else run.progress for run in runs]
            where = levels[0].name if len(levels) == 1 else f"{len(levels):,} levels"
            return BotScore(name, sum(shares) / len(shares), f"on {where}")

        return score

    def ask_for_racer(self, take: Callable[[Runner], object]) -> None:
        """The bot plays the open level on another thread, if one is open, and `take` then gets its run."""
        if (file := self.desk.file) and (level := self.ground()):
            play = partial(_racer, self.desk.player(), file.name, level)
            self._races.submit(play, lambda racer: racer and take(racer), replace=True)

    def _waiting_cube(self) -> Runner | None:
        """Until there is a run to show, the stage has the level's start."""
        level = self.ground()
        return Runner(follow(level, ()), "", theme.CYAN) if level and self.isVisible() else None

    def _seconds(self, tick: int) -> str:
        per_second = self.bout.pace if self.bout else 1
        return f"{tick / per_second:.2f} of {self.bar.length / per_second:.2f} s"

    def _examine(self) -> None:
        bot = cast(GdeBot, self.desk.player())
        noting = _NotingBot(bot)
        library, ratio = list(self._library().values()), math.ceil(self.devicePixelRatio())

        def work(progress: Progress) -> list[Result]:
            try:
                return examine(noting, library, (), ratio, progress)
            finally:
                bot.close()

        def watch(level: Level) -> None:
            self._state.visit(level)
            self._from_exam = next(each for each in noting.attempts if each.level is level)
            self.play_again()

        with_progress(self, "Sitting the exam…", work, lambda results: Exam(self, bot.name, results, watch).open())


def _racer(bot: GdePlayer, name: str, level: Level) -> Runner | None:
    """A bot that fails stays out of the race. Bot mode shows its error, beside its code."""
    try:
        return Runner(bot.play(level), name, theme.PINK)
    except BotError:
        return None


def _play(players: list[GdePlayer], level: Level, noted: _Noted | None) -> GdeBout:
    bot = cast(GdeBot, players[0])
    run, answers = (follow(level, noted.jumps), noted.answers) if noted else bot.play_with_answers(level)
    champion = Runner(players[1].play(level), "Champion") if players[1:] else None
    per_second = rules_of(level).ticks_per_second
    moment, downfall = (0, "") if run.won or run.doubt else _downfall(run, per_second)
    return GdeBout(
        name=bot.name,
        length=run.ticks + _SECONDS_AFTER * per_second,
        verdict=_verdict(run, champion),
        downfall=downfall,
        moment=moment,
        pace=per_second,
        answers=answers,
        deal=level.fingerprint,
        bot=Runner(run, bot.name, theme.CYAN),
        champion=champion,
    )


def _verdict(run: Trajectory, champion: Runner | None) -> str:
    """The bot comes last, since what an edit changed is said next."""
    if champion:
        return f"The champion {_ending(champion.run)}. Your bot {_ending(run)}."
    return f"It {_ending(run)}."


def _reach(run: Trajectory) -> str:
    """As far as is sure."""
    return show_progress(run.doubt.share if run.doubt else run.progress)


def _ending(run: Trajectory) -> str:
    if doubt := run.doubt:
        return f"gets to {int(100 * doubt.share)}%, past which we can't tell, because of {doubt.cause}"
    return "wins" if run.won else f"dies at {show_progress(run.progress)}"


def _downfall(run: Trajectory, per_second: int) -> tuple[int, str]:
    rescue = rescue_of(run)
    if rescue is None:
        tick = max(run.ticks - LOOK_BACK_SECONDS * per_second, 0)
        return tick, f"We found no single change in its last {LOOK_BACK_SECONDS} seconds that would have saved it."
    verb, before = "Holding" if rescue.holds else "Letting go", (run.ticks - rescue.tick) / per_second
    return rescue.tick, f"{verb} {before:.2f} seconds before the crash would have got it past that spot."
