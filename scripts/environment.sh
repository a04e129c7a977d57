# shellcheck shell=sh
# Sourced at the repository's root: creates .venv if need be, keeps it in step with pyproject.toml, and activates it.

# shellcheck source=adapters/claude/skills/precedent/scripts/first-run.sh
. adapters/claude/skills/precedent/scripts/first-run.sh

if ! cmp -s pyproject.toml .venv/installed.toml; then
  echo "Installing the development tools in .venv" >&2
  with_python -m venv "$PWD/.venv"
fi
if [ -d .venv/Scripts ]; then PATH=$PWD/.venv/Scripts:$PATH; else PATH=$PWD/.venv/bin:$PATH; fi
if ! cmp -s pyproject.toml .venv/installed.toml; then
  python -m pip install --quiet --disable-pip-version-check --editable '.[dev,mcp,semantic]'
  cp pyproject.toml .venv/installed.toml
fi
