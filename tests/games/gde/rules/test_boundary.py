"""Nothing outside the rule sets' own folders and tables asks which rule set a level has."""

import ast
import re

import grimp

from tests.test_structure import PACKAGES, ROOT

GDE = "sandbox.games.gde"
OWN = re.compile(r".*[._](dash|classic)([._].*)?")
TABLES = {
    "levels.formats",
    f"{GDE}.rules.lookup",
    "editors.level.document",
    "editors.level.painting.renderers",
    "neurocade._pieces",
}
# These are the classic graph's, which a rule set offers through `has_graph`, the learner that needs that graph, and
# the classic generator's.
CLASSIC_PARTS = tuple(
    f"{GDE}.{name}"
    for name in ("engines.graph_engine", "engines.packed_graph", "engines.sight_raster", "solver.state_graph",
                 "keyframes", "replay", "generator.varied", "generator.motifs", "learners.networks")
)  # fmt: skip
# Every level has a start and a source, and every body has a vehicle and a speed.
SHARED_WORDS = {"levels.dash.source", "levels.dash.pieces"}


def modules():
    for file in (file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        if not OWN.fullmatch(module) and "sorcerai" not in module:
            yield module, ast.parse(file.read_bytes())


def test_nobody_compares_with_the_name_of_a_rule_set():
    def names_one(node):
        return getattr(node, "id", "") in ("CLASSIC", "DASH") or getattr(node, "value", "") in ("classic", "dash")

    asking = {
        module
        for module, tree in modules()
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare) and any(map(names_one, [node.left, *node.comparators]))
    }
    assert asking == set()


def test_nobody_asks_whether_a_level_has_a_source():
    def tested_in(node):
        if isinstance(node, ast.BoolOp):
            return node.values
        return [node.operand] if isinstance(node, ast.UnaryOp) else [getattr(node, "test", None)]

    asking = {
        module
        for module, tree in modules()
        for node in ast.walk(tree)
        for test in tested_in(node)
        if getattr(test, "attr", "") == "source"
    }
    assert asking == set()


def test_only_the_tables_import_a_rule_sets_own_modules():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    own = {module for module in graph.modules if OWN.fullmatch(module)}
    users = {user for module in own - SHARED_WORDS for user in graph.find_modules_that_directly_import(module)}
    others = {user for user in users - own - TABLES if not user.startswith(CLASSIC_PARTS)}
    # One tells a .gmd from the game's other files, and the other puts Dash's palette into the toolbar.
    assert others == {"levels.files", "sandbox.tabs.gde.editing.commands"}
