"""Installs plug-in games as pip would: a module and a dist-info folder, on the path."""

import json
import re
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
GUIDE = (DOCS / "contributing" / "adding-a-game.md").read_text(encoding="utf-8")

VARIANTS = """
from typing import Annotated, NamedTuple
from example_game import Archery, ArcherySettings, Evolution, Option

class Plain(Evolution):
    name, settings_type, stops_at_win = "plain", ArcherySettings, True
    ask, evaluate, tell = Archery.ask, Archery.evaluate, Archery.tell

    def __init__(self, settings, levels):
        vars(self).update(vars(Archery(settings, levels)))

class Smudged(Archery):
    name = "smudged"
    draw = staticmethod(lambda painter, run, row, moment: 1 / 0)
from sandbox.training.description import LevelFiles

class Field:
    def __init__(self, name):
        self.name = name

    def same_as(self, other):
        return self.name == other.name

class Fields(LevelFiles):
    find = Field
    read = staticmethod(lambda name, data: Field(name))
    write = staticmethod(lambda level: b"")

class Ranged(Archery):
    name, level_files = "ranged", Fields()

class Clumsy(Archery):
    name = "clumsy"
    tell = lambda self, generation, entries: 1 / 0

class Unfinished(Evolution):
    name = "unfinished"

class GreedySettings(ArcherySettings, frozen=True):
    threads: Annotated[int, Option("Threads", "In the bowstring.", 1, 9)] = 1

class Greedy(Archery):
    name, settings_type = "greedy", GreedySettings
"""


def guide_block(language):
    return textwrap.dedent(re.search(rf"```{language}\n(.*?) *```", GUIDE, re.DOTALL)[1])


def install(folder, project, **modules):
    info = folder / f"{project['name']}-{project['version']}.dist-info"
    info.mkdir(parents=True)
    fields = {"Name": project["name"], "Version": project["version"], "Summary": project.get("description", "")}
    (info / "METADATA").write_text("Metadata-Version: 2.1\n" + "".join(f"{k}: {v}\n" for k, v in fields.items()))
    for group, entries in project["entry-points"].items():
        (info / "entry_points.txt").write_text(f"[{group}]\n" + "".join(f"{k} = {v}\n" for k, v in entries.items()))
    for name, source in modules.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")


def install_example(folder):
    """As the guide says."""
    source = (DOCS / "example_game.py").read_text(encoding="utf-8")
    install(folder, tomllib.loads(guide_block("toml"))["project"], example_game=source)


def install_variants(folder, **entries):
    project = {"name": "extras", "version": "2", "entry-points": {"neurocade.games": entries}}
    install(folder, project, variants=VARIANTS, crashing="import a_missing_library")


def modules_loaded_by(*arguments):
    program = "import sys, json, atexit; atexit.register(lambda: print(json.dumps(list(sys.modules))));"
    program += "from sandbox.cli.main import main; main()"
    return set(json.loads(subprocess.check_output([sys.executable, "-c", program, *arguments]).splitlines()[-1]))
