"""A champion that passes through something that Dash cannot honour is never said to have won."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

import neurocade
from levels.files import format_level
from sandbox.games import find_game
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.players import GdePlayer
from sandbox.games.gde.rules.dash.body import MOST_ORBS
from sandbox.games.gde.rules.lookup import doubts_of
from sandbox.games.gde.rules.trajectory import follow
from sandbox.games.gde.settings import GdeSettings
from sandbox.sound.effects import Sound
from sandbox.tabs.gde.evolve.exam import examine, tally
from sandbox.tabs.gde.exports import CHARTS
from sandbox.tabs.gde.family import family_line
from sandbox.tabs.gde.film.director import GdeDirector
from sandbox.tabs.gde.state import Mode
from sandbox.training.run import Goal, Run, fork, train
from sandbox.training.runfile import save_run
from sandbox.training.runs import run_store
from sandbox.training.snapshot import Snapshot
from sandbox.training.standing import standing_of
from sandbox.ui.history_plot import HistoryPlot
from sandbox.ui.notices import notice_of
from sandbox.ui.runs.compare_dialog import CompareDialog
from tests.games.gde.doubt_kit import CAUSE, curtain_at, doubts_at
from tests.games.gde.solver.test_cant_tell import level_of
from tests.run_kit import caller, edit_header

DOUBTFUL = level_of(*curtain_at(615))
OUT_OF_REACH = level_of(*doubts_at(615, 600))
SURE_TO = "Can't tell past 38%"


def blank(*levels, **changes):
    return Snapshot(GdeEvolution, GdeSettings.of(population=20, **changes), levels)


def finished(*levels, **changes):
    return train(blank(*levels, **changes), Goal(50, win=True))


def test_training_stops_at_the_finish_but_it_is_no_win():
    run = finished(DOUBTFUL)
    standing = standing_of(run)
    assert run.won and not run.surely_won and run.generation == 1
    assert (standing.brief(run.subject), standing.verdict, standing.has_star) == (SURE_TO, "unknown", False)
    assert standing.doubt == f"{SURE_TO}, because of {CAUSE}."
    assert run.history["won"][-1] and run.history["score"][-1] == 1  # the history is what was recorded
    assert not standing_of(fork(run, levels=(OUT_OF_REACH,))).has_star


def test_a_finish_that_keeps_clear_is_a_win_also_after_an_edit_brings_doubt():
    run = Run(finished(OUT_OF_REACH))
    assert standing_of(run.snapshot).text == "100%, won"
    run.change(levels=(DOUBTFUL,))
    assert standing_of(run.train(Goal(2))).brief("made up") == f"{SURE_TO} · ★ before edit"


def test_evolution_goes_round_a_doubt_where_the_solver_can():
    level = level_of(*doubts_at(615, 15))
    assert follow(level, ()).won and follow(level, ()).doubt
    assert all(finished(level, seed=seed).surely_won for seed in range(5))


def test_a_finish_that_overtaxes_the_rules_is_no_win():
    level = level_of(*(f"1,36,2,{600 + step / 10},3,30" for step in range(MOST_ORBS + 1)))
    run = finished(level)
    assert doubts_of(level) is None and run.won and not run.surely_won


def test_one_doubtful_level_among_several_is_named():
    run = finished(OUT_OF_REACH, replace(DOUBTFUL, name="Hills"))
    assert standing_of(run).score == "Can't tell past 69%" and standing_of(run).doubt.startswith("In Hills: ")


def test_a_doubtful_finish_on_an_unseen_level_is_not_counted():
    report = GdeEvolution.description.report(finished(OUT_OF_REACH, DOUBTFUL, held_out=1))
    assert (report["won"], report["unseen_win_rate"]) == (True, 0)


def test_the_commands_and_python_say_unknown(monkeypatch, capsys, tmp_path):
    (tmp_path / "a.gmd").write_bytes(format_level(DOUBTFUL))
    call = caller(monkeypatch, capsys, tmp_path)
    [trained] = call("gde", "train", "a.gmd")
    for [row] in ([trained], call("runs"), call("compare", trained["run"])):
        assert (row["won"], row["verdict"]) == (False, "unknown") and SURE_TO in row["doubt"]
    [row] = call("sweep", "gde", "population", 20, "--level", "a.gmd", "--seeds", 2)
    assert (row["win_rate"], row["unknown_rate"], row["generations_to_win"]) == (0, 1, None)
    run = neurocade.GdeRun.load(trained["run"])
    assert (run.won, run.verdict) == (False, "unknown") and SURE_TO in repr(run)


@pytest.mark.parametrize(("level", "is_sure"), [(DOUBTFUL, False), (OUT_OF_REACH, True)])
def test_the_win_in_an_older_header_is_checked(level, is_sure):
    save_run(path := run_store.new_run_path("gde"), finished(level))
    edit_header(path, lambda header: header["content"].update(won=True, score="100%", doubt=None))
    [listed] = run_store.listed_runs("gde", find_game, pytest.fail)
    assert listed.header.standing.text == ("100%, won" if is_sure else SURE_TO)


def test_the_film_the_family_line_and_the_exam_do_not_celebrate(qapp):
    run = finished(DOUBTFUL)
    shots = GdeDirector(run).shots()
    assert {shot.take.reading(shot.take.seconds).text for shot in shots[1:]} == {SURE_TO}
    assert shots[-1].title == "Can't tell" and not shots[-1].is_triumph
    assert "finish" not in shots[-1].caption and CAUSE in shots[-1].caption
    assert Sound.WIN not in [sound for shot in shots for _, sound in shot.take.cues]
    assert family_line(run, lambda done: None).ancestors[-1].score == SURE_TO
    results = examine(GdePlayer.of(run), [lambda: DOUBTFUL, lambda: OUT_OF_REACH], (), 1, lambda done: None)
    assert [(each.won, each.verdict) for each in results] == [(False, SURE_TO), (True, "Won")]
    assert tally(results).endswith("1 of 2 Dash levels. Can't tell for 1")


def test_a_caption_does_not_tell_of_a_doubtful_finish():
    run = finished(level_of(*curtain_at(615), *(f"1,8,2,{x},3,15" for x in range(705, 1400, 165))))
    captions = [run.game.description.caption(run, row) for row in range(len(run.history))]
    assert run.generation > 1 and captions[-1].endswith(f"because of {CAUSE}.") and "finish" not in "".join(captions)


def test_the_window_says_cant_tell_and_throws_no_confetti(open_window, qtbot, heard):
    tab = open_window("gde").page.tab
    tab.session.open(blank(DOUBTFUL))
    tab.state.set_speed(6)
    tab.state.start()
    qtbot.waitUntil(lambda: tab.celebration.card is not None, timeout=120_000)
    assert tab.celebration.card.findChild(QLabel).text() == "Can't tell" and not tab.state.playback.trains
    assert not tab.celebration.isVisible() and Sound.WIN not in heard
    qtbot.waitUntil(lambda: tab.transport.score_text.text() == SURE_TO)
    assert f"because of {CAUSE}" in tab.evolve_mode.replay.status
    ranks = tab.evolve_mode.ranks.model()
    qtbot.waitUntil(lambda: SURE_TO in ranks.data(ranks.index(0), Qt.ItemDataRole.ToolTipRole))
    assert "100%" not in ranks.data(ranks.index(0), Qt.ItemDataRole.ToolTipRole)
    qtbot.waitUntil(lambda: "can't tell" in tab.evolve_mode.histogram._legend)
    tab.runs.on_open.compare.trigger()
    qtbot.waitUntil(lambda: any(SURE_TO in each.caveat.text() for each in tab.findChildren(CompareDialog)))


def test_the_plot_goes_only_as_high_as_is_sure_and_shades_the_rest(qtbot):
    run = Run(finished(OUT_OF_REACH))
    qtbot.addWidget(plot := HistoryPlot(CHARTS[0]))
    plot.show_run(run.snapshot)
    assert plot.data("best")[1].max() == 1 and "can't tell" not in plot._legend
    run.change(levels=(DOUBTFUL,))
    plot.show_run(run.train(Goal(4)))
    best = plot.data("best")[1]
    assert best[0] == 1 and int(100 * best[-1]) == 38 and "can't tell" in plot._legend


@pytest.mark.parametrize("key", ["F7", "Space"])
def test_the_notice_makes_way_for_playing_and_for_training(open_window, qtbot, tmp_path, key):
    (tmp_path / "a.gmd").write_bytes(format_level(DOUBTFUL))
    window = open_window("gde")
    tab, notice = window.page.tab, notice_of(window)
    tab.state.set_mode(Mode.EVOLVE)
    window.open_file(tmp_path / "a.gmd")
    qtbot.waitUntil(lambda: notice.isVisible() and "cannot play" in notice.message.text())
    qtbot.keySequence(window, key)
    assert not notice.isVisible()


def test_the_side_column_never_cuts_off_the_inspector(open_window):
    inspector = open_window("gde").page.tab.inspector
    assert inspector.parentWidget().minimumWidth() >= inspector.panel.minimumWidth() > 0
