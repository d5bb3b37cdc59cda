"""Two copies of the app share one data folder."""

import subprocess
import sys

import pytest

from sandbox.games.sorcerai.lab import MAX_SETS, LabState
from sandbox.games.sorcerai.settings import LabSettings
from sandbox.storage.preferences import finish_remembering, remember
from sandbox.tabs.sorcerai.lab_file import LabFile
from sandbox.tabs.sorcerai.unlocks import add_feats, known_feats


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
