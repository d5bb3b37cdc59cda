"""Elo ratings: a snake that is 400 points ahead wins ten games for each that a rival wins."""

import numpy as np
from numpy.typing import NDArray

_REACH = 1000.0  # no test can show a gap wider than this


def performance(points: float, rivals: NDArray[np.float64], snakes: int) -> float:
    """Returns the rating at which `points` are to be expected, from one game against copies of each of the `rivals`.

    Chess calls this a performance rating. Expected points rise with the rating, so bisection finds it.
    """
    # One more game counts as drawn, or a clean sweep would be worth an infinite rating.
    share = (points + 1 / snakes) / (len(rivals) + 1)
    low = float(rivals.min()) - _REACH
    high = float(rivals.max()) + _REACH
    while high - low > 0.01:
        middle = (low + high) / 2
        rivals_odds = 10 ** np.minimum((rivals - middle) / 400, 30)
        expected_share = np.mean(1 / (1 + (snakes - 1) * rivals_odds))
        if expected_share < share:
            low = middle
        else:
            high = middle
    return round(low, 1)
