import numpy as np
import pytest

from levels.errors import LevelError
from levels.model import MAX_X, MAX_Y, Level, stable_order


@pytest.mark.parametrize("kind", [np.int32, np.int64])
def test_obstacles_are_sorted_out_to_the_limits_and_the_callers_table_stays_its_own(kind):
    chance = np.random.default_rng(1)
    columns = [-MAX_X, -1, 0, 25, MAX_X], [-MAX_Y, -1, 0, 50, MAX_Y], [0, 1, 2]
    rows = np.column_stack([chance.choice(each, 200) for each in columns]).astype(kind)
    level = Level.of("", rows)
    assert level.obstacles.tolist() == sorted(rows.tolist())
    assert rows.flags.writeable and not np.shares_memory(rows, level.obstacles)


@pytest.mark.parametrize(
    "rows", [[(2**32 + 25, 0, 0)], [(25, -MAX_Y - 1, 0)], np.array([(-(2**31), 0, 0)], np.int32), [(-(2**63), 0, 0)]]
)
def test_a_number_that_would_wrap_round_is_refused(rows):
    with pytest.raises(LevelError, match="reaches at most"):
        Level.of("", rows)


def test_stable_order_is_a_stable_argsort():
    numbers = np.random.default_rng(2).integers(0, 40, 500, np.int32)
    assert stable_order(numbers).tolist() == np.argsort(numbers, kind="stable").tolist()
