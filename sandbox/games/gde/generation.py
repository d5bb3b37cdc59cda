"""One generation of GDE creatures, as kernels."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import X, Y
from sandbox.games.gde.course import FINISH, START, Course
from sandbox.games.gde.genome import GENOME, copy_record, count, nodes_of, sort_wires
from sandbox.games.gde.mutation import (
    MOST_MUTATIONS,
    TIDY_ONE_IN,
    be_born,
    lose_about_half,
    mutate_classically,
    tie_loose_ends,
)
from sandbox.games.gde.runner import Mind, forget, idle_nodes, play_coached, play_from
from sandbox.games.gde.wired_mutation import Scene, cut_loose_ends, mutate_wired
from sandbox.training.contract import ENTRY_FIELDS, Entries
from sandbox.training.jit import Record, inner, kernel
from sandbox.training.selection import Ranking, at_percentile, cubic_survivor, rank, tournament_winner
from sandbox.training.streams import Stream, below, open_stream, uniform

BIRTH, BREEDING, RESCORING = range(3)  # what the next generation does
SAMPLES = 64
_FINE = 1 << 36  # shares are summed as whole numbers, whose sum does not depend on their order
WHOLE = 1 << 23  # progress as a whole number: fine enough to tell one tick on the longest level
_MISTAKE = 1 << 10
_SELECTION_STREAM = -1
_ANY_NUMBER = 1 << 40

MARKS = np.dtype(
    [
        ("progress", np.float64),  # the mean share of the training levels that it covers
        ("x", np.int64),  # where it ends on the first level
        ("wins", np.int64),
        ("mistakes", np.int64),
        ("blunder", np.int64),  # a state at which it went wrong, or the start
        ("born", np.int64),
        ("parent", np.int64),  # its place in the population, which holds it for as long as that one is the older
    ]
)
CREATURE = np.dtype([("genome", GENOME), ("marks", MARKS)])
NO_PARENT = -1
STATUS = np.dtype(
    [
        *((name, np.int64) for name in ("phase", "best_key", "stalled", "restarts", "leader", "has_parent")),
        ("unseen", np.float64),  # how the leader does on the unseen levels
        ("unseen_wins", np.int64),
        ("leader_parent", GENOME),
    ]
)
ENTRY = np.dtype(
    [
        *ENTRY_FIELDS,
        *((name, np.float64) for name in ("p90", "p75", "median", "p25", "p10", "unseen", "mean_nodes")),
        *((name, np.int64) for name in ("nodes", "wires", "wins", "unseen_wins", "restarts", "has_parent")),
        ("best", GENOME),
        ("parent", GENOME),
        ("middle", GENOME),
        ("worst", GENOME),
        ("sample_progress", np.float32, SAMPLES),  # of creatures evenly spread over the ranks, best first
        ("sample_x", np.int32, SAMPLES),
    ]
)


class Rules(NamedTuple):
    seed: int
    mutation_rate: float
    restart_after: int
    coached: bool
    wired: bool
    elitist: bool
    wire_cost: float
    trained: int  # how many of the course's levels; the rest are unseen
    tune: NDArray[np.float64]


class Population(NamedTuple):
    """The state of a run."""

    creatures: NDArray[Any]
    mistakes: NDArray[np.int32]  # [creature, level]
    ranking: Ranking  # as selection sees them
    survivors: Ranking  # each half in order of rank
    culled: Ranking
    status: NDArray[Any]


class Nursery(NamedTuple):
    """What a generation works in before `select` makes it count."""

    creatures: NDArray[Any]
    mistakes: NDArray[np.int32]
    viable: NDArray[np.bool_]
    keys: NDArray[np.int64]
    by_progress: Ranking
    survives: NDArray[np.bool_]
    space: NDArray[np.int32]


@inner
def job_count(population: Population) -> int:
    return len(population.culled) if population.status[0].phase == BREEDING else len(population.creatures)


@inner
def _mutate(child: Record, blunder: int, rules: Rules, course: Course, mind: Mind) -> None:
    genome, stream = child.genome, mind.stream
    scene = Scene(
        course.terrain, course.places[blunder, X], course.places[blunder, Y], int(rules.tune[4]) if blunder else 0
    )
    if not rules.wired and below(stream, TIDY_ONE_IN) == 0:
        lose_about_half(genome, idle_nodes(course, rules.trained, genome, mind), stream)
    for _ in range(MOST_MUTATIONS):
        if rules.wired:
            mutate_wired(genome, scene, stream)
        else:
            mutate_classically(genome, stream)
        if uniform(stream) >= rules.mutation_rate:
            break
    if rules.wired:
        cut_loose_ends(genome)
    else:
        tie_loose_ends(genome, stream)


@inner
def _examine_leader(rules: Rules, course: Course, mind: Mind, genome: Record, status: Record) -> None:
    forget(mind)
    status.unseen, status.unseen_wins = 0.0, 0
    for level in range(rules.trained, len(course.levels)):
        share = play_from(course, genome, mind, course.levels[level, START]) / course.levels[level, FINISH]
        status.unseen += min(share, 1.0)
        status.unseen_wins += share >= 1
    status.unseen /= max(len(course.levels) - rules.trained, 1)


@inner
def _allowance(rules: Rules, population: Population, child: Record) -> int:
    """With more fatal choices than this a child cannot survive, so there is no need to count on."""
    if not rules.elitist or population.status[0].phase != BREEDING:
        return _ANY_NUMBER
    last = population.creatures[population.survivors[-1]]
    return max(
        int(
            last.marks.mistakes
            + rules.wire_cost * (last.genome.wires - child.genome.wires)
            + rules.tune[1]
            + rules.tune[2]
        ),
        0,
    )


@inner
def _try_out(
    rules: Rules,
    course: Course,
    population: Population,
    mind: Mind,
    parent: int,
    child: Record,
    mistakes: NDArray[np.int32],
) -> bool:
    """Scores a child on every training level, unless it falls so far behind its parent that it is given up."""
    marks, levels = child.marks, rules.trained
    races = rules.coached and rules.elitist and parent != NO_PARENT and levels > 1
    allowed = _ANY_NUMBER if races else _allowance(rules, population, child)
    rival = population.creatures[max(parent, 0)]
    first = _level_of(course, rival.marks.blunder) if races else 0
    growth, rivals_mistakes = child.genome.wires - rival.genome.wires, 0
    forget(mind)
    marks.mistakes = marks.blunder = marks.wins = covered = 0
    for played in range(levels):
        level, before = first + played - levels * (first + played >= levels), marks.mistakes
        if races:
            rivals_mistakes += population.mistakes[parent, level]
            to_come = rival.marks.mistakes - rivals_mistakes
            slack = min(to_come, rules.tune[5] + rules.tune[6] * to_come) + rules.tune[1] - rules.wire_cost * growth
            allowed = rivals_mistakes + (int(np.floor(slack)) if played else -1 if growth > 0 else int(rules.tune[7]))
        if rules.coached:
            x = play_coached(course, child.genome, mind, level, allowed, marks)
        else:
            x = play_from(course, child.genome, mind, course.levels[level, START])
        if races and marks.mistakes > allowed:
            return False
        mistakes[level] = marks.mistakes - before
        covered += min(x, course.levels[level, FINISH]) * _FINE // course.levels[level, FINISH]
        marks.wins += x >= course.levels[level, FINISH]
        if level == 0:
            marks.x = x
    marks.progress = covered / (levels * _FINE)
    return True


@inner
def _level_of(course: Course, state: int) -> int:
    level = 0
    while level + 1 < len(course.levels) and course.levels[level + 1, START] <= state:
        level += 1
    return level


@kernel
def raise_creatures(
    rules: Rules,
    course: Course,
    population: Population,
    nursery: Nursery,
    mind: Mind,
    generation: int,
    first: int,
    last: int,
) -> None:
    """Makes and scores `young[first:last]`."""
    phase, stream = population.status[0].phase, mind.stream
    for job in range(first, last):
        open_stream(stream, rules.seed, generation, job)
        child, parent = nursery.creatures[job], NO_PARENT
        if phase == RESCORING:
            copy_record(child, population.creatures[job])
        else:
            child.marks.born, child.marks.parent = generation, NO_PARENT
            if phase == BIRTH:
                be_born(child.genome, stream)
            else:
                place = (
                    tournament_winner(len(population.survivors), int(rules.tune[0]), stream) if rules.elitist else job
                )
                parent = child.marks.parent = population.survivors[place]
                copy_record(child.genome, population.creatures[child.marks.parent].genome)
                _mutate(child, population.creatures[child.marks.parent].marks.blunder, rules, course, mind)
            sort_wires(child.genome)
        nursery.viable[job] = _try_out(rules, course, population, mind, parent, child, nursery.mistakes[job])


@inner
def _selection_key(rules: Rules, creature: Record) -> int:
    if not rules.coached:
        return int(creature.marks.progress * WHOLE)
    cost = creature.marks.mistakes + rules.wire_cost * creature.genome.wires - rules.tune[2] * creature.marks.progress
    return -int(cost * _MISTAKE)


@inner
def _merit(creature: Record) -> float:
    """Progress, and among equals the fewer wires."""
    return float(int(creature.marks.progress * WHOLE) - creature.genome.wires / 256)


@inner
def _choose_survivors(rules: Rules, population: Population, survives: NDArray[np.bool_], stream: Stream) -> None:
    size = len(survives)
    for place in range(size // 2):
        survivor = place if rules.elitist else cubic_survivor(place, size, stream)
        survives[survivor], survives[size - 1 - survivor] = True, False
    kept = 0
    for place in range(size):
        if survives[place]:
            population.survivors[kept] = population.ranking[place]
        else:
            population.culled[place - kept] = population.ranking[place]
        kept += survives[place]


@inner
def _find_leader(population: Population, by_progress: Ranking, generation: int) -> bool:
    """The one with most merit, which leads until it is beaten or culled. Says whether the leader is new."""
    creatures, status = population.creatures, population.status[0]
    leader = status.leader
    for index in by_progress:
        if creatures[index].marks.progress < creatures[leader].marks.progress:
            break
        if _merit(creatures[index]) > _merit(creatures[leader]):
            leader = index
    marks = creatures[leader].marks
    is_new = leader != status.leader or marks.born == generation or status.phase != BREEDING
    if is_new:
        status.leader = leader
        status.has_parent = marks.parent != NO_PARENT and creatures[marks.parent].marks.born < marks.born
        copy_record(status.leader_parent, creatures[marks.parent if status.has_parent else leader].genome)
    return bool(is_new)


@inner
def _describe(population: Population, by_progress: Ranking, entry: Record) -> None:
    creatures = population.creatures
    status, nodes = population.status[0], 0
    for index in range(len(creatures)):
        nodes += count(nodes_of(creatures[index].genome))
    best = creatures[status.leader]
    copy_record(entry.best, best.genome)
    copy_record(entry.parent, status.leader_parent)
    entry.has_parent = status.has_parent
    copy_record(entry.middle, creatures[at_percentile(by_progress, 50)].genome)
    copy_record(entry.worst, creatures[at_percentile(by_progress, 0)].genome)
    entry.score, entry.merit, entry.wins = best.marks.progress, _merit(best), best.marks.wins
    entry.p90 = creatures[at_percentile(by_progress, 90)].marks.progress
    entry.p75 = creatures[at_percentile(by_progress, 75)].marks.progress
    entry.median = creatures[at_percentile(by_progress, 50)].marks.progress
    entry.p25 = creatures[at_percentile(by_progress, 25)].marks.progress
    entry.p10 = creatures[at_percentile(by_progress, 10)].marks.progress
    entry.nodes, entry.wires, entry.mean_nodes = count(nodes_of(best.genome)), best.genome.wires, nodes / len(creatures)
    entry.restarts = status.restarts
    for sample in range(SAMPLES):
        marks = creatures[by_progress[sample * (len(creatures) - 1) // (SAMPLES - 1)]].marks
        entry.sample_progress[sample], entry.sample_x[sample] = marks.progress, marks.x


@kernel
def select(
    rules: Rules,
    course: Course,
    population: Population,
    nursery: Nursery,
    mind: Mind,
    generation: int,
    entries: Entries,
) -> None:
    """Takes in the young, ranks everyone, fills in `entries[0]` and decides who breeds next."""
    creatures, status, stream, entry = population.creatures, population.status[0], mind.stream, entries[0]
    open_stream(stream, rules.seed, generation, _SELECTION_STREAM)
    for job in range(job_count(population)):
        if nursery.viable[job]:
            place = population.culled[job] if status.phase == BREEDING else job
            copy_record(creatures[place], nursery.creatures[job])
            for level in range(rules.trained):
                population.mistakes[place, level] = nursery.mistakes[job, level]

    for index in range(len(creatures)):
        nursery.keys[index] = int(creatures[index].marks.progress * WHOLE)
    rank(nursery.keys, stream, nursery.by_progress, nursery.space)
    is_new_leader = _find_leader(population, nursery.by_progress, generation)
    _describe(population, nursery.by_progress, entry)
    entry.won = entry.wins == rules.trained
    if is_new_leader:
        _examine_leader(rules, course, mind, entry.best, status)
    entry.unseen, entry.unseen_wins = status.unseen, status.unseen_wins

    best_key = _selection_key(rules, creatures[0])
    for index in range(len(creatures)):
        nursery.keys[index] = _selection_key(rules, creatures[index])
        best_key = max(best_key, nursery.keys[index])
        if rules.tune[1]:
            nursery.keys[index] += int(uniform(stream) * rules.tune[1] * _MISTAKE) - int(
                rules.tune[3] * _MISTAKE * (generation - creatures[index].marks.born)
            )
    if rules.coached:
        rank(nursery.keys, stream, population.ranking, nursery.space)
    else:
        for place in range(len(creatures)):
            population.ranking[place] = nursery.by_progress[place]
    _choose_survivors(rules, population, nursery.survives, stream)

    if status.phase != BREEDING or best_key > status.best_key:
        status.best_key, status.stalled = best_key, 0
    else:
        status.stalled += 1
    restarts = 0 < rules.restart_after <= status.stalled and not entry.won
    status.phase = BIRTH if restarts else BREEDING
    status.restarts += restarts


@kernel
def advance(
    rules: Rules,
    course: Course,
    population: Population,
    nursery: Nursery,
    mind: Mind,
    generation: int,
    entries: Entries,
    stop_at_win: bool,
) -> int:
    for done in range(len(entries)):
        raise_creatures(rules, course, population, nursery, mind, generation + done, 0, job_count(population))
        select(rules, course, population, nursery, mind, generation + done, entries[done:])
        if stop_at_win and entries[done].won:
            return done + 1
    return len(entries)
