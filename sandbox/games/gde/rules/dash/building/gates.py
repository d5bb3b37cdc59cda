"""Lines up the triggers that fire when a body passes them, and reckons how many can be under way at once."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.trigger_kinds import Does
from levels.dash.triggers import Trigger
from sandbox.games.gde.rules.dash.body import UNIT
from sandbox.games.gde.rules.dash.building.parts import FASTEST
from sandbox.games.gde.rules.dash.stage.tables import GATE, NEVER
from sandbox.games.gde.rules.dash.steering import DOWN, LEFT

_CHANNEL = "170"
_NEW_CHANNEL = "173"
_ORDER = "115"
_FURTHEST = 1e10  # units
_MOST_SKIPPED = 256  # actions that start together when a teleport jumps over their triggers
_MOST_SPAWNED = 512
_OVERLAPS_OF_ONE = 4  # A trigger that fires again may have several actions.


def view_after(turn: Trigger) -> int:
    """Gives the number of the LAYOUT that a turn trigger leads to."""
    return 2 * (turn.number("166") >= LEFT) + (turn.number("167") in (DOWN, LEFT))


class Gates:
    """A channel's triggers fire strictly in turn, so one that does not matter can still hold up the next."""

    def __init__(self, passed: list[Trigger], numbers: dict[Trigger, int], horizons: list[int]) -> None:
        """The horizons are the xs of further gates, whose triggers come after those that have `numbers`."""
        self._turns = {
            each.number(_NEW_CHANNEL): each for each in numbers if each.kind.does == Does.TURN and each.number("171")
        }
        self.channels = {channel: number for number, channel in enumerate({0.0: None} | self._turns)}
        self._views = {0.0: 0}
        queues = defaultdict(list)
        for trigger in passed if numbers else ():
            x, y = (round(min(max(each, -_FURTHEST), _FURTHEST) * UNIT) for each in (trigger.x, trigger.y))
            queues[trigger.number(_CHANNEL)].append((trigger.number(_ORDER), x, y, numbers.get(trigger)))
        queues[0] += [(0, x, 0, len(numbers) + number) for number, x in enumerate(horizons)]

        gates: list[tuple[int, int, int]] = []
        alongs = []
        self.spans: list[tuple[int, int]] = []
        for channel in self.channels:
            sideways, backwards = divmod(self._view_of(channel), 2)
            line = [
                (order, (y if sideways else x) * (1 - 2 * backwards), x, y, n) for order, x, y, n in queues[channel]
            ]
            first = len(gates)
            furthest = (-NEVER, 0, 0)
            for _, along, x, y, number in sorted(line, key=lambda each: (each[0], each[1] // UNIT)):
                furthest = max(furthest, (along, x, y))
                if number is not None:
                    gates.append((*furthest[1:], number))
                    alongs.append(furthest[0])
            self.spans.append((first, len(gates)))
        self.table = np.array(gates, GATE)
        self._alongs = np.array(alongs, float)

    def room_for(self, triggers: NDArray[Any], counts: NDArray[np.bool_], may_jump: bool) -> int:
        """Reckons how many of the triggers that count are under way at once. A run that needs more is doubted."""
        does = triggers["does"]
        takes_time = counts & (does <= Does.COUNT)
        keeps_watch = (does == Does.TOUCH) | (does >= Does.AREA) | (triggers["is_ordered"] != 0)
        seconds = np.maximum(triggers["seconds"], triggers["delay"])
        seconds[keeps_watch | (triggers["seconds"] < 0) | (triggers["stop_mode"] == 1).any()] = np.inf
        overlaps = []
        for first, end in self.spans:
            numbers = self.table["trigger"][first:end]
            starts = self._alongs[first:end][takes_time[numbers]]
            numbers = numbers[takes_time[numbers]]
            ends = np.minimum(starts + FASTEST * seconds[numbers], triggers["last_x"][numbers])
            ends = np.maximum(ends, starts) + FASTEST * 0.04
            overlaps.append((np.arange(1, len(starts) + 1) - np.sort(ends).searchsorted(starts)).max(initial=0))
        passed = min(sum(overlaps) + _MOST_SKIPPED * may_jump, takes_time[self.table["trigger"]].sum())
        # An ordered spawn's delay makes way for its walk only at the end of the tick.
        walks = (takes_time & (triggers["is_ordered"] != 0)).sum()
        takes_time[self.table["trigger"]] = False
        repeating = (takes_time & (triggers["spent_flag"] < 0)).sum()
        spawned = takes_time.sum() + (_OVERLAPS_OF_ONE * repeating + 32 if repeating else 0)
        return int(passed + min(spawned + walks, _MOST_SPAWNED))

    def _view_of(self, channel: float) -> int:
        """Gives the way in which gameplay is turned by the trigger that chooses a channel."""
        chain = []
        while channel not in self._views:
            self._views[channel] = 0
            chain.append(channel)
            if (turn := self._turns.get(channel)) and turn.number("172"):  # It keeps the axis of its own channel.
                channel = turn.number(_CHANNEL)
            elif turn:
                self._views[channel] = view_after(turn)
        view = self._views[channel]
        for each in reversed(chain):
            if (turn := self._turns.get(each)) and turn.number("167"):
                view = view & 2 | view_after(turn) & 1
            self._views[each] = view
        return view
