"""The commands of a game that brings none of its own."""

from collections import Counter
from typing import Any

import click

import neurocade
from sandbox import games
from sandbox.cli.options import options, settings_options, take_settings, training_options
from sandbox.cli.training import train_and_report
from sandbox.storage.errors import UserError


def plug_in_commands(name: str) -> click.Group:
    game = games.find_game(name)
    group = click.Group(name, help=games.GAMES[name].summary)
    levels_argument = click.argument("level_names", metavar="LEVEL...", nargs=-1, required=True)
    keep_going_option = click.option("--keep-going", is_flag=True, help="Do not stop at the first win.")

    @group.command()
    @options(*[levels_argument] * bool(game.level_files), *[keep_going_option] * game.stops_at_win)
    @training_options
    @settings_options(game.settings_type)
    def train(level_names: tuple[str, ...] = (), **given: Any) -> None:
        """Evolve a population, for 10 seconds unless told otherwise. Ctrl-C saves and exits."""
        train_and_report(neurocade.TrainingRun(name, level_names, **take_settings(game.settings_type, given)), **given)

    flags = Counter(["--help", *(flag for parameter in train.params for flag in parameter.opts)])
    if taken := [flag for flag, count in flags.items() if count > 1]:
        raise UserError(f"The game {name} has a setting called {taken[0][2:]}, but `train` needs {taken[0]} itself.")
    return group
