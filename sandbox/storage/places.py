"""Where things live. NEUROCADE_HOME moves the user's work, and NEUROCADE_CACHE the compiled kernels."""

import os
import re
from pathlib import Path

import platformdirs

APP = "neurocade"
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def data_folder() -> Path:
    return Path(os.environ.get("NEUROCADE_HOME") or platformdirs.user_data_dir(APP, appauthor=False))


def cache_folder() -> Path:
    return Path(os.environ.get("NEUROCADE_CACHE") or platformdirs.user_cache_dir(APP, appauthor=False))


def log_file() -> Path:
    return data_folder() / "errors.log"


def file_stem(name: str) -> str:
    """A user's text as a file name that is legal on every system and cannot leave its folder."""
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", name)[:50].strip(" .") or "untitled"
    return f"_{stem}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def free_path(folder: Path, stem: str, suffix: str) -> Path:
    """`stem` in `folder`, numbered if that name is taken."""
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem} {number}{suffix}"
    return path
