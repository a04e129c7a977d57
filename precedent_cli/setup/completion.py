"""Shell completion scripts, written from the commands' own parsers."""

import argparse
import shlex
from collections.abc import Iterator, Mapping

# What may come next: after "COMMAND --flag", else after "COMMAND". Nothing means a file name or free text.
Offers = dict[str, list[str]]


def offers_of(parsers: Mapping[str, argparse.ArgumentParser]) -> Offers:
    table = {"": list(parsers)}
    for name, parser in parsers.items():
        words: list[str] = []
        for action in _actions(parser):
            choices = [str(choice) for choice in action.choices or ()]
            flags = [option for option in action.option_strings if option.startswith("--")]
            words += flags if action.option_strings else choices
            if action.nargs != 0:
                table |= {f"{name} {flag}": choices for flag in flags}
        table[name] = list(dict.fromkeys(words))
    return table


def _actions(parser: argparse.ArgumentParser) -> Iterator[argparse.Action]:
    """A command's arguments, and the flags of its subcommands."""
    for action in parser._actions:  # argparse has no public way to list them
        if action.help != argparse.SUPPRESS:
            yield action
        if isinstance(action, argparse._SubParsersAction):
            for subparser in action.choices.values():
                yield from (each for each in _actions(subparser) if each.option_strings)


def _sh_lookup(offers: Offers) -> str:
    """A function for sh that takes the words before the cursor and prints the offers."""
    rows = []
    for key, words in offers.items():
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


def bash(offers: Offers) -> str:
    return f"""{_sh_lookup(offers)}\
_precedent() {{
  COMPREPLY=($(compgen -W "$(_precedent_offers "${{COMP_WORDS[@]:1:COMP_CWORD-1}}")" -- "${{COMP_WORDS[COMP_CWORD]}}"))
}}
complete -o default -F _precedent precedent"""


def zsh(offers: Offers) -> str:
    return f"""{_sh_lookup(offers)}\
_precedent() {{
  compadd -- $(_precedent_offers "${{(@)words[2,CURRENT-1]}}") || _files
}}
compdef _precedent precedent"""


def fish(offers: Offers) -> str:
    """Fish cannot read the function for sh, but it can have sh run it."""
    script = f'{_sh_lookup(offers)}_precedent_offers "$@"'.replace("\\", "\\\\").replace("'", "\\'")
    return f"""\
function __precedent_offers
    sh -c '{script}' sh (commandline -opc)[2..] | string split -n ' '
end
complete -c precedent -n __precedent_offers -f -a '(__precedent_offers)'
"""


def powershell(offers: Offers) -> str:
    table = "\n".join(f"        '{key}' = '{' '.join(words)}'" for key, words in offers.items())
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
