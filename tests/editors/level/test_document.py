import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from editors.level import edits
from editors.level.document import Document
from editors.level.tools import Brush, Eraser, Fill, Pointer, RectangleEraser, Selector
from levels.errors import LevelError
from levels.model import MAX_X, Kind, Level

rows = st.lists(st.tuples(st.sampled_from([25, 75, 80, 125, 175]), st.sampled_from([0, 10, 50]), st.integers(0, 2)))
pointers = st.builds(Pointer, st.floats(-60, 400), st.floats(-60, 200), st.booleans(), st.booleans())
strokes = st.tuples(
    st.sampled_from([Brush, Fill, Eraser, RectangleEraser, Selector]),
    st.sampled_from(Kind),
    st.lists(pointers, min_size=1, max_size=4),
)


def perform(document, step):
    if step in ("undo", "redo"):
        getattr(document.history, step)()
    elif isinstance(step, bool):
        if len(document.selection):
            document.replace_selection("Flip", edits.flipped(document.selection, step))
    elif isinstance(step, int):
        document.apply("Columns", edits.with_columns(document.level.obstacles, 100, step))
    else:
        tool, kind, path = step
        stroke = tool(document, kind, path[0])
        for pointer in path:
            stroke.drag(pointer)
        stroke.release()


@given(rows, st.lists(strokes | st.booleans() | st.integers(-2, 2) | st.sampled_from(["undo", "redo"]), max_size=25))
def test_any_run_of_edits_undoes_to_the_start_and_redoes_to_the_end(qapp, start, steps):
    document = Document(Level.of("", start))
    states = {0: document.level}
    for step in steps:
        before = document.history.index()
        perform(document, step)
        assert abs(document.history.index() - before) <= 1
        states[document.history.index()] = document.level
        kept = edits.without(document.level.obstacles, document.selection)
        assert len(kept) + len(document.selection) == len(document.level.obstacles)
    count = document.history.count()
    for index in [*range(count, -1, -1), *range(count + 1)]:
        document.history.setIndex(index)
        assert document.level.same_as(states[index])
        assert index or document.level.obstacles.tolist() == sorted(map(list, start))


def test_an_edit_beyond_the_limits_changes_nothing(qapp):
    document = Document(Level.of("", [(MAX_X, 0, 0)]))
    with pytest.raises(LevelError):
        document.apply("Insert", edits.with_columns(document.level.obstacles, 0, 1))
    assert document.shown is document.level and not document.history.count()
    with pytest.raises(LevelError):
        edits.rectangle((25, 0), (MAX_X, 20_000), Kind.BOX)


def test_a_diagonal_eraser_spares_what_it_does_not_cross():
    square = edits.rectangle((25, 0), (225, 200), Kind.BOX)
    assert square[edits.crossed(square, (20, 25), (220, 225))][:, :2].tolist() == [
        [25, 0], [25, 50], [75, 50], [75, 100], [125, 100], [125, 150], [175, 150], [175, 200], [225, 200]
    ]  # fmt: skip


def test_of_identical_obstacles_only_those_listed_go():
    triple = np.array([[25, 0, 0]] * 3, np.int32)
    assert len(edits.without(triple, triple[:2])) == 1
