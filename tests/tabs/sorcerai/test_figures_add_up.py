"""What was needed, less what a Glass scored, is the shortfall: as they are written, and not only before rounding."""

import random

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from sandbox.games.sorcerai.gems import USUAL, Cauldron
from sandbox.games.sorcerai.rules import Cast
from sandbox.tabs.sorcerai import drawing
from sandbox.tabs.sorcerai.truth import Truth


def test_a_near_miss_adds_up_at_the_moment_of_truth(qapp):
    class Reader(QPainter):
        def drawText(self, *arguments):
            written.append(arguments[-1])

    cast = Cast((0,), Cauldron((59,), True, USUAL), 15.768)
    written, image = [], QImage(1268, 650, QImage.Format.Format_RGB32)
    with Reader(image) as painter:
        Truth(cast, QPointF(), age=99, needed=35 - 18.828).paint(painter)
    assert written[0].endswith("16.2 NEEDED") and written[-3:] == ["+15.7", "0.5 short", "+15.7"]


def test_any_gain_leads_from_one_written_score_to_the_next():
    luck = random.Random(1)
    for _ in range(2000):
        before, scored = luck.uniform(0, 35), luck.uniform(0, 40)
        gain = drawing.gain(35 - before, scored)
        assert float(drawing.points(before)) + gain == pytest.approx(float(drawing.points(before + scored)))
        assert (gain >= float(drawing.shortfall(35 - before))) == (before + scored >= 35)
