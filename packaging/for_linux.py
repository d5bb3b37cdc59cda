"""The .deb and the portable .tar.gz."""

import email.utils
import gzip
import hashlib
import platform
import shutil
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path
from string import Template

import linux_needs
from common import APP_ID, BUNDLE, DIST, HERE, ICON_SOURCE, ICONS, LICENCES, ROOT, SUMMARY, VERSION, WORK, run

# Small libraries that a desktop may lack, or have under another name. The system provides the rest.
BUNDLED_LIBRARIES = [
    *(f"libxcb-{name}.so*" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")),
    *("libffi.so*", "libbz2.so*"),
]
PROGRAM = "neurocade"
_FILES = HERE / "linux"
_TREE = WORK / "deb"


def missing_tools(bundle_only: bool) -> list[str]:
    return [f"{name} (sudo apt install {package})" for name, package in linux_needs.missing(bundle_only).items()]


def licences_of(libraries: list[Path]) -> dict[str, str]:
    """The licences of those libraries that come from the system's packages."""
    names = [each.name for each in libraries if each.parent.name.endswith("-linux-gnu")]
    owners = run("dpkg-query", "--search", *(f"*-linux-gnu/{name}" for name in names)).splitlines()
    packages = {line.partition(":")[0] for line in owners}
    return {name: Path("/usr/share/doc", name, "copyright").read_text(encoding="utf-8") for name in packages}


def finish_bundle() -> Path:
    for library in _libraries(BUNDLE):
        library.chmod(0o644)
    pythons_own = [*BUNDLE.rglob("libpython*.so*"), *BUNDLE.rglob("lib-dynload/*.so")]
    # No others, because strip can damage a library that a wheel's maker has patched.
    run("strip", "--strip-unneeded", *pythons_own, *BUNDLE.rglob("libllvmlite.so"))
    run("patchelf", "--remove-rpath", *pythons_own)  # or they would look for libraries in the builder's folders
    shutil.copy(LICENCES, BUNDLE)
    return BUNDLE


def installers() -> Iterator[Path]:
    yield _deb()
    yield _tarball()


def write_desktop_files(share: Path) -> None:
    """The menu entry, file types, AppStream data and icons."""
    _fill("neurocade.desktop", share / "applications/neurocade.desktop")
    _fill("mime.xml", share / "mime/packages/neurocade.xml")
    _fill("metainfo.xml", share / f"metainfo/{APP_ID}.metainfo.xml")
    _write(share / "icons/hicolor/scalable/apps/neurocade.svg", ICON_SOURCE.read_bytes())
    for icon in ICONS.glob("*.png"):
        _write(share / f"icons/hicolor/{icon.stem}x{icon.stem}/apps/neurocade.png", icon.read_bytes())


def _tarball() -> Path:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    name = f"neurocade-{VERSION}-linux-{platform.machine()}"
    with tarfile.open(DIST / f"{name}.tar.gz", "w:gz", compresslevel=6) as archive:
        archive.add(BUNDLE, name, filter=anonymous)
    return DIST / f"{name}.tar.gz"


def _deb() -> Path:
    app, share = _TREE / "usr/lib/neurocade", _TREE / "usr/share"
    shutil.copytree(BUNDLE, app, symlinks=True)
    (_TREE / "usr/bin").mkdir()
    (_TREE / "usr/bin/neurocade").symlink_to("../lib/neurocade/neurocade")
    write_desktop_files(share)
    _fill("lintian-overrides", share / "lintian/overrides/neurocade")
    _fill("neurocade.1", share / "man/man1/neurocade.1.gz")
    _fill("changelog", share / "doc/neurocade/changelog.gz")
    _fill("copyright", share / "doc/neurocade/copyright", licence=(ROOT / "LICENSE").read_text(encoding="utf-8"))

    files = sorted(path for path in _TREE.rglob("*") if path.is_file() and not path.is_symlink())
    sums = "".join(f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(_TREE)}\n" for path in files)
    _write(_TREE / "DEBIAN/md5sums", sums.encode())
    architecture = run("dpkg", "--print-architecture").strip()
    size = sum(path.stat().st_size // 1024 + 1 for path in files)
    _fill("control", _TREE / "DEBIAN/control", architecture=architecture, size=size, depends=_dependencies(app))
    run("chmod", "-R", "u+w,go=u-w", _TREE)  # whatever the builder's umask
    deb = DIST / f"neurocade_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", _TREE, deb)
    return deb


def _dependencies(app: Path) -> str:
    """The packages, with their least versions, that hold the libraries which the bundle links to and lacks."""
    _write(WORK / "debian/control", b"")  # dpkg-shlibdeps insists on one
    libraries = _libraries(app)
    folders = {f"-l{each.parent}" for each in libraries if each.name.startswith("lib")}
    options = "-O", "--ignore-missing-info", "--warnings=0"
    return run("dpkg-shlibdeps", *options, *folders, app / "neurocade", *libraries, cwd=WORK).strip().partition("=")[2]


def _libraries(folder: Path) -> list[Path]:
    return [each for each in folder.rglob("*.so*") if ".so" in each.suffixes and not each.is_symlink()]


def _fill(template: str, target: Path, **more: object) -> None:
    dates = {"day": time.strftime("%Y-%m-%d"), "moment": email.utils.formatdate(localtime=True)}
    text = Template((_FILES / template).read_text(encoding="utf-8"))
    data = text.substitute(dates | more, version=VERSION, summary=SUMMARY, app_id=APP_ID).encode()
    _write(target, gzip.compress(data, mtime=0) if target.suffix == ".gz" else data)


def _write(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(data)
