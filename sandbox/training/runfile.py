"""The run file: a zip of one JSON header, plain arrays and the levels. docs/reference/formats.md describes it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from sandbox.storage.archive import Archive, open_archive, write_archive
from sandbox.storage.atomic import check_writable, sweep_drafts
from sandbox.storage.documents import MAX_DOCUMENT_BYTES, Format, decode_document, encode_document
from sandbox.storage.errors import UserError
from sandbox.training.contract import Evolution, State, StoredForm, level_files_of, needs_level, require
from sandbox.training.history import MAX_KEPT, TIMELINE, History
from sandbox.training.level_weight import MOST_WEIGHT_LISTED, check_weights, fits, stored_levels, within_limit
from sandbox.training.past_levels import level_bytes, with_present_levels
from sandbox.training.settings import Effect
from sandbox.training.snapshot import Checkpoint, Count, Edit, Snapshot
from sandbox.training.standing import CANT_TELL, EarlierWin, Standing, standing_of

RUN_FORMAT = Format("Neurocade run", 1)
RUN_SUFFIX = ".ncrun"
CURVE_POINTS = 48
MAX_SECONDS = 3e10

Seconds = Annotated[float, msgspec.Meta(ge=0, le=MAX_SECONDS)]
Score = Annotated[float, msgspec.Meta(ge=-1e100, le=1e100)]
GameFinder = Callable[[str], type[Evolution[Any]]]


class SavedPopulation(msgspec.Struct, frozen=True):
    """The present or a checkpoint."""

    generation: Count
    champion_generation: Count
    settings: dict[str, Any]
    levels: list[Count]  # positions in the header's `level_names`


class Header(msgspec.Struct, frozen=True):
    game: str
    name: str
    created: Seconds
    seconds: Seconds
    kept: Annotated[int, msgspec.Meta(ge=0, le=MAX_KEPT)]
    level_names: list[str]
    stages: Annotated[list[SavedPopulation], msgspec.Meta(min_length=1, max_length=40)]  # checkpoints, then the present
    edits: list[Edit]
    # The rest is derived, so that a list of runs needs only their headers.
    subject: str
    score: str
    won: bool
    curve: Annotated[list[Score], msgspec.Meta(max_length=CURVE_POINTS)]
    # Older files lack these.
    past_levels: dict[Count, list[Count]] = {}  # by epoch, as positions in `level_names`
    game_version: Annotated[int, msgspec.Meta(ge=1)] = 1
    past_settings: dict[Count, dict[str, Any]] = {}  # by the last generation that had them
    doubt: str | None = None  # with None, nobody has asked whether `won` is sure, or looked for an earlier win
    earlier_win: EarlierWin | None = None

    @property
    def standing(self) -> Standing:
        return Standing(self.score, self.won, self.doubt or "", self.earlier_win)

    @property
    def title(self) -> str:
        return self.name or self.subject

    @property
    def present(self) -> SavedPopulation:
        return self.stages[-1]


def save_run(path: Path, snapshot: Snapshot) -> None:
    if not all(map(_finite, snapshot.state.values())):  # or a file that opens would give way to one that does not
        raise UserError(f"Could not save {path}: the population's numbers have overflowed. Fork from a checkpoint.")
    write_archive(path, _members(within_limit(snapshot)))


def check_destination(path: Path) -> None:
    """Raises unless a run can be saved as `path` at the cost of nothing but an older run."""
    check_writable(path)
    if path.exists() and path.stat().st_size:
        try:
            read_header(path)
        except UserError as error:
            raise UserError(f"{error} It was left as it is: choose another name for the run.") from error
    sweep_drafts(path.parent)


def is_run_file(path: Path) -> bool:
    """Whether it is meant to be one, by its name or its first bytes. It may still be damaged."""
    with path.open("rb") as file:
        # Workbooks are zips too, but a run's first member is its header.
        start = file.read(38)
        return path.suffix.lower() == RUN_SUFFIX or (start[:4], start[30:]) == (b"PK\x03\x04", b"run.json")


def read_header(path: Path) -> Header:
    with open_archive(path, RUN_FORMAT.kind) as archive:
        return _header(archive, path)


def load_run(path: Path, find_game: GameFinder) -> Snapshot:
    """Nothing from the file reaches a kernel before it is checked, since compiled code does not check bounds."""
    with open_archive(path, RUN_FORMAT.kind) as archive:
        header = _header(archive, path)
        try:
            return _snapshot(archive, header, find_game(header.game))
        except UserError as error:
            raise UserError(f"{path} cannot be opened. {error}") from error


def read_checked_header(path: Path, find_game: GameFinder) -> Header:
    """An older file's header may call a doubtful finish a win, or leave out an earlier win.

    Only then is it loaded, and only if its levels are light: a list must stay quick, whatever is in its folder.
    """
    with open_archive(path, RUN_FORMAT.kind) as archive:
        header = _header(archive, path)
        was_rescored = any(edit.rescores for edit in header.edits)
        if header.doubt is not None or not (header.present.levels if header.won else was_rescored):
            return header
        game = find_game(header.game)
        if header.won:
            require([at < len(header.level_names) for at in header.present.levels], "the number of a level")
            files = level_files_of(game)
            doubted = [
                at for at in set(header.present.levels) if files.may_be_played_untruly(archive.read(f"levels/{at}"))
            ]
            if not fits(_weights(archive, game, doubted), MOST_WEIGHT_LISTED):
                return unconfirmed(header)
            levels = (files.read(header.level_names[at], archive.read(f"levels/{at}")) for at in doubted)
            if all(map(files.is_played_truly, levels)):
                return header
        if not fits(_weights(archive, game, range(len(header.level_names))), MOST_WEIGHT_LISTED):
            return unconfirmed(header)
    return header_of(load_run(path, find_game))


def unconfirmed(header: Header) -> Header:
    """Returns an older file's header without the win that could not be checked."""
    if not header.won:
        return header
    doubt = "Can't tell from the list whether this older run's finish is a win. Open it to see."
    return msgspec.structs.replace(header, won=False, score=CANT_TELL, doubt=doubt)


