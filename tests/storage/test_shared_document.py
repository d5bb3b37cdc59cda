import pytest

from sandbox.storage import atomic
from sandbox.storage.documents import Format, save_document
from sandbox.storage.file_lock import locking
from sandbox.storage.shared_document import SharedDocument

FORM = Format("list", 1)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "list.json"


def opened(path, report=pytest.fail):
    return SharedDocument(path, FORM, list[int], [], report)


def append(document, number):
    document.change(lambda numbers: [*numbers, number])


def test_the_changes_of_two_copies_add_up(path):
    copies = opened(path, print), opened(path, print)
    for number in range(40):
        append(copies[number % 2], number)
    for each in copies:
        each.close()
    assert sorted(opened(path).content) == list(range(40)) and copies[1].content == list(range(1, 40, 2))


def test_a_change_that_could_not_be_written_is_written_later_and_once(path, monkeypatch):
    monkeypatch.setattr(atomic, "_PAUSES", ())
    reports = []
    document = opened(path, reports.append)
    with locking(path):
        append(document, 1)
        with pytest.raises(PermissionError, match="another Neurocade"):
            document.flush()
    append(document, 2)
    document.close()
    assert opened(path).content == [1, 2] and len(reports) == 1


@pytest.mark.parametrize(
    "spoil", [lambda path: path.write_text("{"), lambda path: save_document(path, Format("list", 2), [7])]
)
def test_a_damaged_or_newer_file_is_set_aside_with_a_message(path, spoil):
    spoil(path)
    before, reports = path.read_bytes(), []
    document = opened(path, reports.append)
    append(document, 1)
    document.close()
    assert opened(path).content == [1] and path.with_stem("list (set aside)").read_bytes() == before
    assert "list (set aside).json" in str(*reports)
