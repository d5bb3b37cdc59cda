import contextlib

from docs.example_game import Archery
from sandbox.training.run import Goal
from sandbox.training.trainer import Trainer
from tests.run_kit import assert_alike, blank, trained


def test_it_pauses_at_its_goal_and_makes_changes_in_order():
    with contextlib.closing(Trainer(blank(), threads=2)) as trainer:
        trainer.pursue(Goal(25))
        assert trainer.wait(30)
        assert_alike(trainer.latest, trained())
        trainer.pursue(Goal())
        for text in "ab":
            trainer.apply(lambda run, text=text: run.log(text))
    assert [edit.text for edit in trainer.latest.edits] == ["a", "b"] and not trainer.busy


def test_after_an_error_it_goes_on_from_the_last_good_generation(monkeypatch):
    expected, tell = trained(), Archery.tell

    def fail_half_way(evolution, generation, entries):
        tell(evolution, generation, entries)
        if generation == 17:
            raise MemoryError

    with contextlib.closing(Trainer(blank())) as trainer:
        with monkeypatch.context() as patch:
            patch.setattr(Archery, "tell", fail_half_way)
            trainer.pursue(Goal(25))
            assert trainer.wait(30)
        assert isinstance(trainer.errors.pop(), MemoryError) and trainer.latest.generation < 17
        trainer.pursue(Goal(25))
        assert trainer.wait(30)
    assert_alike(trainer.latest, expected)
