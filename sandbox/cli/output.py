"""What commands print: JSON lines for scripts, or a short table for people."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON, one object a line.")

_LIST_ITEMS_SHOWN = 8


def print_json(result: Mapping[str, Any]) -> None:
    click.echo(json.dumps(result, allow_nan=False))


def print_results(results: Iterable[Mapping[str, Any]], as_json: bool, columns: Sequence[str] = ()) -> None:
    """For people, one result is a list of facts and several are a table. `columns` picks what they see."""
    if as_json:
        for result in results:
            print_json(result)
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = list(results)
    keys = columns or list(dict.fromkeys(key for result in rows for key in result))
    cells = [[Text(key.replace("_", " ")) for key in keys], *([Text(_show(r.get(k))) for k in keys] for r in rows)]
    table = Table(box=box.SIMPLE_HEAD, show_header=len(rows) != 1, show_edge=False)
    if len(rows) == 1:
        cells = [[Text(), Text()], *map(list, zip(*cells, strict=True))]
    for heading in cells[0]:
        table.add_column(heading, overflow="fold")
    for line in cells[1:]:
        table.add_row(*line)
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def _show(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    if isinstance(value, list):
        more = f" … ({len(value)} in all)" if len(value) > _LIST_ITEMS_SHOWN else ""
        return " ".join(map(str, value[:_LIST_ITEMS_SHOWN])) + more
    return "-" if value is None else "".join(each if each.isprintable() else "?" for each in str(value))
