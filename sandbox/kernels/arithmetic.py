"""Sines, angles and powers from sums and products alone.

Each system's own library rounds these in its own way. Here every machine gets the same bits, so a run replays anywhere.
"""

import math

import numpy as np

from sandbox.kernels.decorators import inner

_RADIANS = math.pi / 180
_LN_2 = 0.6931471805599453
_TAN_OF_AN_EIGHTH = math.sqrt(2) - 1  # of half a turn

# These are the Taylor series, with the last term first, as Horner's rule takes them.
_SINE = tuple((-1) ** n / math.factorial(2 * n + 1) for n in reversed(range(8)))
_COSINE = tuple((-1) ** n / math.factorial(2 * n) for n in reversed(range(9)))
_ARCTANGENT = tuple((-1) ** n / (2 * n + 1) for n in reversed(range(13)))
_EXPONENTIAL = tuple(1 / math.factorial(n) for n in reversed(range(14)))
_LOGARITHM = tuple(2 / (2 * n + 1) for n in reversed(range(16)))


@inner
def _series(terms: tuple[float, ...], x: float) -> float:
    total = 0.0
    for term in terms:
        total = total * x + term
    return total


@inner
def wrapped(value: float, period: float) -> float:
    """Gives `value % period` without a call to the system's library."""
    if 0 <= value < period:
        return value
    return float(value - period * np.floor(value / period))


@inner
def sine_and_cosine(degrees: float) -> tuple[float, float]:
    quarters = np.rint(degrees / 90)
    rest = (degrees - 90 * quarters) * _RADIANS
    sine = 0.0
    cosine = 1.0
    if rest != 0:
        sine = rest * _series(_SINE, rest * rest)
        cosine = _series(_COSINE, rest * rest)
    if int(quarters) & 1:
        sine, cosine = cosine, -sine
    return (-sine, -cosine) if int(quarters) & 2 else (sine, cosine)


@inner
def direction(up: float, across: float) -> float:
    """Gives `atan2(up, across)` in degrees."""
    short = min(abs(up), abs(across))
    long = max(abs(up), abs(across))
    if long == 0:
        return 0.0
    is_wide = short > _TAN_OF_AN_EIGHTH * long  # The series is slow there, so the angle is measured from 45°.
    ratio = (short - long) / (short + long) if is_wide else short / long
    degrees = 45 * is_wide + ratio * _series(_ARCTANGENT, ratio * ratio) * (1 / _RADIANS)
    if abs(up) > abs(across):
        degrees = 90 - degrees
    if across < 0:
        degrees = 180 - degrees
    return -degrees if up < 0 else degrees


@inner
def power_of_two(exponent: float) -> float:
    bounded = min(max(exponent, -200.0), 200.0)
    whole = np.rint(bounded)
    result = _series(_EXPONENTIAL, (bounded - whole) * _LN_2)
    for _ in range(abs(int(whole))):
        result *= 2 if whole > 0 else 0.5
    return result


@inner
def power(share: float, exponent: float) -> float:
    """Raises a number from 0 to 1 to a power."""
    if exponent == 2 or share <= 0:
        return share * share
    halvings = 0
    while share < 0.7:
        share *= 2
        halvings += 1
    ratio = (share - 1) / (share + 1)
    logarithm = ratio * _series(_LOGARITHM, ratio * ratio) / _LN_2 - halvings
    return power_of_two(exponent * logarithm)
