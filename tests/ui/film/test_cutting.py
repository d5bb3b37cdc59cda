from dataclasses import replace

import pytest
from PySide6.QtCore import QSize

from levels.bundled import bundled_level
from levels.model import Kind, Level
from sandbox.sound.effects import Sound
from sandbox.state.rewinding import Rewinder
from sandbox.storage.errors import UserError
from sandbox.tabs.gde import film as gde
from sandbox.tabs.snake import film as snake
from sandbox.training import past_levels
from sandbox.training.run import Goal, Run, fork, train
from sandbox.ui import motion
from sandbox.ui.film.cutting import USUAL_MOST_SECONDS, breakthroughs, cut
from sandbox.ui.film.frames import SHAPES, frame_count, pictures, soundtrack
from sandbox.ui.pictures import painted
from tests.run_kit import blank, trained
from tests.training.test_changes import LEVEL, walled, won

every_game = pytest.mark.parametrize(("game", "make_take"), [("gde", gde.film_take), ("snake", snake.film_take)])


def shots_of(game, make_take, length=None):
    return cut(trained(game), make_take, length, lambda done: None)


@every_game
def test_it_goes_from_generation_1_through_better_scores_to_the_champions_whole_run(qapp, game, make_take):
    *story, ending = shots_of(game, make_take)
    assert story[0].title == "Generation 1" and "Random" in story[0].caption and len(story) > 1
    assert [shot.share for shot in story] == sorted({shot.share for shot in story})
    assert all(shot.caption for shot in story)
    assert (ending.title, ending.start, ending.speed) == ("The champion", 0, 1) and ending.seconds > ending.take.seconds


@every_game
@pytest.mark.parametrize("length", [8, 15, 60])
def test_it_keeps_to_a_length_and_still_shows_the_champions_end(qapp, game, make_take, length):
    shots = shots_of(game, make_take, length)
    assert sum(shot.seconds for shot in shots) <= length + 1e-9
    assert shots[-1].start + shots[-1].seconds * shots[-1].speed > shots[-1].take.seconds


def test_a_run_of_one_generation_has_that_one_to_show():
    assert breakthroughs(trained("gde", 1), 5) == [0]


@every_game
def test_the_sound_lasts_as_long_as_the_pictures(qapp, game, make_take):
    shots = shots_of(game, make_take, 8)
    sound = list(soundtrack(shots, 2))
    assert len(sound) == frame_count(shots, 2) == len(list(pictures(shots, SHAPES["720p"], 2)))
    assert 0.01 < max(abs(each).max() for each in sound) <= 1


def test_each_shape_has_its_size(qapp):
    shots = shots_of("gde", gde.film_take, 8)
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


def test_reduced_motion_changes_nothing_in_a_film(qapp):
    take = shots_of("gde", gde.film_take)[0].take

    def death():
        return painted(QSize(400, 300), lambda painter: take.paint(painter, QSize(400, 300), take.seconds + 0.1))

    usual = death()
    motion.set_reduced(True)
    assert death() == usual


def test_a_film_of_a_fork_is_of_the_level_that_was_won():
    start = won(bundled_level("Springboard"))
    forked = fork(start, levels=(bundled_level("Event Horizon"),))
    ending = cut(forked, gde.film_take, 8, lambda done: None)[-1]
    assert "reaches the finish of Springboard." in ending.caption
    assert ending.caption.endswith("It has not been tried on Event Horizon.")
    assert ending.take.seconds == cut(start, gde.film_take, 8, lambda done: None)[-1].take.seconds


def test_a_film_after_an_edit_says_that_it_is_from_before(monkeypatch):
    monkeypatch.setattr(past_levels, "MOST_BYTES", 0)
    run = Run(won())
    run.change(levels=(walled(LEVEL),))
    ending = cut(run.snapshot, gde.film_take, 8, lambda done: None)[-1]
    assert ending.caption.startswith("Before the latest edit: A brain") and ending.take.cues[-1][1] is Sound.WIN
    with pytest.raises(UserError, match="no longer holds the level"):  # as in an older file
        cut(replace(run.snapshot, past_levels={}, checkpoints=()), gde.film_take, 8, lambda done: None)


def test_a_film_of_a_very_long_level_keeps_to_the_usual_length():
    shots = cut(won(Level.of("Far", [(400_000, 0, Kind.SPIKE)])), gde.film_take, None, lambda done: None)
    ending = shots[-1]
    assert sum(shot.seconds for shot in shots) <= USUAL_MOST_SECONDS < ending.take.seconds
    assert ending.start == 0 and ending.seconds * ending.speed > ending.take.seconds


@every_game
def test_the_first_picture_is_not_faded(qapp, game, make_take):
    shots = shots_of(game, make_take, 8)
    assert next(pictures(shots, SHAPES["720p"], 1)) == next(pictures(shots, SHAPES["720p"], 1, fades=False))
