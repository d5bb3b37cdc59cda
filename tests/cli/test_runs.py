"""The commands on runs. Most go through `call`, in this process, which saves starting numba for each."""

import subprocess
import sys
from dataclasses import replace

import pytest
from PIL import Image

from neurocade import GdeRun
from sandbox import games
from sandbox.games.gde.settings import GdeSettings
from sandbox.storage.file_lock import locking
from sandbox.training.run import Goal, train
from sandbox.training.runfile import load_run, save_run
from sandbox.training.runs import run_store
from tests.plug_in_kit import modules_loaded_by
from tests.run_kit import HOSTILE_NAME, assert_alike, blank, caller, find_game, trained

every_game = pytest.mark.parametrize("game", games.EVOLVING_GAMES)


@pytest.fixture
def call(monkeypatch, capsys, tmp_path):
    return caller(monkeypatch, capsys, tmp_path)


@pytest.fixture
def run_file(tmp_path):
    def save(run, name="my rün.ncrun"):
        save_run(tmp_path / name, run)
        return tmp_path / name

    return save


def keep(run):
    save_run(path := run_store.new_run_path(run.game.name), run)
    return path


@every_game
def test_resume_writes_back_what_one_go_would_have(call, run_file, game):
    file = run_file(trained(game, 12))
    [row] = call("resume", file, "--generations", 13, "--threads", 2, "--keep-going")
    assert row["generations"] == 25 and row.items() >= find_game(game).description.report(trained(game)).items()
    assert_alike(load_run(file, find_game), trained(game))


def test_resume_with_out_leaves_the_original(call, run_file, tmp_path):
    file = run_file(trained("gde", 12))
    before = file.read_bytes()
    [row] = call("resume", file, "--seconds", 0.05, "--keep-going", "--out", "more.ncrun")
    assert file.read_bytes() == before and row["seconds"] >= trained("gde", 12).seconds + 0.05
    assert load_run(tmp_path / "more.ncrun", find_game).generation == row["generations"]


def test_resume_stops_at_a_first_win_and_trains_on_after_it(call, run_file):
    win = train(blank("gde", population=300, restart_after=400), Goal(win=True)).generation
    file = run_file(trained("gde", 1, population=300, restart_after=400))
    assert [call("resume", file, "--generations", win + 5)[0]["generations"] for _ in "ab"] == [win, 2 * win + 5]


def test_resume_refuses_a_run_that_is_open_elsewhere(call, run_file):
    file = run_file(trained("gde"))
    with locking(file):
        assert "is open in Neurocade" in call("resume", file, "--generations", 1, ok=False)
        assert call("resume", file, "--generations", 1, "--out", "copy.ncrun")


def test_a_fork_is_listed_and_found_by_its_name(call, run_file):
    changes = "--at", 10, "--set", "mutation-rate=0.2", "--level", "stairway", "--name", HOSTILE_NAME
    call("fork", run_file(trained("gde")), *changes)
    assert call("resume", HOSTILE_NAME, "--generations", 1)[0]["generations"] == 11
    [row] = call("runs")
    assert (row["name"], row["settings"]["mutation_rate"], row["checkpoints"]) == (HOSTILE_NAME, 0.2, [10, 11])
    assert row["edits"][-1] == {"generation": 10, "text": "Mutation rate: 0.2; Level: Stairway"}
    assert call("runs", "snake") == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fork", "gde.ncrun", "--at", "7"], "--at can be 10, 20, 25"),
        (["fork", "gde.ncrun", "--set", "population=0"], "from 2 to 5,000"),
        (["fork", "gde.ncrun", "--set", "mutation_rate=nan"], "from 0 to 1"),
        (["fork", "gde.ncrun", "--set", "seed=4"], "Seed cannot change"),
        (["fork", "gde.ncrun", "--out", "gde.ncrun"], "the run itself"),
        (["fork", "snake.ncrun", "--level", "stairway"], "has no levels"),
        (["resume", "nowhere.ncrun"], "neither a file nor a kept run"),
        (["resume", "level.gdat"], "level.gdat is plain text, not a Neurocade run"),
        (["resume", "Neon Run"], "kept runs are called Neon Run"),
        (["compare", "gde.ncrun", "snake.ncrun"], "cannot be compared"),
        (["sweep", "gde", "population", "10"], "--level"),
        (["sweep", "snake", "width", "1"], "from 5 to 40"),
        (["sweep", "snake", "hidden", "2", "--seconds", "999", "--plot", "level.gdat"], ".png or .svg"),
        (["export", "gde.ncrun", "a.csv", "level.gdat"], "must end in .csv"),
        (["export", "snake.ncrun", "a.py"], ".json"),
    ],
)
def test_bad_input_is_refused_with_the_cause_and_changes_no_file(qapp, call, run_file, tmp_path, arguments, cause):
    for game in games.EVOLVING_GAMES:
        run_file(trained(game), f"{game}.ncrun")
        keep(trained("gde"))
    (tmp_path / "level.gdat").write_text("x,y\n")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert cause in call(*arguments, ok=False)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_compare_prints_only_the_settings_that_differ(cli, run_file, tmp_path):
    other = keep(replace(trained("gde", population=30), name="[bold]é"))
    rows = cli("compare", run_file(trained("gde")), other.stem, "--plot", "both.svg", "--json").rows
    assert [(row["name"], row["population"]) for row in rows] == [("Neon Run", 20), ("[bold]é", 30)]
    assert "seed" not in rows[0] and "[bold]é" in (tmp_path / "both.svg").read_text(encoding="utf-8")


