"""The per-user NSIS installer."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from common import BUNDLE, DIST, HERE, ICONS, LICENCES, VERSION, run

PROGRAM = "neurocade.com"


def missing_tools(bundle_only: bool) -> list[str]:
    return [] if bundle_only or _makensis() else ["makensis (winget install NSIS.NSIS)"]


def finish_bundle() -> Path:
    # A terminal prefers .com to .exe, so `neurocade` prints there, and a double click opens no console.
    (BUNDLE / "console.exe").rename(BUNDLE / PROGRAM)
    shutil.copy(LICENCES, BUNDLE)
    return BUNDLE


def installers() -> Iterator[Path]:
    setup = DIST / f"neurocade-{VERSION}-windows-setup.exe"
    values = {"VERSION": VERSION, "BUNDLE": BUNDLE, "ICON": ICONS / "neurocade.ico", "SETUP": setup}
    run(str(_makensis()), "-V2", *(f"-D{name}={value}" for name, value in values.items()), HERE / "windows/setup.nsi")
    yield setup


def _makensis() -> str | None:
    usual_folder = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")  # its installer leaves PATH alone
    return shutil.which("makensis") or shutil.which("makensis", path=usual_folder)
