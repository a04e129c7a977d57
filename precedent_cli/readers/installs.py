"""The packages that a shell command would install."""

from __future__ import annotations

import os
from itertools import pairwise

from precedent_cli.readers import shell
from precedent_cli.readers.specifiers import package
from precedent_cli.readers.triggers import INSTALLERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_PIP_FLAGS = (
    "-r --requirement --requirements -c --constraint --constraints -i --index --index-url --extra-index-url -f "
    "--find-links -t --target --prefix --root --src --python --python-version --platform --implementation --abi "
    "--no-binary --only-binary --upgrade-strategy --progress-bar --trusted-host --proxy --timeout --retries --log "
    "--cache-dir --cert --group --report --config-settings --root-user-action --exists-action --use-feature"
)
_UV_FLAGS = (
    " -p --extra --optional --package --script --branch --tag --rev -m --marker --bounds --default-index --with -P "
    "--upgrade-package --reinstall-package --refresh-package --resolution --prerelease --index-strategy --link-mode "
    "--exclude-newer --override --color --from --python-platform --torch-backend --no-build-isolation-package "
    "--no-install-package --no-build-package --no-binary-package"
)
_NODE_FLAGS = (
    "--registry --tag --cache --omit --include --loglevel --reporter --network-timeout --save-prefix --before "
    "--install-strategy "
)
_CONDA = "install", "-n --name -p --prefix -c --channel --file --solver", ""
_DART = "pub add", "--git-url --git-ref --git-path --hosted-url --sdk", "-C --directory"

# The subcommands that add, the flags whose value is no package, and the flags that name the project's folder.
_SYNTAX = {
    "pip": ("install", _PIP_FLAGS + " -C", ""),
    "pipx": ("install", "--python --index-url --pip-args --suffix", ""),
    "pipenv": ("install", _PIP_FLAGS + " --categories --extra-pip-args", ""),
    "uv": ("add,pip install,tool install", _PIP_FLAGS + _UV_FLAGS, "--directory --project"),
    "poetry": ("add", "-G --group -E --extras --source --python --platform --markers", "-C --directory -P --project"),
    "pdm": ("add", "-G --group -dG -L --lockfile --venv", "-p --project"),
    "conda": _CONDA,
    "mamba": _CONDA,
    "micromamba": _CONDA,
    "npm": ("install,i,in,add", _NODE_FLAGS + "-w --workspace", "--prefix -C"),
    "pnpm": ("add,install,i", _NODE_FLAGS + "-F --filter --allow-build", "-C --dir"),
    "yarn": ("add,global add", _NODE_FLAGS + "--mode", "--cwd"),
    "bun": ("add,a,install,i", _NODE_FLAGS + "-F --filter --backend", "--cwd"),
    "cargo": (
        "add,install",
        "-F --features --rename -p --package --target --registry --git --branch --tag --rev --version --vers --bin "
        "--root --color --config -Z -j --jobs --profile",
        "--manifest-path -C",
    ),
    "go": ("get,install", "-tags -ldflags -gcflags -modfile", "-C"),
    "bundle": ("add", "-v --version -g --group -s --source -r --require --git --github --branch --ref --glob", ""),
    "gem": ("install,i", "-v --version -s --source -i --install-dir -n --bindir --platform", ""),
    "composer": ("require,req,r,global require", "--prefer-install --ignore-platform-req", "-d --working-dir"),
    "dotnet": (
        "add package,package add,tool install",
        "-v --version -f --framework -s --source --package-directory --tool-path --add-source",
        "--project",
    ),
    "dart": _DART,
    "flutter": _DART,
}
_ADDS_NOTHING = {"--dry-run", "--help", "-h", "--path"}

# Programs that run the rest of their line, and their flags that take a value.
_WRAPPERS = {
    "sudo": "-u -g --user --group",
    "doas": "-u",
    "env": "-u --unset",
    "time": "-f -o",
    "timeout": "-k -s --signal --kill-after",
    "nice": "-n",
    "nohup": "",
    "command": "-v -V",
    "exec": "",
    "corepack": "",
    "npx": "-p --package",
    "uvx": "--from --with -p --python",
    "python": "-W -X",
    "py": "",
    "php": "-d",
    "fvm": "",
}
_RUNNERS = {**dict.fromkeys(("uv", "poetry", "pipenv", "pdm", "pipx", "conda"), "run"), "bundle": "exec"}
_RUNNER_FLAGS = "--with -p --python --extra --group --package --spec -n --name --prefix"
_SHELLS = ("sh", "bash", "zsh", "dash", "pwsh", "powershell")


def installs(script: str, folder: str, shells_left: int = 2) -> Iterator[tuple[str, str, str]]:
    """The name and ecosystem of each package, and the folder that it is added in."""
    for words, where in shell.commands(script, folder):
        program, arguments = _unwrapped(words)
        if program in INSTALLERS:
            yield from _added(program, arguments, where)
        elif program in _SHELLS and shells_left:
            for flag, inner in pairwise(arguments):
                if flag.startswith("-") and (flag.endswith("c") or flag.lower() == "-command"):
                    yield from installs(inner, where, shells_left - 1)


def _program(word: str) -> str:
    name = word.replace("\\", "/").rpartition("/")[2].lower().partition("@")[0]
    stem, _, suffix = name.rpartition(".")
    return (stem if suffix in ("exe", "cmd", "bat", "phar") else name).rstrip("0123456789.")


def _unwrapped(words: list[str]) -> tuple[str, list[str]]:
    """The program that does the work, and its arguments."""
    valued: list[str] = []
    for index, (before, word, after) in enumerate(zip(["", *words], words, [*words[1:], ""], strict=False)):
        program = _program(word)
        if before in valued or word.startswith("-") or "=" in word or word[:1].isdigit():
            continue
        if program in _WRAPPERS or (word.startswith("$") and after == "-m"):  # `$PYTHON -m pip`
            valued = _WRAPPERS.get(program, "").split()
        elif _RUNNERS.get(program) == after:
            valued = _RUNNER_FLAGS.split()
        elif _RUNNERS.get(_program(before)) != word:
            return program, words[index + 1 :]
    return "", []


def _added(program: str, arguments: list[str], folder: str) -> Iterator[tuple[str, str, str]]:
    verbs, valued, moving = _SYNTAX[program]
    plain, flags = _split(arguments, {*valued.split(), *moving.split()})
    if _ADDS_NOTHING.intersection(flags):
        return
    for target in (flags[flag] for flag in moving.split() if flag in flags):
        folder = _folder_of(shell.moved(folder, target))
    if program == "yarn" and plain[:1] == ["workspace"]:
        plain = plain[2:]
    if program == "dotnet" and plain[:1] == ["add"] and plain[2:3] == ["package"]:
        folder = _folder_of(shell.moved(folder, plain.pop(1)))
    for verb in map(str.split, verbs.split(",")):
        if [word.lower() for word in plain[: len(verb)]] == verb:
            names = (package(INSTALLERS[program], specifier) for specifier in plain[len(verb) :])
            yield from ((name, INSTALLERS[program], folder) for name in names if name)


def _split(arguments: list[str], valued: set[str]) -> tuple[list[str], dict[str, str]]:
    """The words that are no flag's value, and the flags."""
    plain, flags = [], {}
    rest = iter(arguments)
    for word in rest:
        if word.startswith(("-", "+")):
            flag, equals, value = word.partition("=")
            flags[flag] = next(rest, "") if flag in valued and not equals else value
        else:
            plain.append(word)
    return plain, flags


def _folder_of(path: str) -> str:
    return os.path.dirname(path) if path.endswith((".toml", "proj")) else path
