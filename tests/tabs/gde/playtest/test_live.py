"""The play-tester in the real window."""

import threading

import pytest
from PySide6.QtCore import Qt

from levels.bundled import bundled_level
from levels.model import Kind, Level
from sandbox.games.gde.playtest.report import reports_on
from sandbox.games.gde.playtest.shortcuts import shortcuts_in
from sandbox.games.gde.rules.trajectory import follow
from sandbox.games.gde.solver.verdict import solve
from sandbox.tabs.gde.playtest import announcer, live
from sandbox.tabs.gde.state import Mode
from sandbox.ui.notices import notice_of
from tests.games.gde.rules.dash_kit import level_of
from tests.tabs.gde.editing.hands import Hands

FLAWED = level_of(("mini portal", 315, -15), ("coin", 465, 75), ("coin", 600, 400), end=1200)
UNDERPASS = Level.of("underpass", [(x, 150 + x % 100, Kind.BOX) for x in range(325, 1800, 150)])


@pytest.fixture
def hands(open_window, qtbot):
    hands = Hands(open_window("gde"), qtbot)
    hands.tab.state.set_mode(Mode.BUILD)
    return hands


def show(hands, level):
    hands.tab.state.open_level(level)
    return finished(hands)


def finished(hands):
    tester = hands.tab.play_test

    def is_done():
        return bool(tester.report and tester.report.is_complete and tester.report.verdict.level is hands.shop.level)

    hands.qtbot.waitUntil(is_done, timeout=300_000)
    return tester


def rows(tester):
    return [tester.page.findings.item(row).text() for row in range(tester.page.findings.count())]


def test_a_skip_is_listed_and_drawn_until_it_is_mended(hands):
    tester = show(hands, FLAWED)
    assert rows(tester) == [
        "At 25% · Mini portal can be skipped",
        "At 37% · Coin 1 can be had",
        "At 48% · Coin 2: no way found",
    ]
    assert hands.shop.badge.detail == "2 things to look at"

    hands.push(hands.shop.badge)
    assert tester.page.isVisible() and tester.page.findings.currentRow() == 0
    drawn = hands.canvas.grab().toImage()
    hands.canvas.layers.remove(tester._paint)
    assert hands.canvas.grab().toImage() != drawn

    hands.find("mini portal")
    hands.click(525, 125)
    assert rows(finished(hands)) == [
        "At 37% · Coin 1 can be had",
        "At 48% · Coin 2: no way found",
        "No way was found to skip a portal, an orb or a section.",
    ]
    assert hands.shop.badge.detail == "Coin 2: no way found"


def test_a_click_on_a_hard_spot_goes_there_and_the_lane_peaks_near_it(hands):
    tester = show(hands, bundled_level("Needle's Eye"))
    hands.shop.details.reveal(tester.page)
    findings = tester.page.findings
    hands.qtbot.mouseClick(
        findings.viewport(), Qt.MouseButton.LeftButton, pos=findings.visualItemRect(findings.item(0)).center()
    )
    spot = tester.report.rating.hard_spots[0]
    assert "Hard spot" in rows(tester)[0] and hands.canvas.view.left < spot.window.x < hands.canvas.view.right
    assert tester.lane.xs[tester.lane.stars.argmax()] == pytest.approx(spot.window.x, abs=700)
    assert hands.shop.badge.headline == f"Winnable · {tester.report.rating.stars:.1f} stars"


def test_a_slow_search_holds_up_no_edit_and_what_it_finds_too_late_is_dropped(hands, monkeypatch):
    show(hands, UNDERPASS)
    began, may_go_on = threading.Event(), threading.Event()

    def slow(verdict, should_stop):
        began.set()
        may_go_on.wait(60)
        return reports_on(verdict)

    monkeypatch.setattr(live, "reports_on", slow)
    hands.canvas.go_to(600, 0)
    hands.click(625, 25)
    hands.qtbot.waitUntil(began.is_set)
    stale = hands.shop.level
    hands.click(825, 25)
    assert len(hands.shop.level.obstacles) == len(UNDERPASS.obstacles) + 2
    shown = []
    monkeypatch.setattr(hands.tab.play_test.lane, "show_report", shown.append)
    may_go_on.set()
    finished(hands)
    assert shown and stale not in [report.verdict.level for report in shown]


def test_it_rests_outside_build(hands):
    hands.tab.state.set_mode(Mode.EVOLVE)
    hands.tab.state.open_level(FLAWED)
    hands.settle()
    assert hands.tab.play_test.report is None
    hands.tab.state.set_mode(Mode.BUILD)
    assert finished(hands).report.skips


def test_a_creature_that_goes_under_a_section_is_announced_once(hands, monkeypatch):
    told = []
    inform = announcer.inform
    monkeypatch.setattr(announcer, "inform", lambda view, text: (told.append(text), inform(view, text)))
    state = hands.tab.state
    state.open_level(UNDERPASS)
    state.set_mode(Mode.EVOLVE)
    state.start()
    hands.qtbot.waitUntil(lambda: bool(told), timeout=300_000)
    assert "goes under a whole section" in notice_of(hands.window).message.text()
    scene = state.line_up.scene
    state.follow_kept("middle")
    hands.qtbot.waitUntil(lambda: state.line_up.scene is not scene and not hands.tab.announcer._worker.busy)
    state.advance(60)
    assert len(told) == 1


def test_only_a_winner_skips_a_portal_and_nobody_skips_a_decoy():
    level = level_of(("mini portal", 315, -15), ("pink orb", 400, 300), ("spike", 615, 15))
    leap = [*range(196, 200)]
    winner = follow(level, [*leap, *range(424, 428)])
    assert winner.won and [each.text for each in shortcuts_in(winner, bool)] == ["skips the mini portal at 33%"]
    assert shortcuts_in(follow(level, leap), bool) == shortcuts_in(solve(level).path, bool) == []
