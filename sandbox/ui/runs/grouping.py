"""Sorts kept runs by what they train on, titles each by its nickname and how it differs, and searches them."""

import functools
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from sandbox.storage.errors import UserError
from sandbox.training.runfile import Header
from sandbox.training.runs.comparison import setting_text
from sandbox.training.runs.nicknames import nickname
from sandbox.training.runs.run_store import KeptRun
from sandbox.training.settings import Settings
from sandbox.training.snapshot import Snapshot


class ListedRun(NamedTuple):
    key: str  # its file's name
    run: KeptRun
    title: str
    settings: str  # the preset, what was changed from it, and the seed
    words: str  # what a search looks through


class RunGroup(NamedTuple):
    key: str
    subject: str
    runs: list[ListedRun]


def name_of(run: Header | Snapshot) -> str:
    return run.name or nickname(run.created)


def grouped(runs: Sequence[KeptRun], settings_type: type[Settings]) -> list[RunGroup]:
    """The groups come in the order of their first runs."""
    members = defaultdict(list)
    for run in runs:
        members[run.header.subject].append(run)
    return [RunGroup(f"/{subject}", subject, _titled(each, settings_type)) for subject, each in members.items()]


def matching(groups: list[RunGroup], query: str) -> list[RunGroup]:
    """The runs that hold `query` as a phrase, such as "seed 3". If there are none, those that hold all its words."""
    words = query.casefold().split()
    if not words:
        return groups
    for terms in ([" ".join(words)], words):
        found = groups
        for term in terms:
            found = [each._replace(runs=[run for run in each.runs if term in run.words]) for each in found]
        if found := [each for each in found if each.runs]:
            break
    return found


def _titled(runs: list[KeptRun], settings_type: type[Settings]) -> list[ListedRun]:
    everyones = [_traits(settings_type, run.header.present.settings) for run in runs]
    shared = set(everyones[0]).intersection(*everyones)
    usual = _traits(settings_type, settings_type.of().values())  # These go without saying.
    listed = []
    for run, traits in zip(runs, everyones, strict=True):
        header, settings = run.header, ", ".join(traits)
        differing = [each for each in traits if each not in shared]
        own = ", ".join(each for each in differing if each not in usual)
        name = name_of(header)
        title = f"{name} · {own}" if own and not header.name else name
        words = "\n".join((name, header.subject, settings, header.standing.text)).casefold()
        listed.append(ListedRun(run.path.name, run, title, settings, words))
    return listed


def _traits(settings_type: type[Settings], values: dict[str, Any]) -> tuple[str, ...]:
    return *_preset_and_changes(settings_type, msgspec.json.encode(values | {"seed": 0})), f"seed {values.get('seed')}"


@functools.lru_cache(maxsize=4096)
def _preset_and_changes(settings_type: type[Settings], values: bytes) -> tuple[str, ...]:
    """Checking settings is slow, and most runs differ only in their seed."""
    try:
        settings = settings_type.of(**msgspec.json.decode(values))
    except (UserError, TypeError):
        return ("Unknown settings",)
    changed = settings.differences(settings.of(settings.preset, seed=0))
    changes = (f"{each.option.label.lower()} {setting_text(settings, each.name)}" for each in changed)
    return setting_text(settings, "preset"), *changes
