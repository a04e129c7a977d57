# Reads a hook's JSON for gate.sh, and tells whether it holds any of the words that `hooks/gate.py` wrote.
# Plain POSIX awk. It prints a verdict and then the lines that gate.sh needs; printing nothing opens the gate.
#
#   harmless                       a command that only reads, or the reading of a file that is no document
#   idle|match  STATE  PATH...     no word, or some word, is in the call; PATHs are the files that it edits
#   stop  SESSION  TURN  TRANSCRIPT
#
# Each line of the words file is a kind and a word:
#   installer, verb    a command with one of each may change a manifest
#   mover              a command that changes folder
#   manifest, path     a piece of the name of a manifest, or of another watched file
#   read               a piece of the name of a document whose reading is counted
#   source, script     the ending of a file that imports packages, or of any other code
#   text               a piece of a forbidden text
#   sign               a piece of a sign, which may stand in any file or in its path
#   program, import    the letters of a watched program or module

{ json = json " " $0 }

END {
  parse()
  session = field["session_id"] != "" ? field["session_id"] : field["conversation_id"]
  if (session !~ /^[A-Za-z0-9_-]+$/ || length(session) > 99) exit
  cache = ENVIRON["XDG_CACHE_HOME"] ~ /^\// ? ENVIRON["XDG_CACHE_HOME"] : ENVIRON["HOME"] "/.cache"
  session = cache "/precedent/sessions/" session
  if (event == "stop") {
    if (field["transcript_path"] !~ /[\\\001\002]/) print "stop\n" session "\n" field["turn_id"] "\n" field["transcript_path"]
    exit
  }
  state = session "/gate" (field["agent_id"] != "" ? "-" field["agent_id"] : "")
  if (!read_state()) exit
  tool = field["tool_name"]
  is_shell = tool ~ /^(Bash|PowerShell|Shell|Monitor|run_shell_command|bash|shell)$/
  is_read = tool ~ /^(Read|read_file|read)$/
  if (is_shell ? only_reads(input["command"]) : is_read && !names_a_document(new_text target)) {
    print "harmless"
    exit
  }
  if (is_shell && (input["workdir"] input["dir_path"] input["cwd"] input["directory"]) != "") exit
  if (is_shell && index(input["command"], "*** Begin Patch")) exit
  if (is_shell) take_command()
  else if (is_read) command = tolower(target)
  else if (!take_edit()) exit
  print (holds_a_word() ? "match" : "idle") "\n" state edited
}

