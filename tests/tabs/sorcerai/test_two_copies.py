"""Two copies of the app share one data folder."""

import subprocess
import sys

import pytest

from sandbox.games.sorcerai.journey import new_journey
from sandbox.games.sorcerai.lab import MAX_SETS, LabState
from sandbox.games.sorcerai.saves import SavedRuns, new_id, record_of
from sandbox.games.sorcerai.settings import LabSettings
from sandbox.storage.preferences import finish_remembering, remember
from sandbox.tabs.sorcerai.lab_file import LabFile
from sandbox.tabs.sorcerai.unlocks import add_feats, known_feats
from tests.tabs.sorcerai.sorcerai_kit import press


def opened():
    return LabFile(pytest.fail)


def keep(file, *sets):
    file.keep(LabState(LabSettings(), sets))
    file.document.close()


def test_a_reset_takes_away_only_the_sets_that_it_showed():
    keep(opened(), (1,), (2,), (1,))
    first, second = opened(), opened()
    keep(first, (1,), (2,), (1,), (1,), (3,))
    keep(second)
    assert opened().state.added == ((1,), (3,))


def test_one_copy_keeps_its_sets_in_their_order():
    file = opened()
    for sets in ([(1,), (2,), (1,)], [(2,), (1,)], [(1,), (2,), (2,)]):
        keep(file, *sets)
        assert opened().state.added == tuple(sets)


def test_sets_beyond_the_limit_wait_until_there_is_room():
    first, second = opened(), opened()
    keep(first, *[(1,)] * MAX_SETS)
    keep(second, (2,))
    keep(opened())
    assert opened().state.added == ((2,),)


def test_the_sets_of_an_earlier_release_are_taken_over_once():
    remember("sorcerai/lab", {"added": [[1], [2]]})
    keep(opened(), (2,), (3,))
    assert opened().state.added == ((2,), (3,))


def test_feats_add_up_with_those_of_another_copy_and_an_earlier_release():
    remember("sorcerai/feats", ["adept"])
    finish_remembering()
    assert known_feats() == ["adept"]
    other = (
        "from sandbox.tabs.sorcerai.unlocks import add_feats; add_feats(['archmage']); "
        "from sandbox.storage.preferences import finish_remembering; finish_remembering()"
    )
    subprocess.run([sys.executable, "-c", other], check=True)
    add_feats(["needle"])
    finish_remembering()
    assert set(known_feats()) == {"adept", "archmage", "needle"}


@pytest.mark.parametrize("same_run", [False, True])
def test_the_journey_of_a_second_copy_can_be_continued_from_the_history(open_window, qtbot, same_run):
    copies, run_id = (SavedRuns(), SavedRuns()), new_id()
    for cell, saves in enumerate(copies):
        saves.resume()
        saves.keep(record_of(run_id if same_run else new_id(), new_journey(1, "apprentice").cast((cell,))))
        saves.flush()
    for saves in copies:
        saves.close()
    tab = open_window("sorcerai").page.tab
    for waiting in (1, 0):
        press(tab, "History")
        qtbot.waitUntil(lambda cell=waiting: [each.moves for each in tab.history.runs.records] == [[(cell,)]])
        press(tab, "Continue")
        qtbot.waitUntil(lambda: tab.screen_shown is tab.table)
        assert tab.play.game.moves == ((waiting,),)
        tab.show_title()
