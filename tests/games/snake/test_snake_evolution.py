import numpy as np
import pytest

from levels.maze import Maze
from sandbox.games.snake import exam, scoring
from sandbox.games.snake.evolution import SnakeEvolution
from sandbox.games.snake.learners import leader_test
from sandbox.games.snake.play import RESULT, TEST_ROUNDS, EarlyStop, Round
from sandbox.games.snake.players import SnakePlayer
from sandbox.games.snake.replay import Generation, SnakeReplay
from sandbox.games.snake.rules import Fate, body_of
from sandbox.games.snake.settings import SnakeSettings, parse_board
from sandbox.storage.errors import UserError
from sandbox.training.run import Goal, Run
from tests.snake_kit import follow, trained, winner


def played_out(replay):
    replay.seek(10_000)
    games, results = replay.games, np.zeros((len(replay.games), 1), RESULT)
    for name, values in {
        "fate": games["fate"],
        "apples": games["length"] - 3,
        "steps": games["steps"],
        "area": games["width"] * games["height"],
        "closer": games["closer"],
        "further": games["moved"] - games["closer"],
    }.items():
        results[name][:, 0] = values
    return results


def test_best_learns_to_fill_the_board_and_a_larger_one():
    run = trained(200)
    results = [exam.examine(SnakePlayer.of(run), [Maze.open_board(side, side)], 40, 5) for side in (10, 14)]
    assert run.won and all(exam.summary(each)["perfect_rate"] >= 0.9 for each in results)


def test_no_parity_learns_to_win_most_games():
    run = trained(300, "no-parity")
    results = exam.examine(SnakePlayer.of(run), [Maze.open_board(10, 10)], 200, 5)
    assert exam.summary(results)["perfect_rate"] >= 0.8


@pytest.mark.parametrize("in_mazes", [False, True])
@pytest.mark.parametrize("quick_champion", [False, True])
def test_only_a_quick_champion_may_be_less_sure(quick_champion, in_mazes):
    def merit(losses, steps):
        results, test = np.zeros(300, RESULT), SnakeEvolution(settings).state["test"][0]
        results["fate"], results["apples"], results["steps"] = Fate.PERFECT, 97, steps
        results["area"], results["most_apples"] = 100, 97
        results["fate"][300 - losses :] = Fate.STARVED
        leader_test.mark(settings, 1, results, test, in_mazes)
        return test["merit"]

    settings = SnakeSettings.of(quick_champion=quick_champion)
    assert (merit(losses=2, steps=1800) > merit(losses=0, steps=2300)) == quick_champion


def test_a_leader_without_memory_is_the_centre_and_one_with_it_lags():
    forgetful, steady = (trained(60, leader_games=games, population=8).state for games in (0, 40))
    assert np.array_equal(forgetful["centre"], steady["centre"])
    assert np.allclose(forgetful["average"], forgetful["centre"], atol=1e-6)
    assert not np.allclose(steady["average"], steady["centre"], atol=0.01)


def test_classic_needs_mutation():
    clones, mutants = trained(150, "classic", mutation=0), trained(150, "classic")
    assert clones.history["weight_spread"][-1] < 0.01 < 0.1 < mutants.history["weight_spread"][-1]
    assert clones.history["distinct_games"][-1] == 0
    assert clones.score < 6 < 12 < mutants.score


def test_hidden_food_is_harder_to_find():
    assert trained(40, food=False).score < trained(40).score / 2


