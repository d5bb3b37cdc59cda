"""The two faces of a Charm's or a Curse's card, for the shop and the collection."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient, QPainter

from sandbox.games.sorcerai.charms import CHARMS, CURSES, Charm, Curse
from sandbox.tabs.sorcerai import drawing
from sandbox.tabs.sorcerai.charm_art import colour_of, draw_emblem
from sandbox.ui import theme


def entry(key: str) -> Charm | Curse:
    return CURSES[key] if key in CURSES else CHARMS[key]


def describe(key: str) -> str:
    each = entry(key)
    return f"{each.name} ({each.real_name}). {each.does} {each.but if isinstance(each, Charm) else ''}".strip()


def verdict(key: str, curse: str) -> str:
    """How a Charm fares under a Curse, if that is worth a word."""
    under = CURSES[curse]
    return (
        f"Answers {under.name}" if key in under.answers else f"Backfires under {under.name}" * (key in under.backfires)
    )


def paint_front(painter: QPainter, area: QRectF, key: str, badge: str = "") -> None:
    each = entry(key)
    _paint_blank(
        painter, area, key, badge or (f"{each.rarity}  ·  {each.kind}" if isinstance(each, Charm) else "Curse")
    )
    draw_emblem(painter, key, QPointF(area.center().x(), area.y() + 88), 44)
    drawing.write(painter, drawing.line_of(area, 146, 30, 12), each.name, 22, align=drawing.CENTRE, bold=True)
    drawing.write(painter, drawing.line_of(area, 182, 62, 18), each.does, 15, theme.INK, drawing.TOP)
    aside = each.but if isinstance(each, Charm) else each.omen
    drawing.write(painter, drawing.line_of(area, 246, 38, 18), aside, 13, theme.MUTED, drawing.TOP)


def links(key: str) -> str:
    """Which Charms and Curses it goes with, or against."""
    each = entry(key)
    if isinstance(each, Curse):
        return f"Answered by {_listed([CHARMS[charm].name for charm in each.answers])}."
    if each.kind == "scoring":
        return "It changes the score, and leaves the Spell as it is."
    answered = [curse.name for curse in CURSES.values() if key in curse.answers]
    harmful = [curse.name for curse in CURSES.values() if key in curse.backfires]
    said = ("Answers", answered), ("Backfires under", harmful)
    return " ".join(f"{verb} {_listed(names)}." for verb, names in said if names)


def paint_back(painter: QPainter, area: QRectF, key: str, more: str = "") -> None:
    _paint_blank(painter, area, key, "Its real name")
    name = entry(key).real_name.capitalize()
    drawing.write(painter, drawing.line_of(area, 36, 36, 12), name, 22, align=drawing.CENTRE, bold=True)
    text = "\n\n".join(filter(None, (links(key), more)))
    drawing.write(
        painter, drawing.line_of(area, 80, min(area.height() - 88, 204), 18), text, 15, drawing.SOFT, drawing.TOP
    )


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _paint_blank(painter: QPainter, area: QRectF, key: str, heading: str) -> None:
    colour, fill = colour_of(key), QLinearGradient(area.topLeft(), area.bottomLeft())
    fill.setColorAt(0, theme.mixed(theme.DUSK, colour, 0.16))
    fill.setColorAt(0.6, theme.mixed(theme.NIGHT, theme.DUSK, 0.6))
    drawing.card(painter, area, fill, theme.faded(colour, 0.7), 16)
    drawing.heading(painter, drawing.line_of(area, 11, 18, 10), heading, colour, drawing.CENTRE)
