import math
import random

import numpy as np
import pytest

from sandbox.kernels.arithmetic import direction, power, power_of_two, sine_and_cosine, wrapped
from sandbox.kernels.decorators import kernel
from sandbox.kernels.records import on_stack, packed, row_of, table_in

HEADER = np.dtype([("pairs", np.int64), ("bytes", np.int64)])
PAIR = np.dtype([("left", np.int32), ("right", np.float64)], align=True)


def test_they_agree_with_the_systems_library():
    rng = random.Random(1)
    for _ in range(2000):
        degrees, up, across = (rng.uniform(-2000, 2000) for _ in range(3))
        share, exponent = rng.random(), rng.uniform(0.05, 20)
        radians = math.radians(degrees)
        assert sine_and_cosine(degrees) == pytest.approx((math.sin(radians), math.cos(radians)), abs=1e-13)
        assert direction(up, across) == pytest.approx(math.degrees(math.atan2(up, across)), abs=1e-9)
        assert power(share, exponent) == pytest.approx(share**exponent, rel=1e-12)
        assert power_of_two(-exponent) == pytest.approx(2**-exponent, rel=1e-14)
        assert wrapped(degrees, 360.0) == pytest.approx(degrees % 360)


def test_quarter_turns_are_exact():
    assert [sine_and_cosine(90.0 * each) for each in range(-1, 3)] == [(-1, 0), (0, 1), (1, 0), (0, -1)]
    assert [direction(*each) for each in ((0, 0), (1, 1), (1, 0), (0, -1))] == [0, 45, 90, 180]


@kernel
def swap_ends(block, last):
    header = row_of(block, 0, HEADER, 0)
    spare = on_stack(PAIR)
    spare.right = row_of(header, header.pairs, PAIR, 0).right
    row_of(header, header.pairs, PAIR, 0).right = row_of(header, header.pairs, PAIR, last).right
    row_of(header, header.pairs, PAIR, last).right = spare.right


def test_a_kernel_and_python_see_the_same_packed_tables():
    header = np.zeros(1, HEADER)
    block = packed(header, {"bytes": np.arange(3, dtype=np.uint8), "pairs": np.array([(1, 1.5), (2, 2.5)], PAIR)})
    swap_ends(block, 1)
    assert table_in(block, header["pairs"][0], PAIR, 2).tolist() == [(1, 2.5), (2, 1.5)]
    assert table_in(block, header["bytes"][0], np.dtype(np.uint8), 3).tolist() == [0, 1, 2]
