"""Bounds what an area move can do to its pieces, since some of its figures are random and others can be edited."""

import math
from typing import Any

from levels.dash.triggers import Trigger, Triggers
from sandbox.games.gde.rules.dash.body import UNIT
from sandbox.games.gde.rules.dash.stage.easing import OVERSHOOTING

_UNCHANGED = -99  # in an edit
_MOVES_IN_X_AND_Y = "241"
_RANDOM_REACH = "221", "223", "253"
_ON_THE_BODY = -1


class Areas:
    def __init__(self, found: Triggers) -> None:
        self._groups = found.groups
        self._edits: dict[int, dict[str, set[float]]] = {}
        """For each group, or effect id as a negative number, these are the extremes that edits give to its keys."""
        for edit in found.area_edits:
            values = self._edits.setdefault(-edit.target if edit.number("355") else edit.target, {})
            for key in ("218", "219", "231", "232", "237", "238", "239", "240"):
                if edit.number(key) != _UNCHANGED:
                    both = {edit.number(key), *values.get(key, ())}
                    values[key] = {min(both), max(both)}

    def shifts_of(self, area: Trigger) -> tuple[float, float]:
        """Gives the least and the most that it can move a piece, along its way. Both may leave it at home."""
        if area.number(_MOVES_IN_X_AND_Y):
            most = math.hypot(
                *(self._largest(area, a) + self._largest(area, b) for a, b in (("237", "238"), ("239", "240")))
            )
            least = -most
        else:
            least = min(min(self._values(area, "218")) - self._largest(area, "219"), 0)
            most = max(max(self._values(area, "218")) + self._largest(area, "219"), 0)
        if area.number("242") in OVERSHOOTING or area.number("248") in OVERSHOOTING:
            least, most = 2 * (least - most), 2 * (most - least)
        return least * UNIT, most * UNIT

    def describe(self, area: Trigger, record: Any) -> None:
        """Fills in the area's own fields of its TRIGGER."""
        record["least_shift"], record["most_shift"] = self.shifts_of(area)
        centre = area.number("538")
        has_centre = centre == _ON_THE_BODY or (centre == 0 and self._groups.main_row(area.marks[0])[1] == 1)
        record["has_known_reach"] = has_centre and not (self._edits_of(area) or any(map(area.number, _RANDOM_REACH)))
        has_angle = len(self._values(area, "231")) == 1 and not self._largest(area, "232")
        record["has_known_way"] = not area.number(_MOVES_IN_X_AND_Y) and (
            has_centre if area.number("287") else has_angle
        )

    def _edits_of(self, area: Trigger) -> list[dict[str, set[float]]]:
        return [self._edits[name] for name in (*area.groups, -int(area.number("225"))) if name and name in self._edits]

    def _values(self, area: Trigger, key: str) -> set[float]:
        return {area.number(key), *(value for edits in self._edits_of(area) for value in edits.get(key, ()))}

    def _largest(self, area: Trigger, key: str) -> float:
        return max(map(abs, self._values(area, key)))
