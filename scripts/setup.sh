# Shared by the other scripts: finds Python, makes .venv and installs what is missing. Not run by itself.
# Set-up talks on standard error, so that a command's own output stays clean.

ROOT=$(cd "$(dirname "$0")/.." && pwd)
VENV=${KNEEBOARD_VENV:-$ROOT/.venv}
PRINT_PACKAGES="libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-liberation fonts-dejavu-core fonts-wqy-microhei"

say() { printf '%s\n' "$*" >&2; }

# need_packages WHY PACKAGE...: installs Debian packages as root, or prints the command. Fails if any stay missing.
need_packages() {
    why=$1
    shift
    command -v dpkg-query >/dev/null 2>&1 || return 0
    missing=
    for package in "$@"; do
        dpkg-query -W -f='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    if [ "$(id -u)" = 0 ]; then
        say "Installing$missing ..."
        apt-get update -qq >&2 || true
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2 && return 0
    fi
    say "$why, run: sudo apt-get install$missing"
    return 1
}

find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return 0
    done
    say "Kneeboard needs Python 3.11 or later: https://www.python.org/downloads/"
    exit 1
}

# install NAME: installs requirements/NAME.txt and Kneeboard itself, unless that is done and nothing has changed.
install() {
    if ! "$VENV/bin/python" -c 'import pip' 2>/dev/null; then
        find_python
        "$python" -c 'import ensurepip' 2>/dev/null || need_packages "For a virtual environment" python3-venv
        "$python" -m venv --clear "$VENV" >&2
    fi
    wanted="$ROOT $(cat "$ROOT/pyproject.toml" "$ROOT/requirements/$1.txt" | cksum)"
    [ "$(cat "$VENV/installed-$1" 2>/dev/null)" != "$wanted" ] || return 0
    say "Installing Kneeboard's Python packages into $VENV ..."
    "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check -r "$ROOT/requirements/$1.txt" >&2
    "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps --editable "$ROOT" >&2
    printf '%s\n' "$wanted" >"$VENV/installed-$1"
}

# Gets the Pyodide that pocket/package-lock.json pins, unless it is there already.
install_pyodide() {
    if ! command -v node >/dev/null || ! command -v npm >/dev/null; then
        say "The pocket edition is built with Pyodide, which needs Node.js 18 or later and npm: https://nodejs.org/"
        exit 1
    fi
    wanted=$(cksum <"$ROOT/pocket/package-lock.json")
    [ "$(cat "$ROOT/pocket/node_modules/installed" 2>/dev/null)" != "$wanted" ] || return 0
    say "Getting Pyodide from npm ..."
    if ! (cd "$ROOT/pocket" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2); then
        say "npm could not get Pyodide, without which the pocket edition cannot be built. Check the network."
        exit 1
    fi
    printf '%s\n' "$wanted" >"$ROOT/pocket/node_modules/installed"
}
