"""Where compiled kernels are kept, and whether they are there. Imports no numba."""

import contextlib
import functools
import hashlib
import shutil
import tempfile
import time
import zlib
from pathlib import Path

import msgspec

from sandbox.kernels import sources, toolchain
from sandbox.storage.atomic import write_atomically
from sandbox.storage.errors import UserError
from sandbox.storage.places import cache_folder

SHIPPED = Path(__file__).with_name("compiled")  # only in the bundled app, and never written to
_SEAL = "seal.json"
_UNUSED_AFTER = 7 * 24 * 3600


def folder_for(package: Path) -> Path:
    """The cache of the package that a file or folder belongs to, emptied first if it is damaged."""
    return _folder_for(_package_of(package))


def shipped_for(package: Path) -> tuple[Path, toolchain.ProcessorFamily] | None:
    """Its best ready-made kernels, if there are any for these sources, undamaged, that this processor can run."""
    return _shipped_for(_package_of(package)) if SHIPPED.is_dir() else None


def ship(cache: Path, family: toolchain.ProcessorFamily, target: Path) -> None:
    """Copies a cache that was filled for that family to where an app has its `SHIPPED`."""
    for folder in (cache / "kernels").iterdir():
        shutil.copytree(folder, target / family.name / folder.name.rpartition("-")[0])


def writable_folder(source: Path) -> Path | None:
    """Where to cache the kernels of a source file. Otherwise numba would choose a folder whose name never changes."""
    if not source.is_file():  # typed at a prompt
        return None
    folder = folder_for(source)
    return folder if _can_write(folder) else None


def is_filled(package: Path) -> bool:
    return all(shipped_for(each) or (folder_for(each) / _SEAL).exists() for each in (sources.CORE, package))


def seal(package: Path) -> None:
    """Marks a game's cache and the core's as complete, with checksums: damaged machine code would crash, not raise."""
    _seal(folder_for(sources.CORE))
    _seal(folder_for(package))


def _package_of(path: Path) -> Path:
    folder = (path.parent if path.is_file() else path).absolute()
    return _game_around(folder) or sources.package_of(folder)


def _game_around(folder: Path) -> Path | None:
    """A built-in game inside another's folder compiles apart from it, so it has a cache of its own."""
    ours = (each for each in (folder, *folder.parents) if each.is_relative_to(sources.CORE.parent / "games"))
    return next((each for each in ours if (each / "manifest.py").is_file() and each.name != "games"), None)


@functools.cache
def _name_of(package: Path) -> str:
    # numba does not notice a change to a callee or a constant in another file, so the name holds all of them.
    digest = hashlib.sha256()
    for source in sources.reachable_from(package):
        digest.update(hashlib.sha256(sources.read(source)).digest())
    return f"{package.name}-{digest.hexdigest()[:12]}"


@functools.cache
def _shipped_for(package: Path) -> tuple[Path, toolchain.ProcessorFamily] | None:
    candidates = ((SHIPPED / family.name / _name_of(package), family) for family in toolchain.usable_families())
    return next(((folder, family) for folder, family in candidates if _intact(folder)), None)


@functools.cache
def _folder_for(package: Path) -> Path:
    machine = hashlib.sha256(ascii((toolchain.description(), package)).encode())
    folder = cache_folder() / "kernels" / f"{_name_of(package)}-{machine.hexdigest()[:12]}"
    if (folder / _SEAL).exists() and not _intact(folder):
        shutil.rmtree(folder, ignore_errors=True)
    return folder


@functools.cache
def _can_write(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _seal(folder: Path) -> None:
    with contextlib.suppress(UserError, OSError):  # a cache that cannot be written only costs time
        sums = {str(file.relative_to(folder)): zlib.crc32(file.read_bytes()) for file in folder.rglob("*.nb[ci]")}
        write_atomically(folder / _SEAL, msgspec.json.encode(sums))
    for other in folder.parent.glob(f"{folder.name.rsplit('-', 2)[0]}-*"):
        with contextlib.suppress(OSError):
            if time.time() - other.stat().st_mtime > _UNUSED_AFTER:
                shutil.rmtree(other)


def _intact(folder: Path) -> bool:
    try:
        sums = msgspec.json.decode((folder / _SEAL).read_bytes(), type=dict[str, int])
        sealed = (folder / _SEAL).stat().st_mtime
        files = {folder / name: crc for name, crc in sums.items()}
        # numba rewrites a kernel's index when it is later called with other types.
        return all(
            zlib.crc32(file.read_bytes()) == crc or (file.suffix == ".nbi" and file.stat().st_mtime > sealed)
            for file, crc in files.items()
        )
    except (OSError, ValueError, msgspec.MsgspecError):
        return False