def header_of(snapshot: Snapshot) -> Header:
    game, history, checkpoints = snapshot.game, snapshot.history, _stages(snapshot)
    levels = stored_levels(snapshot)
    position = {id(level): index for index, level in enumerate(levels)}
    stages = [
        SavedPopulation(
            each.generation, each.champion_generation, each.settings.values(), [position[id(x)] for x in each.levels]
        )
        for each in checkpoints
    ]
    rows = np.linspace(0, len(history) - 1, min(len(history), CURVE_POINTS)).astype(int)
    standing = standing_of(snapshot)
    win = standing.earlier_win
    return Header(
        game=game.name,
        name=_storable(snapshot.name),
        created=snapshot.created,
        seconds=snapshot.seconds,
        kept=len(history),
        level_names=[_storable(level.name) for level in levels],
        stages=stages,
        edits=[msgspec.structs.replace(each, text=_storable(each.text)) for each in snapshot.edits],
        subject=_storable(snapshot.subject),
        score=standing.score,
        won=standing.won,
        curve=history["score"][rows].round(4).tolist(),
        past_levels={epoch: [position[id(x)] for x in past] for epoch, past in snapshot.past_levels.items()},
        game_version=game.version,
        past_settings={last: settings.values() for last, settings in snapshot.past_settings.items()},
        doubt=_storable(standing.doubt),
        earlier_win=EarlierWin(_storable(win.subject), win.generation, win.score) if win else None,
    )


def _storable(text: str) -> str:
    """A file's name may hold bytes that are not text."""
    return text.encode(errors="replace").decode()


def _stages(snapshot: Snapshot) -> tuple[Checkpoint, ...]:
    history = snapshot.history
    champion = int(history["generation"][history.champion_row]) if len(history) else 0
    present = Checkpoint(snapshot.generation, champion, snapshot.settings, snapshot.levels, snapshot.state)
    return (*snapshot.checkpoints, present)


def _members(snapshot: Snapshot) -> Iterator[tuple[str, bytes | NDArray[Any]]]:
    checkpoints, history = _stages(snapshot), snapshot.history
    yield "run.json", encode_document(RUN_FORMAT, header_of(snapshot))
    for index, level in enumerate(stored_levels(snapshot)):
        yield f"levels/{index}", level_bytes(snapshot, level)
    for index, checkpoint in enumerate(checkpoints):
        for name, array in checkpoint.state.items():
            yield f"stages/{index}/{name}.npy", array
    yield "timeline.npy", history.timeline()
    yield "entries.npy", history.entries()


def _header(archive: Archive, path: Path) -> Header:
    if "run.json" not in archive:
        raise UserError(f"{path} is not a {RUN_FORMAT.kind} file: it is a zip of something else.")
    return decode_document(RUN_FORMAT, archive.read("run.json", MAX_DOCUMENT_BYTES), Header, path)


def _weights(archive: Archive, game: type[Evolution[Any]], positions: Iterable[int]) -> Iterator[int]:
    return (level_files_of(game).weight_in(archive.read(f"levels/{at}")) for at in positions)


def _stored_form(game: type[Evolution[Any]], version: int) -> StoredForm:
    if version > game.version:
        raise UserError(f"It was saved by a newer version of {game.name}. Update to open it.")
    if version < game.version and version not in game.older_forms:
        raise UserError(f"It was saved by an older version of {game.name}, which this one cannot convert.")
    return game.older_forms.get(version, StoredForm())


