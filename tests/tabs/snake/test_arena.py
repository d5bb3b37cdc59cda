import numpy as np
import pytest

from editors.network.graph import Decision, NodeKind
from levels.maze import Maze
from sandbox.games.snake.evolution import SnakeEvolution
from sandbox.games.snake.network import genome_size, layers_of
from sandbox.games.snake.play import EarlyStop, Round
from sandbox.games.snake.replay import Generation, SnakeReplay
from sandbox.games.snake.settings import MOVES, SnakeSettings
from sandbox.tabs.snake import exports
from sandbox.tabs.snake.diagram import activity_of, graph_of
from sandbox.tabs.snake.scene import BoardState
from sandbox.training.run import Goal, train
from sandbox.training.snapshot import Snapshot
from tests.snake_kit import trained


@pytest.fixture
def tab(open_window):
    return open_window("snake").page.tab


@pytest.mark.parametrize(
    ("preset", "hidden", "outputs"),
    [
        ("best", 8, ["score"]),
        ("classic", 6, ["straight", "turn"]),
        ("classic", 0, ["straight", "turn"]),
        ("classic-3", 6, ["left", "straight", "right"]),
        ("classic-3", 0, ["left", "straight", "right"]),
    ],
)
def test_the_picture_has_the_networks_own_outputs_and_its_wires_add_up_to_them(qapp, tmp_path, preset, hidden, outputs):
    run = trained(60, preset, hidden=hidden, population=40)
    replay = Generation(run, run.history.champion_row).leader_replay()
    graph, layers = graph_of(run.settings, replay.genomes[0]), layers_of(run.settings, replay.genomes[0])
    drawn = [node for node in graph.nodes if node.kind is NodeKind.OUTPUT]
    assert [node.label for node in drawn] == outputs
    moves = set()
    for tick in range(min(60, run.champion["typical_steps"])):
        replay.seek(tick)
        scene = BoardState.of_replay(replay)
        values, decision = activity_of(scene.sensed)
        sums = np.array([sum(w.weight * values[w.source] for w in graph.wires if w.target == end.id) for end in drawn])
        expected = sums + layers.output_biases if hidden else np.tanh(sums + layers.hidden_biases)
        assert values[drawn[0].id :] == pytest.approx(expected, abs=1e-3)
        assert decision.label == MOVES[scene.turn + 1]
        assert outputs[decision.output] in (decision.label, "score", "turn" * bool(scene.turn))
        rejected = {move for move in MOVES if move in decision.note}
        assert rejected == (set(MOVES) - {decision.label} if outputs == ["score"] else set())
        moves.add(decision.label)
    assert len(moves) > 1
    exports.save_network(tmp_path / "network.svg", run)
    text = (tmp_path / "network.svg").read_text()
    assert [name for name in ("score", *MOVES) if f">{name}<" in text] == [each for each in outputs if each != "turn"]


def test_of_equal_outputs_the_move_that_is_made_is_lit():
    settings = SnakeSettings.of("classic-3")
    games = Round.on([Maze.open_board(10, 10)], 1, 0)
    replay = SnakeReplay(settings, np.zeros(genome_size(settings)), games, 0, EarlyStop())
    assert activity_of(BoardState.of_replay(replay).sensed)[1] == Decision(1, "straight")


def test_the_snake_of_the_generation_on_show_is_not_called_champion(tab):
    tab.session.open(trained(12))
    tab.state.go_to(5)
    assert tab.arena.board.picture.title == "Leader of generation 5"
    assert "champion" not in (tab.arena.board.toolTip() + tab.arena.board.picture.subtitle).lower()


@pytest.mark.parametrize("breeding", ["strategy", "genetic", "averaging"])
def test_an_old_generation_shows_the_snakes_that_it_had_then(breeding):
    then = train(Snapshot(SnakeEvolution, SnakeSettings.of(breeding=breeding, population=60)), Goal(7))
    originals = {member: genome.copy() for member, genome in Generation(then, 6).genomes.items()}
    now = train(then, Goal(30))
    for snapshot in (then, now):
        generation = Generation(snapshot, 6)
        assert generation.number == 7 and generation.genomes
        assert all(np.array_equal(genome, originals[member]) for member, genome in generation.genomes.items())
