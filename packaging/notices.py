"""Gathers the licence of everything in a bundle."""

import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from common import LICENCES, WORK
from source_notice import source_notice

from sandbox.window.licences import TEXTS, all_licences


def write_licences(more: dict[str, str]) -> Path:
    """Writes them all into LICENCES for people, and one to a file for the About box. Returns those files' folder."""
    if unnamed := unnamed_codecs(file.as_posix() for file in metadata.files("av") or ()):
        raise SystemExit(f"PyAV holds libraries that the notice of FFmpeg does not name: {', '.join(unnamed)}")
    python = {f"Python {sys.version.split()[0]}": _python_licence()}
    # With this name, the About box too shows the terms of the whole app first.
    licences = {"neurocade (terms and source code)": source_notice()} | all_licences() | python | more
    folder = WORK / "licence_texts"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in licences.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    rule = "=" * 79
    sections = (f"{rule}\n{name}\n{rule}\n\n{text}" for name, text in licences.items())
    LICENCES.write_text("\n\n".join(sections), encoding="utf-8")
    return folder


def unnamed_codecs(files: Iterable[str]) -> list[str]:
    """Those libraries among the files of PyAV's package that the notice leaves out."""
    notice = (TEXTS / "FFmpeg and its codecs.txt").read_text(encoding="utf-8")
    named = " ".join(re.findall(r"^ +Files: (.*)", notice, re.MULTILINE)).split()
    libraries = (re.match(r"(?:av\.libs|av/\.dylibs)/(?:lib)?([^-.]+)", file) for file in files)
    return [library[1] for library in libraries if library and library[1] not in named]


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for file in Path(folder).glob("LICENSE*.txt"):
            return file.read_text(encoding="utf-8")
    raise SystemExit(f"The Python in {sys.base_prefix} has no LICENSE.txt to ship. Build with another.")
