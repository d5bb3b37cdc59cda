"""Changes to a list of rules that reverse one decision of a child's run, and as few other decisions as they can.

A rule is grown greedily, one test at a time. Each test must pass in the view of the decision to reverse, and should
fail in the views of the decisions to spare. Those are listed in `workspace.spared`, by their index in its `views`.
"""

import numpy as np

from levels.pieces import SEES_BOXES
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
from sandbox.games.gde.brain.senses import FASTEST_RISE, RISING, VEHICLE_FEELINGS, Feeling, feeling_of_mode
from sandbox.games.gde.engines.picture import Picture
from sandbox.games.gde.engines.rule_engine import MOST_OTHERS, RuleWorkspace, holds, passes, seen_at
from sandbox.games.gde.learners.rule_lists.mutation import (
    SEES_OBSTACLES,
    Equipment,
    memory_head,
    nudged,
    random_eye_place,
    random_test,
    remove_test,
)
from sandbox.kernels.bits import trailing_zeros
from sandbox.kernels.decorators import Record, inner
from sandbox.training.streams import Stream, below, between, one_in

FEW_LEVELS = 8  # Up to this many levels are learnt by heart. On more, changes are small and rules are kept general.

_SAMPLE = 48  # Candidates for a test are compared on this many of the views to spare.
_COMPARISONS = 600  # About this many are made for each test, so a smaller sample allows more candidates.
_COST_OF_A_CANDIDATE = 8  # in comparisons
_GLANCES = 8
_TRIES_TO_REMEMBER = 6
_NUDGES = 24
_NUDGES_IN_A_ROW = 3
_NARROWING_WEIGHT = 3  # The rule that decided is this many times likelier to be bent than one that nearly held.
_NO_RULE = -1
_CUBE = int(Feeling.CUBE)
_VEHICLE_TESTS = sum(1 << feeling for feeling in VEHICLE_FEELINGS)


@inner
def add_opposite_choice(
    picture: Picture, equipment: Equipment, workspace: RuleWorkspace, genome: Record, level: int, levels: int, now: int
) -> None:
    """Adds a rule that reverses decision `now`, and spares the earlier decisions and those on other levels.

    An earlier moment may look just the same, so that no rule can tell this twin from now. A creature with memory then
    gets a rule that remembers something instead, which the next repair can ask about.
    """
    views = workspace.views
    stream = workspace.stream
    first = workspace.traces[-1].first
    view = views[first + now]
    count = _spare_other_levels(workspace, level, levels, view.button)
    for earlier in range(first, first + now):
        workspace.spared[count] = earlier
        count += views[earlier].has_choice and views[earlier].button == view.button
    memory = trailing_zeros(~genome.memories)  # the first that is free
    head = RELEASE if view.button else PRESS
    count = _add_fitted_rule(picture, equipment, workspace, genome, head, view, count, levels > FEW_LEVELS)
    if count == 0 or not equipment.has_memory or memory >= MAX_MEMORIES:
        return
    twin = workspace.spared[count - 1] - first
    if twin < 0:  # It is on another level.
        return

    for attempt in range(_TRIES_TO_REMEMBER + 1):
        remove_rule(genome, genome.count - 1)
        recount(genome)
        # A moment after the twin is best. But where all repeats, one from before it helps to tell the rounds apart.
        is_after = attempt < _TRIES_TO_REMEMBER // 2
        moment = between(stream, twin + 1, now) if is_after else between(stream, 0, twin)
        if attempt == _TRIES_TO_REMEMBER:  # Nothing helped, so the child gets no rule.
            return
        count = min(twin + 1, moment)
        for index in range(count):
            workspace.spared[index] = first + index
        head = memory_head(REMEMBER, memory)
        if _add_fitted_rule(picture, equipment, workspace, genome, head, views[first + moment], count, False) == 0:
            return


@inner
def _add_fitted_rule(
    picture: Picture,
    equipment: Equipment,
    workspace: RuleWorkspace,
    genome: Record,
    head: int,
    view: Record,
    count: int,
    is_general: bool,
) -> int:
    """Appends a rule that holds in `view`, and in few of the `count` views to spare. A general one may stop sooner.

    Returns how many of those it still holds in, and leaves just those in the list.
    """
    spared = workspace.spared
    stream = workspace.stream
    vehicle = feeling_of_mode(np.int64(view.mode))
    names_vehicle = equipment.feels_body and (is_general or (vehicle != _CUBE and one_in(stream, 2)))
    most_tests = between(stream, 2, MAX_TESTS) if is_general else MAX_TESTS
    rule = genome.count
    open_rule(genome, rule, head)
    for place in range(1, 1 + most_tests):
        if place == 1 and names_vehicle:
            test = new_test(SENSE + vehicle, True, 0, 0)
        else:
            test = _best_test(picture, equipment, workspace, genome, view, count)
        genome.rules[rule, place] = test
        left = 0
        for index in range(count):
            spared[left] = spared[index]
            left += passes(picture, test, workspace.views[np.uint64(spared[index])])
        count = left
        # A rule ends with an eye, or it would hold all over the rest of the level.
        if count == 0 and asks_of(test) < SENSE:
            break
    recount(genome)
    return count


