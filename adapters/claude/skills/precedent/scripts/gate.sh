# shellcheck shell=sh
# Sourced by the launcher for `hook EVENT`: ends a hook that has nothing to say before any Python starts.
# The package's `hooks/gate.py` leaves the words that could make a handler speak, and gate.awk looks for them: a
# shell's own searches take quadratic time on a long input. In any doubt the gate opens. A sandboxed agent can write
# these files, so they are only ever read.

# True if nothing that the words rest on is newer than the file $state. Sets $top to the project's folder.
is_up_to_date() {
  # shellcheck disable=SC2094 # the state's age is compared, and nothing writes it
  {
    read -r _ && read -r _ && IFS= read -r top && IFS= read -r words && read -r _ && [ -f "$words" ] || return 1
    while IFS= read -r source; do
      for file in "$source" "$source"/*; do
        # shellcheck disable=SC3013 # every sh has -nt
        [ ! -e "$file" ] || [ "$state" -nt "$file" ] || return 1
      done
    done
  } <"$state"
}

# True if the file $1 is in the project, with no link, other repository or shared folder on the way.
is_in_the_project() {
  case $1 in */../* | */./*) return 1 ;; "$top"/*) ;; *) return 1 ;; esac
  folder=${1%/*}
  while [ "$folder" != "$top" ]; do
    [ -L "$folder" ] || [ -e "$folder/.git" ] || [ -e "$folder/.precedent-shared" ] && return 1
    [ -e "$folder/docs/adr/.precedent-shared" ] && return 1
    folder=${folder%/*}
  done
}

# Codex gives a plan only in its transcript, and only Codex names the turn.
stop_is_idle() {
  IFS= read -r session && [ ! -e "$session/added" ] || return 1
  IFS= read -r turn && IFS= read -r transcript && [ -n "$turn" ] || return 0
  ! tail -c 500000 "$transcript" | LC_ALL=C grep -F '"Plan"' | LC_ALL=C grep -qF -e "$turn"
}

# Reads what gate.awk printed.
is_idle() {
  read -r verdict
  case $verdict in
    harmless) return 0 ;;
    stop) stop_is_idle; return ;;
  esac
  export PRECEDENT_GATE=stale
  IFS= read -r state && is_up_to_date || return 1
  PRECEDENT_GATE=current
  [ "$verdict" = idle ] || return 1
  while IFS= read -r edited; do
    is_in_the_project "$edited" || return 1
  done
}

# A prompt always goes through: no list can tell which words reopen a decision.
# Windows has other paths and slow forks, and `--home` names a store that the words may not be for.
case "$OS $# $2 $3" in
  Windows_NT*) ;;
  *" 2 pre-tool " | *" 2 post-tool " | *" 2 stop " | *" 4 pre-tool --host" | *" 4 post-tool --host" | *" 4 stop --host")
    if [ ! -t 0 ] && command -v head >/dev/null; then
      LC_ALL=C # bash is slow to count and copy characters, and Python reads UTF-8 in any locale
      payload=$(head -c 8000001)
      if [ "${#payload}" -lt 300000 ]; then
        # shellcheck disable=SC2154 # the launcher sets $here
        findings=$(LC_ALL=C exec awk -v "event=$2" -f "$here/gate.awk" 2>/dev/null <<PAYLOAD
$payload
PAYLOAD
        )
        is_idle 2>/dev/null <<FINDINGS && exit 0
$findings
FINDINGS
      fi
    fi
    ;;
esac
