"""Makes the children of lists of rules, with no solver and no search.

A child is a copy of its parent with a few changes, which draw only on what that parent saw and did in its own attempt.
Then it plays each level once. Nothing is tried and taken back, so every attempt is a creature of the population.
"""

from levels.model import CELL
from sandbox.games.gde.brain.rule_genome import MAX_RULES, recount, remove_rule
from sandbox.games.gde.brain.senses import Feeling
from sandbox.games.gde.engines.course import FLYING, Course, likeness
from sandbox.games.gde.engines.rule_engine import RuleWorkspace, first_difference, follow
from sandbox.games.gde.learners.families.choosing import Rivals, parent_of
from sandbox.games.gde.learners.records import BIRTH, BREEDING, MOST_MUTATIONS, Offspring, Population
from sandbox.games.gde.learners.rule_lists.fitting import add_opposite_choice
from sandbox.games.gde.learners.rule_lists.mutation import mutate_blindly
from sandbox.games.gde.learners.rule_lists.scoring import (
    RuleOptions,
    add_to_marks,
    be_born,
    clear_marks,
    draw_weak_level,
    trace_all_levels,
)
from sandbox.games.gde.rules.training import POSE, Grain, folded
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.kernels.records import row_up_to
from sandbox.training.streams import below, one_in, open_stream, uniform

_BLIND_ONE_IN = 6
_NEWEST_RULES = 8  # These are the likeliest to be idle.
_USUAL_RUN_UP = 30  # decisions
_FURTHER_BACK_ONE_IN = 3
_DRAWS = 3
_HEIGHT_GRAIN, _SPEED_GRAIN = 0.1, 0.15  # Heights within about a cell count as one.
_IN_CONTROL = FLYING | 1 << Feeling.GROUNDED


@kernel
def make_children(
    options: RuleOptions,
    course: Course,
    population: Population,
    offspring: Offspring,
    workspace: RuleWorkspace,
    rivals: Rivals,
    phase: int,
    generation: int,
    jobs: tuple[int, int],
) -> None:
    """A job is one child. In the other phases it is one creature, which is born or only scored."""
    run = workspace.traces[-1]
    for job in range(jobs[0], jobs[1]):
        open_stream(workspace.stream, options.seed, generation, job)
        child = offspring.creatures[job]
        parent = parent_of(rivals, population, job) if phase == BREEDING else job
        original = population.creatures[parent]
        copy_record(child, original)
        if phase == BIRTH:
            be_born(options, child, generation, workspace.stream)
        trace_all_levels(options, course, workspace, child.genome)
        if phase == BREEDING:
            child.marks.born = generation
            child.marks.parent = parent
            _lose_an_idle_rule(options, course, workspace, child.genome, original.genome)
            _mutate(options, course, workspace, child.genome, draw_weak_level(options, course, workspace))

        clear_marks(options, child)
        niche = 0
        for level in range(options.first_level, options.levels):
            follow(course, workspace, level, workspace.traces[level], run, child.genome)
            add_to_marks(options, course, child.marks, level, run)
            niche = folded(niche, _place_of_death(course, workspace, level, run))
        rivals.new_niches[job] = niche
        offspring.viable[job] = True


@inner
def _mutate(options: RuleOptions, course: Course, workspace: RuleWorkspace, genome: Record, level: int) -> None:
    """The workspace holds the parent's run on each level. Most children reverse a choice that it made on this one."""
    stream = workspace.stream
    run = workspace.traces[-1]
    is_lost = workspace.traces[level].end < course.places[level].finish
    if not is_lost or genome.count == MAX_RULES or one_in(stream, _BLIND_ONE_IN):
        for _ in range(MOST_MUTATIONS):
            mutate_blindly(options.equipment, genome, stream, may_grow=is_lost)
            if uniform(stream) >= options.mutation_rate / 2:
                break
        return
    follow(course, workspace, level, workspace.traces[level], run, genome)
    now = _draw_choice(workspace, run)
    if now >= 0:
        add_opposite_choice(course.picture, options.equipment, workspace, genome, level, options.levels, now)


@inner
def _lose_an_idle_rule(
    options: RuleOptions, course: Course, workspace: RuleWorkspace, genome: Record, parent: Record
) -> None:
    """Draws a rule, and removes it unless it made a difference to some choice of the parent. So brains stay small."""
    if genome.count < 2:
        return
    among = genome.count if one_in(workspace.stream, 2) else min(genome.count, _NEWEST_RULES)
    remove_rule(genome, genome.count - 1 - below(workspace.stream, among))
    recount(genome)
    for level in range(options.levels):
        run = workspace.traces[level]
        if first_difference(course.picture, workspace, run, genome) < run.length:
            copy_record(genome, parent)
            return


@inner
def _draw_choice(workspace: RuleWorkspace, run: Record) -> int:
    """Draws one of a run's decisions: mostly just before the death, and now and then long before."""
    stream = workspace.stream
    run_up = _USUAL_RUN_UP
    while one_in(stream, _FURTHER_BACK_ONE_IN) and run_up < run.doom:
        run_up *= 3
    now = -1
    # In mid-jump the button matters only at an orb, so such a moment is mostly drawn again.
    for _ in range(_DRAWS):
        now = run.doom - 1 - below(stream, min(run_up, run.doom))
        if workspace.views[run.first + now].felt & _IN_CONTROL:
            break
    while now >= 0 and not workspace.views[run.first + now].has_choice:
        now -= 1
    return int(now)


@inner
def _place_of_death(course: Course, workspace: RuleWorkspace, level: int, run: Record) -> int:
    """Hashes the cell in which a run was lost, with the body's rough height, speed and form a moment before."""
    place = course.places[level]
    if run.end >= place.finish:
        return 0
    checkpoint = run.first_checkpoint + (run.doom - 1) // workspace.gap
    state = row_up_to(workspace.checkpoints, checkpoint, place.records)
    return folded(likeness(course, place, state, Grain(0.0, _HEIGHT_GRAIN, _SPEED_GRAIN, POSE)), run.reach // CELL)