@inner
def _best_test(
    picture: Picture, equipment: Equipment, workspace: RuleWorkspace, genome: Record, view: Record, count: int
) -> int:
    """Draws tests that pass in `view`, and returns the one that passes in fewest of the `count` views to spare."""
    sample = min(count, _SAMPLE)
    best = 0
    fewest = _SAMPLE + 1
    for _ in range(_COMPARISONS // (sample + _COST_OF_A_CANDIDATE)):
        test = _test_that_passes(picture, equipment, genome, view, workspace.stream)
        passed = 0
        for index in range(sample):
            other = workspace.spared[(index + 1) * count // sample - 1]
            passed += passes(picture, test, workspace.views[np.uint64(other)])
        if passed < fewest:
            best = test
            fewest = passed
        if fewest == 0:
            break
    return best


@inner
def _test_that_passes(picture: Picture, equipment: Equipment, genome: Record, view: Record, stream: Stream) -> int:
    """Most eyes look about until they see something, which says more than seeing nothing."""
    test = random_test(equipment, genome, stream)
    if asks_of(test) == SENSE + RISING:
        threshold = min(max(view.rise + between(stream, -3, 2), -FASTEST_RISE), FASTEST_RISE)
        test = new_test(SENSE + RISING, True, 0, threshold)
    elif asks_of(test) < SENSE and not one_in(stream, 4):
        for _ in range(_GLANCES):
            across, up = random_eye_place(equipment, stream)
            seen = seen_at(picture, view, across, up)
            if seen:
                asks_for_either = seen <= SEES_OBSTACLES and one_in(stream, 4)
                test = new_test(SEES_OBSTACLES if asks_for_either else 1 << trailing_zeros(seen), True, across, up)
                if seen != SEES_BOXES or not one_in(stream, 2):  # Boxes are common, so it may look on for better.
                    break
    return test if passes(picture, test, view) else test ^ WANTS_ON


@inner
def bend_a_rule(
    picture: Picture, equipment: Equipment, workspace: RuleWorkspace, genome: Record, level: int, levels: int, now: int
) -> bool:
    """Reverses decision `now` without a new rule, and returns whether it could.

    It narrows the rule that made the decision by one more test, or widens one that would have reversed it but for a
    single test.
    """
    view = workspace.views[workspace.traces[-1].first + now]
    rule, place = _draw_rule_to_bend(picture, genome, view, workspace.stream)
    if rule == _NO_RULE:
        return False
    failing = genome.rules[rule, place]
    if failing:
        test = failing
        for attempt in range(_NUDGES):
            test = nudged(failing if attempt % _NUDGES_IN_A_ROW == 0 else test, equipment, workspace.stream)
            if passes(picture, test, view):
                genome.rules[rule, place] = test
                return True
        # No small move makes the test pass, so it is replaced.
        size = size_of(genome, rule)
        if size == 1:
            return False
        remove_test(genome, rule, place)
        place = size
    count = 0
    for index in range(_spare_other_levels(workspace, level, levels, view.button)):
        workspace.spared[count] = workspace.spared[index]
        count += holds(picture, genome, rule, workspace.views[workspace.spared[index]])
    test = _best_test(picture, equipment, workspace, genome, view, count)
    genome.rules[rule, place] = test if failing else test ^ WANTS_ON
    recount(genome)
    return True


@inner
def _draw_rule_to_bend(picture: Picture, genome: Record, view: Record, stream: Stream) -> tuple[int, int]:
    """Returns a rule and a place in it: that of its one failing test, or the free one of the rule that decided."""
    chosen_rule, chosen_place = _NO_RULE, 0
    total_weight = 0
    for rule in range(genome.count - 1, -1, -1):
        size = size_of(genome, rule)
        failures = failing_place = 0
        for place in range(1, 1 + size):
            test = genome.rules[rule, place]
            if not passes(picture, test, view):
                # A rule for another vehicle is never a near miss.
                feeling = asks_of(test) - SENSE
                failures += 2 if feeling >= 0 and _VEHICLE_TESTS >> feeling & 1 else 1
                failing_place = place
        has_decided = failures == 0 and genome.rules[rule, HEAD] <= PRESS
        is_near_miss = failures == 1 and genome.rules[rule, HEAD] == (RELEASE if view.button else PRESS)
        if is_near_miss or (has_decided and size < MAX_TESTS):
            weight = _NARROWING_WEIGHT if has_decided else 1
            total_weight += weight
            if below(stream, total_weight) < weight:
                chosen_rule, chosen_place = rule, size + 1 if has_decided else failing_place
        if has_decided:  # The rules before it are overruled anyway.
            break
    return chosen_rule, chosen_place


@inner
def _spare_other_levels(workspace: RuleWorkspace, level: int, levels: int, button: bool) -> int:
    """Lists an even sample of the parent's decisions for that `button` on the other levels, and returns how many."""
    total = 0
    for other in range(levels):
        total += workspace.traces[other].length if other != level else 0
    stride = total // MOST_OTHERS + 1
    count = 0
    for other in range(levels):
        trace = workspace.traces[other]
        end = trace.first + (trace.length if other != level else 0)
        for index in range(trace.first + below(workspace.stream, stride), end, stride):
            workspace.spared[count] = index
            count += workspace.views[index].has_choice and workspace.views[index].button == button
    return count
