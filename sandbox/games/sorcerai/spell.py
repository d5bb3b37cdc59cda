"""The Spell: a linear regression that predicts a Cauldron's total from its gems.

A gem has a size s, a polish p and a shape h, and is worth s^p + h. The Spell never sees that formula. Its features,
which the game calls terms, are twelve simple expressions in s, p and h, each summed over the Cauldron's gems. Its
prediction is a weighted sum of them.

After every cast it starts again from random weights, and runs ten epochs (cycles) of stochastic gradient descent on its
last four Cauldrons. Four examples cannot fix twelve weights, so it predicts well only what resembles them. That is the
game. This file is Classic's Spell, and learning.py adds all that Charms, Curses and the Lab can change.
"""

from collections.abc import Sequence

import numpy as np

from sandbox.games.sorcerai.gems import GEMS, GLOWING, VALUES, Gems, total_value
from sandbox.games.sorcerai.recipe import SPELL_CYCLES, SPELL_RATE, TERM_NAMES
from sandbox.training.optimisers.descent import Descent, DescentRule, Floats, descend
from sandbox.training.streams import Stream, uniform

_MIDDLING_POLISH = 1.5  # what every gem seems to have in the Fog
_GLOW = 8.0
_HEFT_STEP = 2


def _terms_of(gem: int, sees_polish: bool) -> dict[str, float]:
    """Returns every term that any Spell can have, by name."""
    s, true_polish, h = (trait.number for trait in GEMS[gem])
    p = true_polish if sees_polish else _MIDDLING_POLISH
    powers = {"s^p": s**p, "p^s": p**s, "s^h": s**h, "h^s": h**s, "p^h": p**h, "h^p": h**p}
    pairs = {"s×p": s * p, "s×h": s * h, "p×h": p * h, "s+p": s + p, "s+h": s + h, "p+h": p + h}
    in_the_lab = {"s": s, "p": p, "h": h, "s²": s * s, "p²": p * p, "h²": h * h, "1": 1.0}
    on_a_journey = {
        "glow": _GLOW * (gem in GLOWING),
        "heft": round(VALUES[gem] / _HEFT_STEP),
        "fire": s * true_polish * true_polish,
    }
    return powers | pairs | in_the_lab | on_a_journey


def term_table(names: Sequence[str], sees_polish: bool = True) -> Floats:
    """Returns a row for each gem, with a column for each name."""
    every_gem = (_terms_of(gem, sees_polish) for gem in range(len(GEMS)))
    return np.array([[terms[name] for name in names] for terms in every_gem], float)


TERMS = term_table(TERM_NAMES)


def features(gems: Gems) -> Floats:
    """Sums each term over the gems. They are sorted, so that the order of picking cannot change the last digit."""
    summed: Floats = TERMS[sorted(gems)].sum(axis=0)
    return summed


def predict(weights: Floats, gems: Gems) -> float:
    return float((weights * features(gems)).sum())


def fresh_weights(stream: Stream, count: int) -> Floats:
    """Draws initial weights evenly from -1 to 1."""
    return np.array([2 * uniform(stream) - 1 for _ in range(count)])


def retrain(held: Sequence[Gems], stream: Stream) -> Descent:
    """Trains a new Spell on the held Cauldrons, oldest first."""
    inputs = np.array([features(gems) for gems in held]).reshape(len(held), len(TERM_NAMES))
    targets = np.array([total_value(gems) for gems in held], float)
    initial_weights = fresh_weights(stream, len(TERM_NAMES))
    return descend(initial_weights, inputs, targets, DescentRule(SPELL_RATE, SPELL_CYCLES))
