"""Puts a level's terrain and first state together, and notes what in it Dash cannot honour."""

import functools
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.groups import number_in
from levels.dash.objects import objects_of, source_of
from levels.dash.pieces import BY_ID, CLASS_NUMBERS, Role
from levels.dash.source import keys_of
from levels.dash.trigger_kinds import KINDS, Does
from levels.dash.triggers import Trigger, that_matter, triggers_of
from levels.dash.unhonoured import (
    ASTRAY,
    CROWDED,
    ENDLESS,
    OPTIONS,
    RANDOM_START,
    REVERSES,
    TOO_BUSY,
    TOO_LONG,
    UNKNOWN_OBJECT,
    unhonoured_settings,
)
from levels.model import KIND, MAX_X, RECORD, Level, X
from sandbox.games.gde.rules.dash.body import BLOCK, BODY, PX, STEP, TICKS_PER_SECOND, UNIT
from sandbox.games.gde.rules.dash.building.columns import (
    MOST_IN_A_COLUMN,
    Extent,
    Pieces,
    fitted,
    is_used_up,
    laid_out,
    placed,
)
from sandbox.games.gde.rules.dash.building.gates import view_after
from sandbox.games.gde.rules.dash.building.parts import MOST_GROWTH, Parts, sends_along
from sandbox.games.gde.rules.dash.building.props import (
    Props,
    Rows,
    acting_rows,
    doubtful_copies,
    exact,
    option_of,
    props_of,
    tangible,
)
from sandbox.games.gde.rules.dash.building.stage import StageBuilder, Tables
from sandbox.games.gde.rules.dash.stage.tables import NEVER
from sandbox.games.gde.rules.dash.state import GAME, SHOWN
from sandbox.games.gde.rules.dash.steering import SLOWEST_WARP
from sandbox.games.gde.rules.dash.terrain import COLUMN, LAYOUT, PIECE, REACH, TERRAIN, USED_BITS, DashTerrain
from sandbox.games.gde.rules.rule_set import State
from sandbox.kernels.records import packed, table_in

MOST_STATE_BYTES = 1 << 17  # The busiest real levels need half of this.
_MOST_USE_FLAGS = 2_048
_MOST_CHANNELS = 10_000
_USUAL_SKY = 2_700 * UNIT
_MARGIN = 40 * BLOCK  # round all pieces, for a body that can turn back


@dataclass(frozen=True, eq=False)
class BuiltLevel:
    terrain: DashTerrain
    blank_state: State  # The stage in it is ready, but the game has not begun.
    props: Props
    rows: Rows  # of each prop, among the level's obstacles
    views: list[int]  # the layouts that it has
    start_place: tuple[int, int]  # A body that would be under the ground there starts on it.
    starts_dual: bool
    causes: list[str]  # the name of each doubt, by its number
    doubts: Counter[str]
    first_doubt: tuple[int, str]  # No body meets any of them before this x.
    start_doubt: int
    parts: Parts
    opacity_slots: dict[Any, int]

    @property
    def header(self) -> Any:
        return table_in(self.terrain, 0, TERRAIN)[0]


@functools.lru_cache(maxsize=8)
def built(level: Level) -> BuiltLevel:
    """It holds only the triggers that could change a run."""
    whole = _Builder(level, is_for_show=False).finished(follows_triggers=True)
    return whole or _no_stage(level, is_for_show=False)


@functools.lru_cache(maxsize=2)
def built_for_show(level: Level) -> BuiltLevel:
    """Bodies move in it just the same, but decoration moves and fades too."""
    whole = _Builder(level, is_for_show=True).finished(follows_triggers=True)
    return whole or built(level)


def _no_stage(level: Level, is_for_show: bool) -> BuiltLevel:
    whole = _Builder(level, is_for_show).finished(follows_triggers=False)
    assert whole
    return whole


def terrain_of(level: Level) -> DashTerrain:
    return built(level).terrain


def finish_of(level: Level) -> int:
    """It is `level.finish`, but not rounded to a px."""
    if not len(level.obstacles):
        return level.finish * PX
    last = level.obstacles[-1, X]
    finish = exact(objects_of(level, level.between(last, last))["x"] + BLOCK / UNIT).max()
    return min(int(finish), (level.finish + 1) * PX)


