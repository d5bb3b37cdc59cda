import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levels.errors import LevelError
from levels.files import MAX_FILE_BYTES, format_level, parse_level, read_level, rules_by_beginning
from levels.gdat_update import update_level
from levels.model import MAX_OBSTACLES, MAX_X, MAX_Y, Level

HEADER = "x,y,triangle,flipped\n"
PLAIN = HEADER + "425,0,0,0\n475,50,1,0\n1025,150,1,1\n"
ROWS = [[425, 0, 0], [475, 50, 1], [1025, 150, 2]]

FORMS = {
    "plain": PLAIN,
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "UTF-16": PLAIN.encode("utf-16"),
    "UTF-16 big-endian": PLAIN.encode("utf-16-be"),
    "Windows code page": ("Größe\n" + PLAIN).encode("cp1252"),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "spaces": PLAIN.replace(",", " , "),
    "only spaces": PLAIN.replace(",", "  "),
    "quotes": '"' + PLAIN.replace(",", '", "').replace("\n", '"\n"')[:-1],
    "case and order": "Flipped,TRIANGLE,Y,X\n1,1,150,1025\n1,0,0,425\n0,1,50,475",
    "extra columns": ',x,y,triangle,flipped,note\n0,425,0,0,0,"a,\nb"\n1,475,50,1,0\n2,1025,150,1,1,,,',
    "empty rows and a title": "My level, 2\n,,,\n\n" + PLAIN.replace("\n", "\n,,,\n \n"),
    "repeated header": PLAIN.replace("475", HEADER + "475"),
    "words for flags": HEADER + "425,0,false,TRUE\n475,50,True,false\n1025,150,true,true\n",
    "decimals": HEADER + '425.0,0.00,0,0\n4.75e+02,+50,1.0,0\n"1,025",150.000,1,1\n',
    "decimal commas": "x;y;triangle;flipped\n425,0;0;0;0\n475;50,00;1;0\n1 025;150;1;1\n",
}


def parse(content):
    return parse_level("mine", content if isinstance(content, bytes) else content.encode(), "mine.gdat")


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_level(form):
    level = parse(FORMS[form])
    assert level.obstacles.tolist() == ROWS
    assert format_level(level) == PLAIN.encode()


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "no header"),
        ("Hello", 1, "no header"),
        ("title\nx,y,triangle\n1,2,0\n", 2, "lacks the column flipped"),
        ("425,0,0,0\n" + PLAIN, 1, "before any header"),
        ("x,y,x,triangle,flipped\n", 1, "two columns are called x"),
        (PLAIN + "\nten,0,0,0\n", 6, "'ten', which is not a number"),
        (PLAIN + "nan,0,0,0\n", 5, "not a number"),
        (PLAIN + "true,0,0,0\n", 5, "not a number"),
        (PLAIN + "425.5,0,0,0\n", 5, "whole number"),
        (PLAIN + "425,,0,0\n", 5, "y is empty"),
        (PLAIN + "425,0,0\n", 5, "flipped is empty"),
        (PLAIN + "425,0,2,0\n", 5, "0 or 1"),
        (PLAIN + "425,0,0,0,475,0,0,0\n", 5, "8 cells"),
        (PLAIN + f"{MAX_X + 1},0,0,0\n", 5, "limit of 2,000,000"),
        (PLAIN + f"25,{-MAX_Y - 1},0,0\n", 5, "limit of 20,000"),
        (PLAIN + "1e999,0,0,0\n", 5, "limit"),
        ("x;y;triangle;flipped\n1.000;0;0;0\n", 2, "thousands or decimals"),
        ('x,y,triangle,flipped,note\n25,0,0,0,"oops\n75,0,0,0,\n', 2, "not closed"),
    ],
)
def test_a_fault_names_the_file_the_line_and_the_cause(content, line, cause):
    with pytest.raises(LevelError, match=f"^mine.gdat, line {line}: .*{cause}"):
        parse(content)


def test_the_limits_are_exact():
    rows = HEADER + f"{MAX_X},{MAX_Y},0,0\n" * MAX_OBSTACLES
    assert len(parse(rows).obstacles) == MAX_OBSTACLES
    with pytest.raises(LevelError, match=f"line {MAX_OBSTACLES + 2}: .*at most 200,000"):
        parse(rows + "25,0,0,0\n")
    with pytest.raises(LevelError, match="larger than"):
        parse(b" " * (MAX_FILE_BYTES + 1))


