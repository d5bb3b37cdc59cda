"""Where every node, label and wire goes in a picture of a given size."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFontMetricsF, QPainterPath

from editors.network.colours import NetworkColours
from editors.network.graph import BOTTOM, TOP, Graph, Item, Node, NodeKind, Wire
from editors.network.ordering import Ordering, Slot

BUTTON_WIDTH, RULE_WIDTH = 2.1, 3.9  # half of each, in radii
WIDE_KINDS = {NodeKind.BUTTON: BUTTON_WIDTH, NodeKind.RULE: RULE_WIDTH, NodeKind.FOLD: RULE_WIDTH}
_EMPTY_COLUMN = 0.3  # of a column in use
_PASSAGE_HEIGHT = 0.22  # of a node's row
_MOST_LANES = 3
_IN_ONE_LANE = NodeKind.INPUT, NodeKind.BUTTON, NodeKind.MEMORY
_READABLE_PITCH = 15
_READABLE_RULE = 9  # the radius at which its words are still easy to read
_LARGEST_SCALE, _LARGEST_TEXT = 2.4, 1.8
_SMALLEST_LABEL = 8  # px
_STAGGER_BELOW = 11  # px from one label to the next, at a text scale of 1
_BESIDE_LABELS = 160  # px that the layers and the outputs' names need
_WIRE_REACH = 5
_RULE_ROW = 2 * (RULE_WIDTH + BUTTON_WIDTH) + 4.5  # in radii: an eye, a rule and the button, with wires between


class Layout:
    def __init__(self, graph: Graph, ordering: Ordering, size: QSizeF, colours: NetworkColours) -> None:
        self.graph, self.size = graph, size
        self.nodes = {node.id: node for node in graph.nodes}
        room = max(min(size.width() / 470, size.height() / 190), 1)
        self.scale = min(room**0.55, _LARGEST_SCALE)
        # Layers have their words beside them and not among the wires, so those can keep pace with the room.
        self.text_scale = max(min(room, _LARGEST_TEXT), self.scale) if graph.weighted else self.scale
        self.top, self.bottom = 17 * self.text_scale, size.height() - 5 * self.scale
        self.radii: dict[int, float] = {}  # by column
        self.edges: list[float] = []  # of the columns
        self.label_pixels = round(11 * self.text_scale)
        self.label_lanes, self.label_width, self.note_lines = 1, 0.0, 1
        self._ordering = ordering
        self._points: dict[Slot, QPointF] = {}
        self._paths: dict[Wire, QPainterPath] = {}
        self._arrivals = {(wire.target, wire.port, wire.weight < 0) for wire in graph.wires}
        self._lanes = {column: self._lanes_of(slots) for column, slots in ordering.columns.items()}
        if graph.weighted:
            self._place_layers(colours)
        elif graph.of_rules:
            self._place_rules()
        elif graph.nodes:
            self._place_gates()
        self.centres = {slot.node: point for slot, point in self._points.items() if not slot.passing}

    def radius(self, node: Node) -> float:
        return self.radii[node.column]

    def box(self, node: Node) -> QRectF:
        half_height = self.radius(node)
        half_width = half_height * WIDE_KINDS.get(node.kind, 1)
        return QRectF(-half_width, -half_height, 2 * half_width, 2 * half_height).translated(self.centres[node.id])

    def port(self, node: Node, port: int) -> QPointF:
        box = self.box(node)
        return QPointF(box.left(), box.center().y() + box.height() * (-0.25 if port == TOP else 0.25))

    def end_of(self, wire: Wire) -> QPointF:
        """Where plain and inverted wires share an input they arrive side by side, so that the ring is unmistakable."""
        target = self.nodes[wire.target]
        is_shared = (wire.target, wire.port, wire.weight > 0) in self._arrivals
        outwards = (1 if wire.weight < 0 else -1) * (-1 if wire.port == TOP else 1)
        return self.port(target, wire.port) + QPointF(0, is_shared * outwards * 0.24 * self.radius(target))

    def ring(self, wire: Wire) -> tuple[QPointF, float]:
        """The centre and radius of the ring at the end of an inverted wire."""
        radius = max(self.radius(self.nodes[wire.target]) * 0.24, 1.9)
        return self.end_of(wire) - QPointF(radius + 1, 0), radius

    def path(self, wire: Wire) -> QPainterPath:
        if wire not in self._paths:
            self._paths[wire] = self._routed(wire)
        return self._paths[wire]

    def column_at(self, x: float) -> int:
        return sum(edge <= x for edge in self.edges[1:-1])

    def port_at(self, node: Node, point: QPointF) -> int:
        return TOP if point.y() < self.centres[node.id].y() else BOTTOM

    def node_at(self, point: QPointF) -> Node | None:
        near = [node for node in self.graph.nodes if self.box(node).adjusted(-3, -3, 3, 3).contains(point)]
        return min(near, key=lambda node: (self.centres[node.id] - point).manhattanLength(), default=None)

    def item_at(self, point: QPointF) -> Item | None:
        if (node := self.node_at(point)) or self.graph.weighted:
            return node
        for reach in (_WIRE_REACH / 3, _WIRE_REACH):
            spot = QRectF(point.x() - reach, point.y() - reach, 2 * reach, 2 * reach)
            for wire in self.graph.wires:
                path = self.path(wire)
                if path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(spot):
                    outline = QPainterPath(path)
                    outline.connectPath(path.toReversed())  # there and back, so that it encloses nothing
                    if outline.intersects(spot):
                        return wire
        return None

    def _rows_of(self, slots: Sequence[Slot], lanes: int = 1) -> list[float]:
        return [_PASSAGE_HEIGHT if slot.passing else 1 / lanes for slot in slots]

    def _lanes_of(self, slots: Sequence[Slot]) -> int:
        """A crowded column zigzags, so that its nodes need not shrink."""
        kind = self.nodes[slots[0].node].kind
        if kind in _IN_ONE_LANE or self.graph.of_rules or any(slot.passing for slot in slots):
            return 1
        return min(math.ceil(len(slots) * _READABLE_PITCH * self.scale / max(self.bottom - self.top, 1)), _MOST_LANES)

    def _fitting_radius(self, column: int, largest: float) -> float:
        slots = self._ordering.columns[column]
        count = sum(not slot.passing for slot in slots)
        # Wires may run closer together before nodes get smaller.
        rows = count / self._lanes[column] + (len(slots) - count) * _PASSAGE_HEIGHT / 2
        return max(int(2 * min(largest, 0.42 * (self.bottom - self.top) / rows)) / 2, 2)  # few sizes, so few sprites

    def _place_gates(self) -> None:
        columns, last = self._ordering.columns, len(self.graph.headings) - 1
        shares = [self._lanes.get(column, _EMPTY_COLUMN) ** 0.8 for column in range(last)]
        shares[0] = max(shares[0], 1) * 1.1
        button_radius = 12 * self.scale
        room = max(self.size.width() - 2 * (BUTTON_WIDTH + 1.1) * button_radius, 1)
        unit = room / sum(shares)
        self.edges = [0, *(unit * edge for edge in itertools.accumulate(shares)), self.size.width()]
        self.radii = {column: self._fitting_radius(column, min(button_radius, unit * 0.3)) for column in columns}
        gates = [column for column in columns if 0 < column < last]
        self.radii |= dict.fromkeys(gates, min((self.radii[column] for column in gates), default=0))
        self.radii[last] = self._fitting_radius(last, button_radius) if columns[last][1:] else button_radius
        for column, slots in columns.items():
            pulls: dict[Slot, list[float]] = defaultdict(list)
            for link in self._ordering.links[column]:
                pulls[link.end].append(self._points[link.start].y())
            wanted = [
                sum(pulls[slot]) / len(pulls[slot]) if slot in pulls else even
                for slot, even in zip(slots, self._evenly(len(slots), 64), strict=True)
            ]
            x = (self.edges[column] + self.edges[column + 1]) / 2
            if column == last:
                x, wanted = x + button_radius * 0.4, self._evenly(len(slots), 44)
            self._put(column, x, self._spread(column, wanted))

    def _place_layers(self, colours: NetworkColours) -> None:
        columns = self._ordering.columns
        self._fit_labels([self.nodes[slot.node].label for slot in columns[0]], colours)
        self.radii = {
            column: self._fitting_radius(column, (10 if column == max(columns) else 8) * self.scale)
            for column in columns
        }
        left = self.label_width * self.label_lanes + self.radii[0] + 8 * self.scale
        right = self.size.width() - 74 * self.text_scale
        step = (right - left) / max(len(columns) - 1, 1)
        self.edges = [left + step * (column - 0.5) for column in range(len(columns) + 1)]
        for column, slots in columns.items():
            self._put(column, left + step * column, self._evenly(len(slots), 48))

    def _fit_labels(self, labels: Sequence[str], colours: NetworkColours) -> None:
        """The largest letters that leave every label whole: cut short, "closer to food" reads like "closer to tail"."""
        pitch = (self.bottom - self.top) / len(labels)
        room = max(self.size.width() - _BESIDE_LABELS * self.text_scale, self.size.width() * 0.38)
        longest = max(labels, key=QFontMetricsF(colours.font(self.label_pixels, False)).horizontalAdvance)
        is_crowded = pitch < _STAGGER_BELOW * self.text_scale

        def width_at(pixels: int) -> float:
            return QFontMetricsF(colours.font(pixels, False)).horizontalAdvance(longest) + 8

        fitting = (
            (pixels, lanes)
            for pixels in range(self.label_pixels, _SMALLEST_LABEL - 1, -1)
            for lanes in ((1, 2) if is_crowded else (1,))
            if pixels + 2 <= pitch * lanes and width_at(pixels) * lanes <= room
        )
        self.label_pixels, self.label_lanes = next(fitting, (_SMALLEST_LABEL, 1 if pitch >= _SMALLEST_LABEL else 2))
        self.label_width = min(width_at(self.label_pixels), room / self.label_lanes)

    def _place_rules(self) -> None:
        """The columns stay where they are whichever rules are shown, and a fold keeps to the bottom."""
        columns, width = self._ordering.columns, self.size.width()
        self.label_width = min(width * 0.5, 190 * self.scale, max(width - 6 - _READABLE_RULE * _RULE_ROW, 0))
        radius = min(11.5 * self.scale, (width - self.label_width - 6) / _RULE_ROW)
        left, right = self.label_width + radius + 6, width - (BUTTON_WIDTH + 0.7) * radius
        middle = left + (right - left) * 0.46
        self.edges = [0, left + 2 * radius, 2 * middle - left - 2 * radius, width]
        for column, slots in columns.items():
            self.radii[column] = self._fitting_radius(column, radius)
            heights = self._evenly(len(slots), 40)
            if self.nodes[slots[-1].node].kind is NodeKind.FOLD:
                lowest = self.bottom - self.radii[column] - 2
                above = self._evenly(len(slots) - 1, 40) if slots[1:] else []
                heights = [*above, lowest] if not above or above[-1] < lowest - 2.3 * self.radii[column] else heights
            self._put(column, (left, middle, right)[column], heights)
        pitch = (self.bottom - self.top) / len(columns.get(0, [None]))
        self.label_pixels = min(self.label_pixels, int(pitch))
        self.note_lines = 2 if min(pitch, 40 * self.scale) >= 2.5 * self.label_pixels else 1

    def _evenly(self, count: int, widest: float) -> list[float]:
        pitch = min((self.bottom - self.top) / count, widest * self.scale)
        return [(self.top + self.bottom) / 2 + pitch * (row - (count - 1) / 2) for row in range(count)]

    def _spread(self, column: int, wanted: Sequence[float]) -> list[float]:
        """As near to the wanted heights as the order and the spacing allow (pooling adjacent violators)."""
        radius, lanes = self.radii[column], self._lanes[column]
        slots = self._ordering.columns[column]
        top, bottom = self.top + radius * (1 - 1 / lanes), self.bottom - radius * (1 - 1 / lanes)
        heights = [row * radius * 3.2 for row in self._rows_of(slots, lanes)]
        if (excess := sum(heights) - (bottom - top)) > 0:
            least = [0 if slot.passing else radius * 2.1 / lanes for slot in slots]
            squeeze = min(excess / (sum(heights) - sum(least)), 1)
            heights = [height + (low - height) * squeeze for height, low in zip(heights, least, strict=True)]
        offsets = [end - height / 2 for end, height in zip(itertools.accumulate(heights), heights, strict=True)]
        pools: list[tuple[float, int]] = []
        for y, offset in zip(wanted, offsets, strict=True):
            total, count = y - offset, 1
            while pools and pools[-1][0] / pools[-1][1] > total / count:
                above = pools.pop()
                total, count = total + above[0], count + above[1]
            pools.append((total, count))
        lowest = bottom - sum(heights)
        starts = [max(min(total / count, lowest), top) for total, count in pools for _ in range(count)]
        return [start + offset for start, offset in zip(starts, offsets, strict=True)]

    def _put(self, column: int, x: float, heights: Sequence[float]) -> None:
        lanes, step = self._lanes[column], self.radii[column] * 2.3
        for row, (slot, y) in enumerate(zip(self._ordering.columns[column], heights, strict=True)):
            self._points[slot] = QPointF(x + step * (row % lanes - (lanes - 1) / 2), y)

    def _routed(self, wire: Wire) -> QPainterPath:
        source, target = self.nodes[wire.source], self.nodes[wire.target]
        path = QPainterPath(self.centres[wire.source])
        if self.graph.weighted:
            path.lineTo(self.centres[wire.target])
            return path
        start = self.box(source).right() if self.graph.of_rules else self._side(source.column, 1)
        path.lineTo(start, self.centres[wire.source].y())
        for column in self._ordering.columns:
            if source.column < column < target.column:
                y = self._points[Slot(wire.source, column, -1 if wire.weight < 0 else 1)].y()
                _bend(path, QPointF(self._side(column, -1), y))
                path.lineTo(self._side(column, 1), y)
        end = self.end_of(wire)
        _bend(path, end - QPointF(self.radius(target) * 0.5, 0))
        path.lineTo(end)
        return path

    def _side(self, column: int, direction: int) -> float:
        reach = self.radii[column] * (0.9 + 1.15 * (self._lanes[column] - 1))
        return (self.edges[column] + self.edges[column + 1]) / 2 + direction * reach


def _bend(path: QPainterPath, end: QPointF) -> None:
    start = path.currentPosition()
    middle = (start.x() + end.x()) / 2
    if abs(start.y() - end.y()) < 0.01:
        path.lineTo(end)
    else:
        path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
