"""The two faces of the card of a Charm, a Curse, a Draught or a starting Spell, for the shop and the collection."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient, QPainter

from sandbox.games.sorcerai.charms import CHARMS, CURSES, TEACHERS, Charm, Curse, Worn
from sandbox.games.sorcerai.draughts import DRAUGHTS, Draught
from sandbox.games.sorcerai.recipe import LINEAR
from sandbox.games.sorcerai.starts import STARTS, StartingSpell
from sandbox.tabs.sorcerai import drawing
from sandbox.tabs.sorcerai.charm_art import colour_of, draw_emblem
from sandbox.ui import theme

_ENTRIES: dict[str, Charm | Curse | Draught | StartingSpell] = {**CHARMS, **CURSES, **DRAUGHTS, **STARTS}
_DRAWBACK = "Drawback"
_ROOMY = 220  # a narrower card has smaller type


def entry(key: str) -> Charm | Curse | Draught | StartingSpell:
    return _ENTRIES[key]


def describe(key: str) -> str:
    each = entry(key)
    return f"{each.name} ({each.real_name}). {effects(key)}"


def effects(key: str) -> str:
    each = entry(key)
    return each.does if isinstance(each, Curse) else f"{each.does} {_DRAWBACK}: {each.but}"


def worn_name(worn: Worn) -> str:
    charm = CHARMS[worn.key]
    return charm.name + f" ★ {charm.upgrade_mark}" * worn.upgraded


def worn_state(worn: Worn) -> str:
    grows = CHARMS[worn.key].grows
    return f"{grows.unit}: {worn.growth:g}" if grows else ""


def verdict(key: str, curses: tuple[str, ...], start: str) -> str:
    """How a Charm fares under the Curses in sight, if that is worth a word. It was measured for the linear Spell."""
    for curse in map(CURSES.__getitem__, curses if start == LINEAR else ()):
        if key in curse.answers:
            return f"Answers {curse.name}"
        if key in curse.backfires:
            return f"Backfires: {curse.name}"
    return ""


def paint_front(painter: QPainter, area: QRectF, key: str, badge: str = "") -> None:
    each, roomy = entry(key), area.width() > _ROOMY
    kind = f"{each.rarity}  ·  {each.kind}" if isinstance(each, Charm) else type(each).__name__
    paint_blank(painter, area, key, badge or ("Starting Spell" if key in STARTS else kind))
    draw_emblem(painter, key, QPointF(area.center().x(), area.y() + 62), 27)
    drawing.write(painter, drawing.line_of(area, 94, 26, 8), each.name, 19, align=drawing.CENTRE, bold=True)
    margin = 18 if roomy else 11
    drawing.write(painter, drawing.line_of(area, 122, 84, margin), each.does, 15 if roomy else 13, align=drawing.TOP)
    aside = drawing.line_of(area, 224, 52, margin)
    if isinstance(each, Curse):
        drawing.write(painter, aside, each.omen, 12, theme.MUTED, drawing.TOP)
    else:
        drawing.heading(painter, drawing.line_of(aside, -17, 16), _DRAWBACK)
        drawing.write(painter, aside, each.but, 12, drawing.SOFT, drawing.TOP)


def links(key: str, start: str = LINEAR) -> str:
    """Which Charms and Curses it goes with, or against. That is known only for the linear Spell."""
    each = entry(key)
    if isinstance(each, Curse):
        return f"Answered by {_listed([CHARMS[charm].name for charm in each.answers])}." * (start == LINEAR)
    if key not in TEACHERS:
        return each.story or "It changes the score, and leaves the Spell as it is."
    answered = [curse.name for curse in CURSES.values() if key in curse.answers]
    harmful = [curse.name for curse in CURSES.values() if key in curse.backfires]
    said = ("Answers", answered), ("Backfires under", harmful)
    return " ".join(f"{verb} {_listed(names)}." for verb, names in said if names and start == LINEAR)


def paint_back(painter: QPainter, area: QRectF, key: str, more: str = "", start: str = LINEAR) -> None:
    paint_blank(painter, area, key, "Its real name")
    name, roomy = entry(key).real_name.capitalize(), area.width() > _ROOMY
    drawing.write(painter, drawing.line_of(area, 32, 30, 8), name, 19, align=drawing.CENTRE, bold=True)
    text = "\n\n".join(filter(None, (links(key, start), more)))
    words = drawing.line_of(area, 68, min(area.height() - 76, 204), 18 if roomy else 11)
    drawing.write(painter, words, text, 15 if roomy else 13, drawing.SOFT, drawing.TOP)


def paint_blank(painter: QPainter, area: QRectF, key: str, heading: str) -> None:
    colour, fill = colour_of(key), QLinearGradient(area.topLeft(), area.bottomLeft())
    fill.setColorAt(0, theme.mixed(theme.DUSK, colour, 0.16))
    fill.setColorAt(0.6, theme.mixed(theme.NIGHT, theme.DUSK, 0.6))
    drawing.card(painter, area, fill, theme.faded(colour, 0.7), 16)
    drawing.heading(painter, drawing.line_of(area, 9, 18, 8), heading, colour, drawing.CENTRE)


def paint_gap(painter: QPainter, area: QRectF, text: str, radius: float = 12) -> None:
    drawing.card(painter, area, theme.faded(theme.NIGHT, 0.3), theme.faded(theme.GRID, 0.7), radius)
    drawing.write(painter, area, text, 13, theme.faded(theme.MUTED, 0.7), drawing.CENTRE)


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
