"""Whatever the docs point to is there: pages, headings, pictures, source files, commands and benchmarks."""

import re

import click
import pytest

from sandbox.cli.main import neurocade
from tests.docs.pages import PAGES, ROOT

BY_PATH = {page.path: page for page in PAGES}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_links_anchors_and_pictures_resolve(page):
    assert [file for file, _ in page.links if not file.exists()] == []
    assert [(file, anchor) for file, anchor in page.links if anchor and anchor not in BY_PATH[file].anchors] == []


def test_the_index_lists_every_page():
    index = BY_PATH[ROOT / "docs" / "README.md"]
    assert set((ROOT / "docs").rglob("*.md")) - {file for file, _ in index.links} == {index.path}


def test_every_picture_is_shown_and_together_they_are_small():
    pictures = set((ROOT / "docs" / "pictures").iterdir())
    assert pictures - {file for page in PAGES for file, _ in page.links} == set()
    assert sum(each.stat().st_size for each in pictures) < 5_000_000


@each_page
def test_the_source_files_that_it_names_exist(page):
    pattern = r"(sandbox|editors|tests|packaging|docs|\.github|levels/dash)/[\w./-]*|levels/\w+\.py"
    assert [each for each in page.code_spans if re.fullmatch(pattern, each) and not (ROOT / each).exists()] == []


def test_the_pages_that_the_source_names_exist():
    folders = "neurocade", "sandbox", "editors", "levels", "tests", "docs"
    sources = (file for folder in folders for file in ROOT.glob(f"{folder}/**/*.py"))
    named = {name for file in sources for name in re.findall(r"\bdocs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named and [name for name in named if not (ROOT / name).exists()] == []


@each_page
def test_commands_within_sentences_and_tables_have_those_words_and_options(page):
    for span in page.code_spans:
        if span.startswith("neurocade "):
            command, context = neurocade, click.Context(neurocade)
            for word in span.split()[1:]:
                if isinstance(command, click.Group) and re.fullmatch(r"[a-z][a-z-]*", word):
                    command = command.get_command(context, word)
                    assert command, span
            options = {name for each in command.get_params(context) for name in (*each.opts, *each.secondary_opts)}
            assert set(re.findall(r"--[a-z-]+", span)) <= options | {"--help"}, span


@each_page
def test_the_benchmarks_that_it_names_exist(page):
    titles = [
        f"{file.stem.removeprefix('bench_')}.{name}"
        for file in (ROOT / "tests" / "benchmarks").glob("bench_*.py")
        for name in re.findall(r"^def bench_(\w+)", file.read_text("utf-8"), re.MULTILINE)
    ]
    for text in (*page.code_spans, *(block.text for block in page.blocks)):
        for words in re.findall(r"-m tests\.benchmarks([^#\n]*)", text):
            assert [word for word in words.split() if not any(word in title for title in titles)] == []