@given(st.lists(st.tuples(st.integers(-MAX_X, MAX_X), st.integers(-MAX_Y, MAX_Y), st.integers(0, 2))))
def test_what_is_written_reads_back(rows):
    assert parse(format_level(Level.of("", rows))).obstacles.tolist() == sorted(map(list, rows))


@given(st.text('0125,;"\n\r\t .-e\0x', max_size=40))
def test_any_text_gives_a_level_or_a_level_error(text):
    try:
        assert len(parse(PLAIN + text).obstacles) >= len(ROWS)
    except LevelError as error:
        assert ", line " in str(error)


def test_a_file_gives_its_name_and_a_missing_one_an_error(tmp_path):
    (tmp_path / "Über.gdat").write_text(PLAIN)
    assert read_level(tmp_path / "Über.gdat").name == "Über"
    with pytest.raises(LevelError, match=r"gone\.gdat could not be opened"):
        read_level(tmp_path / "gone.gdat")


def test_the_2017_levels_open_whole(shared):
    for path in (shared / "gde" / "original").glob("*.gdat"):
        assert len(read_level(path).obstacles) == len(path.read_text().split()) - 1


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), r"Excel workbook \(.xlsx\).*CSV"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), r"spreadsheet \(.ods\)"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), r"\(.xls\)"),
        ((HEADER + "1\xa0025,0,0,0\n").encode("cp1252"), "line 2: .*not UTF-8"),
        (("Größe\n" + HEADER + "ten,0,0,0\n").encode("cp1252"), r"not a number\.$"),
    ],
)
def test_another_kind_of_file_is_named_as_such(content, cause):
    with pytest.raises(LevelError, match=cause):
        parse(content)


@pytest.mark.parametrize("form", FORMS)
def test_adding_to_any_form_and_taking_it_away_again_changes_no_line(form):
    old = FORMS[form] if isinstance(FORMS[form], bytes) else FORMS[form].encode()
    level = Level.of("", [*ROWS, [25, 0, 2], [475, 50, 1], [9025, 0, 0]])
    more = update_level(old, level)
    assert parse(more.data).same_as(level) and not more.loses_text
    less = update_level(more.data, parse(old))
    assert not less.loses_text
    if old.startswith(HEADER.encode()):  # such a file can hold nothing but obstacles
        assert less.data == PLAIN.encode()
    elif form != "UTF-16 big-endian" and old.endswith((b"\n", b"\r")):
        assert sorted(less.data.splitlines()) == sorted(old.splitlines())


def test_a_note_stays_with_its_obstacle_and_its_loss_is_owned_up_to():
    top, noted = b"Gr\xf6\xdfe\r\nnote;y;x;triangle;flipped\r\n", b'"a;\r\nb";0;425;0;0\r\n'
    old = top + noted + b";0;525;0;0"
    assert update_level(old, Level.of("", [[425, 0, 0], [75, 50, 2]])) == (top + b";50;75;1;1\r\n" + noted, False)
    assert update_level(old, Level.of("", [[525, 0, 0]])) == (top + b";0;525;0;0\r\n", True)


@pytest.mark.parametrize("old", [b"not a level", b'x,y,triangle,flipped,note\n425,0,0,0,"open'])
def test_a_file_that_cannot_be_updated_gives_the_plain_form(old):
    assert update_level(old, parse(PLAIN)) == (PLAIN.encode(), True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (PLAIN + "oops,0,0,0\n", "classic"),
        ("My level\r\n\r\nX;Y;Triangle\r\n425;0;0\r\n", "classic"),
        ("425,0,0,0\n475,50,1,0\n", "classic"),
        ('<?xml version="1.0"?><plist><dict><k>k4</k><s>H4sI', "dash"),
        ("generation,seconds,score,median\n1,0.1,0.5,0.2\n", None),
        ("x,y\n1,2\n", None),
        ("", None),
    ],
)
def test_a_damaged_level_is_still_known_by_its_beginning(tmp_path, text, rules, encoding):
    (path := tmp_path / "a.csv").write_bytes(text.encode(encoding))
    with pytest.raises(LevelError):
        read_level(path)
    assert rules_by_beginning(path.read_bytes()) == rules
