"""Says what a file is, from its beginning, for whoever was given it and cannot open it."""

import base64
import binascii
import contextlib
import json
import re
import zlib
from pathlib import Path
from typing import NamedTuple

from levels import gdat

BEGINNING_BYTES = 1 << 16


class FileKind(NamedTuple):
    name: str  # with its article
    advice: str = ""

    def refusal(self, called: str, wanted: str) -> str:
        return f"{called} is {self.name}, not a {wanted}. {self.advice}".rstrip()


_EXPORT_IT = "Neurocade cannot read those yet. Export the level from Geometry Dash as a .gmd file."
_OPEN_IT_IN_GDE = "Open it in GDE."

RUN = FileKind("a saved run", "Load or resume it instead.")
CLASSIC_LEVEL = FileKind("a classic level", _OPEN_IT_IN_GDE)
DASH_LEVEL = FileKind("a Geometry Dash level", _OPEN_IT_IN_GDE)
MAZE = FileKind("a Snake maze", "Open it in Snake.")
JUMPS = FileKind("a file of jumps", "`neurocade gde play --jumps` plays it.")
GAME_SAVE = FileKind("a Geometry Dash save file", _EXPORT_IT)
LEVEL_LIST = FileKind("a Geometry Dash list of levels (.gmdl)", "It only names its levels. Export one as a .gmd file.")
JSON = FileKind("a JSON file")
TEXT = FileKind("plain text")
TABLE = FileKind("a table of other data")
EMPTY = FileKind("empty")

_DRAFT = FileKind("a draft of unsaved work", "Neurocade brings it back by itself, from its folder of drafts.")
_GMD2 = FileKind("a Geometry Dash level in the .gmd2 format", _EXPORT_IT)
_LVL = FileKind("a Geometry Dash level in the .lvl format", _EXPORT_IT)
_LEVEL_STRING = FileKind("a Geometry Dash level string", _EXPORT_IT)
_MACRO = FileKind("a Geometry Dash macro", "It holds a player's presses, which Neurocade cannot read yet.")
_ARCHIVE = FileKind("an archive", "Unpack it, and open what is inside.")
_BINARY = FileKind("a binary file of an unknown kind")

# In both tables, the first pattern that matches from the start of the file decides.
_BY_BYTES = (
    (rb"PK\x03\x04.*run\.json", RUN),
    (rb"PK\x03\x04.{26}draft\.json", _DRAFT),
    (rb"PK\x03\x04.*level\.(data|meta)", _GMD2),
    (rb"PK\x03\x04.{26}(\[Content_Types\]|mimetype)", FileKind("an office document")),
    (rb"\x93NUMPY|PK\x03\x04.{26}\w+\.npy", FileKind("a file of numpy arrays")),
    (rb"PK[\x03\x05]|\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar", _ARCHIVE),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*", FileKind("a picture")),
    (rb".{4}ftyp(heic|avif)", FileKind("a picture")),
    (rb"ID3[\x02-\x04]|\xff[\xfb\xf3\xf2]|OggS\0|fLaC|RIFF.{4}WAVE|.{4}ftypM4A", FileKind("a sound file")),
    (rb".{4}ftyp|\x1a\x45\xdf\xa3|RIFF.{4}AVI ", FileKind("a film")),
    (rb"%PDF-", FileKind("a PDF document")),
    (rb"\x7fELF|MZ.\0|\xcf\xfa\xed\xfe", FileKind("a program")),
    (rb"C\?xB", GAME_SAVE),  # base64 of gzip, with every byte XOR 11
    (rb"GDR[\0-\x08]|SLC3RPLY|[\x80-\x8f\xde].*(\xa3bot|\xa6inputs)", _MACRO),
)
_BY_TEXT = (
    (r"(<\?xml[^>]*>\s*)?(<plist[^>]*>\s*)?<d(ict)?>\s*<k>kCEK</k>\s*<i>12<", LEVEL_LIST),
    (r"<.*<k>(LLM_0\d|GLM_0\d|GS_value|valueKeeper)</k>", GAME_SAVE),
    (r"<.{0,400}<k>", DASH_LEVEL),
    (r"<.{0,400}<svg\b", FileKind("a picture")),
    (r"<(\?xml|!doctype|!DOCTYPE|html)", FileKind("a web page or another XML document")),
    (r"k[SA]\d+,|1,\d+,2,[-\d.]+,3,[-\d.]+[^;\n]*;", _LEVEL_STRING),
    (r"input=\d+,[01]", _MACRO),
    (
        r'\{.*"kind":\s*"Neurocade snake"',
        FileKind("a Snake champion's exported weights", "To see it play, open its run."),
    ),
    (r'\{\s*"kind":\s*"level draft"', _DRAFT),
    (r'\{\s*"kind":\s*"SorcerAI run"', FileKind("a SorcerAI save", "SorcerAI finds those in its own folder.")),
    (r'\{\s*"board":', FileKind("a record of Snake games")),
    (r'\{.*"(gameVersion|frameFixes|btn)":', _MACRO),
    (r'\{[^\n]*"jumps":', JUMPS),
)
_BY_SUFFIX = {".lvl": _LVL, ".slc": _MACRO, ".gdr": _MACRO, ".gdr2": _MACRO, ".py": FileKind("a Python program")}
_OWN_DOCUMENT = re.compile(r'\{\s*"kind":\s*"([\w ]{1,40})",\s*"version":\s*\d+,\s*"content":')
_MAZE_ROWS = re.compile(r"^([ \t]*[#.<>^v][#.<>^v \t]{4,}(\r?\n|\Z)){5}", re.MULTILINE)
_CONTROL_CHARACTER = re.compile(r"[\0-\x08\x0e-\x19]")


