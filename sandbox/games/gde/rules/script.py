"""The frame of an exported brain: a Python module that sees a rule set's levels with nothing installed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn

from sandbox.storage.errors import UserError

REMEMBERED = '''
remembered = set()  # the memories that are on, and "button" while that is down


def reset():
    """Call it before each attempt."""
    remembered.clear()
'''


class Script(NamedTuple):
    looking: Callable[[int, int, int], str]
    """(sees, dx, dy): writes an expression that gives what the rule set's `sight` gives."""
    module: Callable[[Sequence[str]], str]
    """Writes the module around the lines that end its function `jump`.

    They may look, read `mode`, `grounded` and `rise`, and keep things in the set `remembered`.
    """
    sight_only_module: Callable[[Sequence[str]], str] | None = None
    """Writes a simpler module, if there is one, around lines that only look."""


def _refuse(*_: object) -> NoReturn:
    raise UserError("A brain cannot be exported as Python for levels with these rules.")


NO_SCRIPT = Script(_refuse, _refuse)


def indented(lines: Sequence[str]) -> str:
    return "\n".join(f"    {line}".rstrip() for line in lines)
