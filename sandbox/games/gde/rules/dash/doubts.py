"""Where a Dash run can no longer be trusted, because the level holds something that Dash cannot honour."""

import functools
from collections import Counter

import numpy as np

from levels.dash.pieces import CLASS_NUMBERS, Role
from levels.dash.unhonoured import CROWDED, in_words, zones_of
from levels.model import Level
from sandbox.games.gde.rules.dash.body import BLOCK, PX, half_of
from sandbox.games.gde.rules.dash.terrain import (
    PIECE,
    exact,
    finish_of,
    laid_out,
    pieces_and_crowd_of,
    without_crowds,
)
from sandbox.games.gde.rules.doubts import Doubts
from sandbox.kernels.decorators import Record


@functools.lru_cache(maxsize=8)
def doubts_of(level: Level) -> Doubts | None:
    """None if Dash honours all of the level."""
    zones = zones_of(level)
    pieces, crowd = pieces_and_crowd_of(level)
    if not len(zones) + len(crowd):
        return None
    counts = Counter(zones["name"].tolist()) + Counter({CROWDED: len(crowd)})

    is_endless = np.isinf(zones["half_height"])
    endless, boxes = zones[is_endless], zones[~is_endless]
    hazards = np.zeros(len(boxes), PIECE)
    for measure in ("x", "y", "half_width", "half_height"):
        hazards[measure] = exact(boxes[measure])
    hazards["kind"] = CLASS_NUMBERS["hazard"]
    hazards["role"] = Role.DEADLY
    finish = finish_of(level)
    kept_hazards, more_crowd = without_crowds(hazards, finish)

    # The horizon is where the first thing begins that no body can go round.
    left_out = np.concatenate([crowd, more_crowd])
    edges = np.concatenate([exact(endless["x"] - endless["half_width"]), left_out["x"] - left_out["half_width"]])
    reasons = [*endless["name"], *[CROWDED] * len(left_out)]
    horizon = max(int(edges.min(initial=finish + 2 * BLOCK)) - BLOCK // 2, 0)

    def met_by(body: Record) -> str:
        if body["exact_x"] >= horizon:
            return in_words(reasons[edges.argmin()])
        is_beside = abs(hazards["x"] - body["exact_x"]) <= hazards["half_width"] + half_of(body)
        is_level = abs(hazards["y"] - body["exact_y"]) <= hazards["half_height"] + half_of(body)
        touched = boxes["name"][is_beside & is_level]
        return in_words(touched[0]) if len(touched) else ""

    lefts = np.append(hazards["x"] - hazards["half_width"] - BLOCK // 2, horizon)
    reaches_the_start = np.append(hazards["x"] + hazards["half_width"] > -BLOCK, True)
    nearest = int(np.where(reaches_the_start, lefts, horizon + 1).argmin())
    first_name = boxes["name"][nearest] if nearest < len(boxes) else reasons[edges.argmin()] if reasons else ""
    return Doubts(
        counts=dict(counts.most_common()),
        listed=[in_words(name, count) for name, count in counts.most_common()],
        first_x=max(int(lefts[nearest]), 0) / PX,
        first_cause=in_words(first_name) if first_name else "",
        terrain=laid_out(np.concatenate([pieces, kept_hazards], dtype=PIECE), min(finish, horizon)),
        met_by=met_by,
    )
