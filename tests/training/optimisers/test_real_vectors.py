import numpy as np
import pytest

from sandbox.training.optimisers.averaging import Averaging, couples
from sandbox.training.optimisers.descent import DescentRule, descend
from sandbox.training.optimisers.genetic import GeneticAlgorithm
from sandbox.training.optimisers.strategy import EvolutionStrategy, centred_ranks
from sandbox.training.streams import new_stream

GENES = 12
TARGET = np.linspace(-2, 2, GENES)

# A problem that is no game: find a wave's height and three harmonics from forty points on it.
ANGLES = np.linspace(0, 2 * np.pi, 40, endpoint=False)
HARMONICS = np.array([np.ones(40), np.sin(ANGLES), np.cos(2 * ANGLES), np.sin(3 * ANGLES)])
WAVE = np.array([0.5, -1.5, 2.0, 0.75])


def fit(population):
    return -np.abs(population @ HARMONICS - WAVE @ HARMONICS).mean(axis=-1)


every_optimiser = pytest.mark.parametrize("kind", [EvolutionStrategy, Averaging, GeneticAlgorithm])


@every_optimiser
def test_one_loop_serves_every_optimiser_and_its_state_is_all_that_it_knows(kind):
    optimiser = kind(members=40, genes=len(WAVE))
    for step in range(1, 250):
        ask = optimiser.begin if step == 1 else optimiser.ask
        population = ask(sigmas=np.full(len(WAVE), 0.1), stream=new_stream(3, step))
        optimiser.tell(fitness=fit(population), rates=0.03, step=step)
    assert population.mean(axis=0) == pytest.approx(WAVE, abs=0.1)
    resumed = kind(40, len(WAVE))
    for name, array in optimiser.state.items():
        resumed.state[name][:] = array
    assert np.array_equal(resumed.ask(0.1, new_stream(1)), optimiser.ask(0.1, new_stream(1)))


@every_optimiser
def test_a_gene_without_a_sigma_stays_and_too_few_fitnesses_are_refused(kind):
    optimiser = kind(40, 2)
    assert optimiser.ask([1, 0], new_stream(1)).any(axis=0).tolist() == [True, False]
    with pytest.raises(ValueError, match="one fitness"):
        optimiser.tell(np.zeros(39), 0.1, 1)


@pytest.mark.parametrize("ranking", [[0, 1, 2, 4], [0, 1, 1, 2], [0.5, 3.2, 1.0, 9.9]])
def test_what_is_no_ranking_is_refused(ranking):
    with pytest.raises(ValueError, match="a ranking of all"):
        GeneticAlgorithm(4, 2).tell(np.array(ranking))


def test_the_strategy_fits_a_wave():
    strategy = EvolutionStrategy(30, len(WAVE))
    for step in range(1, 250):
        strategy.tell(fit(strategy.ask(0.2, new_stream(3, step))), 0.03, step)
    assert strategy.state["centre"] == pytest.approx(WAVE, abs=0.1)


@pytest.mark.parametrize("kind", [Averaging, GeneticAlgorithm])
def test_breeding_fits_a_wave_and_keeps_its_best(kind):
    optimiser = kind(40, len(WAVE))
    population = optimiser.begin(1, new_stream(1))
    for generation in range(80):
        ranking = np.argsort(-fit(population))
        best = population[ranking[0]].copy()
        optimiser.tell(ranking)
        population = optimiser.ask(0.1, new_stream(5, generation))
        assert (population[0] == best).all()
    assert population[0] == pytest.approx(WAVE, abs=0.1)


def test_descent_fits_a_wave():
    assert descend(np.zeros(len(WAVE)), HARMONICS.T, WAVE @ HARMONICS, DescentRule(0.05, 50)).weights == pytest.approx(
        WAVE
    )


@every_optimiser
def test_asking_changes_no_state(kind):
    optimiser = kind(10, GENES)
    before = {name: array.copy() for name, array in optimiser.state.items()}
    assert optimiser.ask(0.5, new_stream(1)).any()
    assert all((optimiser.state[name] == array).all() for name, array in before.items())


def test_samples_are_mirrored_and_spread_by_each_genes_sigma():
    centre, sigmas = TARGET.astype(np.float32), np.linspace(0.1, 1, GENES)
    population = EvolutionStrategy(2000, GENES).ask(sigmas, new_stream(2), centre)
    assert np.allclose(population[::2] + population[1::2], 2 * centre, atol=1e-5)
    assert population.std(axis=0) == pytest.approx(sigmas, rel=0.1)


def test_each_gene_moves_by_its_own_rate_and_one_without_a_sigma_stays():
    strategy = EvolutionStrategy(200, 3)
    strategy.tell(strategy.ask([0.1, 0.1, 0], new_stream(1)).sum(axis=1), [0.5, 0.25, 1], 1)
    assert strategy.state["centre"] == pytest.approx([0.5, 0.25, 0])


def test_the_strategy_refuses_sizes_that_its_kernels_would_overrun():
    with pytest.raises(ValueError, match="even"):
        EvolutionStrategy(5, GENES)
    with pytest.raises(ValueError, match="one fitness"):
        EvolutionStrategy(4, GENES).tell(np.zeros(3), 0.1, 1)
    with pytest.raises(ValueError, match="broadcast"):
        EvolutionStrategy(4, GENES).ask(np.ones(GENES - 1), new_stream(1))


def test_equals_share_a_rank_weight():
    assert centred_ranks(np.array([7.0, 1, 7, 900, 3])).tolist() == [0.125, -0.5, 0.125, 0.5, -0.25]


def test_of_ten_the_best_four_stay_and_each_pair_has_one_child():
    averaging, ranking = Averaging(10, GENES), np.arange(10)[::-1]
    best = averaging.begin(1, new_stream(1))[ranking[:4]]
    averaging.tell(ranking)
    expected = [*best, *((best[first] + best[second]) / 2 for first in range(4) for second in range(first + 1, 4))]
    assert np.allclose(averaging.ask(0, new_stream(4)), expected)
    children = averaging.ask(0.3, new_stream(4))
    assert (children[:4] == best).all() and (children[4:] - expected[4:]).std() == pytest.approx(0.3, rel=0.25)


@pytest.mark.parametrize("count", [4, 5, 11, 96, 1000])
def test_any_population_gets_distinct_couples(count):
    assert len(set(couples(count))) == count
