"""Gathers the licence of everything in a bundle."""

import sys
import sysconfig
from pathlib import Path

from common import LICENCES, WORK

from sandbox.window.licences import all_licences


def write_licences(more: dict[str, str]) -> Path:
    """Writes them all into LICENCES for people, and one to a file for the About box. Returns those files' folder."""
    licences = all_licences() | {f"Python {sys.version.split()[0]}": _python_licence()} | more
    folder = WORK / "licence_texts"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in licences.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    rule = "=" * 79
    sections = (f"{rule}\n{name}\n{rule}\n\n{text}" for name, text in licences.items())
    LICENCES.write_text("\n\n".join(sections), encoding="utf-8")
    return folder


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for file in Path(folder).glob("LICENSE*.txt"):
            return file.read_text(encoding="utf-8")
    raise SystemExit(f"The Python in {sys.base_prefix} has no LICENSE.txt to ship. Build with another.")
