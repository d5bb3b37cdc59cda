import numpy as np
import pytest

from sandbox.games.gde.brain.analysis.words import feeling_text
from sandbox.games.gde.brain.creature import Sense
from sandbox.games.gde.brain.senses import VEHICLE_FEELINGS, Feeling, feelings
from sandbox.games.gde.rules.rule_set import AIRBORNE, body_type
from sandbox.games.gde.wording import VEHICLES


def test_the_numbers_that_files_store_stay_as_they_are():
    stored = "CUBE", "SHIP", "BALL", "UFO", "WAVE", "GROUNDED", "BUTTON", "RISING", "RECALL"
    assert [Feeling[name] for name in stored] == list(range(9))


@pytest.mark.parametrize(("mode", "name"), list(enumerate(VEHICLES)))
def test_a_vehicle_in_the_air_feels_like_itself_and_nothing_else(mode, name):
    bodies = np.zeros(1, body_type(np.int32)).view(np.recarray)
    bodies[["mode", "status"]] = mode, AIRBORNE
    feeling = VEHICLE_FEELINGS[mode]
    assert feelings(bodies[0]) == 1 << feeling
    assert feeling.name == name.upper() and feeling_text(Sense(0, feeling)) == f"it is a {name}"
