"""What the recipe and each system's installer share."""

import os
import subprocess
from importlib import metadata
from pathlib import Path

from sandbox import __version__

VERSION = __version__
SUMMARY = metadata.metadata("neurocade")["Summary"]
APP_ID = "org.neurocade.Neurocade"

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = ROOT / "build"
DIST = ROOT / "dist"
BUNDLE = WORK / "neurocade"
ICONS = WORK / "icons"
ICON_SOURCE = ROOT / "sandbox" / "ui" / "art" / "neurocade.svg"
LICENCES = WORK / "LICENCES.txt"


def run(*command: str | Path, cwd: Path = ROOT, **variables: str) -> str:
    """Returns what the command printed. Its errors go to the terminal."""
    environment = os.environ | variables
    return subprocess.run(command, cwd=cwd, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
