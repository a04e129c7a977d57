import pytest

from tests.hosts.support import needs_sh, start

OFFERS = {
    "precedent regr": {"regret"},
    "precedent --home /tmp unins": {"uninstall"},
    "precedent check --chose x --top": {"--topic"},
    "precedent install --agent c": {"claude-code", "codex", "copilot", "cursor"},
    "precedent completion f": {"fish"},
    "precedent prior ad": {"add"},
    "precedent prior add --tex": {"--text"},
}
# Each prints the offers for every line, then a full stop. zsh completes only in a terminal, so `compadd` stands in.
ASK = {
    "bash": 'COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _precedent; echo "${{COMPREPLY[@]}}" .',
    "zsh": "words=({line}); CURRENT=$#words; compadd() {{ echo ${{(M)@:#$words[-1]*}}; }}; _precedent; echo .",
    "fish": "complete --do-complete '{line}' | cut -f1; echo .",
    "powershell": "(TabExpansion2 '{line}' '{line}'.Length).CompletionMatches.CompletionText; '.'",
}


@needs_sh
@pytest.mark.parametrize("shell", ASK)
def test_the_shell_completes_commands_flags_and_choices(world, program, shell):
    executable = program("pwsh" if shell == "powershell" else shell)
    opening = "autoload -U compinit; compinit -u\n" if shell == "zsh" else ""
    questions = "\n".join(ASK[shell].format(line=line) for line in OFFERS)
    script = world.root / "ask.ps1"
    script.write_text(opening + world.text(world.home, "completion", shell) + questions, encoding="utf-8")

    done = start(world, world.home, executable, script)

    assert done.stderr == ""
    assert [set(answer.split()) for answer in done.stdout.split(".")[:-1]] == list(OFFERS.values())
