import numpy as np
import pytest

from levels.dash.colours import BACKGROUND, GROUND, channels_of, colour_at, paints_of
from levels.dash.gmd import new_dash_level

BLACK = "kS38,1_0_2_0_3_0_6_1000|1_0_2_0_3_0_6_1001|"


@pytest.mark.parametrize(
    "header",
    [
        "kS38,1_4_2_5_3_6_6_1001|1_9_6_7|1_1_2_2_3_3_6_1000|",
        "kS29,1_1_2_2_3_3,kS30,1_4_2_5_3_6",
        "kS1,1,kS2,2,kS3,3,kS4,4,kS5,5,kS6,6",
    ],
)
def test_the_first_colours_are_read_from_files_of_any_age(header):
    level = new_dash_level("", header=header)
    assert (colour_at(level, BACKGROUND, -99), colour_at(level, GROUND, 0)) == ((1, 2, 3), (4, 5, 6))


def test_a_trigger_fades_over_its_seconds_and_the_next_takes_over():
    level = new_dash_level("", ["1,29,2,0,7,200,10,2", "1,29,2,311.4,8,100,10,1", "1,30,2,60,9,50"], header=BLACK)
    assert colour_at(level, BACKGROUND, 519) == pytest.approx((100, 0, 0))
    assert colour_at(level, BACKGROUND, 1.5 * 519) == pytest.approx((50, 50, 0))
    assert colour_at(level, BACKGROUND, 9999) == (0, 100, 0)
    assert (colour_at(level, GROUND, 99), colour_at(level, GROUND, 100)) == ((0, 0, 0), (0, 0, 50))


def test_a_fade_reaches_further_at_a_higher_speed():
    level = new_dash_level("", ["1,203,2,0", "1,899,2,60,7,200,10,1,23,1000", "1,899,2,90,7,9,23,4"], header=BLACK)
    assert colour_at(level, BACKGROUND, 100 + 390) == pytest.approx((100, 0, 0))


def test_colours_that_cannot_be_read_are_dark():
    level = new_dash_level("", ["1,29,2,0,7,red,8,nan,9,1e99,10,-4"], header="kS38,|_|6")
    assert colour_at(level, BACKGROUND, 0) == (0, 0, 255)


def test_a_channel_has_an_opacity_and_can_copy_another_or_only_add_light():
    header = "kS38,1_200_6_1_7_0.5|6_2_9_1|1_10_5_1_6_3|"
    level = new_dash_level("", ["1,899,2,60,8,100,23,1,35,0.25"], header=header)
    before, after = (channels_of(level).at([1, 2, 3, 4], x).tolist() for x in (0, 200))
    assert before == [[200, 0, 0, 0.5], [200, 0, 0, 1], [10, 0, 0, 0.1], [255, 255, 255, 1]]
    assert after[:2] == [[0, 100, 0, 0.25], [0, 100, 0, 1]]


def test_an_object_names_its_channels_in_the_words_of_any_age():
    level = new_dash_level("", ["1,1", "1,1,21,7,22,8", "1,5,19,3,135,1", "1,5,21,9e99,22,x"])
    paints = paints_of(level, np.arange(4))[["main", "detail", "is_hidden"]].tolist()
    assert paints == [(1004, 0, False), (7, 8, False), (1, 0, True), (0, 0, False)]
