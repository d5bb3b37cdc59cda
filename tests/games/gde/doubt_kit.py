"""Makes levels that hold something that Dash cannot honour."""

CAUSE = "a keyframe trigger"


def doubts_at(x, *heights):
    """Gives a trigger at each height, which a touch sets off, and a block far overhead that they would move."""
    return [*(f"1,3033,2,{x},3,{y},51,4,11,1" for y in heights), f"1,1,2,{x},3,700,57,4"]


def curtain_at(x):
    """No jump clears it."""
    return doubts_at(x, *range(7, 400, 15))
