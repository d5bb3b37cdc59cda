"""What `train` and `resume` promise about the user's work, whatever the game."""

import os
import signal
import subprocess
import sys
import time

import pytest

from sandbox import games
from sandbox.scripting import training
from sandbox.training.run import Goal, Run, train
from sandbox.training.runfile import load_run, read_header
from sandbox.training.runs import run_store
from tests.run_kit import assert_alike, caller, fill_disk, find_game, make_read_only

TRAIN = "gde", "train", "Neon Run", "--population", "20", "--keep-going"


@pytest.fixture
def call(monkeypatch, capsys, tmp_path):
    return caller(monkeypatch, capsys, tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="the signals are POSIX's")
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT", "SIGTERM"])
def test_a_stopped_command_leaves_a_run_that_resumes(tmp_path, stop):
    games.warm_up("gde")
    # Saving without a pause, so that the signal is likely to land in the middle of a save.
    program = "from sandbox.training.runs import run_store; run_store.AUTOSAVE_SECONDS = 0;"
    program += "from sandbox.cli.main import main; main()"
    file = tmp_path / "run.ncrun"
    with subprocess.Popen([sys.executable, "-c", program, *TRAIN, "--out", file], stdout=subprocess.PIPE) as process:
        while process.poll() is None and not (file.exists() and any(tmp_path.glob(".*part"))):
            time.sleep(0.001)
        seen = read_header(file).present.generation
        process.send_signal(getattr(signal, stop))
        printed = process.communicate(timeout=20)[0]
    run = load_run(file, find_game)
    assert run.generation >= seen and train(run, Goal(run.generation + 1)).generation == run.generation + 1
    if stop != "SIGKILL":
        assert process.returncode == 0 and f"{run.generation:,}".encode() in printed


def test_without_out_the_run_is_kept(call):
    [row] = call(*TRAIN, "--generations", 5)
    assert [str(run.path) for run in run_store.kept_runs("gde")] == [row["run"]]


def test_out_replaces_a_run_but_no_other_file(call, tmp_path):
    for generations in (5, 3):
        call(*TRAIN, "--generations", generations, "--out", "new folder/=é <b>.run")
    assert read_header(tmp_path / "new folder/=é <b>.run").present.generation == 3
    (tmp_path / "level.gdat").write_text("my level")
    assert "left as it is" in call(*TRAIN, "--generations", 1, "--out", "level.gdat", ok=False)
    assert (tmp_path / "level.gdat").read_text() == "my level"


def test_an_out_that_cannot_be_written_fails_before_training(call, tmp_path, monkeypatch):
    make_read_only(monkeypatch, tmp_path)
    monkeypatch.delattr(Run, "stretch")
    assert "Permission denied" in call(*TRAIN, "--out", "run.ncrun", ok=False)


def test_when_the_disk_fills_training_goes_on_and_the_run_is_rescued(call, tmp_path, monkeypatch):
    call(*TRAIN, "--generations", 5, "--out", "run.ncrun")
    before = load_run(tmp_path / "run.ncrun", find_game)
    monkeypatch.setattr(run_store, "AUTOSAVE_SECONDS", 0)
    fill_disk(monkeypatch, tmp_path)
    complaint = call("resume", "run.ncrun", "--seconds", 0.5, "--keep-going", ok=False)
    [rescued] = run_store.kept_runs("gde")
    assert complaint.count("Training goes on") == 1 and "No space left" in complaint and str(rescued.path) in complaint
    assert rescued.header.seconds >= 0.5 and rescued.header.name == "Rescued run"
    assert_alike(load_run(tmp_path / "run.ncrun", find_game), before)


def test_without_a_data_folder_the_run_is_still_trained_and_saved(call, home, tmp_path, monkeypatch):
    home.touch()
    monkeypatch.setattr(training.tempfile, "tempdir", str(tmp_path))
    [row] = call(*TRAIN, "--generations", 5)
    assert [str(file) for file in tmp_path.glob("*.ncrun")] == [row["run"]]


def test_an_error_in_the_worker_saves_what_came_before(call, tmp_path, monkeypatch):
    stretch = Run.stretch

    def run_out_of_memory(run, *arguments):
        if run.snapshot.generation >= 10:
            raise MemoryError
        return stretch(run, *arguments)

    monkeypatch.setattr(Run, "stretch", run_out_of_memory)
    assert "out of memory" in call(*TRAIN, "--out", "run.ncrun", ok=False)
    assert read_header(tmp_path / "run.ncrun").present.generation == 10