def _snapshot(archive: Archive, header: Header, game: type[Evolution[Any]]) -> Snapshot:
    form = _stored_form(game, header.game_version)
    check_weights(_weights(archive, game, range(len(header.level_names))))
    levels = [
        level_files_of(game).read(name, archive.read(f"levels/{index}"))
        for index, name in enumerate(header.level_names)
    ]

    def levels_at(positions: list[int]) -> tuple[Any, ...]:
        require([position < len(levels) for position in positions], "the number of a level")
        require(positions != [] or not needs_level(game), "the number of levels")
        return tuple(levels[position] for position in positions)

    def settings_of(stored: dict[str, Any]) -> Any:
        values = form.settings(stored)
        return game.settings_type.of(**{**values, "preset": str(values.get("preset", ""))})

    checkpoints = []
    evolution: Evolution[Any] | None = None
    for index, stage in enumerate(header.stages):
        settings = settings_of(stage.settings)
        chosen = levels_at(stage.levels)
        if evolution is None or (evolution.settings, evolution.levels) != (settings, chosen):
            earlier, evolution = evolution, game(settings, chosen)
            require(earlier is None or earlier.entry == evolution.entry, "a checkpoint's settings")
        # Before the first generation there is a population only if the user has edited it.
        is_stored = stage.generation or all(f"stages/{index}/{name}.npy" in archive for name in evolution.state)
        state = _state(archive, f"stages/{index}", evolution, form) if is_stored else {}
        checkpoints.append(Checkpoint(stage.generation, stage.champion_generation, settings, chosen, state))
        require(stage.generation or len(header.stages) == 1, "a checkpoint's generation")
    assert evolution is not None
    *past, present = checkpoints
    history = History.empty(evolution.entry)
    if present.generation:
        history = _history(archive, header, evolution, form, present.state)
    require([epoch <= history["epoch"].max(initial=-1) for epoch in header.past_levels], "the epoch of a past level")
    past_settings = {last: settings_of(values) for last, values in header.past_settings.items()}
    changes = [each for settings in past_settings.values() for each in settings.differences(present.settings)]
    require([each.option.effect is not Effect.NEW_RUN for each in changes], "an earlier setting")
    run = Snapshot(
        game,
        present.settings,
        present.levels,
        header.name,
        header.created,
        present.generation,
        header.seconds,
        present.state,
        history,
        tuple(header.edits),
        tuple(past),
        {epoch: levels_at(positions) for epoch, positions in header.past_levels.items()},
        past_settings,
    )
    if run.generation and (news := form.new_rules(run.levels)):
        update = Edit(run.generation, news, rescores=True, brings_new_rules=True)
        return replace(run, edits=(*run.edits, update), past_levels=with_present_levels(run))
    return run


def _state(archive: Archive, folder: str, evolution: Evolution[Any], form: StoredForm) -> State:
    state = form.state(evolution, lambda name, dtype, shape: archive.array(f"{folder}/{name}.npy", dtype, shape))
    for name, array in state.items():
        require(_finite(array), f"a number in {name}")
    evolution.check(state, np.zeros(0, evolution.entry))
    return state


def _history(archive: Archive, header: Header, evolution: Evolution[Any], form: StoredForm, state: State) -> History:
    timeline = archive.array("timeline.npy", TIMELINE, (header.kept,))
    entries = form.entries(evolution, lambda dtype: archive.array("entries.npy", dtype, (header.kept,)))
    generations, records = timeline["generation"], timeline["record"]
    marks = [mark for stage in header.stages for mark in (stage.generation, stage.champion_generation)]
    require(np.isin(marks, generations), "a checkpoint's generation")
    require(np.diff(marks[::2]) >= 0, "a checkpoint's generation")
    require((timeline["seconds"] >= 0) & (timeline["seconds"] <= MAX_SECONDS), "a time in the history")
    require((generations > 0) & (generations <= header.present.generation), "a kept generation")
    require(np.diff(generations, prepend=0) > 0, "a kept generation")
    require(generations[-1] == header.present.generation, "the last kept generation")
    require(np.diff(timeline["epoch"], prepend=0, append=len(header.edits)) >= 0, "an epoch")
    require((records >= 0) & (records <= generations), "the number of a record")
    require(records[np.searchsorted(generations, marks[1::2])] > 0, "a champion")
    require([stage.champion_generation <= stage.generation for stage in header.stages], "a champion")
    require(_finite(timeline) and _finite(entries), "a number in the history")
    evolution.check(state, entries)
    return History.of(timeline, entries)


def _finite(array: NDArray[Any]) -> bool:
    if array.dtype.names:
        return all(_finite(array[name]) for name in array.dtype.names)
    return array.dtype.kind != "f" or bool(np.isfinite(array).all())
