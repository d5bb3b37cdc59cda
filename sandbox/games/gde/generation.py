"""One generation of GDE creatures, as kernels."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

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
from sandbox.games.gde.wired_mutation import cut_loose_ends, mutate_wired
from sandbox.training.contract import ENTRY_FIELDS, Entries
from sandbox.training.jit import Record, inner, kernel
from sandbox.training.selection import Ranking, at_percentile, cubic_survivor, rank, tournament_winner
from sandbox.training.streams import Stream, below, open_stream, uniform

BIRTH, BREEDING, RESCORING = range(3)  # what the next generation does
SAMPLES = 64
WHOLE = 1 << 23  # progress as a whole number: fine enough to tell one tick on the longest level
_MISTAKE = 1 << 10
_SELECTION_STREAM = -1

MARKS = np.dtype(
    [
        ("progress", np.float64),  # the mean share of the training levels that it covers
        ("x", np.int64),  # where it ends on the first level
        ("wins", np.int64),
        ("mistakes", np.int64),
        ("born", np.int64),
        ("has_parent", np.int64),
    ]
)
CREATURE = np.dtype([("genome", GENOME), ("parent", GENOME), ("marks", MARKS)])
STATUS = np.dtype([(name, np.int64) for name in ("phase", "best_key", "stalled", "restarts", "leader")])
ENTRY = np.dtype(
    [
        *ENTRY_FIELDS,
        *((name, np.float64) for name in ("p90", "p75", "median", "p25", "p10", "unseen", "mean_nodes")),
        *((name, np.int64) for name in ("nodes", "wires", "wins", "unseen_wins", "restarts")),
        ("best", CREATURE),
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
    ranking: Ranking  # as selection sees them
    survivors: Ranking  # each half in order of rank
    culled: Ranking
    status: NDArray[Any]


class Nursery(NamedTuple):
    """What a generation works in before `select` makes it count."""

    creatures: NDArray[Any]
    keys: NDArray[np.int64]
    by_progress: Ranking
    survives: NDArray[np.bool_]
    space: NDArray[np.int32]


@inner
def job_count(population: Population) -> int:
    return len(population.culled) if population.status[0].phase == BREEDING else len(population.creatures)


@inner
def _mutate(genome: Record, rules: Rules, course: Course, mind: Mind, stream: Stream) -> None:
    if not rules.wired and below(stream, TIDY_ONE_IN) == 0:
        lose_about_half(genome, idle_nodes(course, rules.trained, genome, mind), stream)
    for _ in range(MOST_MUTATIONS):
        if rules.wired:
            mutate_wired(genome, stream)
        else:
            mutate_classically(genome, stream)
        if uniform(stream) >= rules.mutation_rate:
            break
    if rules.wired:
        cut_loose_ends(genome)
    else:
        tie_loose_ends(genome, stream)


@inner
def _examine(course: Course, genome: Record, mind: Mind, first: int, last: int, coached: bool, marks: Record) -> None:
    forget(mind)
    progress, wins, mistakes = 0.0, 0, 0
    for level in range(first, last):
        if coached:
            x, fatal_choices = play_coached(course, genome, mind, level)
            mistakes += fatal_choices
        else:
            x = play_from(course, genome, mind, course.levels[level, START])
        progress += min(x / course.levels[level, FINISH], 1.0)
        wins += x >= course.levels[level, FINISH]
        if level == first:
            marks.x = x
    marks.progress, marks.wins, marks.mistakes = progress / max(last - first, 1), wins, mistakes


@kernel
def raise_creatures(
    rules: Rules,
    course: Course,
    population: Population,
    young: NDArray[Any],
    mind: Mind,
    generation: int,
    first: int,
    last: int,
) -> None:
    """Makes and scores `young[first:last]`."""
    phase, stream = population.status[0].phase, mind.stream
    for job in range(first, last):
        open_stream(stream, rules.seed, generation, job)
        child = young[job]
        if phase == RESCORING:
            copy_record(child, population.creatures[job])
        else:
            child.marks.born, child.marks.has_parent = generation, phase == BREEDING
            if phase == BIRTH:
                be_born(child.genome, stream)
                copy_record(child.parent, child.genome)
            else:
                place = tournament_winner(len(population.survivors), int(rules.tune[0]), stream) if rules.elitist else job
                copy_record(child.parent, population.creatures[population.survivors[place]].genome)
                copy_record(child.genome, child.parent)
                _mutate(child.genome, rules, course, mind, stream)
            sort_wires(child.genome)
        _examine(course, child.genome, mind, 0, rules.trained, rules.coached, child.marks)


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
def _describe(population: Population, by_progress: Ranking, entry: Record) -> None:
    creatures = population.creatures
    nodes, leader = 0, by_progress[0]
    for index in by_progress:
        nodes += count(nodes_of(creatures[index].genome))
        if _merit(creatures[index]) > _merit(creatures[leader]):
            leader = index
    population.status[0].leader = leader
    best = creatures[leader]
    copy_record(entry.best, best)
    copy_record(entry.middle, creatures[at_percentile(by_progress, 50)].genome)
    copy_record(entry.worst, creatures[at_percentile(by_progress, 0)].genome)
    entry.score, entry.merit, entry.wins = best.marks.progress, _merit(best), best.marks.wins
    entry.p90 = creatures[at_percentile(by_progress, 90)].marks.progress
    entry.p75 = creatures[at_percentile(by_progress, 75)].marks.progress
    entry.median = creatures[at_percentile(by_progress, 50)].marks.progress
    entry.p25 = creatures[at_percentile(by_progress, 25)].marks.progress
    entry.p10 = creatures[at_percentile(by_progress, 10)].marks.progress
    entry.nodes, entry.wires, entry.mean_nodes = count(nodes_of(best.genome)), best.genome.wires, nodes / len(creatures)
    entry.restarts = population.status[0].restarts
    for sample in range(SAMPLES):
        marks = creatures[by_progress[sample * (len(creatures) - 1) // (SAMPLES - 1)]].marks
        entry.sample_progress[sample], entry.sample_x[sample] = marks.progress, marks.x


@kernel
def select(
    rules: Rules, course: Course, population: Population, nursery: Nursery, mind: Mind, generation: int, entries: Entries
) -> None:
    """Takes in the young, ranks everyone, fills in `entries[0]` and decides who breeds next."""
    creatures, status, stream, entry = population.creatures, population.status[0], mind.stream, entries[0]
    open_stream(stream, rules.seed, generation, _SELECTION_STREAM)
    for job in range(job_count(population)):
        copy_record(creatures[population.culled[job] if status.phase == BREEDING else job], nursery.creatures[job])

    for index in range(len(creatures)):
        nursery.keys[index] = int(creatures[index].marks.progress * WHOLE)
    rank(nursery.keys, stream, nursery.by_progress, nursery.space)
    _describe(population, nursery.by_progress, entry)
    entry.won = entry.wins == rules.trained
    unseen = nursery.creatures[0].marks
    _examine(course, entry.best.genome, mind, rules.trained, len(course.levels), False, unseen)
    entry.unseen, entry.unseen_wins = unseen.progress, unseen.wins

    best_key = _selection_key(rules, creatures[0])
    for index in range(len(creatures)):
        nursery.keys[index] = _selection_key(rules, creatures[index])
        best_key = max(best_key, nursery.keys[index])
        if rules.tune[1]:
            nursery.keys[index] += int(uniform(stream) * rules.tune[1] * _MISTAKE) - int(rules.tune[3] * _MISTAKE * (generation - creatures[index].marks.born))
    rank(nursery.keys, stream, population.ranking, nursery.space)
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
        raise_creatures(rules, course, population, nursery.creatures, mind, generation + done, 0, job_count(population))
        select(rules, course, population, nursery, mind, generation + done, entries[done:])
        if stop_at_win and entries[done].won:
            return done + 1
    return len(entries)
