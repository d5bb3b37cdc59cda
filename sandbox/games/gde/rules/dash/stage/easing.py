"""How far along a motion is at each moment of its time."""

from sandbox.kernels.arithmetic import power, power_of_two, sine_and_cosine
from sandbox.kernels.decorators import inner, large_inner

# Easings come in threes, each made from one curve that starts slowly.
_POWER, _ELASTIC, _BOUNCE, _EXPONENTIAL, _SINE, _BACK = range(6)
_IN_AND_OUT, _IN, _OUT = range(3)
_LAST_EASING = 18
OVERSHOOTING = (4, 5, 6, 16, 17, 18)


@large_inner
def eased(time: float, easing: int, rate: float) -> float:
    """Both the time and the result run from 0 to 1."""
    if not 0 < easing <= _LAST_EASING or time <= 0 or time >= 1:
        return time
    family = (easing - 1) // 3
    form = (easing - 1) % 3
    if family == _POWER and form == _OUT:
        return power(time, 1 / rate)
    is_reversed = form == _OUT or (form == _IN_AND_OUT and time >= 0.5)
    scale = 2 if form == _IN_AND_OUT else 1
    share = _curve(family, form, scale - scale * time if is_reversed else scale * time, rate) / scale
    return 1 - share if is_reversed else share


@inner
def _curve(family: int, form: int, time: float, rate: float) -> float:
    if family == _POWER:
        return power(time, rate)
    if family == _BOUNCE:
        return 1 - _bounce(1 - time)
    if family == _SINE:
        return 1 - sine_and_cosine(90 * time)[1]
    if family == _BACK:
        overshoot = 2.5949095 if form == _IN_AND_OUT else 1.70158
        return time * time * ((overshoot + 1) * time - overshoot)
    growth = power_of_two(10 * (time - 1))
    if family == _ELASTIC:
        return -growth * sine_and_cosine((time - 1 - rate / 4) * 360 / rate)[0]
    return growth - (0.001 if form == _IN else 0.0)


@inner
def _bounce(time: float) -> float:
    """It is four arcs of a parabola, each lower than the last."""
    along = 2.75 * time
    if along < 1:
        return along * along
    middle, rest = (1.5, 0.75) if along < 2 else (2.25, 0.9375) if along < 2.5 else (2.625, 0.984375)
    return (along - middle) * (along - middle) + rest
