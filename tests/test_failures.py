from sandbox import failures
from sandbox.failures import explain
from sandbox.storage.errors import UserError
from sandbox.storage.places import log_file


def test_what_the_user_can_mend_is_told_plainly_and_not_logged():
    assert explain(UserError("Too big.")) == "Too big."
    assert explain(FileNotFoundError(2, "No such file", "a.ncrun")) == "a.ncrun: No such file."
    assert not log_file().exists()


def test_a_bug_goes_to_a_log_that_does_not_grow_for_ever(monkeypatch):
    assert str(log_file()) in explain(KeyError("first"))
    monkeypatch.setattr(failures, "LOG_LIMIT", 10)
    explain(KeyError("second"))
    assert "second" in log_file().read_text() and "first" not in log_file().read_text()


def test_a_log_that_cannot_be_written_hides_nothing(home):
    home.touch()
    assert "KeyError" in explain(KeyError("lost"))
