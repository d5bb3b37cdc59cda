"""A report's findings in the one form that the list, the marks and the lane all show."""

from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtGui import QColor

from editors.level.painting.figures import Points
from levels.model import CELL, HALF_CELL
from sandbox.games.gde.playtest.findings import Coin, Skip, WayRound
from sandbox.games.gde.playtest.rating import HardSpot
from sandbox.games.gde.playtest.report import Report
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.trajectory import share_of
from sandbox.tabs.gde.figures import path_of
from sandbox.ui import theme

MOST_SKIPS = 150  # More notes than these would cost frames.
_MOST_COINS = 30
_RING = 0.8 * CELL
_PORTAL_RING = 1.6 * CELL


class Loudness(Enum):
    LABELLED = auto()
    QUIET = auto()  # It has its ring and its path, and a label only once it is chosen.
    LISTED = auto()  # The canvas shows it only once it is chosen.


@dataclass(frozen=True, eq=False)
class Note:
    text: str
    tip: str
    x: float  # in px, as is y, which is the centre of what it is about
    y: float
    colour: QColor
    symbol: str
    loudness: Loudness
    is_flaw: bool = False
    ring: float = 0  # its radius, in px
    path: Points | None = None
    is_on_green_path: bool = False  # Its own is then drawn only once it is chosen.


def notes_of(report: Report) -> list[Note]:
    """What a builder most needs to know comes first."""
    skips = sorted(report.skips, key=lambda skip: not skip.is_portal)[:MOST_SKIPS]
    portals = [_skip_note(skip) for skip in skips if skip.is_portal]
    orbs = [_skip_note(skip) for skip in skips if not skip.is_portal]
    coins = [_coin_note(coin, report) for coin in report.coins[:_MOST_COINS]] if report.verdict.winnable else []
    spots = [_spot_note(spot, report) for spot in report.rating.hard_spots]
    return [*map(_way_note, report.ways_round), *portals, *coins, *spots, *orbs]


def place_text(report: Report, x: float) -> str:
    return f"{int(100 * share_of(report.verdict.level, x))}%"


def _way_note(found: WayRound) -> Note:
    section, way = found
    return Note(
        f"Way {section.side} {section.cells} cells",
        f"A player can pass {section.side} this whole section and still finish. A spike in that way would mend it.",
        (section.left + section.right) / 2,
        section.y + HALF_CELL,
        theme.ORANGE,
        "debug-step-over",
        Loudness.LABELLED,
        is_flaw=True,
        path=path_of(way.stretch),
    )


def _skip_note(skip: Skip) -> Note:
    return Note(
        f"{skip.name} can be skipped",
        "A player can finish without it. If that is not meant, move it or wall it in.",
        skip.x,
        skip.y,
        theme.ORANGE,
        "debug-step-over",
        Loudness.LABELLED if skip.is_portal else Loudness.QUIET,
        is_flaw=True,
        ring=_PORTAL_RING if skip.is_portal else _RING,
        path=path_of(skip.way.stretch),
        is_on_green_path=not skip.way.is_detour,
    )


def _coin_note(coin: Coin, report: Report) -> Note:
    name = f"Coin {coin.number + 1}"
    if coin.way:
        tip = "A player can take it and still finish."
        path = path_of(coin.way.stretch)
        return Note(f"{name} can be had", tip, coin.x, coin.y, theme.YELLOW, "check", Loudness.QUIET, path=path)
    if reason := report.doubt_about(coin):
        tip = f"No way to it was found, but there may be one, because {reason}."
        text = f"{name}: can't tell"
        return Note(text, tip, coin.x, coin.y, theme.GOLD, "help", Loudness.LABELLED, ring=_RING)
    tip = "No way was found to take it and still finish."
    text = f"{name}: no way found"
    return Note(text, tip, coin.x, coin.y, theme.RED, "close", Loudness.LABELLED, is_flaw=True, ring=_RING)


def _spot_note(spot: HardSpot, report: Report) -> Note:
    window = spot.window
    room = 1000 * window.ticks // rules_of(report.verdict.level).ticks_per_second
    return Note(
        f"Hard spot: a clumsy player fails {min(max(round(10 * spot.slip), 1), 9)} in 10 tries",
        f"That player knows the way, but mistimes it. The riskiest press or release here has {room} ms of room.",
        window.x,
        window.y + HALF_CELL,
        theme.PINK,
        "fire",
        Loudness.LISTED,
        ring=_RING,
    )
