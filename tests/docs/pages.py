"""The project's Markdown, as the tests of the docs read it."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]


class Block(NamedTuple):
    language: str
    file_name: str | None  # from ```csv title="mine.gdat"
    text: str
    line: int


class Page:
    def __init__(self, path):
        self.path, self.name = path, path.relative_to(ROOT).as_posix()
        self._tokens = MarkdownIt("commonmark").enable("table").parse(path.read_text("utf-8"))
        self._inline = [child for token in self._tokens for child in token.children or ()]

    @property
    def blocks(self):
        """Indented ones too, which have no language."""
        found = []
        for token in self._tokens:
            if token.type in ("fence", "code_block"):
                language, _, rest = token.info.partition(" ")
                title = re.search(r'title="(.+)"', rest)
                found.append(Block(language, title and title[1], token.content, token.map[0] + 1))
        return found

    @property
    def code_spans(self):
        return [each.content for each in self._inline if each.type == "code_inline"]

    @property
    def links(self):
        """Each as a file and an anchor, with pictures and without those to the web."""
        targets = (each.attrs.get("href") or each.attrs.get("src") for each in self._inline)
        parts = (each.partition("#") for each in targets if each and not each.startswith("https://"))
        return [((self.path.parent / file).resolve() if file else self.path, anchor) for file, _, anchor in parts]

    @property
    def anchors(self):
        """As GitHub makes them."""
        titles = (self._tokens[at + 1].content for at, each in enumerate(self._tokens) if each.type == "heading_open")
        return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


PAGES = [Page(path) for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])]
