"""The system's trash, from which a person can take a file back."""

import sys
from pathlib import Path

from sandbox.storage.atomic import retrying
from sandbox.storage.errors import UserError

_NO_RECYCLE_BIN = "Windows has no Recycle Bin for it, as is usual on network drives and USB sticks"


def move_to_trash(path: Path) -> None:
    """Raises UserError, and leaves the file where it is, if the trash cannot take it."""
    move = _recycle if sys.platform == "win32" else _send_to_trash
    try:
        retrying(lambda: move(path.absolute()))
    except OSError as error:
        cause = str(error.strerror or error).rstrip(".")
        raise UserError(f"Could not move {path} to the trash: {cause}. It was left as it is.") from error


def _send_to_trash(path: Path) -> None:
    from send2trash import send2trash  # late, because it reads XDG_DATA_HOME once, at import

    send2trash(path)


def _recycle(path: Path) -> None:
    """Qt refuses a file that Windows would delete for good, which Send2Trash lets it do.

    This is the only use of Qt below the interface. It needs no window and no application object. Other systems do
    without, because there Qt needs system libraries that a machine with no desktop may lack.
    """
    from PySide6.QtCore import QFile

    # Qt does not tell the causes apart. This raises if the file is missing, protected or open, and changes nothing.
    path.rename(path)
    if not QFile(str(path)).moveToTrash():
        raise OSError(_NO_RECYCLE_BIN)
