"""Finds how a level is drawn."""

from editors.level.painting.dash_renderer import DashRenderer
from editors.level.painting.renderer import Renderer
from levels.model import DASH, Level

_PLAIN = Renderer()
RENDERERS: dict[str, Renderer] = {DASH: DashRenderer()}
"""A rule set needs a row only if its levels hold other pieces than the classic ones."""


def renderer_of(level: Level) -> Renderer:
    return RENDERERS.get(level.rules, _PLAIN)
