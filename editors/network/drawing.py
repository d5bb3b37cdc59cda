"""Paints a laid-out network on any QPainter, in two parts: what stands still, and what follows the activations."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from editors.network.colours import NetworkColours
from editors.network.graph import Decision, Graph, Node, NodeKind, Spotlight, Wire
from editors.network.headings import fitted_headings
from editors.network.layout import Layout
from editors.network.ordering import ordered
from editors.network.symbols import paint_symbol, sprite
from editors.shades import faded, mixed

_WEIGHTS_AT_REST = 200  # more would be a grey smear; pointing at a node shows all of its own
_WEIGHTS_LIT = 14
_SMALLEST_NOTE = 8  # px; zooming in brings back smaller ones
_LEVELS = 6  # shades of an activation, either side of zero
_Align = Qt.AlignmentFlag


class Drawing:
    def __init__(self, layout: Layout, colours: NetworkColours, sprite_ratio: float = 0) -> None:
        """With a `sprite_ratio`, the screen's pixel ratio, nodes come from cached images and not as vectors."""
        self.layout, self.colours = layout, colours
        self._graph = graph = layout.graph
        self._sprite_ratio = sprite_ratio
        self._index = {node.id: index for index, node in enumerate(graph.nodes)}
        self._sources = np.array([self._index[wire.source] for wire in graph.wires], dtype=np.intp)
        self._weights = np.array([wire.weight for wire in graph.wires], dtype=np.float64)
        self._heaviest = float(np.abs(self._weights).max(initial=1e-12))
        self._layers = np.array([graph.nodes[index].column for index in self._sources.tolist()], dtype=np.intp)
        self._values = np.zeros(len(graph.nodes))
        self._levels: list[float] = self._values.tolist()
        self._is_live = False
        self._decision: Decision | None = None

    def set_values(self, values: ArrayLike | None, decision: Decision | None = None) -> None:
        """One for each node, in the graph's order, or None for a network at rest."""
        self._decision = decision
        self._is_live = values is not None
        self._values = (
            np.zeros(len(self._index)) if values is None else np.nan_to_num(np.asarray(values), posinf=0, neginf=0)
        )
        levels = self._values.astype(np.float64)
        if self._graph.weighted:
            kinds = [node.kind for node in self._graph.nodes]
            hidden, outputs = (np.array([each is kind for each in kinds]) for kind in (NodeKind.UNIT, NodeKind.OUTPUT))
            levels[hidden] /= np.abs(levels[hidden]).max(initial=1)
            if decision:
                levels[outputs] = np.arange(outputs.sum()) == decision.output
        self._levels = (np.round(np.clip(levels, -1, 1) * _LEVELS) / _LEVELS).tolist()

    def value_of(self, node: Node) -> float:
        return float(self._values[self._index[node.id]])

    def paint_still(self, painter: QPainter) -> None:
        painter.setFont(self.colours.font(round(9 * self.layout.text_scale), True))
        if self._graph.weighted:
            self._paint_layer_headings(painter)
            shown = self._strongest(np.abs(self._weights), _WEIGHTS_AT_REST)
            self._paint_weights(painter, reversed(shown), 0.42, wide=len(shown) < _WEIGHTS_AT_REST / 3)
            self._paint_input_labels(painter, self._graph.nodes, self.colours.muted)
        else:
            self._paint_columns(painter)
            self._paint_logic_wires(painter, self._graph.wires, lit=False)
            self._paint_notes(painter)

    def paint_live(self, painter: QPainter, spotlight: Spotlight | None, area: QRectF) -> None:
        """`area` is the part of the layout that is in view."""
        nodes: Sequence[Node] = self._graph.nodes
        if spotlight:
            self._paint_nodes(painter, [node for node in nodes if node.id not in spotlight.nodes])
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(self.colours.dark, 0.64))
            painter.drawRoundedRect(area, self.colours.corner, self.colours.corner)
            nodes = [node for node in nodes if node.id in spotlight.nodes]
        if self._graph.weighted:
            self._paint_live_weights(painter, spotlight, nodes)
        else:
            wires = [wire for wire in self._graph.wires if not spotlight or wire in spotlight.wires]
            if spotlight:
                self._paint_logic_wires(painter, [wire for wire in wires if not self.carries(wire)], False, True)
            self._paint_logic_wires(painter, [wire for wire in wires if self.carries(wire)], True, bool(spotlight))
        self._paint_nodes(painter, nodes)

    def carries(self, wire: Wire) -> bool:
        """A negative wire from a rule is no inversion: it carries that rule's veto."""
        inverts = wire.weight < 0 and self.layout.nodes[wire.source].kind is not NodeKind.RULE
        return self._is_live and bool(self._levels[self._index[wire.source]]) != inverts

    def _paint_layer_headings(self, painter: QPainter) -> None:
        painter.setPen(faded(self.colours.muted, 0.9))
        metrics = QFontMetricsF(painter.font())
        for text, left, right in fitted_headings(self._graph.headings, self.layout.edges, metrics):
            box = QRectF(left, 0, right - left, self.layout.top)
            painter.drawText(box, _Align.AlignCenter | Qt.TextFlag.TextDontClip, text)

    def _paint_columns(self, painter: QPainter) -> None:
        layout, colours = self.layout, self.colours
        used = {node.column for node in self._graph.nodes}
        for column, heading in enumerate(self._graph.headings):
            band = QRectF(QPointF(layout.edges[column], 0), QPointF(layout.edges[column + 1], layout.size.height()))
            if 0 < column < len(self._graph.headings) - 1:
                painter.fillRect(band, faded(colours.muted, 0.085 if column % 2 else 0.03))
            painter.setPen(faded(colours.muted, 0.9 if column in used else 0.4))
            band.setHeight(layout.top)
            if column in used or painter.fontMetrics().horizontalAdvance(heading) + 2 <= band.width():
                painter.drawText(band, _Align.AlignCenter | Qt.TextFlag.TextDontClip, heading.upper())

    def _paint_notes(self, painter: QPainter) -> None:
        layout = self.layout
        if not self._graph.of_rules or layout.label_pixels < _SMALLEST_NOTE:
            return
        painter.setFont(self.colours.font(layout.label_pixels, False))
        painter.setPen(mixed(self.colours.muted, self.colours.text, 0.5))
        for node in self._graph.nodes:
            text = _wrapped(node.note, QFontMetricsF(painter.font()), layout.label_width - 4, layout.note_lines)
            box = QRectF(0, layout.centres[node.id].y() - 30, layout.label_width, 60)
            painter.drawText(box, _Align.AlignRight | _Align.AlignVCenter, text)

    def _paint_logic_wires(self, painter: QPainter, wires: Sequence[Wire], lit: bool, bright: bool = False) -> None:
        layout, colours = self.layout, self.colours
        # Opaque, because wires from one node share their first stretch.
        plain = colours.accent if lit else mixed(colours.dark, colours.muted, 0.9 if bright else 0.6)
        inverted = mixed(colours.dark, colours.negative, 1 if lit else 0.7 if bright else 0.52)
        # Hairlines keep a crowd apart, and Qt draws them several times faster than anything wider.
        roomy = len(self._graph.wires) <= 36 or bright
        width = (2 if lit else 1.1) * layout.scale if roomy else 1
        pens = QPen(plain, width), QPen(inverted, width)
        for wire in wires:
            painter.strokePath(layout.path(wire), pens[wire.weight < 0])
        painter.setPen(QPen(mixed(inverted, colours.negative, 0.5), 1.3 * layout.scale if roomy else 1))
        painter.setBrush(colours.dark)
        for wire in wires:
            if wire.weight < 0:
                centre, radius = layout.ring(wire)
                painter.drawEllipse(centre, radius, radius)

    def _strongest(self, strengths: np.ndarray, count: int) -> list[Wire]:
        """Strongest first, with a fair share for each layer."""
        chosen: list[int] = []
        layers = np.flatnonzero(np.bincount(self._layers))
        for layer in layers:
            inside = np.flatnonzero((self._layers == layer) & (strengths > 0))
            share = count * (len(inside) / len(strengths) + 1 / len(layers)) / 2
            chosen += inside[np.argsort(-strengths[inside])[: math.ceil(share)]].tolist()
        return [self._graph.wires[index] for index in chosen]

    def _paint_weights(self, painter: QPainter, wires: Iterable[Wire], opacity: float, wide: bool) -> None:
        layout, colours = self.layout, self.colours
        batches: dict[tuple[int, bool], list[QLineF]] = {}
        for wire in wires:
            grade = math.ceil(4 * abs(wire.weight) / self._heaviest)
            line = QLineF(layout.centres[wire.source], layout.centres[wire.target])
            batches.setdefault((grade, wire.weight < 0), []).append(line)
        for (grade, is_negative), lines in sorted(batches.items()):
            colour = faded(colours.negative if is_negative else colours.accent, opacity * (1 + grade) / 5)
            pen = QPen(colour, max(grade * 0.55 * layout.scale, 1) if wide or grade == 4 else 1)
            if is_negative:
                pen.setDashPattern([5, 3])
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            painter.setPen(pen)
            painter.drawLines(lines)

    def _paint_live_weights(self, painter: QPainter, spotlight: Spotlight | None, nodes: Sequence[Node]) -> None:
        if spotlight:
            self._paint_weights(painter, spotlight.wires, 1, wide=True)
            self._paint_input_labels(painter, nodes, self.colours.text)
        elif self._is_live:
            flows = np.abs(self._weights * self._values[self._sources])
            self._paint_weights(painter, self._strongest(flows, _WEIGHTS_LIT), 1.2, wide=True)
        outputs = [node for node in self._graph.nodes if node.kind is NodeKind.OUTPUT]
        for node in outputs:
            self._paint_output_label(painter, node)
        if self._decision:
            layout = self.layout
            top = layout.centres[outputs[-1].id].y() + 20 * layout.text_scale
            below = QRectF(0, top, layout.size.width() - 6 * layout.scale, 100)
            painter.setPen(self.colours.muted)
            painter.setFont(self.colours.font(round(10 * layout.text_scale), False))
            painter.drawText(below, _Align.AlignRight, self._decision.note)

    def _paint_output_label(self, painter: QPainter, node: Node) -> None:
        layout, colours = self.layout, self.colours
        decision = self._decision if self._levels[self._index[node.id]] else None
        box = layout.box(node)
        middle = box.center().y()
        label = decision.label if decision else node.label
        text = f"{label}\n{self.value_of(node):+.2f}" if self._is_live else label
        painter.setPen(colours.text if decision else colours.muted)
        painter.setFont(colours.font(round(11 * layout.text_scale), bool(decision)))
        painter.drawText(QRectF(box.right() + 7 * layout.scale, middle - 50, 400, 100), _Align.AlignVCenter, text)

    def _paint_input_labels(self, painter: QPainter, nodes: Iterable[Node], colour: QColor) -> None:
        layout = self.layout
        font = self.colours.font(layout.label_pixels, False)
        painter.setFont(font)
        metrics = QFontMetricsF(font)
        for node in nodes:
            if node.kind is NodeKind.INPUT:
                y, near = layout.centres[node.id].y(), layout.box(node).left() - 5
                # In a crowd every other label stands further out, on a leader line.
                right = near - layout.label_width * (self._index[node.id] % layout.label_lanes)
                if right < near:
                    painter.setPen(faded(colour, 0.2))
                    painter.drawLine(QPointF(right + 3, y), QPointF(near + 4, y))
                painter.setPen(colour)
                text = metrics.elidedText(node.label, Qt.TextElideMode.ElideRight, layout.label_width - 4)
                painter.drawText(QRectF(0, y - 30, right, 60), _Align.AlignRight | _Align.AlignVCenter, text)

    def _paint_nodes(self, painter: QPainter, nodes: Iterable[Node]) -> None:
        for node in nodes:
            label = "" if self._graph.weighted else node.label
            look = node.kind, label, self.layout.radius(node), self._levels[self._index[node.id]]
            centre = self.layout.centres[node.id]
            if self._sprite_ratio:
                image = sprite(*look, self.colours, self._sprite_ratio)
                half = image.width() / self._sprite_ratio / 2
                painter.drawImage(QPointF(centre.x() - half, centre.y() - half), image)
            else:
                painter.save()
                painter.translate(centre)
                paint_symbol(painter, *look, self.colours)
                painter.restore()


def _wrapped(text: str, metrics: QFontMetricsF, width: float, lines: int) -> str:
    """On one line or two, and cut short if it still does not fit."""
    words, first = text.split(), ""
    if lines > 1 and metrics.horizontalAdvance(text) > width:
        while metrics.horizontalAdvance(longer := f"{first} {words[0]}".lstrip()) <= width and words[1:]:
            first, words = longer, words[1:]
    return f"{first}\n{metrics.elidedText(' '.join(words), Qt.TextElideMode.ElideRight, width)}".lstrip()


def paint_network(painter: QPainter, area: QRectF, graph: Graph, colours: NetworkColours) -> None:
    """The whole picture as vectors, for export."""
    drawing = Drawing(Layout(graph, ordered(graph), QSizeF(area.size()), colours), colours)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    colours.paint_backdrop(painter, area)
    painter.translate(area.topLeft())
    drawing.paint_still(painter)
    drawing.paint_live(painter, None, area)
    painter.restore()
