# shellcheck shell=sh disable=SC2154
# Sourced by the launcher when no environment fits yet. It expects $here and $environments.

no_python='found neither Python 3.11 or later nor uv on PATH; install one, or set PRECEDENT_PYTHON'

# Prints the name of a Python that is 3.11 or later. It looks from /, where no project's .python-version applies.
find_python() (
  cd / || exit
  for candidate in python3 python python3.14 python3.13 python3.12 python3.11; do
    "$candidate" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' </dev/null 2>/dev/null &&
      echo "$candidate" && exit
  done
  exit 1
)

# Runs a script with Python 3.11 or later. It starts in /, where no project's uv.toml applies.
with_python() (
  cd / || exit
  found=$(find_python) && exec "$found" -I -X utf8 "$@"
  command -v uv >/dev/null && exec uv run --quiet --no-project --python '>=3.11' python -I -X utf8 "$@"
  echo "precedent: $no_python" >&2
  exit 1
)

# Prints the new environment's interpreter.
prepare() {
  with_python "$(CDPATH='' cd -P "$here" && pwd)/prepare.py" "$environments" </dev/null &&
    rm -f "$environments/first-run.log" "$environments/first-run.failed"
}

tell_user() {
  printf '{"systemMessage": "precedent %s"}\n' "$(printf %s "$1" | sed 's/[\\"]/\\&/g')"
}

# A hook never waits on the network. Each new session tries again until the environment is there.
prepare_in_background() {
  if ! command -v uv >/dev/null && ! find_python >/dev/null; then
    tell_user "cannot start: it $no_python"
    return
  fi
  mkdir -p "$environments" || return
  log=$environments/first-run.log failed=$environments/first-run.failed
  if [ -e "$failed" ]; then
    rm -f "$failed"
    tell_user "could not set itself up and is trying again. The cause is in $log"
  elif [ ! -e "$log" ]; then
    tell_user "is setting itself up in the background. It will brief your next session."
  fi
  (
    trap '' HUP
    prepare || : >"$failed"
  ) </dev/null >>"$log" 2>&1 &
}
