"""Where the headings of a network's layers go, so that none runs into another."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtGui import QFontMetricsF


class Heading(NamedTuple):
    text: str
    left: float
    right: float


def fitted_headings(texts: Sequence[str], edges: Sequence[float], metrics: QFontMetricsF) -> list[Heading]:
    """Close layers share a heading that is the same, and the outer two move out over the labels."""
    gap = metrics.height() * 0.7

    def over(first: int, last: int) -> Heading:
        text = texts[first].upper()
        middle, half = (edges[first] + edges[last + 1]) / 2, metrics.horizontalAdvance(text) / 2
        return Heading(text, middle - half, middle + half)

    apart = [over(column, column) for column, text in enumerate(texts) if text]
    if all(one.right + gap <= other.left for one, other in itertools.pairwise(apart)):
        return apart
    inner: list[Heading] = []
    for text, group in itertools.groupby(range(1, len(texts) - 1), texts.__getitem__):
        columns = list(group)
        heading = over(columns[0], columns[-1])
        if text and (not inner or inner[-1].right + gap <= heading.left):
            inner.append(heading)
    first, last = apart[0], apart[-1]
    first = _moved(first, min([*inner, last][0].left - gap - first.right, 0))
    last = _moved(last, max([first, *inner][-1].right + gap - last.left, 0))
    return [first, *inner, last]


def _moved(heading: Heading, by: float) -> Heading:
    return Heading(heading.text, heading.left + by, heading.right + by)
