"""Classic SorcerAI as an environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from neurocade._arguments import one_of
from neurocade.gym._env import RENDER_MODES, Frame, GameEnv, Info, checked_action, checked_mode, game_seed
from neurocade.gym._sorcerai_frame import sorcerai_frame
from sandbox.games.sorcerai.bonus import PURE
from sandbox.games.sorcerai.gems import GEMS, POLISHES, SHAPES, SIZES, VALUES, Gems
from sandbox.games.sorcerai.recipe import CAULDRON_SIZE, SPELL_SLOTS
from sandbox.games.sorcerai.rules import CELLS, EMPTY, TURNS, Game, new_game
from sandbox.games.sorcerai.settings import STAKES

_QUEUE_SHOWN = 8
_MOST_NEEDED, _MOST_BONUS = 100, 10  # points that read as 1
_FIGURES = np.array([(*(trait.number for trait in gem), gem.value) for gem in GEMS])
_SCALED = (_FIGURES / (SIZES[-1].number, POLISHES[-1].number, SHAPES[-1].number, max(VALUES))).astype(np.float32)
_FACTS = _SCALED.shape[1] + 1


class SorcerAIEnv(GameEnv):
    """A Classic run at a `stake`: "standard", "hard" or "master". A seed deals the same run as in the window.

    A step is one cast, and the action is four cells, from 0 to 15. A cell named twice counts once, and an empty one
    stands for the next that has a gem, so every action is legal. Each Ante passed earns 1.
    The observation is a dictionary of what a player sees. A gem is its size, polish, shape and value, each over the
    greatest, and whether the bonus names it.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 (as Gymnasium declares it)

    _game: Game

    def __init__(self, stake: str = "standard", render_mode: str | None = None) -> None:
        self._stake, self.render_mode = one_of("stake", stake, STAKES), checked_mode(render_mode)
        self.action_space = spaces.MultiDiscrete([CELLS] * CAULDRON_SIZE)
        self.observation_space = spaces.Dict(
            grid=spaces.Box(0, 1, (CELLS, _FACTS), np.float32),
            held=spaces.Box(0, 1, (SPELL_SLOTS, CAULDRON_SIZE, _FACTS), np.float32),
            queue=spaces.Box(0, 1, (_QUEUE_SHOWN, _FACTS), np.float32),
            bonus=spaces.Box(0, 1, (PURE + 1,), np.float32),
            needed=spaces.Box(-1, 1, (1,), np.float32),
            ante=spaces.Discrete(len(STAKES[self._stake])),
            turn=spaces.Discrete(TURNS),
        )

    def _begin(self, seed: int | None) -> tuple[Any, Info]:
        self._game = new_game(game_seed(self.np_random, seed), self._stake)
        return self._observation(), self._info()

    def _act(self, action: Any) -> tuple[Any, float, bool, Info]:
        named = checked_action(action, (CAULDRON_SIZE,), CELLS, f"{CAULDRON_SIZE} cells from 0 to {CELLS - 1}")
        filled, passed = np.array(self._game.allowed_cells), self._passed()
        self._game = self._game.cast(list(dict.fromkeys(filled[filled.searchsorted(named) % len(filled)].tolist())))
        return self._observation(), float(self._passed() - passed), self._game.over, self._info()

    def _draw(self) -> Frame:
        return sorcerai_frame(self._game)

    def _observation(self) -> dict[str, Any]:
        game, bonus = self._game, np.zeros(PURE + 1, np.float32)
        if game.bonus:
            bonus[game.bonus.kind] = game.bonus.points / _MOST_BONUS
        held = [()] * (SPELL_SLOTS - len(game.held)) + [each.gems for each in game.held]
        return {
            "grid": self._rows(game.grid, CELLS),
            "held": np.stack([self._rows(gems, CAULDRON_SIZE) for gems in held]),
            "queue": self._rows(game.queue[:_QUEUE_SHOWN], _QUEUE_SHOWN),
            "bonus": bonus,
            "needed": np.array([game.needed / _MOST_NEEDED], np.float32).clip(-1, 1),
            "ante": np.int64(game.ante),
            "turn": np.int64(game.turn),
        }

    def _rows(self, gems: Gems, count: int) -> NDArray[np.float32]:
        rows, bonus = np.zeros((count, _FACTS), np.float32), self._game.bonus
        for place, gem in enumerate(gems):
            if gem != EMPTY:
                rows[place] = *_SCALED[gem], bool(bonus and bonus.matches(gem))
        return rows

    def _passed(self) -> int:
        return sum(result.passed for result in self._game.ante_results)

    def _info(self) -> Info:
        return {"score": self._game.score, "won": self._game.won}
