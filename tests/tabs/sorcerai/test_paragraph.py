import pytest
from PySide6.QtCore import QRectF

from sandbox.games.sorcerai.charms import CHARMS, MOST_WORN
from sandbox.tabs.sorcerai import table_layout
from sandbox.tabs.sorcerai.paragraph import Phrase, fitted
from sandbox.ui import theme

SMALL_LAPTOP = 0.71  # the table's scale at 911 x 512


@pytest.mark.parametrize(("margins", "least_pixels"), [(47, 10.5), (122, 9.9)], ids=["alone", "beside its pay"])
def test_every_charm_is_whole_and_readable_in_a_full_list(qapp, margins, least_pixels):
    area = table_layout.charm_rows(MOST_WORN)[0].adjusted(margins, 0, 0, 0)
    for charm in CHARMS.values():
        state = f"{charm.grows.unit}: 12" if charm.grows else ""
        heading = Phrase(f"{charm.name} ★ {charm.upgrade_mark} {state}", theme.INK, True)
        size, words = fitted(area, [heading, Phrase(charm.does, theme.INK)], SMALL_LAPTOP)
        assert size * SMALL_LAPTOP >= least_pixels and words[-1].text != "…", charm.name


def test_too_many_words_are_cut_short_and_not_shrunk(qapp):
    size, words = fitted(QRectF(0, 0, 200, 49), [Phrase("word " * 99, theme.INK)], SMALL_LAPTOP)
    assert size == 14 and words[-1].text == "…" and words[-1].line == 2
