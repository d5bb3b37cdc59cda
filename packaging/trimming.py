"""What the recipe leaves out of a bundle."""

import posixpath
import re
from pathlib import PurePath

Entry = tuple[str, str, str]
"""As PyInstaller lists it: the place in the bundle, the source or a link's target, and the kind."""

UNUSED_MODULES = [
    *("tkinter", "ssl", "_ssl", "_hashlib", "readline", "curses", "_curses", "setuptools", "pkg_resources"),
    *("pytest", "_pytest", "hypothesis", "mypy", "numpy.f2py", "numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool"),
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtDBus", "PySide6.QtUiTools"),
    *("gymnasium", "neurocade.gym"),  # for people's own programs, which cannot import from a bundle
    *(f"PIL.{name}" for name in ("_avif", "_webp", "_imagingft", "_imagingcms", "_imagingtk")),
]
_UNUSED_FILES = re.compile(
    r"""/translations/ | opengl32sw | pyqtgraph/icons/peegee
    | \.dist-info/(direct_url|uv_\w+)\.json  # these name the builder's folders
    | /plugins/(egldeviceintegrations|generic|networkinformation|tls)/
    | /plugins/.*q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d|gtk3|tvirtualkeyboard|pdf|tga|tiff|wbmp|webp)
    | Qt6?(EglF|Network|Pdf|Qml|Quick|VirtualKeyboard)""",
    re.VERBOSE,
)


def is_wanted(module: str) -> bool:
    return module not in UNUSED_MODULES


def is_used(place: str) -> bool:
    return not _UNUSED_FILES.search(PurePath(place).as_posix())


def used(entries: list[Entry]) -> list[Entry]:
    """A link goes if it lies in what is left out, or leads there. macOS will not sign an app with a dangling one."""
    return [
        (place, source, kind)
        for place, source, kind in entries
        if is_used(place) and (kind != "SYMLINK" or is_used(posixpath.join(posixpath.dirname(place), source)))
    ]
