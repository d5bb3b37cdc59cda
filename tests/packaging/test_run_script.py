"""run.sh, in a copy of its own, with stand-ins for uv, apt-get, sudo and Python that note how they are called."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="apt is for Linux")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my projekt"
    (folder / ".venv/bin").mkdir(parents=True)
    for name in ("run.sh", "uv.lock", "pyproject.toml"):
        shutil.copy(Path(__file__).parents[2] / name, folder)
    return folder


@pytest.fixture
def run(project, tmp_path):
    def start(*arguments, missing="", user=0, has_sound=True):
        log, tools = tmp_path / "calls", project / ".venv/bin"
        log.write_text("")
        bodies = {"python": f'[ "$2" != sandbox.cli.system_check ] || echo {missing}', "id": f"echo {user}"}
        bodies["python"] += f'\n[ "$1" != -c ] || exit {int(not has_sound)}'
        for name in ("uv", "apt-get", "sudo", "python", "id"):
            (tools / name).write_text(f'#!/bin/sh\necho "{name} $*" >>"{log}"\n{bodies.get(name, "")}\n')
            (tools / name).chmod(0o755)
        path = f"{tools}:/usr/bin:/bin"
        result = subprocess.run([project / "run.sh", *arguments], env={"PATH": path}, capture_output=True, check=True)
        assert not result.stdout  # it belongs to the command, which may print JSON
        return log.read_text()

    return start


def test_it_sets_up_once_and_again_when_the_lock_changes(run, project):
    assert "uv sync" in run()
    assert run("gde", "levels") == "python -P -m sandbox gde levels\n"
    (project / "uv.lock").write_text("newer")
    assert "uv sync" in run()


def test_the_tests_get_their_own_tools(run):
    assert "--no-default-groups" in run()
    calls = run("test", "-q")
    assert "uv sync" in calls and "--no-default-groups" not in calls
    assert calls.endswith("python -m pytest -q\n")


def test_the_quick_tests_are_there_and_leave_out_no_package(run):
    assert run("test", "--quick", "-x").endswith("python -m pytest @tests/quick.txt -x\n")
    tests = Path(__file__).parents[1]
    listed = [tests.parent / line for line in (tests / "quick.txt").read_text("utf-8").splitlines()]
    assert [path for path in listed if not path.exists()] == []
    packages = {file.relative_to(tests).parts[0] for file in tests.glob("*/**/test_*.py")}
    assert packages <= {path.relative_to(tests).parts[0] for path in listed}


@pytest.mark.parametrize(("user", "through_sudo"), [(0, False), (1000, True)])
def test_missing_libraries_are_installed(run, user, through_sudo):
    calls = run(missing="libegl1", user=user)
    assert "apt-get install -y -qq --no-install-recommends libegl1" in calls
    assert ("sudo" in calls) == through_sudo


@pytest.mark.parametrize("has_sound", [False, True])
def test_a_sound_library_is_installed_only_where_there_is_none(run, has_sound):
    assert ("libpulse0" in run(has_sound=has_sound)) != has_sound
