"""The programs that a piece of shell runs, also behind wrappers, package runners, containers and other shells."""

from collections.abc import Iterator

from precedent_cli.guards.readers import shell
from precedent_cli.guards.readers.shell import Command

_DEEPEST = 8
_UV_FLAGS = (
    "--with -w --with-requirements --with-editable --from -p --python --extra --group --only-group --no-group "
    "--package --directory --project --env-file --index"
)
_CONTAINER_FLAGS = (
    "-e --env --env-file -u --user -w --workdir -v --volume -p --publish --name --network --mount --entrypoint "
    "--platform --index -l --label -f --file --profile --project-name --project-directory --add-host -m --memory"
)
_NODE_FLAGS = "-p --package -F --filter -C --dir --cwd --prefix --workspace"
_CONDA_FLAGS = "-n --name -p --prefix --cwd"
_IN_A_CONTAINER = ("exec NAME,run NAME,compose exec NAME,compose run NAME,container exec NAME", _CONTAINER_FLAGS)

# Each program that runs the rest of its line: the words that lead there, and its flags that take a value.
# NAME stands for any one word, and an empty choice for none.
_WRAPPERS = {
    "sudo": ("", "-u -g --user --group"),
    "doas": ("", "-u"),
    "env": ("", "-u --unset -C"),
    "time": ("", "-f -o"),
    "timeout": ("NAME", "-k -s --signal --kill-after"),
    "nice": ("", "-n"),
    "nohup": ("", ""),
    "stdbuf": ("", ""),
    "watch": ("", "-n"),
    "command": ("", "-v -V"),
    "exec": ("", ""),
    "xargs": ("", "-n -I -L -P -d -a -s"),
    "cross-env": ("", ""),
    "dotenv": ("run,", "-e -f"),
    "direnv": ("exec NAME", ""),
    "asdf": ("exec", ""),
    "pyenv": ("exec", ""),
    "rbenv": ("exec", ""),
    "devbox": ("run", ""),
    "corepack": ("", ""),
    "fvm": ("", ""),
    "npx": ("", _NODE_FLAGS),
    "pnpx": ("", _NODE_FLAGS),
    "bunx": ("", _NODE_FLAGS),
    "npm": ("exec,x", _NODE_FLAGS + " -w"),
    "pnpm": ("exec,dlx,", _NODE_FLAGS),
    "yarn": ("exec,dlx,", _NODE_FLAGS),
    "bun": ("x", _NODE_FLAGS),
    "uvx": ("", _UV_FLAGS),
    "uv": ("run,tool run", _UV_FLAGS),
    "poetry": ("run", "-C --directory -P --project"),
    "pipenv": ("run", ""),
    "pdm": ("run", "-p --project"),
    "rye": ("run", ""),
    "hatch": ("run", "-e --env"),
    "pixi": ("run,exec", "-e --environment --manifest-path"),
    "pipx": ("run", "--spec --python"),
    "conda": ("run", _CONDA_FLAGS),
    "mamba": ("run", _CONDA_FLAGS),
    "micromamba": ("run", _CONDA_FLAGS),
    "bundle": ("exec", ""),
    "composer": ("exec", ""),
    "php": ("", "-d -r"),
    "docker": _IN_A_CONTAINER,
    "podman": _IN_A_CONTAINER,
    "docker-compose": _IN_A_CONTAINER,
    "podman-compose": _IN_A_CONTAINER,
}
# Each program that runs whatever follows one of these words.
_RUN_AFTER = {
    "mise": ("--",),
    "kubectl": ("--",),
    "op": ("--",),
    "doppler": ("--",),
    "nix": ("-c", "--command"),
    "find": ("-exec", "-execdir"),
}
_SHELLS = ("sh", "bash", "zsh", "dash", "pwsh", "powershell", "nix-shell")
# pnpm and Yarn run an installed program by its name, unless the name is one of their own subcommands.
_NODE_SUBCOMMANDS = ("add", "install", "i", "remove", "run", "test", "start", "build", "dev", "lint", "env", "node")


class Run:
    """One program that is started. `arguments` are its own: those of a program that it wraps are left out."""

    def __init__(self, program: str, arguments: list[str], command: Command) -> None:
        self.program = program
        self.arguments = arguments
        self.folder = command.folder
        self.line = command.line
        self.is_own_script = False  # named by a path in the project, such as `./scripts/black`