def kind_of_file(path: Path) -> FileKind:
    """It may raise OSError."""
    with path.open("rb") as file:
        return kind_of(file.read(BEGINNING_BYTES), path.suffix)


def kind_of(data: bytes, suffix: str = "") -> FileKind:
    """Ask only once reading has failed, since a title may begin like anything. What the file holds comes first."""
    beginning = data[:BEGINNING_BYTES]
    suffix = suffix.lower()
    if spreadsheet := gdat.spreadsheet_kind(data):
        return FileKind(spreadsheet, "If it holds a level, save it as CSV in your spreadsheet program.")
    if suffix == ".lvl" and beginning.startswith((b"\x1f\x8b", b"\x78")):
        return _LVL
    for pattern, kind in _BY_BYTES:
        if re.match(pattern, beginning, re.DOTALL):
            return kind
    text = beginning.decode(json.detect_encoding(beginning), "replace").strip()
    return _kind_of_text(text) or _BY_SUFFIX.get(suffix) or _vague_kind(text, suffix)


def _kind_of_text(text: str) -> FileKind | None:
    for pattern, kind in _BY_TEXT:
        if re.match(pattern, text, re.DOTALL):
            return kind
    if own := _OWN_DOCUMENT.match(text):
        return FileKind(f"Neurocade's own file of {own[1]}", "Neurocade finds that in its data folder by itself.")
    if inside := _unpacked_beginning(text):
        return GAME_SAVE if inside.startswith(b"<") else _LEVEL_STRING
    return None


def _vague_kind(text: str, suffix: str) -> FileKind:
    if not text:
        return EMPTY
    if gdat.begins_as_gdat(text.encode()):
        return CLASSIC_LEVEL
    if _MAZE_ROWS.search(text):
        return MAZE
    if _CONTROL_CHARACTER.search(text):
        return _BINARY
    if re.match(r'\{\s*["}]|\[\s*[\d"[{\]]', text):
        return JSON
    return TABLE if suffix in (".csv", ".tsv") else TEXT


def _unpacked_beginning(text: str) -> bytes:
    """Empty unless the text is packed as the game packs it: base64 of gzip or zlib."""
    with contextlib.suppress(binascii.Error, ValueError, zlib.error):
        packed = base64.urlsafe_b64decode(text[:1000].rstrip("\0") + "==")
        return zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(packed, 10)
    return b""
