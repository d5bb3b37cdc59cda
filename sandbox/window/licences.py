"""The licences of Neurocade and of what it runs on. An installer holds them all as files in `TEXTS`."""

import re
import sys
from importlib import metadata
from pathlib import Path

TEXTS = Path(__file__).with_name("licence_texts")
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/(?!.*\.pyc?$)|LICEN[CS]E|COPYING|NOTICE)")


def terms() -> str:
    """An installer also holds video encoders that are under the GPL, and so is under it as a whole."""
    if getattr(sys, "frozen", False):
        return "Free software under the GPL, version 3, with no warranty. Our own source is under the MIT licence."
    return "Free software under the MIT licence. Its libraries have their own licences, the GPL among them."


def all_licences() -> dict[str, str]:
    """Each text by the name of what it covers, ours first."""
    texts = installed_licences() | {file.stem: file.read_text(encoding="utf-8") for file in TEXTS.glob("*.txt")}
    return dict(sorted(texts.items(), key=lambda item: (not item[0].startswith("neurocade"), item[0].casefold())))


def installed_licences() -> dict[str, str]:
    """What Neurocade's package, and each package that it needs, says of itself."""
    texts = {}
    for package in needed_packages().values():
        if files := [file for file in package.files or () if _LICENCE_FILE.search(file.as_posix())]:
            texts[f"{package.name} {package.version}"] = "\n\n".join(file.read_text() for file in files)
    return texts


def needed_packages() -> dict[str, metadata.Distribution]:
    """Neurocade's package and each installed one that it needs, by their names in lower case and with hyphens."""
    packages = {}
    names = ["neurocade"]
    for name in names:
        # Python imports the first. A later one is some other package's own copy.
        if package := next(iter(metadata.distributions(name=name)), None):
            packages[name] = package
            needs = {_name_in(each) for each in package.requires or () if "extra ==" not in each}
            names += needs - set(names)
    return packages


def _name_in(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")