def runs(commands: list[Command], depth: int = 0) -> Iterator[Run]:
    """Each wrapper comes before what it wraps: `uv run black .` runs uv and black."""
    for command in commands:
        words = command.words
        for _ in range(_DEEPEST):
            words = _without_assignments(words)
            if not words:
                break
            run = Run(_program(words[0]), words[1:], command)
            run.is_own_script = _is_own_script(words[0])
            words = _wrapped(run, command)
            yield run
            if depth < _DEEPEST and (script := _inner_script(run, command)):
                for inner in runs(shell.commands(script, command.folder), depth + 1):
                    inner.line = command.line
                    yield inner


def _without_assignments(words: list[str]) -> list[str]:
    for at, word in enumerate(words):
        if "=" not in word:
            return words[at:]
    return []


def _program(word: str) -> str:
    """`pip` for `.venv/bin/pip3.12` and `pip.exe`; `pnpm` for `pnpm@9`."""
    name = word.replace("\\", "/").rpartition("/")[2].lower().partition("@")[0]
    stem, _, suffix = name.rpartition(".")
    if suffix in ("exe", "cmd", "bat", "phar"):
        name = stem
    unversioned = name.rstrip("0123456789.")
    return unversioned if unversioned in ("python", "pip", "pypy", "php") else name


def _is_own_script(word: str) -> bool:
    path = word.replace("\\", "/")
    is_installed = "bin/" in path or "Scripts/" in path or path.startswith("@")
    is_build_wrapper = path.endswith(("gradlew", "mvnw", "gradlew.bat", "mvnw.cmd", ".phar"))
    return "/" in path and not is_installed and not is_build_wrapper


def _wrapped(run: Run, command: Command) -> list[str]:
    """The command that a wrapper runs, which is taken off its arguments. Empty for any other program."""
    arguments = run.arguments
    start = _start_of_wrapped(run)
    if start is None:
        return []
    is_guess = run.program in ("pnpm", "yarn") and not {"exec", "dlx"}.intersection(arguments[:start])
    if not is_guess:
        run.arguments = arguments[:start]
    elif arguments[start] in _NODE_SUBCOMMANDS:
        return []
    if run.program == "xargs":
        return [*arguments[start:], *(command.input or "").split()]
    return arguments[start:]


def _start_of_wrapped(run: Run) -> int | None:
    markers = _RUN_AFTER.get(run.program, ())
    if run.program in ("python", "py", "pypy") or run.program.startswith("$"):
        return _start_of_module(run.arguments)
    for at, word in enumerate(run.arguments):
        if word in markers:
            return at + 1
    if run.program not in _WRAPPERS:
        return None
    choices, valued_flags = _WRAPPERS[run.program]
    plain = _plain_positions(run.arguments, valued_flags.split())
    for choice in choices.split(","):
        leading = choice.split()
        given = [run.arguments[at] for at in plain[: len(leading)]]
        if len(plain) > len(leading) and all(want in ("NAME", word) for want, word in zip(leading, given, strict=True)):
            return plain[len(leading)]
    return None


def _start_of_module(arguments: list[str]) -> int | None:
    """Where the module of `python -m` stands. After a script's name, `-m` is the script's own flag."""
    plain = _plain_positions(arguments, ["-W", "-X"])
    if plain and plain[0] and arguments[plain[0] - 1] == "-m":
        return plain[0]
    return None


def _plain_positions(arguments: list[str], valued_flags: list[str]) -> list[int]:
    """Where the words stand that are neither a flag nor a flag's value."""
    positions = []
    is_value = False
    for at, word in enumerate(arguments):
        if not is_value and not word.startswith("-"):
            positions.append(at)
        is_value = not is_value and word in valued_flags
    return positions


def _inner_script(run: Run, command: Command) -> str:
    """The text that `eval` or another shell is given to run."""
    if run.program == "eval":
        return " ".join(run.arguments)
    if run.program not in _SHELLS:
        return ""
    for at, flag in enumerate(run.arguments[:-1]):
        is_short_c = flag.startswith("-") and not flag.startswith("--") and flag.endswith("c")
        if is_short_c or flag.lower() in ("-command", "--run"):
            return run.arguments[at + 1]
    names_a_file = bool(_plain_positions(run.arguments, []))
    return "" if names_a_file else command.input or ""