def test_sweep_reports_each_value_and_draws_them(qapp, call, tmp_path):
    plan = "gde", "preset", "best", "classic", "--level", "Neon Run", "--seeds", 3, "--generations", 30
    rows = call("sweep", *plan, "--plot", "sweep.png", "--by", "seconds")
    assert [row["value"] for row in rows] == ["best", "classic"]
    starts = (replace(blank("gde"), settings=GdeSettings.of("classic", seed=seed)) for seed in (1, 2, 3))
    assert rows[1]["median_score"] == sorted(train(start, Goal(30, win=True)).score for start in starts)[1]
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG") and not run_store.kept_runs("gde")


@every_game
def test_export_writes_what_each_suffix_asks_for(qapp, call, run_file, tmp_path, game):
    run = trained(game)
    file, champion = run_file(run), f"champion{next(iter(run.game.description.champion_kinds))}"
    call("export", file, "history.csv", "plots.png", "plots.svg", "replay.gif", champion, "copy.ncrun")
    call("export", file, "network.svg", "--champion")
    text = {name: (tmp_path / name).read_text(encoding="utf-8") for name in ("plots.svg", "network.svg", champion)}
    assert "generation" in text["plots.svg"] and "generation" not in text["network.svg"]
    assert text[champion] == run.game.description.champion_text(run)
    assert len((tmp_path / "history.csv").read_text().splitlines()) == 26
    with Image.open(tmp_path / "replay.gif") as replay, Image.open(tmp_path / "plots.png") as plots:
        assert replay.n_frames > 3 and len(plots.getcolors(1 << 20)) > 50
    assert_alike(load_run(tmp_path / "copy.ncrun", find_game), run)


def test_help_and_the_list_load_no_numba_and_only_pictures_load_qt(run_file, tmp_path):
    assert {"numba", "numpy"}.isdisjoint(modules_loaded_by("sweep", "--help"))
    assert "numba" not in modules_loaded_by("runs")
    assert "PySide6" not in modules_loaded_by("export", run_file(trained("gde")), tmp_path / "a.csv", tmp_path / "a.py")


def test_a_fork_on_another_level_has_no_score_until_it_trains(qapp, call, cli, run_file, tmp_path):
    parent = run_file(trained("gde"))
    call("fork", parent, "--level", "The Gauntlet", "--name", "Moved")
    old, new = call("compare", parent, "Moved", "--plot", "both.png")
    assert (old["score"], new["score"], new["won"]) == (trained("gde").score, None, False)
    assert (old["trained_on"], new["trained_on"]) == ("Neon Run", "The Gauntlet")
    assert call("runs")[0]["best"] is None
    assert "are from before" in cli("export", "Moved", "history.csv").stderr
    stopped = GdeRun.load("Moved").report()  # as Ctrl-C before its first generation would print it
    assert (stopped["generations"], stopped["fitness"], stopped["won"]) == (25, None, None)
    assert call("resume", "Moved", "--seconds", "1e-9")[0]["generations"] == 26
    assert call("compare", "Moved")[0]["score"] == load_run(run_store.kept_runs("gde")[0].path, find_game).score


def test_every_command_finds_a_kept_run_by_name_or_id(call):
    snake, cube = (keep(replace(trained(game), name=f"My {game}")) for game in ("snake", "gde"))
    tested = [call("snake", "test", name, "--games", 3) for name in (snake, snake.stem, "My snake")]
    played = [call("gde", "play", "Neon Run", "--run", name) for name in (cube, cube.stem, "My gde")]
    assert tested == [tested[0]] * 3 and played == [played[0]] * 3
    assert "a run of gde, not of snake" in call("snake", "test", "My gde", ok=False)


@pytest.mark.parametrize("encoding", ["cp1251", "cp437", "ascii"])
def test_output_survives_an_encoding_that_lacks_its_letters(monkeypatch, encoding):
    for name in ("蛇 run", ""):
        keep(replace(trained("snake"), name=name))
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    printed = subprocess.check_output([sys.executable, "-m", "sandbox", "runs"])
    assert rb"\u86c7 run" in printed and b"Snake 6" in printed


def test_numbers_may_have_a_decimal_comma(call, run_file, tmp_path):
    for name, difficulty in (("comma.gdat", "0,3"), ("point.gdat", "0.3")):
        call("gde", "generate", "--length", 60, "--difficulty", difficulty, "--out", name)
    assert (tmp_path / "comma.gdat").read_bytes() == (tmp_path / "point.gdat").read_bytes()
    file = run_file(trained("snake"))
    assert call("resume", file, "--seconds", "0,05")[0]["seconds"] >= trained("snake").seconds + 0.05
    for text, cause in (
        ("1,000", "Write 1000 or 1.000"),
        ("nan", "not a number"),
        ("0", "above 0"),
        ("1,2,3", "not a number"),
    ):
        assert cause in call("resume", file, "--seconds", text, ok=False)
