"""The quick parts of packaging/. Freezing the app takes minutes, so .ci/run does that."""

import configparser
import importlib
import plistlib
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from levels.formats import FORMATS
from sandbox import __version__
from sandbox.training.runfile import RUN_SUFFIX

OPENED = {*(each.suffix for each in FORMATS.values()), RUN_SUFFIX}
PACKAGING = Path(__file__).parents[2] / "packaging"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return importlib.import_module


@pytest.mark.skipif(sys.platform != "linux", reason="the tools are those of Linux")
def test_the_build_names_every_tool_that_it_lacks():
    result = subprocess.run([sys.executable, PACKAGING / "build.py"], env={"PATH": ""}, capture_output=True, text=True)
    assert result.returncode == 1
    assert "objdump (sudo apt install binutils)" in result.stderr
    assert "dpkg-shlibdeps (sudo apt install dpkg-dev)" in result.stderr


def test_icons_come_in_every_size_with_clear_corners(script, tmp_path):
    icons = script("icons")
    icons.write_icons(tmp_path)
    for name in [*(f"{size}.png" for size in icons.SIZES), "neurocade.ico", "neurocade.icns"]:
        with Image.open(tmp_path / name) as picture:
            assert picture.getpixel((0, 0))[3] == 0
            assert picture.getpixel((picture.width // 2, picture.height // 2))[3] == 255
    with Image.open(tmp_path / "neurocade.ico") as picture:
        assert {(16, 16), (256, 256)} <= picture.info["sizes"]


def test_linux_offers_the_app_for_levels_and_runs(script, tmp_path):
    script("for_linux").write_desktop_files(tmp_path)
    types = ElementTree.parse(tmp_path / "mime/packages/neurocade.xml").getroot()
    assert {each.find("{*}glob").get("pattern") for each in types} == {f"*{each}" for each in OPENED}
    menu = configparser.ConfigParser(interpolation=None)
    menu.read(tmp_path / "applications/neurocade.desktop")
    assert menu["Desktop Entry"]["MimeType"] == "".join(f"{each.get('type')};" for each in types)
    assert (tmp_path / f"icons/hicolor/scalable/apps/{menu['Desktop Entry']['Icon']}.svg").is_file()
    (metainfo,) = (tmp_path / "metainfo").iterdir()
    assert ElementTree.parse(metainfo).find("releases/release").get("version") == __version__


def test_every_installer_names_the_gpl(script, tmp_path):
    script("for_linux").write_desktop_files(tmp_path)
    (metainfo,) = (tmp_path / "metainfo").iterdir()
    assert ElementTree.parse(metainfo).findtext("project_license").startswith("GPL-3.0")
    for file in ("linux/copyright", "windows/setup.nsi"):
        assert "GNU General Public License, version 3" in (PACKAGING / file).read_text(encoding="utf-8")


def test_the_notice_of_ffmpeg_names_every_library_that_pyav_holds(script):
    unnamed_codecs = script("notices").unnamed_codecs
    assert unnamed_codecs(file.as_posix() for file in metadata.files("av")) == []
    on_windows = ["av.libs/libiconv-2-c847.dll", "av.libs/libstdc++-6-3bf3.dll", "av.libs/libgcc_s_seh-1-6083.dll"]
    new = ["av.libs/libfdk-2-ab.dll", "av.libs/libtheora-ab.so.1", "av/.dylibs/libxvid.4.dylib"]
    assert unnamed_codecs(on_windows + new) == ["fdk", "theora", "xvid"]


def test_a_bundle_says_where_the_source_of_each_version_in_it_is(script, monkeypatch, tmp_path):
    notices = script("notices")
    monkeypatch.setattr(notices, "WORK", tmp_path)
    monkeypatch.setattr(notices, "LICENCES", tmp_path / "LICENCES.txt")
    notices.write_licences({})
    first = (tmp_path / "LICENCES.txt").read_text(encoding="utf-8").split("=" * 79)[2]
    assert "GNU General Public License, version 3" in first and f"neurocade-{__version__}-source.tar.gz" in first
    for name in ("av", "numpy", "llvmlite", "cffi", "pyinstaller"):
        assert f"/{name}-{metadata.version(name)}.tar.gz" in first
    assert f"PySide6-{metadata.version('PySide6-Essentials')}-src" in first and "pytest" not in first


def test_macos_offers_the_app_for_levels_and_runs(script):
    info = plistlib.loads(plistlib.dumps(script("for_macos").INFO))
    suffixes = {
        each["UTTypeIdentifier"]: each["UTTypeTagSpecification"]["public.filename-extension"][0]
        for each in info["UTExportedTypeDeclarations"] + info["UTImportedTypeDeclarations"]
    }
    opened = {f".{suffixes[kind]}" for each in info["CFBundleDocumentTypes"] for kind in each["LSItemContentTypes"]}
    assert opened == OPENED


def test_a_file_open_event_reaches_the_window():
    program = """
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from sandbox.window.app import Application
app = Application()
app.file_opened.connect(lambda path: print(path.name))
app.sendEvent(app, QFileOpenEvent(QUrl.fromLocalFile("/levels/my level.gdat")))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout == "my level.gdat\n"


@pytest.mark.parametrize("word", ["my level.gdat", "-style", "-platform", "caf\udce9.gdat"])
def test_qt_knows_the_paths_on_the_command_line_and_takes_none_for_an_option(tmp_path, word):
    launcher = tmp_path / "launcher"
    launcher.write_text(
        "from sandbox.window.app import Application\napp = Application()\nprint(*app.arguments(), sep='|', end='')"
    )
    result = subprocess.run([sys.executable, launcher, word, "last"], capture_output=True, text=True, check=True)
    known = result.stdout.split("|")
    assert str(launcher) in known and known[-1] == "last" and (word in known) == (word == "my level.gdat")


@pytest.mark.skipif(sys.platform != "linux", reason="the libraries are those of Linux")
def test_the_build_names_a_library_that_only_a_plugin_needs(script, monkeypatch, tmp_path):
    needs = script("linux_needs")
    (plugin,) = (each for each in needs._shipped_plugins() if each.name == "libqt-plugin-wayland-egl.so")
    broken = tmp_path / plugin.name
    broken.write_bytes(plugin.read_bytes().replace(b"libwayland-egl.so.1", b"libwayland-egl.so.9"))
    monkeypatch.setattr(needs, "_shipped_plugins", lambda: [broken])
    assert "libwayland-egl.so.9 (sudo apt install libwayland-egl9)" in script("for_linux").missing_tools(False)


def test_packages_are_named_as_debian_names_them(script):
    names = "libwayland-egl.so.1", "libxcb-dri3.so.0", "libX11.so.6", "libz.so.1", "libEGL.so.1"
    packages = ["libwayland-egl1", "libxcb-dri3-0", "libx11-6", "zlib1g", "libegl1"]
    assert list(map(script("linux_needs").package_of, names)) == packages


def framework(name):
    """As PyInstaller lists a framework from the macOS wheel."""
    folder = f"PySide6/Qt/lib/{name}.framework"
    return [
        (f"{folder}/Versions/A/{name}", f"/wheel/{folder}/Versions/A/{name}", "BINARY"),
        (f"{folder}/Versions/A/Resources/Info.plist", f"/wheel/{folder}/Resources/Info.plist", "DATA"),
        (f"{folder}/Versions/Current", "A", "SYMLINK"),
        (f"{folder}/{name}", f"Versions/Current/{name}", "SYMLINK"),
        (f"{folder}/Resources", "Versions/Current/Resources", "SYMLINK"),
        (name, f"{folder}/Versions/A/{name}", "SYMLINK"),
    ]


@pytest.mark.parametrize("unused", ["QtNetwork", "QtQml", "QtQmlMeta", "QtQmlModels", "QtQmlWorkerScript", "QtQuick"])
def test_a_framework_goes_with_all_of_its_links(script, unused):
    assert script("trimming").used(framework(unused) + framework("QtGui")) == framework("QtGui")


def test_a_link_goes_with_what_it_leads_to(script):
    plugin = "PySide6/Qt/plugins/tls/libbackend.so"
    entries = [(plugin, f"/wheel/{plugin}", "BINARY"), (Path(plugin).name, plugin, "SYMLINK")]
    assert script("trimming").used(entries) == []


def test_the_python_face_ships_without_its_environments(script):
    wanted = list(filter(script("trimming").is_wanted, ["neurocade", "neurocade.gym", "sandbox.cli.main"]))
    assert wanted == ["neurocade", "sandbox.cli.main"]


def test_the_entry_points_ship_and_the_builders_folder_does_not(script):
    assert script("trimming").is_used("neurocade-1.0.0.dist-info/entry_points.txt")
    assert not script("trimming").is_used("neurocade-1.0.0.dist-info/direct_url.json")
