"""What entrants are called where a whole name is too long."""

from collections.abc import Sequence

from sandbox.games.snake.battle.match import Fighter


def short_names(fighters: Sequence[Fighter]) -> list[str]:
    """Each loses what follows its last dot, such as its generation, unless two would then be alike."""
    short = [each.name.rsplit(" · ", 1)[0] for each in fighters]
    return [name if short.count(name) == 1 else each.name for name, each in zip(short, fighters, strict=True)]
