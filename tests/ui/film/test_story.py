import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QSize

from levels.bundled import bundled_level
from levels.model import Kind, Level
from sandbox.games.gde.brain.kinds import brain_of
from sandbox.sound.effects import Sound
from sandbox.state.rewinding import Rewinder
from sandbox.storage.errors import UserError
from sandbox.tabs.gde.evolve.families import FAMILIES
from sandbox.tabs.gde.film.director import GdeDirector
from sandbox.tabs.snake.battle.film import BattleDirector
from sandbox.tabs.snake.film import SnakeDirector
from sandbox.training import past_levels
from sandbox.training.contract import ENTRY_FIELDS
from sandbox.training.history import TIMELINE, History
from sandbox.training.run import Goal, Run, fork, train
from sandbox.training.snapshot import Snapshot
from sandbox.ui import motion
from sandbox.ui.film.arc import ShotRole, arc_of
from sandbox.ui.film.frames import ShotPainter, frame_count, pictures, soundtrack
from sandbox.ui.film.shapes import GIF_SHAPE, SHAPES
from sandbox.ui.film.timing import USUAL_MOST_SECONDS, cut
from sandbox.ui.pictures import painted
from tests.run_kit import blank, find_game, trained
from tests.training.test_changes import LEVEL, walled, won

pytestmark = pytest.mark.usefixtures("qapp")
every_game = pytest.mark.parametrize("case", ["gde", "gde-classic", "gde-dash", "snake", "battle-four"])
DIRECTORS = {"gde": GdeDirector, "snake": SnakeDirector, "battle": BattleDirector}


def film_of(run, length=None):
    return cut(DIRECTORS[run.game.name](run).shots(), length)


def only(shots, role):
    [shot] = [each for each in shots if each.role is role]
    return shot


def history_of(scores):
    entries, timeline = np.zeros(len(scores), ENTRY_FIELDS), np.zeros(len(scores), TIMELINE)
    entries["score"] = entries["merit"] = scores
    timeline["generation"] = np.arange(len(scores)) + 1
    return History.empty(entries.dtype).extended(timeline, entries, ())


def evolved(level, preset, **changes):
    game = find_game("gde")
    return train(Snapshot(game, game.settings_type.of(preset, **changes), (level,)), Goal(400, win=True))


def test_creeping_into_the_same_obstacle_does_not_end_the_longest_stall():
    scores = [0.1, 0.2, *[0.3] * 6, *[0.5] * 5, *[0.501] * 5, 0.8, 1]
    beats = {beat.role: beat for beat in arc_of(history_of(scores), has_won=True)}
    assert beats[ShotRole.STALL].generations == range(9, 19)
    assert (beats[ShotRole.BREAKTHROUGH].row, beats[ShotRole.BREAKTHROUGH].before) == (18, 17)


def test_no_stall_or_breakthrough_is_made_up():
    assert {beat.role for beat in arc_of(history_of(np.linspace(0.1, 1, 9)), True)} == {
        ShotRole.BLUNDERS,
        ShotRole.STEP,
    }
    assert [beat.role for beat in arc_of(history_of([0.2] * 30), False)] == [ShotRole.BLUNDERS, ShotRole.STALL]
    assert [beat.role for beat in arc_of(history_of([1] * 30), True)] == [ShotRole.BLUNDERS]


@every_game
@pytest.mark.parametrize("generations", [1, 25])
def test_it_goes_from_a_title_and_the_first_blunders_to_the_whole_run_and_its_result(case, generations):
    shots = film_of(trained(case, generations))
    title, first, *_, finale, pay_off = shots
    assert [each.role for each in (title, first, finale, pay_off)] == [
        ShotRole.TITLE,
        ShotRole.BLUNDERS,
        ShotRole.FINALE,
        ShotRole.PAY_OFF,
    ]
    assert len({shot.caption for shot in shots} - {""}) == len(shots)
    assert (finale.start, finale.speed, finale.seconds) == (
        0,
        1,
        finale.take.seconds,
    ) and pay_off.start == finale.seconds
    assert all(bool(shot.paint_brain) == (shot.role is ShotRole.WHY) for shot in shots)
    for shot in shots:
        for shape in (GIF_SHAPE, SHAPES["upright"]._replace(ratio=0.3)):
            assert ShotPainter(shot, shape).picture(0.7 * shot.seconds).size() == shape.size * shape.ratio


