import base64
import gzip
import re
import tracemalloc
import zlib
from dataclasses import replace

import numpy as np
import pytest

from levels.dash import gmd, source
from levels.dash.fields import fields_in
from levels.dash.level import MAX_OBJECTS
from levels.dash.objects import FLIP_X, hitboxes_of, new_row
from levels.dash.pieces import BY_ID, PALETTE, Role
from levels.dash.source import Start, keys_of
from levels.errors import LevelError
from levels.files import format_level, parse_level, read_level
from levels.model import KIND, TURN, X, Y

TEXT = "kS38,1_40_2_125_3_255_6_1000|,kA2,1,kA4,2,kA99,odd;1,8,2,315.25,3,15,57,3.4;1,1,2,45,3,15,155,7;1,5,2,75,3,15;"


def packed(text, pack=gzip.compress):
    return base64.urlsafe_b64encode(pack(text.encode())).decode()


def document(level_text):
    values = f"<k>k2</k><s>R&B</s><k>k4</k><s>{level_text}</s><k>k7</k><t />"
    return f'<?xml version="1.0"?><plist><dict>{values}</dict></plist>'


def text_in(data):
    return gzip.decompress(base64.urlsafe_b64decode(re.search(b"k4</k><s>([^<]*)", data)[1])).decode()


FILE = document(packed(TEXT)).encode()
LEVEL = parse_level("Mine", FILE)


def test_it_reads_objects_and_the_start():
    assert LEVEL.rules == "dash" and LEVEL.start == Start(mode=1, speed=2)
    assert LEVEL.obstacles[:, : TURN + 1].tolist() == [[75, 0, 1, 0], [125, 0, 5, 0], [525, 0, 8, 0]]
    assert hitboxes_of(LEVEL)[["x", "width", "height"]].tolist() == [(315.25, 6, 12), (45, 30, 30)]
    assert format_level(LEVEL) == FILE


@pytest.mark.parametrize(
    "data",
    [
        document(packed(TEXT, zlib.compress)).encode(),
        document(packed(TEXT + " ").rstrip("=")).encode(),
        document(TEXT).encode(),
        document(re.sub("(.{20})", "\\1\r\n  ", packed(TEXT))).replace("><", ">\r\n<").encode("utf-8-sig"),
        document(packed(TEXT)).encode("utf-16"),
    ],
)
def test_other_ways_of_saving_read_alike(data):
    assert parse_level("", data).same_as(LEVEL)


def test_saving_changes_only_what_was_changed():
    rows = LEVEL.obstacles.copy()
    rows[rows[:, KIND] == 8, X] += 50
    rows[rows[:, KIND] == 8, TURN] = 2 + FLIP_X
    orb = new_row(LEVEL, 36) + np.array([100, 50, 0, 0, 0])
    edited = replace(LEVEL.with_obstacles([*rows, *orb]), start=Start(mode=1, speed=0))
    saved = format_level(edited)
    assert text_in(saved) == (
        "kS38,1_40_2_125_3_255_6_1000|,kA2,1,kA4,1,kA99,odd;1,8,2,345.25,3,15,57,3.4,4,1,6,180;"
        "1,1,2,45,3,15,155,7;1,5,2,75,3,15;1,36,2,75,3,45;"
    )
    assert saved.startswith(FILE[: FILE.index(b"k4")]) and saved.endswith(b"<k>k7</k><t /></dict></plist>")
    assert parse_level("", saved).same_as(edited) and not edited.same_as(LEVEL)


def test_every_piece_of_the_palette_survives_any_move_and_turn():
    chance, level = np.random.default_rng(1), gmd.new_dash_level("A <new> one", ["1,8,2,100.3,3,7.77,6,33"])
    rows = np.concatenate([level.obstacles, *(new_row(level, p.object_id, q) for p in PALETTE for q in range(4))])
    rows[:, [X, Y]] += chance.integers(0, 2000, (len(rows), 2), np.int32)
    rows[:, TURN] = chance.integers(0, 16, len(rows))
    level = level.with_obstacles(rows)
    again = parse_level("", format_level(level))
    fields = ["piece_class", "x", "y", "width", "height", "upside_down", "is_slanted"]
    assert again.same_as(level) and hitboxes_of(again)[fields].tolist() == hitboxes_of(level)[fields].tolist()
    assert b"<s>A &lt;new&gt; one</s>" in format_level(level)
    assert all(Role.DECORATION < BY_ID["role"][piece.object_id] <= Role.COIN for piece in PALETTE)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FILE[:120], "cut short"),
        (FILE.replace(b"k4", b"k9"), "holds no level"),
        (document("not*base64").encode(), "not base64"),
        (document(packed(TEXT, bytes)).encode(), "does not unpack"),
        (document(packed(TEXT)[:60]).encode(), "level is cut short"),
        (document(packed(TEXT + "1,1,2,nan;")).encode(), "the x of object 4 is 'nan'"),
        (document(packed(TEXT + "2,5,3,5;")).encode(), "object 4 has no id"),
        (document(packed("kA4,9;")).encode(), "speed 9"),
        (b"", "it is empty"),
        (b"\x89PNG", "is a picture, not a level"),
        (b"Hello", "not a Geometry Dash level"),
    ],
)
def test_a_damaged_file_gets_its_cause(data, cause):
    with pytest.raises(LevelError, match=rf"bad\.gmd .*{cause}"):
        parse_level("", data, "bad.gmd")


