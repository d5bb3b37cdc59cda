"""One's own battle and SorcerAI bots."""

import functools

import pytest

from neurocade import BattleRun, TrainingRun, play_battles, play_sorcerai
from sandbox.games.snake.battle.export import battlesnake_module
from sandbox.games.sorcerai import bots
from sandbox.games.sorcerai.rules import new_game


@functools.cache
def champion(seed=1):
    return BattleRun(population=16, seed=seed).train(generations=16)


def exported(run):
    module = {}
    exec(battlesnake_module(run._snapshot.champion["leader"]), module)
    return module["move"]


def greedy(view):
    return sorted(view.gems, key=lambda cell: view.gems[cell].value, reverse=view.glass)[: view.room]


@pytest.mark.parametrize(("against", "snakes"), [("hungry", 2), ("hungry", 4), ("careful", 3), ("run", 2)])
def test_an_exported_champion_does_just_as_well_as_the_champion(against, snakes):
    rival, options = champion(2) if against == "run" else against, {"snakes": snakes, "games": 5, "seed": 9}
    result = play_battles(champion(), rival, **options)
    assert play_battles(exported(champion()), rival, **options) == result
    assert result.wins + result.draws + result.losses == 5 and result.win_rate == result.wins / 5
    if against == "run":
        assert play_battles(champion(), exported(rival), **options) == result


def test_a_bot_gets_battlesnakes_game_state_and_its_moves_count():
    def climber(state):
        states.append(state)
        return "up"

    states = []
    assert play_battles(climber, "careful", snakes=3, games=1).losses == 1
    heads, first = [state["you"]["head"] for state in states], states[0]
    assert [state["turn"] for state in states] == list(range(len(states)))
    assert heads == [{"x": heads[0]["x"], "y": y} for y in range(heads[0]["y"], 11)]
    assert first["you"] == first["board"]["snakes"][0] and len(first["board"]["snakes"]) == 3
    assert (first["you"]["length"], first["you"]["health"], len(first["board"]["food"])) == (3, 100, 4)


def test_the_game_state_has_every_field_of_battlesnakes_api_and_carries_shouts():
    def shouter(state):
        states.append(state)
        return {"move": "up", "shout": f"turn {state['turn']}"}

    def types(value):
        if isinstance(value, dict):
            return {name: types(each) for name, each in value.items()}
        return [types(each) for each in value[:1]] if isinstance(value, list) else type(value)

    states = []
    play_battles(shouter, shouter, games=1)
    cell, looks = {"x": int, "y": int}, dict.fromkeys(["color", "head", "tail"], str)
    snake = dict.fromkeys(["id", "name", "latency", "shout", "squad"], str)
    snake |= {"health": int, "length": int, "body": [cell], "head": cell, "customizations": looks}
    settings = dict.fromkeys(["foodSpawnChance", "minimumFood", "hazardDamagePerTurn"], int)
    settings["royale"] = {"shrinkEveryNTurns": int}
    settings["squad"] = dict.fromkeys(
        ["allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength"], bool
    )
    ruleset = {"name": str, "version": str, "settings": settings}
    assert types(states[0]) == {
        "game": {"id": str, "ruleset": ruleset, "map": str, "timeout": int, "source": str},
        "turn": int,
        "board": {"width": int, "height": int, "food": [cell], "hazards": [], "snakes": [snake]},
        "you": snake,
    }
    heard = [[each["shout"] for each in state["board"]["snakes"]] for state in states[:4]]
    assert heard == [["", ""]] * 2 + [["turn 0", "turn 0"]] * 2


def test_built_in_bots_can_meet():
    assert play_battles("careful", "hungry", games=20).win_rate > 0.6


@pytest.mark.parametrize("stake", ["standard", "apprentice"])
def test_ones_own_greedy_bot_does_just_as_the_built_in_one(stake):
    result = play_sorcerai(greedy, stake, games=3, seed=40)
    assert result == play_sorcerai("greedy", stake, games=3, seed=40)
    assert [each["score"] for each in result.each] == [bots.play("greedy", stake, seed).score for seed in (40, 41, 42)]


def test_the_view_shows_what_a_player_sees():
    views = []
    play_sorcerai(lambda view: (views.append(view), greedy(view))[1], games=1, seed=7)
    game, (first, second) = new_game(7, "standard"), views[:2]
    assert repr(first) == "<SorcerAIView: Ante 1, turn 1, Stone, 25.0 needed>" and second.glass
    assert all(gem.value == gem.size**gem.polish + gem.shape for gem in first.gems.values())
    assert second.held == [[first.gems[cell] for cell in greedy(first)]] and len(second.gems) == 12
    assert first.likely_error([0, 5]) == game.imagined.likely_error(game.cauldron_of([0, 5])).middle
    assert [first.bonus([cell]) for cell in range(16)] == [game.bonus_for((gem,)) for gem in game.grid]


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda: play_battles(lambda state: {"move": "north"}), "up, down, left, right, not {'move': 'north'}"),
        (lambda: play_battles(lambda state: None), "not None"),
        (lambda: play_battles("sleepy"), "hungry, careful, lookahead"),
        (lambda: play_battles(3), "A player is a function"),
        (lambda: play_battles(BattleRun()), "no champion yet"),
        (lambda: play_battles("hungry", snakes=5), "from 2 to 4"),
        (lambda: play_sorcerai(lambda view: range(5)), r"\(standard-1, Ante 1, turn 1\). A Cauldron takes one to 4"),
        (lambda: play_sorcerai(lambda view: [0]), "turn 2.*on the grid"),
        (lambda: play_sorcerai(lambda view: [-1]), "on the grid"),
        (lambda: play_sorcerai(lambda view: None), "list of cells"),
        (lambda: play_sorcerai(lambda view: [view.gems[0]]), "list of cells"),
        (lambda: play_sorcerai("greedy", "easy"), "standard, hard"),
        (lambda: play_sorcerai("greedy", draft="best"), "no shop"),
    ],
)
def test_bad_input_names_its_cause(act, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        act()


@pytest.mark.parametrize("play", [play_battles, play_sorcerai])
def test_a_bots_own_error_reaches_its_author(play):
    with pytest.raises(ZeroDivisionError):
        play(lambda seen: 1 / 0)


def test_a_battle_run_can_be_given_by_its_file(tmp_path):
    run = BattleRun(population=4, games=1).train(generations=2)
    run.save(tmp_path / "b.ncrun")
    assert play_battles(tmp_path / "b.ncrun") == play_battles(str(tmp_path / "b.ncrun")) == play_battles(run)


@pytest.mark.parametrize("play", [play_battles, play_sorcerai])
def test_a_bot_whose_next_finds_nothing_is_not_taken_for_the_end_of_the_games(play):
    def bot(seen):
        next(turns)
        return greedy(seen) if play is play_sorcerai else "up"

    turns = iter(range(60))
    with pytest.raises(StopIteration):
        play(bot)


def test_a_battle_run_can_be_given_in_every_way_that_other_runs_can(tmp_path):
    run = BattleRun(population=4, games=1, snakes=3).train(generations=2)
    run.name = "Fang"
    kept, plain_file = run.save(), str(run.save(tmp_path / "fang"))
    for given in ("Fang", kept.stem, plain_file, TrainingRun.load(kept)):
        assert play_battles(given, games=9) == play_battles(run, games=9)
        assert play_battles("Hungry", given, games=9) == play_battles("hungry", run, games=9)
    with pytest.raises(ValueError, match="a run of snake, not of battle"):
        play_battles(TrainingRun("snake"))