@pytest.mark.parametrize("game", ["gde", "snake", "battle"])
@pytest.mark.parametrize("learner", ["neat", "ppo"])
def test_a_general_learners_run_is_filmed_too(game, learner):
    run = trained(game, 4, learner=learner, neat_population=10, ppo_games=2, ppo_units=8)
    shots = film_of(run)
    assert learner.upper() in shots[-1].caption and "Random" not in shots[1].caption
    assert len(list(pictures(shots, GIF_SHAPE, 1))) == frame_count(shots, 1)


def test_the_bar_follows_the_run_and_the_picture_goes_on_past_the_line():
    *_, finale, pay_off = film_of(won(bundled_level("Springboard")))
    shares = [finale.take.reading(finale.seconds * part).share for part in (0, 0.25, 0.5, 0.99)]
    assert shares[0] < 0.05 and shares == sorted(set(shares)) and shares[-1] < 1
    assert pay_off.take.reading(pay_off.start) == (1, "100%") and pay_off.is_triumph
    size = QSize(320, 180)
    after = [
        painted(size, lambda painter, t=t: pay_off.take.paint(painter, size, pay_off.start + t)) for t in (0.1, 0.6)
    ]
    assert after[0] != after[1]


def test_the_stall_is_true_of_the_run():
    run = evolved(bundled_level("Neon Run"), "classic", seed=1, population=40)
    shots = film_of(run)
    stall, breakthrough = only(shots, ShotRole.STALL), only(shots, ShotRole.BREAKTHROUGH)
    first, last = map(int, re.findall(r"\d+", stall.title))
    percent = int(re.search(r"at (\d+)%", stall.caption)[1])
    assert stall.figures == ((40 * (last - first + 1), "deaths"),) and breakthrough.title == f"Generation {last + 1}"

    def reached(generation):
        leader = train(Snapshot(run.game, run.settings, run.levels), Goal(generation)).champion["best"]
        return brain_of(leader).play(run.levels[0]).trajectory.progress

    assert int(100 * reached(last)) == percent and reached(last + 1) > reached(last)


def test_rival_families_are_named():
    shots = film_of(evolved(bundled_level("Grand Tour"), "evolve", seed=1, population=100))
    caption = only(shots, ShotRole.RIVALS).caption
    assert caption.startswith("5 families") and any(each.name in caption for each in FAMILIES)


def test_a_shortcut_gets_a_shot_of_its_own():
    underpass = Level.of("underpass", [(x, 150 + x % 100, Kind.BOX) for x in range(325, 1800, 150)])
    assert "The champion goes under a whole section" in only(film_of(won(underpass)), ShotRole.TRICK).caption


def test_snakes_short_film_shows_the_growth_in_between():
    run = trained("snake", 120, population=48)
    first, *between, last = [shot.score for shot in film_of(run, 15) if shot.score is not None]
    assert len(between) >= 3 and np.diff([first, *between, last]).max() < 0.5 * (last - first)


@pytest.mark.parametrize("case", ["gde", "snake"])
@pytest.mark.parametrize("length", [8, 15, 60])
def test_it_keeps_to_a_length_and_still_shows_the_champions_end(case, length):
    shots = film_of(trained(case), length)
    finale = only(shots, ShotRole.FINALE)
    assert sum(shot.seconds for shot in shots) <= length + 1e-9
    assert finale.moment(finale.seconds) == pytest.approx(finale.take.seconds)


@pytest.mark.parametrize("case", ["gde", "snake", "battle"])
def test_the_sound_lasts_as_long_as_the_pictures(case):
    shots = film_of(trained(case), 8)
    sound = list(soundtrack(shots, 2))
    assert len(sound) == frame_count(shots, 2) == len(list(pictures(shots, GIF_SHAPE, 2)))
    assert 0.01 < max(abs(each).max() for each in sound) <= 1


