"""The packages that a run of a package manager adds or removes."""

import os
from typing import NamedTuple

from precedent_cli.guards.readers import shell
from precedent_cli.guards.readers.programs import Run
from precedent_cli.manifests.specifiers import package
from precedent_cli.manifests.triggers import INSTALLERS


class Install(NamedTuple):
    name: str
    ecosystem: str
    folder: str  # where its manifest is looked for
    removes: bool = False


class _Syntax(NamedTuple):
    """A manager's subcommands, split by commas, and its flags whose value is no package or is the project's folder."""

    adding: str
    removing: str = ""
    valued_flags: str = ""
    folder_flags: str = ""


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
_CARGO_FLAGS = (
    "-F --features --rename -p --package --target --registry --git --branch --tag --rev --version --vers --bin "
    "--root --color --config -Z -j --jobs --profile"
)
_BUNDLE_FLAGS = "-v --version -g --group -s --source -r --require --git --github --branch --ref --glob"
_DOTNET_FLAGS = "-v --version -f --framework -s --source --package-directory --tool-path --add-source"
_POETRY_FLAGS = "-G --group -E --extras --source --python --platform --markers"
_NODE_REMOVING = "remove,rm,uninstall,un"
_CONDA = _Syntax("install", "", "-n --name -p --prefix -c --channel --file --solver")
_DART = _Syntax("pub add", "pub remove", "--git-url --git-ref --git-path --hosted-url --sdk", "-C --directory")

# A subcommand such as `pip uninstall` changes no manifest, and so removes nothing from the project.
_SYNTAX = {
    "pip": _Syntax("install", "", _PIP_FLAGS + " -C"),
    "pipx": _Syntax("install", "", "--python --index-url --pip-args --suffix"),
    "pipenv": _Syntax("install", "uninstall", _PIP_FLAGS + " --categories --extra-pip-args"),
    "uv": _Syntax("add,pip install,tool install", "remove", _PIP_FLAGS + _UV_FLAGS, "--directory --project"),
    "poetry": _Syntax("add", "remove", _POETRY_FLAGS, "-C --directory -P --project"),
    "pdm": _Syntax("add", "remove", "-G --group -dG -L --lockfile --venv", "-p --project"),
    "rye": _Syntax("add,install", "remove", "--features --optional --git --url --tag --rev --branch", "--pyproject"),
    "pixi": _Syntax("add,global install", "remove,rm", "-f --feature -p --platform", "--manifest-path"),
    "conda": _CONDA,
    "mamba": _CONDA,
    "micromamba": _CONDA,
    "npm": _Syntax("install,i,in,add", _NODE_REMOVING + ",r", _NODE_FLAGS + "-w --workspace", "--prefix -C"),
    "pnpm": _Syntax("add,install,i", _NODE_REMOVING, _NODE_FLAGS + "-F --filter --allow-build", "-C --dir"),
    "yarn": _Syntax("add,global add", "remove", _NODE_FLAGS + "--mode", "--cwd"),
    "bun": _Syntax("add,a,install,i", "remove,rm", _NODE_FLAGS + "-F --filter --backend", "--cwd"),
    "deno": _Syntax("add,install,i", "remove", "-c --config -e --entrypoint -n --name --root"),
    "expo": _Syntax("install,add"),
    "ng": _Syntax("add", "", "--project --registry"),
    "nx": _Syntax("add"),
    "cargo": _Syntax("add,install", "remove,rm", _CARGO_FLAGS, "--manifest-path -C"),
    "go": _Syntax("get,install", "", "-tags -ldflags -gcflags -modfile", "-C"),
    "bundle": _Syntax("add", "remove", _BUNDLE_FLAGS),
    "gem": _Syntax("install,i", "", "-v --version -s --source -i --install-dir -n --bindir --platform"),
    "composer": _Syntax(
        "require,req,r,global require", "remove,rm", "--prefer-install --ignore-platform-req", "-d --working-dir"
    ),
    "dotnet": _Syntax(
        "add package,package add,tool install", "remove package,package remove", _DOTNET_FLAGS, "--project"
    ),
    "dart": _DART,
    "flutter": _DART,
    "mix": _Syntax("igniter.install,igniter.add", "igniter.remove"),
}
_CHANGES_NOTHING = {"--dry-run", "--help", "-h", "--path"}
_OUTSIDE_THE_PROJECT = {"-g", "--global", "--no-save"}


def installs(run: Run) -> list[Install]:
    if run.program in ("uv", "uvx") and (extras := _for_one_run(run)):
        return extras
    if run.program not in _SYNTAX:
        return []
    syntax, ecosystem = _SYNTAX[run.program], INSTALLERS[run.program]
    plain, flags = _split(run.arguments, f"{syntax.valued_flags} {syntax.folder_flags}".split())
    if _CHANGES_NOTHING.intersection(flags):
        return []
    folder = run.folder
    for flag in syntax.folder_flags.split():
        if flag in flags:
            folder = _project_folder(folder, flags[flag])
    if run.program == "yarn" and plain[:1] == ["workspace"]:
        plain = plain[2:]
    if run.program == "dotnet" and plain[2:3] == ["package"]:  # `dotnet add App.csproj package Npgsql`
        folder = _project_folder(folder, plain.pop(1))
    found = [Install(name, ecosystem, folder) for name in _packages(ecosystem, syntax.adding, plain)]
    if not _OUTSIDE_THE_PROJECT.intersection(flags):
        for name in _packages(ecosystem, syntax.removing, plain):
            found.append(Install(name, ecosystem, folder, removes=True))
    return found


def _packages(ecosystem: str, subcommands: str, plain: list[str]) -> list[str]:
    """The packages named after one of the subcommands."""
    for subcommand in subcommands.split(","):
        leading = subcommand.split()
        if leading and [word.lower() for word in plain[: len(leading)]] == leading:
            names = [package(ecosystem, specifier) for specifier in plain[len(leading) :]]
            return list(filter(None, names))
    return []


def _for_one_run(run: Run) -> list[Install]:
    """The packages of `uv run --with`."""
    found = []
    for at, word in enumerate(run.arguments):
        flag, _, listed = word.partition("=")
        if flag == "--with" and "install" not in run.arguments:
            for specifier in (listed or "".join(run.arguments[at + 1 : at + 2])).split(","):
                if name := package("pypi", specifier):
                    found.append(Install(name, "pypi", run.folder))
    return found


def _split(arguments: list[str], valued_flags: list[str]) -> tuple[list[str], dict[str, str]]:
    """The words that are no flag's value, and the flags."""
    plain, flags = [], {}
    rest = iter(arguments)
    for word in rest:
        if word.startswith(("-", "+")):
            flag, equals, value = word.partition("=")
            flags[flag] = next(rest, "") if flag in valued_flags and not equals else value
        else:
            plain.append(word)
    return plain, flags


def _project_folder(folder: str, named: str) -> str:
    """The project folder that a flag names, directly or by its manifest."""
    path = shell.moved(folder, named)
    return os.path.dirname(path) if path.endswith((".toml", "proj")) else path