def test_a_level_beyond_the_limits_is_refused_without_unpacking_it_all(monkeypatch):
    with pytest.raises(LevelError, match="at most 500,000 objects"):
        parse_level("", document(packed("kA2,0;" + "1,1;" * (MAX_OBJECTS + 1))).encode())
    bomb = document(packed("0" * (40 << 20))).encode()
    monkeypatch.setattr(gmd, "MAX_UNPACKED_BYTES", 1 << 20)
    tracemalloc.start()
    with pytest.raises(LevelError, match="unpacks to at most 1 MB"):
        parse_level("", bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 << 20


def test_a_level_at_the_limit_opens_and_keeps_its_order():
    text = "kA2,0;" + "1,5,2,45,3,15;" * (MAX_OBJECTS - 1) + "1,8,2,45,3,15;"
    level = parse_level("", document(packed(text)).encode())
    assert len(level.obstacles) == MAX_OBJECTS and level.obstacles[-1, KIND] == 8
    with pytest.raises(LevelError, match="at most 500,000"):
        level.with_obstacles(np.concatenate([level.obstacles, new_row(level, 1)]))


def test_a_level_that_could_not_be_opened_again_is_not_written(monkeypatch):
    monkeypatch.setattr(gmd, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(LevelError, match="unpacks to at most"):
        format_level(LEVEL.with_obstacles(LEVEL.obstacles.repeat(100, axis=0)))


def test_records_never_outgrow_their_sort_keys(monkeypatch):
    monkeypatch.setattr(source, "MAX_RECORDS", 3)
    with pytest.raises(LevelError, match="Too much has been pasted"):
        new_row(parse_level("", FILE), 36)


def test_fields_are_found_as_keys_of_finds_them():
    chance = np.random.default_rng(1)
    words = ["1", "2", "12", "128", "1280", "21", "", "é", "\udcff", " 1", "1\0", "-3.5"]
    records = [
        ",".join(words[each] for each in chance.integers(0, 12, count)) for count in chance.integers(0, 14, 20_000)
    ]
    keys = ["1", "2", "12", "128"]
    found = [{} for _ in records]
    for field in fields_in(records, keys):
        for number, value in zip(field.numbers, field.values, strict=True):
            found[number][field.key] = value
    assert found == [{key: value for key, value in keys_of(each).items() if key in keys} for each in records]


def test_an_empty_value_is_the_usual_one():
    objects = gmd.new_dash_level("", ["1,8,2,,32,,128,2", "1,1,2,7"]).source.objects
    assert objects[["x", "scale", "scale_x"]].tolist() == [(0, 1, 2), (7, 1, 1)]


@pytest.mark.parametrize("title", ["<k>k2</k><s>R&B</s>", "<k>k2</k><s />", ""])
def test_only_a_renamed_level_gets_another_title(title):
    data = FILE.replace(b"<k>k2</k><s>R&B</s>", title.encode())
    level = parse_level("Mine", data)
    assert format_level(level) == data
    assert format_level(replace(level, name="A <b> \\1")) == FILE.replace(b"R&B", b"A &lt;b&gt; \\1")


def test_an_edited_level_is_no_longer_verified_or_uploaded():
    claims = b"<k>k1</k><i>77</i><k>k14</k><t /><k>k15</k><t/><k>k61</k><t /><k>k21</k><i>3</i>"
    others = b"<k>k10</k><i>5</i><k>k5</k><s>Me</s><k>k2</k><s>R&B</s>"
    level = parse_level("Mine", FILE.replace(b"<k>k2</k><s>R&B</s>", claims + others))
    assert claims in format_level(level) and claims in format_level(replace(level, name="Other"))
    for edited in (level.with_obstacles(level.obstacles[1:]), replace(level, start=Start())):
        assert b"<dict><k>k21</k><i>2</i>" + others in format_level(edited)


def test_an_untouched_level_without_settings_is_saved_as_it_was():
    data = document(packed("1,8,2,315,3,15;")).encode()
    assert format_level(parse_level("Mine", data)) == data


def test_real_levels_are_saved_as_they_were(shared):
    for path in (shared / "dash-full" / "levels").glob("*.gmd"):
        level = read_level(path)
        assert format_level(level) == path.read_bytes()