# Fills field[] with the top level's strings, input[] with those of tool_input, and new_text with all that it writes.
# Escaped backslashes become \001 and escaped quotes \002, so that every second piece between quotes is a string.
function parse(    count, piece, at, between, depth, key, top_key) {
  gsub(/\\\\/, "\001", json)
  gsub(/\\"/, "\002", json)
  count = split(json, piece, "\"")
  for (at = 2; at < count; at += 2) {
    between = piece[at - 1]
    depth += gsub(/[{]/, "", between) - gsub(/[}]/, "", between)
    if (piece[at + 1] ~ /^[ \t\r]*:/) {
      key = piece[at]
      if (depth == 1) top_key = key
    } else if (depth == 1) {
      field[key] = piece[at]
    } else if (top_key == "tool_input") {
      input[key] = piece[at]
      if (key ~ /^(file_path|filePath|notebook_path|path)$/) target = piece[at]
      else if (key !~ /^(old_str|oldString|description|instruction)/) new_text = new_text "\\n" piece[at]
    }
  }
}

# True if the session's state is for this folder and this store.
function read_state(    cwd, store) {
  if ((getline cwd <state) <= 0 || (getline store <state) <= 0) return 0
  getline top <state
  getline words_file <state
  getline heard <state
  return cwd == field["cwd"] && store == ENVIRON["PRECEDENT_HOME"]
}

function names_a_document(text) {
  return tolower(text) ~ /\.(md|markdown|qmd|rst|adoc|asciidoc)/
}

function only_reads(text,    count, part, at) {
  gsub(/2>&1|2> ?\/dev\/null/, "", text)
  if (text == "" || text ~ /[>`(\\]/ || names_a_document(text)) return 0
  count = split(text, part, /[;&|]+/)
  for (at = 1; at <= count; at++) {
    if (part[at] !~ /^ *(ls|pwd|cat|head|tail|wc|grep|rg|echo|which|git (status|diff|log|show))( |$)/) return 0
  }
  return 1
}

function take_command() {
  command = tolower(input["command"])
  gsub(/[0-9]?>&[0-9]|> ?\/dev\/null/, "", command)
  note_words(command, command_word)
  if (command ~ />/ || ("tee" in command_word) || ("touch" in command_word)) {
    paths = command
    take_text(command)
    is_source = is_script = is_code = 1
  }
}

# False where the edited files cannot be told.
function take_edit(    count, line, at, path) {
  if (target != "") note_edited(target)
  else {
    count = split(input["command"] input["patchText"] field["tool_input"], line, /\\n/)
    for (at = 1; at <= count; at++) {
      path = line[at]
      if (sub(/^\*\*\* ([A-Za-z]+ File|Move to): /, "", path)) note_edited(path)
    }
  }
  if (edited == "" || paths ~ /[^ -~]|\\/) return 0
  take_text(tolower(new_text field["tool_input"]))
  return 1
}

function note_edited(path,    name, count, part) {
  if (path !~ /^\//) path = field["cwd"] "/" path
  edited = edited "\n" path
  paths = paths " " tolower(index(path, top "/") == 1 ? substr(path, length(top) + 1) : path)
  name = tolower(path)
  sub(/.*\//, "", name)
  count = split(name, part, ".")
  ending[part[count]] = ending[part[1]] = 1
}

# Keeps the new text, and the names in those of its lines that may import something.
function take_text(lowered,    count, line, at, importing, in_list) {
  text = lowered
  importing = "import|require|us(e|ing) |from ?[\002']"
  if (is_of("go")) importing = importing "|\002[^ ]*\002 *(//|\\\\r|$)"
  if (is_of("rs")) importing = importing "|::|extern "
  if (is_of("php")) importing = importing "|\001"
  if (is_of("ex") || is_of("exs")) importing = "."
  if (is_of("rb") || is_of("rake")) { # any constant may name a gem
    note_words(text, imported)
    may_import = 1
  }
  if (length(text) < 40) { # a fragment, such as one word in the middle of an import
    importing = "."
    note_words(text, fragment_word)
  }
  count = split(text, line, /\\n/)
  for (at = 1; at <= count; at++) {
    if (in_list || line[at] ~ importing) {
      note_names(line[at])
      in_list = (in_list || line[at] ~ /import \(/) && line[at] !~ /\)/
    }
  }
}

function is_of(suffix) {
  return (suffix in ending) || (is_shell && index(command, "." suffix))
}

# Notes the letters of each run of up to six words, since a module's name may have several.
function note_names(line,    count, word, first, last, name) {
  gsub(/\\[a-z]/, " ", line)
  gsub(/[0-9_-]/, "", line)
  if (match(line, /from [a-z.]+ import/)) {
    open_package = substr(line, RSTART + 5, RLENGTH - 12)
    gsub(/\./, "", open_package)
  }
  count = split(line, word, /[^a-z]+/)
  for (first = 1; first <= count; first++) {
    name = ""
    imported[open_package word[first]] = 1
    for (last = first; last <= count && last < first + 6; last++) {
      name = name word[last]
      imported[name] = may_import = 1
    }
  }
}

function note_words(line, found,    count, word, at) {
  gsub(/\\[a-z]/, " ", line)
  gsub(/[0-9_-]/, "", line)
  count = split(line, word, /[^a-z]+/)
  for (at = 1; at <= count; at++) found[word[at]] = 1
}

function holds_a_word(    status, row, kind, word, installs, changes, is_guarded) {
  # Where the host passed on what was said before the call, only the other handlers are left after it.
  is_guarded = event == "post-tool" && heard == "before"
  if (words_file == "") return 1
  while ((status = (getline row <words_file)) > 0) {
    kind = substr(row, 1, index(row, " ") - 1)
    word = substr(row, length(kind) + 2)
    if (kind == "installer") installs = installs || (word in command_word)
    else if (kind == "verb") changes = changes || (word in command_word)
    else if (installs && changes) return 1
    else if (kind == "mover") { if (event == "post-tool" && (word in command_word)) return 1 }
    else if (kind == "manifest") { if (index(event == "post-tool" ? command paths : paths, word)) return 1 }
    else if (kind == "read") { if (event == "post-tool" && index(command, word)) return 1 }
    else if (is_guarded || is_read) return 0
    else if (kind == "import" && !(is_source && may_import)) return 0
    else if (is_watched(kind, word)) return 1
  }
  return status < 0
}

function is_watched(kind, word,    piece) {
  if (kind == "import") return word in imported
  if (kind == "sign") {
    if (paths != "" && (word == "" || index(text, word) || index(paths, word))) return 1
    for (piece in fragment_word) if (length(piece) > 3 && index(word, piece)) return 1
    return 0
  }
  if (kind == "path") return paths != "" && (word == "" || index(paths, word))
  if (kind == "program") return (word in command_word) || (is_script && (word in script_word))
  if (kind == "text" && is_code) {
    if (word == "" || index(text, word)) return 1
    for (piece in fragment_word) if (length(piece) > 2 && index(word, piece)) return 1
  } else if (word in ending) {
    is_code = 1
    if (kind == "source") is_source = 1
    if (kind == "script" && !is_script++) note_words(text, script_word)
  }
  return 0
}
