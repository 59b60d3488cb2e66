# Sourced by the other scripts: `install FILE` makes .venv if need be, and brings it up to date with FILE.

root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

find_python() {
    for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    echo "Gamut needs Python 3.11 or later, and none is on PATH." >&2
    return 1
}

install() {
    if ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        python=$(find_python)
        "$python" -m venv --clear "$venv"
    fi
    wanted=$(cat "$root"/requirements*.txt | cksum)
    if [ "$(cat "$venv/$1.installed" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing $1 into .venv. This happens once." >&2
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --requirement "$root/$1" >&2
        echo "$wanted" >"$venv/$1.installed"
    fi
}
