"""Changes to a list of rules that are fitted to one moment of its run."""

import numpy as np

from levels.pieces import SEES_BOXES, SEES_SPIKES
from sandbox.games.gde.brain.rule_genome import (
    HEAD,
    MAX_MEMORIES,
    MAX_TESTS,
    PRESS,
    RELEASE,
    REMEMBER,
    SENSE,
    WANTS_ON,
    asks_of,
    new_test,
    open_rule,
    recount,
    remove_rule,
    size_of,
)
from sandbox.games.gde.brain.senses import FASTEST_RISE, RISING
from sandbox.games.gde.engines.picture import Picture
from sandbox.games.gde.engines.rule_engine import MOST_OTHERS, RuleWorkspace, holds, passes, seen_at
from sandbox.games.gde.learners.rule_lists.mutation import Equipment, eye_place, nudged, random_test
from sandbox.games.gde.rules.dash.body import WAVE
from sandbox.kernels.bits import trailing_zeros
from sandbox.kernels.decorators import Record, inner
from sandbox.training.streams import Stream, below

FEW_LEVELS = 8  # up to so many are learnt by heart. On more, changes are small and rules are kept general.
_SAMPLE = 48  # of the decisions to spare, on which candidates for a test are compared
_COMPARISONS = 600  # about so many are made for each test, so a smaller sample means more candidates
_GLANCES = 8
_TRIES_TO_REMEMBER = 6


@inner
def _test_that_passes(picture: Picture, equipment: Equipment, genome: Record, view: Record, stream: Stream) -> int:
    """Most eyes look about until they see something, which says more than seeing nothing."""
    test = random_test(equipment, genome, stream)
    if asks_of(test) == SENSE + RISING:
        test = new_test(
            SENSE + RISING, True, 0, min(max(view.rise + below(stream, 6) - 3, -FASTEST_RISE), FASTEST_RISE)
        )
    elif asks_of(test) < SENSE and below(stream, 4):
        for _ in range(_GLANCES):
            across, up = eye_place(equipment, stream)
            seen = seen_at(picture, view, across, up)
            if seen:
                asks = SEES_BOXES | SEES_SPIKES if seen < 4 and below(stream, 4) == 0 else seen & -seen
                test = new_test(asks, True, across, up)
                if seen != SEES_BOXES or below(stream, 2):
                    break
    return test if passes(picture, test, view) else test ^ WANTS_ON