def test_each_shape_has_its_size():
    shots = film_of(trained("gde"), 8)
    sizes = {name: next(pictures(shots, shape, 1)).size().toTuple() for name, shape in SHAPES.items()}
    assert sizes == {"720p": (1280, 720), "1080p": (1920, 1080), "upright": (1080, 1920)}


@pytest.mark.parametrize("game", ["gde", "snake"])
def test_a_past_generation_gets_its_own_population_back(game):
    rewinder = Rewinder(trained(game))
    for generation in (1, 4, 13):
        population = rewinder.shown(generation - 1).population
        assert {name: each.tobytes() for name, each in population.items()} == {
            name: each.tobytes() for name, each in train(blank(game), Goal(generation)).state.items()
        }


def test_a_generation_that_training_again_does_not_repeat_has_no_population():
    run = Run(trained("gde", 3))
    for _ in range(2):
        run.change(run.snapshot.settings.changed(population=run.snapshot.settings.population + 10))
        run.train(Goal(run.snapshot.generation + 3))
    run.close()
    assert Rewinder(replace(run.snapshot, checkpoints=run.snapshot.checkpoints[-1:])).shown(4).population is None
    assert len(Rewinder(run.snapshot).shown(7).population["ranking"]) == 40


def test_reduced_motion_changes_nothing_in_a_film():
    take = only(film_of(trained("gde")), ShotRole.BLUNDERS).take

    def death():
        return painted(QSize(400, 300), lambda painter: take.paint(painter, QSize(400, 300), take.seconds + 0.1))

    usual = death()
    motion.set_reduced(True)
    assert death() == usual


def test_a_film_of_a_fork_is_of_the_level_that_was_won():
    start = won(bundled_level("Springboard"))
    title, *_, ending = film_of(fork(start, levels=(bundled_level("Event Horizon"),)), 8)
    assert "reaches the finish of Springboard." in ending.caption and title.title.endswith("Springboard")
    assert ending.caption.endswith("It has not been tried on Event Horizon.")
    assert ending.take.seconds == film_of(start, 8)[-1].take.seconds


def test_a_film_after_an_edit_says_that_it_is_from_before(monkeypatch):
    monkeypatch.setattr(past_levels, "MOST_BYTES", 0)
    run = Run(won())
    run.change(levels=(walled(LEVEL),))
    ending = film_of(run.snapshot, 8)[-1]
    assert ending.caption.startswith("Before the latest edit: A brain") and ending.take.cues[-1][1] is Sound.WIN
    with pytest.raises(UserError, match="no longer holds the level"):  # as in an older file
        film_of(replace(run.snapshot, past_levels={}, checkpoints=()), 8)


def test_a_film_of_a_very_long_level_keeps_to_the_usual_length():
    shots = film_of(won(Level.of("Far", [(400_000, 0, Kind.SPIKE)])))
    finale = only(shots, ShotRole.FINALE)
    assert sum(shot.seconds for shot in shots) <= USUAL_MOST_SECONDS + 1e-9 < finale.take.seconds
    assert finale.start == pytest.approx(0) and finale.moment(finale.seconds) == pytest.approx(finale.take.seconds)


def test_the_first_picture_is_not_faded():
    shots = film_of(trained("gde"), 8)
    assert next(pictures(shots, GIF_SHAPE, 1)) == next(pictures(shots, GIF_SHAPE, 1, fades=False))


def test_the_result_counts_to_the_first_win_though_a_later_champion_is_shown():
    first = evolved(bundled_level("Stepping Stones"), "evolve", seed=1)
    run = train(first, Goal(first.generation + 80))
    assert run.history["generation"][run.history.champion_row] > first.generation
    *_, finale, result = film_of(run)
    deaths = (first.generation - 1) * run.settings.population
    assert result.figures == ((first.generation, "generations to win"), (deaths, "deaths"))
    assert finale.caption.startswith(f"Generation {first.generation} won first.")
