#!/bin/sh
# ./run.sh [ARGS]               sets up whatever is missing, then runs `neurocade ARGS`
# ./run.sh test [ARGS]          the same, then runs `pytest ARGS`
# ./run.sh test --quick [ARGS]  runs only the tests that tests/quick.txt lists
set -eu

root=$(dirname "$(readlink -f "$0")")
venv=$root/.venv
uv=$(command -v uv || echo "$root/.tools/bin/uv")
has_sound='from ctypes.util import find_library as find; assert find("pulse") or find("asound")'

say() { echo "run.sh: $*" >&2; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
    if command -v apt-get >/dev/null; then
        say "Installing $*"
        as_root apt-get update -qq || true # one broken source need not stop the rest
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" && return
    fi
    say "Please install these Debian packages, or what your system has in their place: $*"
    return 1
}

install_uv() {
    "$uv" --version >/dev/null 2>&1 && return
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python3 python3-venv ca-certificates
    say "Installing uv into $root/.tools"
    uv=$root/.tools/bin/uv
    python3 -m venv --clear "$root/.tools"
    "$root/.tools/bin/python" -m pip install --quiet --disable-pip-version-check uv
}

install_for_window() {
    [ "$(uname)" = Linux ] || return 0
    missing=$("$venv/bin/python" -m sandbox.cli.system_check)
    if command -v apt-get >/dev/null && [ ! -d /usr/share/doc/fonts-inter ]; then
        missing="$missing fonts-inter"
    fi
    if ! "$venv/bin/python" -c "$has_sound" 2>/dev/null; then
        missing="$missing libpulse0"
    fi
    # Without them the commands still work, and the window names what it lacks.
    # shellcheck disable=SC2086
    [ -z "$missing" ] || install_packages $missing || true
}

# set_up NAME [UV OPTIONS]. Does nothing if NAME was set up here before, from the same lock file.
set_up() {
    stamp=$venv/.ready-for-$1
    shift
    state=$(cksum "$root/uv.lock" "$root/pyproject.toml")
    [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$state" ] && return
    install_uv
    UV_PROJECT_ENVIRONMENT=$venv "$uv" sync --project "$root" --frozen --inexact --compile-bytecode "$@"
    install_for_window
    echo "$state" >"$stamp"
} >&2

if [ "${1-}" = test ]; then
    shift
    if [ "${1-}" = --quick ]; then
        shift
        set -- @tests/quick.txt "$@"
    fi
    set_up tests
    cd "$root"
    exec "$venv/bin/python" -m pytest "$@"
fi
set_up app --no-default-groups
exec "$venv/bin/python" -P -m sandbox "$@"
