import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.storage import documents
from sandbox.storage.documents import Format, decode_document, load_document, save_document, set_aside
from sandbox.storage.errors import UserError
from sandbox.storage.places import file_stem

FORM = Format("list", 2)


def test_older_versions_open_and_newer_or_other_kinds_do_not(tmp_path):
    file = tmp_path / "list.json"
    save_document(file, Format("list", 1), [1, 2])
    assert load_document(file, FORM, list[int]) == [1, 2]
    for form, cause in ((Format("list", 3), "newer Neurocade"), (Format("map", 1), "not a list file")):
        save_document(file, form, [1])
        with pytest.raises(UserError, match=cause):
            load_document(file, FORM, list[int])


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    save_document(tmp_path / "list.json", FORM, [1])
    monkeypatch.setattr(documents, "MAX_DOCUMENT_BYTES", 5)
    with pytest.raises(UserError, match="the limit"):
        load_document(tmp_path / "list.json", FORM, list[int])


@given(st.binary() | st.just(b"[" * 100_000))
def test_junk_is_refused(junk):
    with pytest.raises(UserError, match="here is damaged"):
        decode_document(FORM, b'{"kind": "list", "version": 2, "content": [' + junk + b",]}", list[int], "here")


def test_setting_aside_never_overwrites(tmp_path):
    for text in "ab":
        (tmp_path / "save.json").write_text(text)
        set_aside(tmp_path / "save.json")
    assert sorted(file.read_text() for file in tmp_path.iterdir()) == ["a", "b"]


@given(st.text(max_size=400) | st.sampled_from(["..", "../up", "NUL", "C:\\x", "😀" * 300]))
def test_any_name_becomes_a_file_in_its_own_folder(tmp_path, name):
    file = tmp_path / f"{file_stem(name)} (set aside).ncrun"
    file.touch()
    assert file.resolve().parent == tmp_path.resolve() and file_stem(name).upper() != "NUL"
