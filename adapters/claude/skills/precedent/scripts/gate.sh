# shellcheck shell=sh
# Sourced by the launcher for `hook EVENT`: ends a hook that has nothing to say before any Python starts.
# It knows no rule of its own. The package's `hooks.gate` leaves a ticket for the session, with the words that could
# make a handler speak. In any doubt the gate opens. A sandboxed agent can write the ticket, so it is only ever read.

# Sets $value to the first string under this key of the payload. Fails where there is none, or where it has an escape.
json_field() {
  case $payload in *"\"$1\":\""* | *"\"$1\": \""*) ;; *) return 1 ;; esac
  value=${payload%%"\"$1\":"*}
  [ "${#value}" -lt 2000 ] || return 1 # a shell's search for a prefix is quadratic
  value=${payload#*"\"$1\":"}
  value=${value#*\"}
  value=${value%%\"*}
  case $value in '' | *\\*) return 1 ;; esac
}

# True if no line of $2 matches the patterns in the ticket's file $1. An error in grep counts as a match.
has_none_of() {
  LC_ALL=C grep -qiE -f "$ticket.$1" 2>/dev/null <<TEXT
$2
TEXT
  [ $? = 1 ]
}

# Reads the rest of the ticket: the files and folders that its words were drawn from.
is_up_to_date() {
  while IFS= read -r source; do
    for file in "$source" "$source"/*; do
      # shellcheck disable=SC3013 # every sh has -nt
      [ ! -e "$file" ] || [ "$ticket" -nt "$file" ] || return 1
    done
  done
}

# True if the file $1 is in the ticket's repository, with no link, other repository or shared folder on the way.
is_in_the_repository() {
  case $1 in */../* | */./* | *\\*) return 1 ;; "${root:-no root}"/*) ;; *) return 1 ;; esac
  folder=${1%/*}
  while [ "$folder" != "$root" ]; do
    [ -L "$folder" ] || [ -e "$folder/.git" ] || [ -e "$folder/.precedent-shared" ] && return 1
    [ -e "$folder/docs/adr/.precedent-shared" ] && return 1
    folder=${folder%/*}
  done
}

# True if each file that a Codex patch names is in the repository. Sets $paths to them.
patch_is_in_the_repository() {
  case $call in *'Move to:'*) return 1 ;; esac
  [ "${#call}" -lt 20000 ] || return 1
  paths=
  while path=${call%%' File: '*} && [ "$path" != "$call" ]; do
    call=${call#"$path"' File: '}
    path=${call%%\\n*}
    case $path in /*) ;; *) path=$cwd/$path ;; esac
    is_in_the_repository "$path" || return 1
    paths="$paths
${path#"$root"}"
  done
  [ -n "$paths" ]
}

tool_call_is_idle() {
  IFS= read -r cwd && IFS= read -r store && IFS= read -r root || return 1
  json_field cwd && [ "$value" = "$cwd" ] && [ "$store" = "$PRECEDENT_HOME" ] && json_field tool_name || return 1
  case $payload in *'"tool_input":'*) ;; *) return 1 ;; esac
  tool=$value call=${payload#*'"tool_input":'}
  call=${call%%'"tool_response":'*}
  call=${call%%'"tool_result":'*}
  case $tool in
    ExitPlanMode) return 1 ;;
    Bash | PowerShell | Shell | Read | run_shell_command | read_file)
      case $call in *.md* | *.markdown* | *.rst* | *.adoc*) is_up_to_date || return 1 ;; esac
      PRECEDENT_TICKET=good
      has_none_of "$1" "$call"
      ;;
    *)
      is_up_to_date || return 1
      PRECEDENT_TICKET=good
      if [ "$tool" = apply_patch ]; then
        patch_is_in_the_repository || return 1
      else
        { json_field file_path || json_field path; } && is_in_the_repository "$value" && paths=${value#"$root"} || return 1
      fi
      has_none_of paths "$paths"
      ;;
  esac
}

# True if this turn may have made a plan. Only Codex has a turn_id, and it gives a plan only in its transcript.
may_have_planned() {
  json_field turn_id || return 1
  turn=$value
  json_field transcript_path || return 1
  tail -c 500000 "$value" 2>/dev/null | LC_ALL=C grep -F '"Plan"' | LC_ALL=C grep -qF -e "$turn"
}

is_idle() {
  [ "${#payload}" -lt 300000 ] || return 1
  json_field session_id || json_field conversation_id || return 1
  case $value in *[!A-Za-z0-9_-]*) return 1 ;; esac
  [ "${#value}" -lt 100 ] || return 1
  case $XDG_CACHE_HOME in /*) session=$XDG_CACHE_HOME/precedent ;; *) session=$HOME/.cache/precedent ;; esac
  session=$session/sessions/$value
  if [ "$1" = stop ]; then
    [ ! -e "$session/added" ] && ! may_have_planned
    return
  fi
  ticket=$session/ticket
  case $payload in *'"agent_id":'*) json_field agent_id && ticket=$ticket-$value || return 1 ;; esac
  PRECEDENT_TICKET=stale
  export PRECEDENT_TICKET
  [ -f "$ticket" ] && tool_call_is_idle "$1" 2>/dev/null <"$ticket"
}

# A prompt always goes through: no pattern can tell which words reopen a decision.
# Windows has other paths and slow forks, and `--home` names a store that the ticket may not be for.
case "$OS $# $2 $3" in
  Windows_NT*) ;;
  *" 2 pre-tool " | *" 2 post-tool " | *" 2 stop " | *" 4 pre-tool --host" | *" 4 post-tool --host" | *" 4 stop --host")
    if [ ! -t 0 ] && command -v head >/dev/null; then
      payload=$(head -c 8000001)
      is_idle "$2" && exit 0
    fi
    ;;
esac
