import threading
import time

import pytest
from PySide6.QtWidgets import QWidget

from docs.example_game import Archery
from sandbox.storage.errors import UserError
from sandbox.storage.places import log_file
from sandbox.storage.preferences import recall
from sandbox.training.run import Goal, Run, fork
from sandbox.training.runfile import load_run, read_header, save_run
from sandbox.training.runs import run_store
from sandbox.ui.notices import notice_of
from sandbox.ui.session import Session
from tests.run_kit import assert_alike, blank, fill_disk, find_game, make_read_only, trained


@pytest.fixture
def new_session(qtbot):
    """Each is like another copy of the app."""
    opened = []

    def start():
        owner = QWidget()
        qtbot.addWidget(owner)
        opened.append((owner, Session(owner, blank())))
        return opened[-1][1]

    yield start
    for owner, session in opened:
        owner.has_closed = True
        session.close()


@pytest.fixture
def session(new_session):
    return new_session()


@pytest.fixture
def train_to(qtbot):
    def train(session, generation):
        session.pursue(Goal(generation))
        qtbot.waitUntil(lambda: not session.busy)

    return train


def message(session):
    return notice_of(session.parent()).message.text()


def test_training_is_saved_again_and_again_without_being_asked(session, qtbot, monkeypatch):
    assert run_store.AUTOSAVE_SECONDS <= 5  # with the save itself, a kill loses under ten seconds
    monkeypatch.setattr(run_store, "AUTOSAVE_SECONDS", 0.1)
    session.pursue(Goal())
    qtbot.waitUntil(session.path.exists)
    first = read_header(session.path).present.generation
    qtbot.waitUntil(lambda: read_header(session.path).present.generation > first)
    assert session.busy


def test_only_a_run_that_is_dear_to_save_is_saved_less_often():
    assert [run_store.autosave_delay(cost) for cost in (0, 0.2, 1, 100)] == [4, 4, 15, 30]


def test_closing_at_once_keeps_the_run_and_the_way_back_to_it(session, train_to):
    train_to(session, 25)
    session.flush()
    session.close()
    assert recall("archery/run", str, "") == str(session.path)
    assert_alike(load_run(session.path, find_game), trained())


def test_a_run_that_never_started_leaves_no_file_but_a_fork_does(session):
    session.open(blank())
    session.rename("Named")
    session.flush()
    assert not run_store.kept_runs("archery")
    session.open(fork(trained()))
    session.files.wait()
    assert session.path.exists()


def test_no_run_is_ever_removed(session, train_to):
    for _ in range(13):
        train_to(session, 1)
        session.open(blank())
    session.flush()
    assert len(run_store.kept_runs("archery")) == 13


def test_a_file_from_elsewhere_is_never_written_to(session, train_to, tmp_path):
    save_run(tmp_path / "gift.ncrun", trained(generations=12))
    session.open(trained(generations=12), tmp_path / "gift.ncrun")
    train_to(session, 25)
    session.flush()
    assert [read_header(path).present.generation for path in (tmp_path / "gift.ncrun", session.path)] == [12, 25]


def test_two_copies_never_overwrite_each_other(new_session, train_to):
    one, other = new_session(), new_session()
    train_to(one, 12)
    one.flush()
    shared = one.path
    other.open(load_run(shared, find_game), shared)
    for session, generation in ((one, 30), (other, 20)):
        train_to(session, generation)
        session.flush()
    assert sorted(run.header.present.generation for run in run_store.kept_runs("archery")) == [20, 30]
    one.open(blank())
    one.files.wait()
    other.open(load_run(shared, find_game), shared)
    assert other.path == shared


def test_opening_the_open_run_again_loses_nothing(session, train_to):
    train_to(session, 25)
    session.open(trained(generations=12), session.path)
    assert session.snapshot.generation == 25


@pytest.mark.parametrize(("fault", "cause"), [(fill_disk, "No space left"), (make_read_only, "Permission denied")])
def test_a_failed_save_keeps_the_old_file_and_the_work_until_it_can_be_saved(
    session, train_to, qtbot, monkeypatch, fault, cause
):
    monkeypatch.setattr(run_store, "AUTOSAVE_SECONDS", 0.05)
    train_to(session, 12)
    session.flush()
    path = session.path
    with monkeypatch.context() as patch:
        fault(patch, path.parent)
        train_to(session, 25)
        qtbot.waitUntil(lambda: cause in message(session))
        with pytest.raises(UserError, match=cause):
            session.flush()
        session.open(blank())
        session.files.wait()
        assert_alike(load_run(path, find_game), trained(generations=12))
    qtbot.waitUntil(lambda: not session.unsaved)
    assert_alike(load_run(path, find_game), trained())


def test_an_error_in_the_worker_stops_the_run_and_leaves_it_usable(session, train_to, qtbot, monkeypatch):
    train_to(session, 12)
    with monkeypatch.context() as patch, qtbot.waitSignal(session.failed):
        patch.setattr(Archery, "evaluate", lambda *_: 1 / 0)
        session.pursue(Goal())
    assert message(session).startswith("Training stopped.") and "Traceback" in log_file().read_text()
    train_to(session, 25)
    assert_alike(session.snapshot, trained())


def test_another_run_opens_without_waiting_for_a_slow_generation(session, train_to, monkeypatch):
    train_to(session, 25)
    left = session.path
    has_begun, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(Run, "stretch", lambda *_: has_begun.set() or may_end.wait(10))
    session.pursue(Goal())
    assert has_begun.wait(10)
    session.open(blank())
    assert session.files.busy and not session.snapshot.generation
    may_end.set()
    session.flush()
    assert load_run(left, find_game).generation == 25


def test_a_slow_change_is_saved_though_another_run_opens_meanwhile(session, train_to):
    train_to(session, 25)
    left = session.path
    session.apply(lambda run: time.sleep(0.1))
    session.rename("Renamed")
    session.open(blank())
    session.flush()
    assert load_run(left, find_game).name == "Renamed"
