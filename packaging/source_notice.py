"""Says where the source of everything in a bundle is, which the GPL asks of whoever passes one on."""

import platform
import tomllib
from importlib import metadata
from typing import Any

import av
from common import ROOT, VERSION
from PySide6.QtCore import qVersion

from sandbox.window.licences import needed_packages

_QT_PACKAGES = ("pyside6-essentials", "shiboken6")  # these publish no source beside their wheels


def source_notice() -> str:
    python = platform.python_version()
    qt = qVersion()
    pyside = metadata.version("PySide6-Essentials")
    ffmpeg = av.ffmpeg_version_info
    return f"""\
This app holds the x264 and x265 video encoders, so as a whole it is passed on
under the GNU General Public License, version 3, and comes with no warranty.
That licence is printed under "FFmpeg and its codecs". Whoever passes the app
on must also offer its source code, which is in these places.

Neurocade {VERSION}, under the MIT licence, with the scripts that build this app
    neurocade-{VERSION}-source.tar.gz, published beside the installers

FFmpeg {ffmpeg} and its codecs, as PyAV builds them
    https://ffmpeg.org/releases/ffmpeg-{ffmpeg}.tar.xz
    https://github.com/PyAV-Org/pyav-ffmpeg/releases
    The second has PyAV's patches, its build scripts, and the address of each
    codec's source. Take the release that is named by the ffmpeg-*.json files in
    https://github.com/PyAV-Org/PyAV/tree/v{av.__version__}/scripts

Qt {qt}
    https://download.qt.io/archive/qt/{qt.rpartition(".")[0]}/{qt}/

PySide6 and Shiboken6 {pyside}
    https://download.qt.io/official_releases/QtForPython/pyside6/PySide6-{pyside}-src/

Python {python}
    https://www.python.org/ftp/python/{python}/Python-{python}.tar.xz

{_python_packages()}
"""


def _python_packages() -> str:
    lock = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))
    sources = {(each["name"], each.get("version")): _source_in(each) for each in lock["package"]}
    entries = []
    for name, package in sorted((needed_packages() | {"pyinstaller": metadata.distribution("pyinstaller")}).items()):
        if name in ("neurocade", *_QT_PACKAGES):
            continue
        if not sources.get((name, package.version)):
            raise SystemExit(f"uv.lock names no source for {name} {package.version}. Build with `uv run`.")
        entries.append(f"{package.name} {package.version}\n    {sources[name, package.version]}")
    return "\n\n".join(entries)


def _source_in(locked: dict[str, Any]) -> str | None:
    """A wheel that suits every system is plain Python, and so is its own source."""
    plain_wheels = (wheel for wheel in locked.get("wheels", ()) if wheel["url"].endswith("-none-any.whl"))
    file: dict[str, str] = locked.get("sdist") or next(plain_wheels, {})
    return file.get("url")
