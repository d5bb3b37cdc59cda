"""No command costs a file: it refuses another kind, and sends the same kind to the trash."""

import errno
import os
import sys

import pytest

from levels.dash.gmd import new_dash_level
from levels.files import format_level
from sandbox.storage.places import cache_folder
from sandbox.training.run import Run
from sandbox.training.runfile import read_header, save_run
from sandbox.training.runs import exports, run_store
from tests.run_kit import caller, fill_disk, trained

CACHE = cache_folder()
LEVEL = "x,y,triangle,flipped\n425,0,1,0\n"
TRAIN = "gde", "train", "Neon Run", "--population", 20, "--keep-going", "--generations", 30
RECORD = "snake", "test", "snake.ncrun", "--games", 2, "--record"
SWEEP = "sweep", "snake", "hidden", 2, "--seeds", 1, "--generations", 1, "--plot"
REPLACING = [
    ("gde", "generate", "--length", 40, "--out", "mine.gdat"),
    ("gde", "generate", "--length", 80, "--out", "mine.gmd"),
    (*RECORD, "games.jsonl"),
    ("export", "a.ncrun", "budget.csv"),
    ("compare", "a.ncrun", "b.ncrun", "--plot", "photo.png"),
    (*SWEEP, "photo.png"),
    (*TRAIN, "--out", "b.ncrun"),
    ("resume", "a.ncrun", "--generations", 1, "--out", "b.ncrun"),
    ("fork", "a.ncrun", "--out", "b.ncrun"),
]


@pytest.fixture
def call(qapp, monkeypatch, capsys, tmp_path):
    for name in ("a.ncrun", "b.ncrun", "run.csv", "run.png"):
        save_run(tmp_path / name, trained("gde", 12 if name == "a.ncrun" else 25))
    save_run(tmp_path / "snake.ncrun", trained("snake"))
    texts = {"mine.gdat": LEVEL, "level.csv": LEVEL, "notes.txt": "Dear diary", "budget.csv": "rent,900\n"}
    texts |= {"games.jsonl": '{"board":[6,6]}\n', "jumps.jsonl": '{"jumps": [3]}\n', "photo.png": "pixels"}
    texts |= dict.fromkeys(["mine.gmd", "dash.gdat"], format_level(new_dash_level("")).decode())
    texts |= dict.fromkeys(["maze.csv", "maze.gdat"], ".....\n" * 5)
    texts["damaged.csv"] = LEVEL + "475,oops,1,0\n"
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    return caller(monkeypatch, capsys, tmp_path)


@pytest.fixture
def trash(monkeypatch):
    taken = []

    def take(path):
        taken.append((path.name, path.read_bytes()))
        path.unlink()

    monkeypatch.setattr("send2trash.send2trash", take)
    return taken


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize(
    "arguments",
    [
        ("export", "a.ncrun", "new.csv", "b.ncrun"),
        ("export", "a.ncrun", "a.ncrun"),
        ("export", "a.ncrun", "budget.csv", "level.csv"),
        ("export", "a.ncrun", "run.csv"),
        ("export", "a.ncrun", "maze.csv"),
        ("export", "a.ncrun", "damaged.csv"),
        ("gde", "generate", "--out", "maze.gdat"),
        *(("gde", "generate", "--out", name) for name in ("notes.txt", "budget.csv", "a.ncrun", "dash.gdat")),
        (*TRAIN, "--out", "mine.gmd"),
        *(("gde", "generate", "--rules", "dash", "--out", name) for name in ("mine.gdat", "notes.txt", "a.ncrun")),
        ("gde", "generate", "--rules", "classic", "--out", "mine.gmd"),
        *((*RECORD, name) for name in ("mine.gdat", "notes.txt", "jumps.jsonl", "snake.ncrun")),
        ("compare", "a.ncrun", "--plot", "run.png"),
        (*SWEEP, "run.png"),
        (*TRAIN, "--out", "mine.gdat"),
        ("resume", "a.ncrun", "--out", "notes.txt"),
        ("fork", "a.ncrun", "--out", "games.jsonl"),
    ],
    ids=str,
)
def test_another_kind_of_file_is_refused_before_any_work(call, trash, tmp_path, monkeypatch, arguments):
    before = contents(tmp_path)
    monkeypatch.delattr(Run, "stretch")
    complaint = call(*arguments, ok=False)
    assert "would overwrite" in complaint and arguments[-1] in complaint
    assert contents(tmp_path) == before and not trash