class _Builder:
    def __init__(self, level: Level, is_for_show: bool) -> None:
        self._level = level
        self._is_for_show = is_for_show
        self._settings = keys_of(source_of(level).header)
        self._header = np.zeros(1, TERRAIN)
        self._causes = ["", CROWDED, ENDLESS, TOO_BUSY, ASTRAY]
        self._doubts: Counter[str] = Counter()
        self._first_doubts: list[tuple[int, str]] = []
        self._horizons: list[tuple[int, int]] = []

    def finished(self, follows_triggers: bool) -> BuiltLevel | None:
        """Returns None if the triggers are too many to follow."""
        level = self._level
        found = triggers_of(level)
        if follows_triggers and found.are_too_many:
            return None
        start_place = self._start_place()
        start_names = unhonoured_settings(source_of(level).header) + [TOO_BUSY] * (not follows_triggers)
        start_names += [] if start_place else [RANDOM_START]
        start_doubts = [self._note(name, 0) for name in start_names]
        self._note_horizons()
        rows = acting_rows(level)
        chosen, for_show = self._chosen_triggers(rows, follows_triggers)
        parts = Parts(level, found, chosen)
        if self._is_for_show:
            parts.of_rows(np.arange(len(level.obstacles)))
        rows, props = self._props(rows, chosen, parts)
        views = sorted({0, *(view_after(each) for each in chosen if each.kind.does == Does.TURN)})
        may_reverse = bool(props["reverses"].any()) or any(each.kind.does == Does.REVERSE for each in chosen)
        views = sorted({view ^ mirror for view in views for mirror in range(1 + may_reverse)})
        self._fill_header(props, chosen, parts, may_reverse)
        columns = self._columns(props, views)
        for trigger in {each.row: each for each in chosen if each.kind.does == Does.DOUBT}.values():
            self._note(trigger.kind.name, 0 if trigger.is_spawned else int(exact(trigger.x)) - 2 * BLOCK)

        stage = StageBuilder(level, found, chosen, parts, self._header)
        stage.build(props, self._doubt_of, self._horizons, for_show)
        starts_dual = self._setting("kA8")
        has_twin = starts_dual or (props["kind"] == CLASS_NUMBERS["portal_dual"]).any()
        state = self._blank_state(stage.changing, 1 + has_twin)
        is_too_big = state.nbytes > MOST_STATE_BYTES * (64 if self._is_for_show else 1)
        is_too_busy = stage.busiest_stretch > MOST_IN_A_COLUMN or stage.channel_count > _MOST_CHANNELS
        if follows_triggers and (is_too_big or is_too_busy):
            return None
        return BuiltLevel(
            terrain=self._packed({"props": props, **columns, **stage.fixed}),
            blank_state=state,
            props=props,
            rows=rows,
            views=views,
            start_place=start_place or (0, 0),
            starts_dual=starts_dual,
            causes=self._causes,
            doubts=self._doubts,
            first_doubt=min(self._first_doubts, default=(NEVER, "")),
            start_doubt=start_doubts[0] if start_doubts else 0,
            parts=parts,
            opacity_slots=stage.opacity_slots,
        )

    def _setting(self, key: str) -> bool:
        return bool(number_in(self._settings.get(key)))

    def _start_place(self) -> tuple[int, int] | None:
        """The header can name a group at which the body starts. It is None if the game would pick one at random."""
        row, count = triggers_of(self._level).groups.main_row(int(number_in(self._settings.get("kA36"))))
        if not count:
            return 0, 0
        x, y = exact(objects_of(self._level, self._level.obstacles[[row]])[["x", "y"]].item()).tolist()
        return (x, y) if count == 1 and x >= 0 else None

    def _doubt_of(self, name: str) -> int:
        if name not in self._causes:
            self._causes.append(name)
        return self._causes.index(name)

    def _note(self, name: str, x: int, count: int = 1) -> int:
        self._doubts[name] += count
        self._first_doubts.append((max(x, 0), name))
        return self._doubt_of(name)

    def _add_horizon(self, name: str, x: int, count: int = 1) -> None:
        self._horizons.append((x, self._note(name, x, count)))

    def _note_horizons(self) -> None:
        obstacles = self._level.obstacles
        unknown = obstacles[BY_ID["role"][obstacles[:, KIND]] == Role.UNKNOWN]
        if len(unknown):  # For all that we know, it is a trigger.
            self._add_horizon(UNKNOWN_OBJECT, int(unknown[0, X]) * PX - BLOCK, len(unknown))
        if self._level.finish > MAX_X:  # The table of obstacles ends there, so the finish would come too soon.
            self._add_horizon(TOO_LONG, MAX_X * PX - BLOCK // 2)

    def _chosen_triggers(self, rows: Rows, follows_triggers: bool) -> tuple[list[Trigger], set[Trigger] | None]:
        """If it builds for show, it also returns those of them that cannot change a run."""
        level = self._level
        found = triggers_of(level)
        if not follows_triggers:  # These only hold the keys of their pieces.
            return [each for each in found.all if KINDS[each.object_id].does in (Does.TELEPORT, Does.FORCE)], None
        needed = that_matter(found, rows)
        if not self._is_for_show:
            return needed, None
        everything = that_matter(found, np.arange(len(level.obstacles)), with_looks=True)
        extra = {each for each in set(everything) - set(needed) if each.kind.does not in (Does.DOUBT, Does.AREA)}
        chosen = extra.union(needed)
        return [each for each in everything if each in chosen], extra

    def _props(self, rows: Rows, chosen: list[Trigger], parts: Parts) -> tuple[Rows, Props]:
        level = self._level
        set_off = {each.row: number for number, each in enumerate(chosen) if each.is_a_piece and not each.spawned_with}
        rows = np.union1d(rows, tangible(level, np.array(list(set_off), np.intp)))
        rows = rows[np.argsort(level.obstacles[rows, RECORD], kind="stable")]
        props = props_of(level, rows)
        props["part"] = parts.of_props(rows)
        parts.link_to_area_parents(props, rows)
        has_trigger = np.flatnonzero(np.isin(rows, list(set_off)))
        props["trigger"][has_trigger] = [set_off[row] for row in rows[has_trigger].tolist()]
        props["repeats"][has_trigger] |= np.array(
            [chosen[n].minds_every_touch for n in props["trigger"][has_trigger]], bool
        )
        for name in dict.fromkeys(OPTIONS.values()):
            keys = [key for key in OPTIONS if OPTIONS[key] == name]
            if keys == [REVERSES] and not self._setting("kA42"):
                continue
            has_it = np.any([option_of(level, rows, key) != 0 for key in keys], axis=0) & (props["doubt"] == 0)
            if has_it.any():
                copies = doubtful_copies(props[has_it])
                first_x = np.where(copies["part"] < 0, copies["x"] - copies["half_width"] - BLOCK, 0).min()
                copies["doubt"] = self._note(name, int(first_x), len(copies))
                props = np.concatenate([props, copies], dtype=props.dtype)
                rows = np.concatenate([rows, rows[has_it]])
        return rows, props

    def _fill_header(self, props: Props, chosen: list[Trigger], parts: Parts, may_reverse: bool) -> None:
        level = self._level
        header = self._header
        header["finish"] = finish = finish_of(level)
        header["sky"] = _USUAL_SKY
        if self._setting("kA37"):  # The sky is then as high as the level needs.
            highest = objects_of(level, level.obstacles)["y"].max(initial=0)
            header["sky"] = exact(max(highest, 1_200) + 300)
        header["has_round_bodies"] = self._setting("kA39")
        header["has_even_gravity"] = self._setting("kA32")
        header["has_many_rotations"] = self._setting("kA27")
        growth = MOST_GROWTH if any(each.kind.does == Does.SCALE for each in chosen) else 1
        header["widest_solid"] = min(growth * props["half_width"][props["role"] == Role.SOLID].max(initial=0), NEVER)
        header["may_turn_back"] = may_turn_back = may_reverse or any(self._turns_back(each, parts) for each in chosen)
        warps = (each.number("120", 1) for each in chosen if each.kind.does == Does.WARP)
        slowest = STEP[0] * UNIT * 0.9 * max(min([1.0, *warps]), SLOWEST_WARP)
        straight_through = (max(finish, 0) + BLOCK) / slowest
        header["most_ticks"] = 2 * straight_through + 60 * TICKS_PER_SECOND if may_turn_back else straight_through + 8
        # A column cannot clear the bit of a piece that moves, or that a body may come back to.
        flagged = np.flatnonzero(is_used_up(props) & ((props["part"] >= 0) | may_turn_back))
        props["used_bit"][flagged] = USED_BITS + np.arange(len(flagged))
        header["use_flags"] = len(flagged)

    def _turns_back(self, trigger: Trigger, parts: Parts) -> bool:
        if not sends_along(trigger):
            return trigger.kind.does == Does.TURN
        groups = triggers_of(self._level).groups
        row, count = groups.main_row(trigger.target)
        if not count:
            return False
        freedom = parts.freedom_of(groups.of_row(row) | trigger.groups)
        if freedom.anyhow or freedom.pivots or trigger.kind.does == Does.SEND:  # It could be fired from anywhere.
            return True
        return bool(parts.start_of(row)[0] < exact(trigger.x) + 2 * BLOCK)

    def _columns(self, props: Props, views: list[int]) -> Tables:
        header = self._header[0]
        layouts = np.zeros(4, LAYOUT)
        all_columns: list[NDArray[Any]] = []
        all_pieces: list[Pieces] = []
        eye_origin = 0
        header["last_slant"] = -NEVER
        for view in views:
            pieces = placed(props, view)
            extent = Extent(0, max(header["finish"], 0) + BLOCK)
            if header["may_turn_back"]:
                xs = pieces["x"].clip(-MAX_X * PX, MAX_X * PX)
                extent = Extent(
                    int(xs.min(initial=0)) - _MARGIN, int(xs.max(initial=extent.right * (not view))) + _MARGIN
                )
            pieces = pieces[props["part"] < 0]
            fits = fitted(pieces, extent, range(USED_BITS + header["use_flags"], USED_BITS + _MOST_USE_FLAGS))
            header["use_flags"] = max(header["use_flags"], pieces["used_bit"].max(initial=0) + 1 - USED_BITS)
            props["used_bit"][pieces["number"]] = pieces["used_bit"]
            if not fits.all():
                left = (pieces["x"] - pieces["half_width"])[~fits].min() - BLOCK
                self._add_horizon(CROWDED, 0 if header["may_turn_back"] else int(left), int((~fits).sum()))
            if len(slanted := pieces[pieces["is_slanted"] & ~np.isin(pieces["kind"], CLASS_NUMBERS["saw"])]):
                last = int((slanted["x"] + slanted["half_width"]).max()) + REACH
                header["last_slant"] = NEVER if header["may_turn_back"] else last
            columns, listed = laid_out(pieces[fits], extent)
            columns["pieces"] += sum(map(len, all_pieces))
            # Eyes see the four layouts side by side, the usual one first.
            eye_shift = eye_origin - extent.left if view else 0
            layouts[view] = extent.left, sum(map(len, all_columns)), len(columns), eye_shift
            eye_origin = extent.right + eye_shift + _MARGIN
            header["last_eye_x"] = extent.right + eye_shift
            all_columns.append(columns)
            all_pieces.append(listed)
        return {
            "layouts": layouts,
            "columns": np.concatenate(all_columns, dtype=COLUMN),
            "pieces": np.concatenate([each.view(np.uint8) for each in all_pieces]).view(PIECE),
        }

    def _blank_state(self, tables: Tables, body_count: int) -> State:
        """The header gets the offsets of the stage's tables, which are counted from the game."""
        game_and_bodies = np.zeros(GAME.itemsize + body_count * BODY.itemsize, np.uint8)
        rest = packed(self._header, tables, first=game_and_bodies).view(np.uint8)
        state = np.zeros(1 + -(-len(rest) // SHOWN.itemsize), SHOWN)
        state[1:].view(np.uint8)[: len(rest)] = rest
        return state

    def _packed(self, tables: Tables) -> DashTerrain:
        terrain = packed(self._header, tables)
        header = self._header[0]
        columns = table_in(terrain, header["columns"], COLUMN, len(tables["columns"]))
        own_offsets = header["columns"] + COLUMN.itemsize * np.arange(len(columns))
        columns["pieces"] = header["pieces"] + PIECE.itemsize * columns["pieces"] - own_offsets
        return terrain
