import json
import shutil
from pathlib import Path

import pytest

from sandbox.games.sorcerai import bots
from sandbox.games.sorcerai.rules import new_game
from sandbox.games.sorcerai.saves import Keeper, best_of, new_id, record_of
from sandbox.storage.errors import UserError

SAMPLE = Path(__file__).with_name("samples") / "run-1.json"


@pytest.fixture
def opened():
    keepers = []

    def open_keeper():
        keepers.append(Keeper())
        return keepers[-1], *keepers[-1].resume()

    yield open_keeper
    for keeper in keepers:
        keeper.close()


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
    keeper, record, problems = opened()
    keeper.keep(begun(1))
    keeper.flush()
    assert record is None and "damaged" in problems[0] and "set aside" in problems[0]
    assert slot.with_name("game 1 (set aside).json").read_text() == text
    keeper.close()
    assert opened()[2] == []


def test_two_copies_keep_their_own_runs_and_share_the_history(opened):
    (first, *_), (second, *_) = opened(), opened()
    for seed, keeper in enumerate((first, second)):
        keeper.retire(record_of(new_id(), bots.play("random", "standard", seed)))
        keeper.keep(begun(seed))
        keeper.flush()
    assert len(first.history()[0]) == len(second.history()[0]) == 2
    first.close()
    second.close()
    assert [opened()[1].seed for _ in range(2)] == [0, 1]


def test_what_cannot_be_written_is_kept_and_written_later(opened, slot):
    keeper, *_ = opened()
    run = begun(4)
    keeper.keep(run)
    keeper.flush()
    obstacle = slot.with_name("history")
    obstacle.write_text("not a folder")
    keeper.retire(run)
    with pytest.raises(UserError, match="Could not save"):
        keeper.flush()
    assert slot.exists() and keeper.history()[0] == [run]
    obstacle.unlink()
    keeper.flush()
    assert not slot.exists() and Keeper().history()[0] == [run]


def test_one_damaged_run_does_not_take_the_history_with_it(opened, slot):
    keeper, *_ = opened()
    keeper.retire(begun(1))
    keeper.flush()
    (slot.with_name("history") / "bad.json").write_text("{")
    records, problems = Keeper().history()
    assert len(records) == len(problems) == 1


def test_the_best_run_is_a_win_or_else_the_furthest():
    records = [record_of(new_id(), bots.play("greedy", "standard", seed)) for seed in range(12)]
    lost = [each for each in records if each.outcome == "lost"]
    assert best_of(records).score == max(each.score for each in records if each.outcome == "won")
    assert best_of(lost).ante == max(each.ante for each in lost)
    assert best_of([]) is None