@pytest.mark.parametrize("arguments", REPLACING, ids=str)
def test_the_same_kind_goes_to_the_trash_once(call, trash, tmp_path, monkeypatch, arguments):
    before, name = contents(tmp_path), arguments[-1]
    monkeypatch.setattr(run_store, "AUTOSAVE_SECONDS", 0)
    call(*arguments)
    after = contents(tmp_path)
    assert trash == [(name, before[name])] and after[name] != before[name] and after.keys() == before.keys()
    call(*arguments)  # what a command writes is of the kind that it may replace
    assert trash[1:] == [(name, after[name])]


@pytest.mark.parametrize("arguments", REPLACING, ids=str)
def test_if_the_trash_fails_nothing_is_replaced(call, tmp_path, monkeypatch, arguments):
    def refuse(path):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))

    before = contents(tmp_path)
    monkeypatch.setattr("send2trash.send2trash", refuse)
    assert "to the trash: Permission denied" in call(*arguments, ok=False)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("arguments", REPLACING, ids=str)
def test_a_full_disk_leaves_the_old_file(call, trash, tmp_path, monkeypatch, arguments):
    before = contents(tmp_path)
    fill_disk(monkeypatch)
    assert f"Could not save {arguments[-1]}: No space" in call(*arguments, ok=False)
    assert contents(tmp_path) == before and not trash


def test_an_interrupted_export_leaves_every_old_file(call, trash, tmp_path, monkeypatch):
    def interrupt(path, run):
        raise KeyboardInterrupt

    before = contents(tmp_path)
    monkeypatch.setattr(exports, "save_champion", interrupt)
    call("export", "a.ncrun", "budget.csv", "champion.py", ok=False)
    assert contents(tmp_path) == before and not trash


def test_training_that_fails_keeps_both_runs(call, trash, tmp_path, monkeypatch):
    before, stretch = contents(tmp_path), Run.stretch

    def run_out_of_memory(run, *arguments):
        if run.snapshot.generation >= 10:
            raise MemoryError
        return stretch(run, *arguments)

    monkeypatch.setattr(Run, "stretch", run_out_of_memory)
    assert "out of memory" in call(*TRAIN, "--out", "b.ncrun", ok=False)
    assert contents(tmp_path) == before and not trash
    assert [run.header.present.generation for run in run_store.kept_runs("gde")] == [10]


def test_a_runs_own_file_and_an_empty_one_need_no_trash(call, trash, tmp_path):
    (tmp_path / "empty.gdat").touch()
    call("gde", "generate", "--length", 40, "--out", "empty.gdat")
    call("resume", "a.ncrun", "--generations", 1)
    call("resume", "a.ncrun", "--generations", 1, "--out", tmp_path / "a.ncrun")
    assert read_header(tmp_path / "a.ncrun").present.generation == 14 and not trash


def test_the_real_trash_gets_the_old_file_and_the_command_says_so(cli, home, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only Linux's trash can be pointed at a scratch folder")
    monkeypatch.setenv("HOME", str(home.parent))  # or a scratch folder on another disk would use that disk's trash
    monkeypatch.setenv("NEUROCADE_CACHE", str(CACHE))
    old = home.parent / "mine.gdat"
    old.write_text(LEVEL)
    result = cli("gde", "generate", "--length", 40, "--out", old, "--json")
    assert result.stderr == f"neurocade: The old {old} is in the trash.\n" and result.rows[0]["won"]
    assert (home.parent / "Trash/files/mine.gdat").read_text() == LEVEL != old.read_text()