@inner
def _best_test(
    picture: Picture, equipment: Equipment, workspace: RuleWorkspace, genome: Record, view: Record, count: int
) -> int:
    """Of some that pass in `view`, the one that passes in fewest of the first `count` of `spared`."""
    sample, best, fewest = min(count, _SAMPLE), 0, _SAMPLE + 1
    for _ in range(_COMPARISONS // (sample + 8)):
        test, passed = _test_that_passes(picture, equipment, genome, view, workspace.stream), 0
        for index in range(sample):
            other = workspace.spared[(index + 1) * count // sample - 1]
            passed += passes(picture, test, workspace.views[np.uint64(other)])
        if passed < fewest:
            best, fewest = test, passed
        if fewest == 0:
            break
    return best


@inner
def _add_fitted_rule(
    picture: Picture,
    equipment: Equipment,
    workspace: RuleWorkspace,
    genome: Record,
    head: int,
    view: Record,
    count: int,
    is_shared: bool,
) -> int:
    """It holds in `view`, and each of its tests is the best of some at sparing the first `count` of `spared`.

    One that `is_shared` between many levels may stop sooner, which keeps it general.
    Returns how many of those it still does not spare, which are then the first.
    """
    views, spared, rule = workspace.views, workspace.spared, genome.count
    names_vehicle = equipment.is_dash and (is_shared or (view.felt & 1 == 0 and below(workspace.stream, 2) == 0))
    most_tests = 2 + below(workspace.stream, MAX_TESTS - 1) if is_shared else MAX_TESTS
    open_rule(genome, rule, head)
    for place in range(1, 1 + most_tests):
        if place == 1 and names_vehicle:
            test = new_test(SENSE + trailing_zeros(view.felt), True, 0, 0)
        else:
            test = _best_test(picture, equipment, workspace, genome, view, count)
        genome.rules[rule, place], left = test, 0
        for index in range(count):
            spared[left] = spared[index]
            left += passes(picture, test, views[np.uint64(spared[index])])
        count = left
        if count == 0 and asks_of(test) < SENSE:
            break
    recount(genome)
    return count


@inner
def bend_a_rule(
    picture: Picture, equipment: Equipment, workspace: RuleWorkspace, genome: Record, level: int, levels: int, now: int
) -> bool:
    """Widens a rule that would reverse decision `now`, or narrows the one that made it. False if there is none."""
    view, stream = workspace.views[workspace.traces[-1].first + now], workspace.stream
    chosen, chosen_place, choices = -1, 0, 0
    for rule in range(genome.count - 1, -1, -1):
        failures, place, size = 0, 0, size_of(genome, rule)
        for each in range(1, 1 + size):
            if not passes(picture, genome.rules[rule, each], view):
                failures, place = (
                    failures + (2 if SENSE <= asks_of(genome.rules[rule, each]) <= SENSE + WAVE else 1),
                    each,
                )
        decides = failures == 0 and genome.rules[rule, HEAD] <= PRESS
        if (decides and size < MAX_TESTS) or (failures == 1 and genome.rules[rule, HEAD] == 1 - view.button):
            weight = 3 if decides else 1
            choices += weight
            if below(stream, choices) < weight:
                chosen, chosen_place = rule, size + 1 if decides else place
        if decides:
            break
    if chosen < 0:
        return False
    old, count = genome.rules[chosen, chosen_place], 0
    if old:
        test = old
        for attempt in range(24):
            test = nudged(old if attempt % 3 == 0 else test, equipment, stream)
            if passes(picture, test, view):
                genome.rules[chosen, chosen_place] = test
                return True
        size = size_of(genome, chosen)
        if size == 1:
            return False
        genome.rules[chosen, chosen_place] = genome.rules[chosen, size]
        genome.rules[chosen, size], chosen_place = 0, size
    for index in range(_list_other_levels(workspace, level, levels, view.button)):
        workspace.spared[count] = workspace.spared[index]
        count += holds(picture, genome, chosen, workspace.views[workspace.spared[index]])
    test = _best_test(picture, equipment, workspace, genome, view, count)
    genome.rules[chosen, chosen_place] = test if old else test ^ WANTS_ON
    recount(genome)
    return True


@inner
def add_opposite_choice(
    picture: Picture, equipment: Equipment, workspace: RuleWorkspace, genome: Record, level: int, levels: int, now: int
) -> None:
    """A rule that reverses decision `now` of the child's run, and as few as can be of those before or on other levels.

    Where an earlier moment looks the same, it may add a rule that remembers something in between instead.
    """
    views, spared, first = workspace.views, workspace.spared, workspace.traces[-1].first
    view, stream = views[first + now], workspace.stream
    count = _list_other_levels(workspace, level, levels, view.button)
    for earlier in range(first, first + now):
        spared[count] = earlier
        count += views[earlier].has_choice and views[earlier].button == view.button
    head, is_shared = RELEASE if view.button else PRESS, levels > FEW_LEVELS
    memory, twin = trailing_zeros(~genome.memories), 0
    for attempt in range(1 + _TRIES_TO_REMEMBER):
        count = _add_fitted_rule(picture, equipment, workspace, genome, head, view, count, is_shared)
        if attempt == 0 and count:
            twin = spared[count - 1] - first
        if count == 0 or twin < 0 or not equipment.has_memory or memory >= MAX_MEMORIES:
            return
        remove_rule(genome, genome.count - 1)
        recount(genome)
        # Best after the twin. But where all repeats, a memory from before it lets the next tell the rounds apart.
        moment = twin + 1 + below(stream, now - twin) if attempt < _TRIES_TO_REMEMBER // 2 else below(stream, twin + 1)
        head, view, count, is_shared = REMEMBER + 4 * memory, views[first + moment], min(twin + 1, moment), False
        for index in range(count):
            spared[index] = first + index


@inner
def _list_other_levels(workspace: RuleWorkspace, level: int, levels: int, button: bool) -> int:
    """Puts a sample of their decisions for that `button` in `spared`, and returns how many."""
    total = count = 0
    for other in range(levels):
        total += workspace.traces[other].length * (other != level)
    stride = total // MOST_OTHERS + 1
    for other in range(levels):
        trace = workspace.traces[other]
        for index in range(
            trace.first + below(workspace.stream, stride), trace.first + trace.length * (other != level), stride
        ):
            workspace.spared[count] = index
            count += workspace.views[index].has_choice and workspace.views[index].button == button
    return count
