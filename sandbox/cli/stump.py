"""`neurocade gde stump`"""

from typing import TYPE_CHECKING, Any

import click

from sandbox.cli.options import levels_argument, limit_options
from sandbox.cli.output import json_option, print_results
from sandbox.games.gde.stump.budget import GENERATIONS, SECONDS, SEEDS
from sandbox.scripting.console import load_kernels, progress_bar, warn
from sandbox.scripting.unsupported import warn_of_unsupported

if TYPE_CHECKING:
    from sandbox.games.gde.stump.match import Match

_HELP = f"""Say how long each LEVEL holds out against evolution: the median generations of {SEEDS} seeds.

The limits are for each seed. They default to {GENERATIONS} generations and {SECONDS:.0f} seconds, and only then is the
result kept as a record."""
_COLUMNS = ("level", "verdict", "seeds", "won", "median_generations", "stumped", "record", "why")


@click.command(help=_HELP)
@levels_argument
@click.option("--memory", is_flag=True, help="A rematch with creatures that can remember.")
@click.option("--long-sight", is_flag=True, help="A rematch with eyes that can look 24 cells ahead.")
@limit_options
@json_option
def stump(
    names: tuple[str, ...],
    memory: bool,
    long_sight: bool,
    generations: int | None,
    seconds: float | None,
    as_json: bool,
) -> None:
    from levels.bundled import find_level

    levels = [find_level(name) for name in names]
    for level in levels:
        warn_of_unsupported(level)
    from sandbox.games.gde.stump.match import Match, Opponent
    from sandbox.tabs.gde.level_records import level_records

    load_kernels("gde", as_json)
    level_records().failed.connect(lambda error: warn(f"The record could not be kept: {error}"))
    matches = (Match(level, Opponent(memory, long_sight)) for level in levels)
    results = (_result(match, generations or GENERATIONS, seconds or SECONDS, as_json) for match in matches)
    print_results(results, as_json, _COLUMNS)


def _result(match: "Match", generations: int, seconds: float, quiet: bool) -> dict[str, Any]:
    """A level that is not known to be winnable, or to be played truly, gets no match."""
    from sandbox.games.gde.solver.verdict import solve
    from sandbox.games.gde.stump.match import play_match
    from sandbox.games.gde.stump.reason import reason_for
    from sandbox.games.gde.stump.refusal import refusal_of
    from sandbox.tabs.gde.stump import records

    level = match.level
    with progress_bar("Evolving", quiet) as update:
        verdict = solve(level, smooth=False)
        refusal = refusal_of(verdict)
        for so_far in () if refusal else play_match(match, generations=generations, seconds=seconds):
            match = so_far
            update(len(match.results) / SEEDS, f"{match.won} of {len(match.results)} seeds have won")
    if match.is_over and (generations, seconds) == (GENERATIONS, SECONDS):
        records.keep_match(match)
        records.keep_progress(records.progress_made(match))
    return {
        "level": level.name,
        "verdict": verdict.outcome,
        "seeds": SEEDS,
        "won": match.won,
        "median_generations": match.median if match.is_over else None,
        "is_exact": match.is_over and match.is_exact,
        "generations": [result.generations for result in match.results],
        "stumped": match.is_stumped,
        "why": refusal.text if refusal else reason_for(match).text if match.is_stumped else None,
        "record": records.record_of(level),
    }
