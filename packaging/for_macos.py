"""The .app, in a .dmg."""

import platform
import shutil
from collections.abc import Iterator
from pathlib import Path

from common import APP_ID, DIST, LICENCES, VERSION, WORK, run

APP = WORK / "Neurocade.app"
PROGRAM = None  # no kernels are shipped, since a signed app cannot take more files
_DOCUMENTS = {
    "gdat": ("GDE level", "public.plain-text"),
    "gmd": ("Geometry Dash level", "public.xml"),
    "ncrun": ("Neurocade run", "public.data"),
}
_NOT_OURS = ("gmd",)  # another program that claims it comes first


def _declarations(are_ours: bool) -> list[dict[str, object]]:
    return [
        {
            "UTTypeIdentifier": f"{APP_ID}.{suffix}",
            "UTTypeDescription": name,
            "UTTypeConformsTo": [kind],
            "UTTypeTagSpecification": {"public.filename-extension": [suffix]},
        }
        for suffix, (name, kind) in _DOCUMENTS.items()
        if (suffix not in _NOT_OURS) == are_ours
    ]


INFO = {
    "CFBundleName": "Neurocade",
    "CFBundleDisplayName": "Neurocade",
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.simulation-games",
    "LSMinimumSystemVersion": "14.0",  # that of the PySide6 wheel
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": name,
            "CFBundleTypeRole": "Editor",
            "CFBundleTypeIconFile": "neurocade.icns",
            "LSHandlerRank": "Alternate" if suffix in _NOT_OURS else "Owner",
            "LSItemContentTypes": [f"{APP_ID}.{suffix}"],
        }
        for suffix, (name, _) in _DOCUMENTS.items()
    ],
    "UTExportedTypeDeclarations": _declarations(are_ours=True),
    "UTImportedTypeDeclarations": _declarations(are_ours=False),
}


def missing_tools(bundle_only: bool) -> list[str]:
    tools = ("codesign", "install_name_tool", "lipo", "ditto", "hdiutil")
    return [f"{tool} (xcode-select --install)" for tool in tools if not shutil.which(tool)]


def finish_bundle() -> Path:
    """PyInstaller has signed the app ad hoc, so nothing in it may change."""
    run("codesign", "--verify", "--deep", "--strict", APP)
    return APP


def installers() -> Iterator[Path]:
    volume, image = WORK / "dmg", DIST / f"neurocade-{VERSION}-macos-{platform.machine()}.dmg"
    run("ditto", APP, volume / APP.name)
    (volume / "Applications").symlink_to("/Applications")
    shutil.copy(LICENCES, volume)
    run(
        "hdiutil",
        "create",
        "-ov",
        "-volname",
        "Neurocade",
        "-fs",
        "HFS+",
        "-format",
        "ULMO",
        "-srcfolder",
        volume,
        image,
    )
    yield image
