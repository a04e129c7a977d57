"""Shell completion scripts, written from the commands' own parsers."""

import argparse
import shlex
from dataclasses import dataclass


@dataclass(frozen=True)
class Flag:
    name: str
    help: str
    takes_value: bool
    choices: list[str]


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    flags: list[Flag]
    words: list[str]  # its subcommands, or the choices of its positional arguments

    def offers(self) -> list[str]:
        return [*self.words, *(flag.name for flag in self.flags)]


def describe(name: str, summary: str, parser: argparse.ArgumentParser) -> Command:
    flags: dict[str, Flag] = {}
    words: list[str] = []
    for action in parser._actions:  # argparse has no public way to list them
        if action.help == argparse.SUPPRESS:
            continue
        choices = [str(choice) for choice in action.choices or ()]
        if not action.option_strings:
            words += choices
        for option in action.option_strings:
            flags[option] = Flag(option, action.help or "", action.nargs != 0, choices)
        if isinstance(action, argparse._SubParsersAction):
            for subparser in action.choices.values():
                flags |= {flag.name: flag for flag in describe(name, summary, subparser).flags}
    return Command(name, summary, [flag for flag in flags.values() if flag.name.startswith("--")], words)


def offers(commands: list[Command]) -> dict[str, list[str]]:
    """What may come next, after "COMMAND --flag", else after "COMMAND". Nothing means a file name or free text."""
    table = {"": [command.name for command in commands]}
    for command in commands:
        for flag in command.flags:
            if flag.takes_value:
                table[f"{command.name} {flag.name}"] = flag.choices
        table[command.name] = command.offers()
    return table


def sh_lookup(commands: list[Command]) -> str:
    """A function for bash and zsh that takes the words before the cursor and prints the offers."""
    rows = []
    for key, words in offers(commands).items():
        pattern = shlex.quote(key + " ")
        if " " not in key:  # a command alone, which any word may follow
            pattern += "*"
        rows.append(f"    {pattern}) echo {shlex.quote(' '.join(words))} ;;")
    cases = "\n".join(rows)
    return f"""\
_precedent_offers() {{
  local name= previous= word
  for word; do
    case $previous:$word in --home:* | --project:* | *:-*) ;; *) name=${{name:-$word}} ;; esac
    previous=$word
  done
  case "$name $previous " in
    " --home " | " --project ") ;;
{cases}
  esac
}}
"""


def bash(commands: list[Command]) -> str:
    return f"""{sh_lookup(commands)}\
_precedent() {{
  COMPREPLY=($(compgen -W "$(_precedent_offers "${{COMP_WORDS[@]:1:COMP_CWORD-1}}")" -- "${{COMP_WORDS[COMP_CWORD]}}"))
}}
complete -o default -F _precedent precedent"""


def zsh(commands: list[Command]) -> str:
    return f"""{sh_lookup(commands)}\
_precedent() {{
  compadd -- $(_precedent_offers "${{(@)words[2,CURRENT-1]}}") || _files
}}
compdef _precedent precedent"""


FISH_CONDITION = """\
function __precedent_in --argument-names name
    set -l previous
    for word in (commandline -opc)[2..]
        if not string match -q -- '-*' $word; and not contains -- "$previous" --home --project
            test $word = "$name"
            return
        end
        set previous $word
    end
    test -z "$name"
end
"""


def fish(commands: list[Command]) -> str:
    def quoted(text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    lines = []
    for command in commands:
        lines.append(f"-f -n __precedent_in -a {command.name} -d {quoted(command.help)}")
        within = f"-n '__precedent_in {command.name}'"
        if command.words:
            lines.append(f"{within} -f -a {quoted(' '.join(command.words))}")
        for flag in command.flags:
            value = ""
            if flag.choices:
                value = f" -x -a {quoted(' '.join(flag.choices))}"
            elif flag.takes_value:
                value = " -r"
            lines.append(f"{within} -l {flag.name[2:]}{value} -d {quoted(flag.help)}")
    return FISH_CONDITION + "\n".join(f"complete -c precedent {line}" for line in lines)


def powershell(commands: list[Command]) -> str:
    table = "\n".join(f"        '{key}' = '{' '.join(words)}'" for key, words in offers(commands).items())
    return f"""\
Register-ArgumentCompleter -Native -CommandName precedent, precedent.ps1 -ScriptBlock {{
    param($typed, $line, $cursor)
    $offers = @{{
{table}
    }}
    $name = $previous = ''
    foreach ($element in $line.CommandElements | Select-Object -Skip 1) {{
        if ($element.Extent.EndOffset -ge $cursor) {{ break }}
        $word = $element.Extent.Text
        if (-not $name -and $word -notlike '-*' -and $previous -notin '--home', '--project') {{ $name = $word }}
        $previous = $word
    }}
    $key = if ($offers.ContainsKey("$name $previous")) {{ "$name $previous" }} else {{ $name }}
    -split "$($offers[$key])" | Where-Object {{ $_.StartsWith($typed) }}
}}"""


SHELLS = {"bash": bash, "zsh": zsh, "fish": fish, "powershell": powershell}
