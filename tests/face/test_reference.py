"""The reference leaves nothing out."""

import inspect
from pathlib import Path

import pytest

import neurocade

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", neurocade.__all__)
def test_every_name_is_described_and_in_the_reference(name):
    thing, reference = getattr(neurocade, name), (ROOT / "docs/reference/python.md").read_text(encoding="utf-8")
    members = [*vars(thing), *getattr(thing, "__annotations__", {})] if inspect.isclass(thing) else []
    assert inspect.getdoc(thing)
    assert [each for each in (name, *members) if each[0] != "_" and each not in reference] == []