@pytest.mark.parametrize(
    "run", [lambda: trained(25, "classic"), lambda: trained(25, breeding="genetic"), winner, lambda: trained(200)]
)
def test_kept_snakes_replay_exactly_as_they_scored(run):
    run = run()
    for row in (0, len(run.history) // 2, len(run.history) - 1):
        generation = Generation(run, row)
        kept = list(generation.ranks)
        assert scoring.fitness(run.settings, played_out(generation.replay(kept))).tolist() == [
            generation.fitness[member] for member in kept
        ]
        assert played_out(generation.leader_replay())["steps"] == generation.entry["typical_steps"]
    everyone = played_out(generation.replay(generation.members(1000)))
    assert len(everyone) == run.settings.population
    assert everyone["steps"].max() == generation.entry["longest_steps"]
    assert np.mean(everyone["fate"] == Fate.SELF) == generation.entry["self"]
    assert scoring.fitness(run.settings, everyone).max() == generation.entry["fitness"][0]


def test_a_generation_replays_under_the_settings_that_it_had():
    run = Run(before := trained(5, "classic"))
    run.change(before.settings.changed(patience=1, mutation=1))
    after = run.train(Goal(70))
    run.close()
    old, same = (Generation(each, 4).replay(list(range(10))) for each in (before, after))
    assert played_out(old).tolist() == played_out(same).tolist()
    assert after.history["strayed"][5:].mean() > 0.5


def test_the_score_comes_from_unseen_games_that_did_not_pick_the_champion():
    run = trained(25, "classic")
    champion = run.champion
    unseen = Round.on([Maze.open_board(10, 10)], run.settings.seed, TEST_ROUNDS + int(champion["tested_in"]))
    games = [SnakeReplay(run.settings, champion["champion"], unseen, each, EarlyStop()) for each in range(24)]
    apples = np.array([played_out(each)["apples"].item() for each in games])
    assert champion["score"] == apples[:8].mean() and champion["merit"] == apples[8:].sum() / 17


def test_testing_takes_a_small_share_of_a_long_run():
    games = untested = tests = 0
    for generation in range(1, 3000):
        size = leader_test.games_due(generation, games, untested, has_won=generation > 120)
        games, untested, tests = games + 96, 96 + (0 if size else untested), tests + size
    assert 0.05 < tests / games < 0.1


def test_a_win_shows_a_perfect_game():
    run = winner()
    assert played_out(Generation(run, run.history.champion_row).leader_replay())["fate"] == Fate.PERFECT


def test_a_stuck_strategy_begins_again_unless_told_not_to():
    stuck = {"food": False, "surroundings": False, "population": 8}
    assert trained(30, restart_after=10, **stuck).state["search"]["attempt"] == 2
    assert trained(35, restart_after=0, **stuck).state["search"]["attempt"] == 0


def test_seeking_back_and_forth_gives_the_same_game():
    generation = Generation(trained(200), 199)
    straight, jumping = generation.leader_replay(), generation.leader_replay()
    for tick in (900, 5, 650, 649, 1000, 401):
        while not jumping.seek(tick, seconds=0):
            pass
    straight.seek(401)
    assert body_of(jumping.games[0]).tolist() == body_of(straight.games[0]).tolist()


@pytest.mark.parametrize("board", [(6, 6), (9, 5)])
def test_records_are_the_exam_and_obey_the_rules(board):
    paper = SnakePlayer.of(winner()), [Maze.open_board(*board)], 30, 4
    results, records = exam.examine(*paper, threads=2), list(exam.records(*paper))
    assert [len(follow(each).body) - 3 for each in records] == results["apples"].tolist()
    assert len({str(each["foods"]) for each in records}) > 20


@pytest.mark.parametrize(
    ("preset", "changes", "reason"),
    [
        ("best", {"mutation": 0}, "learns only from its mutations"),
        ("best", {"population": 9}, "even population"),
        ("best", {"apple_reward": 0, "perfect_reward": 0}, "every reward"),
        ("classic", {"safety": False, "food_line": False}, "no senses"),
        ("best", {"width": 41}, "from 5 to 40"),
    ],
)
def test_what_cannot_work_is_refused(preset, changes, reason):
    with pytest.raises(UserError, match=reason):
        SnakeSettings.of(preset, **changes)


def test_best_takes_flood_fill_on_odd_boards_only():
    assert [len(SnakeSettings.of(height=side).senses) for side in (10, 11)] == [19, 21]


@pytest.mark.parametrize("text", ["", "10", "4x10", "10x41", "10x10x10", "-5x5", "tenxten"])
def test_a_bad_board_is_refused(text):
    with pytest.raises(UserError, match="WIDTHxHEIGHT"):
        parse_board(text)


@pytest.mark.parametrize("preset", SnakeSettings.presets)
def test_a_long_history_stays_small(preset):
    assert SnakeEvolution(SnakeSettings.of(preset)).entry.itemsize * 2500 < 20e6
