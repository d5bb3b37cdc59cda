import json
import shutil
from pathlib import Path

import pytest

from sandbox.games.sorcerai import bots
from sandbox.games.sorcerai.rules import new_game
from sandbox.games.sorcerai.saves import SavedRuns, best_of, new_id, record_of
from sandbox.storage.errors import UserError

SAMPLE = Path(__file__).with_name("samples") / "run-1.json"


@pytest.fixture
def opened():
    stores = []

    def open_store():
        stores.append(SavedRuns())
        return stores[-1], *stores[-1].resume()

    yield open_store
    for store in stores:
        store.close()


@pytest.fixture
def slot(home):
    (home / "sorcerai").mkdir(parents=True)
    return home / "sorcerai" / "game 1.json"


def begun(seed):
    return record_of(new_id(), new_game(seed, "hard").cast((0, 1)), (5,))


def test_a_save_of_the_first_format_opens_and_replays_to_the_same_score(opened, slot):
    shutil.copy(SAMPLE, slot)
    _, record, problems = opened()
    game = record.states()[-1]
    assert not problems
    assert (game.ante, game.score) == (record.ante - 1, pytest.approx(record.score))


@pytest.mark.parametrize(
    "damage",
    [
        {"moves": [[0], [0]]},
        {"picked": [99]},
        {"stake": "easy"},
        {"seed": -1},
        {"id": "../../x"},
        {"saved": 1e300},
        None,
    ],
)
def test_a_damaged_save_is_set_aside_and_never_overwritten(opened, slot, damage):
    document = json.loads(SAMPLE.read_text())
    text = json.dumps(document | {"content": document["content"] | damage}) if damage else SAMPLE.read_text()[:70]
    slot.write_text(text)
    store, record, problems = opened()
    store.keep(begun(1))
    store.flush()
    assert record is None and "damaged" in problems[0] and "set aside" in problems[0]
    assert slot.with_name("game 1 (set aside).json").read_text() == text
    store.close()
    assert opened()[2] == []


def test_two_copies_keep_their_own_runs_and_share_the_history(opened):
    (first, *_), (second, *_) = opened(), opened()
    for seed, store in enumerate((first, second)):
        store.retire(record_of(new_id(), bots.play("random", "standard", seed)))
        store.keep(begun(seed))
        store.flush()
    assert len(first.history()[0]) == len(second.history()[0]) == 2
    first.close()
    second.close()
    assert [opened()[1].seed for _ in range(2)] == [0, 1]


def test_what_cannot_be_written_is_kept_and_written_later(opened, slot):
    store, *_ = opened()
    run = begun(4)
    store.keep(run)
    store.flush()
    obstacle = slot.with_name("history")
    obstacle.write_text("not a folder")
    store.retire(run)
    with pytest.raises(UserError, match="Could not save"):
        store.flush()
    assert slot.exists() and store.history()[0] == [run]
    obstacle.unlink()
    store.flush()
    assert not slot.exists() and SavedRuns().history()[0] == [run]


def test_one_damaged_run_does_not_take_the_history_with_it(opened, slot):
    store, *_ = opened()
    store.retire(begun(1))
    store.flush()
    (slot.with_name("history") / "bad.json").write_text("{")
    records, problems = SavedRuns().history()
    assert len(records) == len(problems) == 1


def test_the_best_run_is_a_win_or_else_the_furthest():
    records = [record_of(new_id(), bots.play("greedy", "standard", seed)) for seed in range(12)]
    lost = [each for each in records if each.outcome == "lost"]
    assert best_of(records).score == max(each.score for each in records if each.outcome == "won")
    assert best_of(lost).ante == max(each.ante for each in lost)
    assert best_of([]) is None


def test_a_continued_run_replaces_only_its_own_earlier_state(opened):
    (first, *_), (second, *_) = opened(), opened()
    run_id, game = new_id(), new_game(1, "hard").cast((0,))
    for store, state in ((first, game), (first, game.cast((1,))), (second, game.cast((2,)))):
        store.retire(record_of(run_id, state))
        store.flush()
        store.history()
    for store in (first, second):
        assert sorted(each.moves for each in store.history()[0]) == [[(0,), (1,)], [(0,), (2,)]]


def left_behind(opened, *records):
    """Each run is in progress in its own copy of the app, and then all of them close."""
    stores = [opened()[0] for _ in records]
    for store, record in zip(stores, records, strict=True):
        store.keep(record)
        store.flush()
        store.close()


def test_the_runs_of_copies_that_have_closed_join_the_history(opened):
    runs = [begun(seed) for seed in range(3)]
    left_behind(opened, *runs)
    (first, resumed, _), (second, also_resumed, _) = opened(), opened()
    assert [resumed, also_resumed] == runs[:2]
    assert first.history() == ([runs[2]], [])
    second.close()
    assert {each.seed for each in first.history()[0]} == {1, 2}
    assert opened()[1] is None


def test_a_run_left_behind_is_listed_even_if_it_cannot_be_moved(opened, slot):
    left_behind(opened, begun(1), other := begun(2))
    slot.with_name("history").write_text("not a folder")
    assert opened()[0].history()[0] == [other]
    assert opened()[1] == other


def test_a_branch_of_a_run_replaces_its_own_earlier_state(opened):
    store, *_ = opened()
    run_id, game = new_id(), new_game(1, "hard").cast((0,))
    for state in (game.cast((1,)), game.cast((2,)), game.cast((2,)).cast((3,))):
        store.retire(record_of(run_id, state))
    store.flush()
    assert sorted(each.moves for each in store.history()[0]) == [[(0,), (1,)], [(0,), (2,), (3,)]]
