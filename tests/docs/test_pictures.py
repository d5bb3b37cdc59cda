"""The script behind the manual's pictures. All its scenes take minutes, so this runs a quick one."""

import re
import shutil
import subprocess
import sys

from PIL import Image

from sandbox import games
from tests.docs.pages import ROOT

SCRIPT = ROOT / "docs" / "make_pictures.py"


def test_it_makes_pictures_of_the_real_window(tmp_path):
    games.warm_up("gde")
    subprocess.run([sys.executable, shutil.copy(SCRIPT, tmp_path), "build"], check=True)
    for name in ("build", "impossible"):
        with Image.open(tmp_path / "pictures" / f"{name}.webp") as picture:
            assert picture.size == (1280, 720) and len(picture.getcolors(1 << 20)) > 1000


def test_it_makes_every_picture_that_the_docs_keep():
    made = {"film", *re.findall(r'shoot\(\w+, "([\w-]+)"\)', SCRIPT.read_text("utf-8"))}
    assert {each.stem for each in (ROOT / "docs" / "pictures").glob("*.webp")} == made
