"""Builds the launcher's environment and prints its interpreter: prepare.py FOLDER, or prepare.py FOLDER EXTRA.

With EXTRA it adds that extra to the environment that runs it, and to every later one. Only the standard library is
here yet.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from itertools import takewhile
from pathlib import Path

INTERPRETER = "Scripts/python.exe" if os.name == "nt" else "bin/python"
SCRIPT = Path(__file__).with_name("precedent.py").read_text(encoding="utf-8")
BLOCK = list(takewhile(lambda line: line != "# ///", SCRIPT.splitlines()))
NEEDS = "".join(BLOCK) + "\n"  # what the launchers compare
METADATA = tomllib.loads("\n".join(line[2:] for line in BLOCK[1:]))
EXTRAS: dict[str, list[str]] = METADATA["tool"]["precedent"]["extras"]
UV = shutil.which("uv")


def run(environment: Path, *command: str | Path) -> bytes:
    """Shows output only on failure. Run from a project, an installer would obey that project's settings."""
    return subprocess.check_output(command, cwd=environment, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT)


def install(environment: Path, requirements: list[str]) -> None:
    python = environment / INTERPRETER
    if UV:
        try:
            # A sandbox cannot write bytecode later, and would compile on every start.
            run(environment, UV, "pip", "install", "--quiet", "--compile-bytecode", "--python", python, *requirements)
            return
        except subprocess.CalledProcessError:
            if not pip_has_its_own_source(environment):
                raise
    run(environment, python, "-I", "-m", "ensurepip")
    run(environment, python, "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirements)


def pip_has_its_own_source(environment: Path) -> bool:
    """uv reads neither pip.conf nor pip's variables, where a firm may have named its only index or proxy."""
    python = environment / INTERPRETER
    try:
        run(environment, python, "-I", "-m", "ensurepip")
        settings = run(environment, python, "-I", "-m", "pip", "config", "list")
    except subprocess.CalledProcessError:
        return False
    return any(name in settings for name in (b"index-url=", b"find-links=", b"proxy=", b"cert="))


def finished(folder: Path) -> Path | None:
    for ready in sorted(folder.glob("*/ready")):
        if ready.read_text(encoding="utf-8") == NEEDS and (ready.parent / INTERPRETER).exists():
            return ready.parent
    return None


def build(folder: Path) -> Path:
    """Builders never share a folder and `ready` is written last, so a killed or parallel one does no harm."""
    folder.mkdir(parents=True, exist_ok=True)
    environment = Path(tempfile.mkdtemp(prefix="env-", dir=folder))
    try:
        run(environment, sys.executable, "-I", "-m", "venv", "--without-pip", environment)
        install(environment, METADATA["dependencies"])
        if earlier := finished(folder):
            return earlier
        (environment / "ready").write_text(NEEDS, encoding="utf-8", newline="\n")
    finally:
        if not (environment / "ready").exists():
            shutil.rmtree(environment, ignore_errors=True)
    restore_extras(environment)
    return environment


def restore_extras(environment: Path) -> None:
    for extra, requirements in EXTRAS.items():
        if (environment.parent / f"{extra}.wanted").exists():
            try:
                install(environment, requirements)
            except subprocess.CalledProcessError:
                print(f"precedent: could not install the {extra} extra; all else works", file=sys.stderr)


def main(folder: Path, extra: str = "") -> None:
    if extra:
        print(f"precedent: installing the {extra} extra", file=sys.stderr)
        install(Path(sys.prefix), EXTRAS[extra])
        (folder / f"{extra}.wanted").touch()
    else:
        print(f"precedent: installing its dependencies in {folder}", file=sys.stderr)
        print((build(folder) / INTERPRETER).as_posix(), end="")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), *sys.argv[2:])
    except subprocess.CalledProcessError as failure:
        sys.stderr.buffer.write(failure.output)
        sys.exit(
            "precedent: the installation failed; it needs the network, and uv or Python's ensurepip (python3-venv)"
        )
    except OSError as error:
        sys.exit(f"precedent: cannot install its dependencies ({error}); run it once outside any sandbox")
