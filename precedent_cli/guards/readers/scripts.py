"""The shell commands that a file holds: a script, a Dockerfile, a Makefile, a CI job or a package.json."""

_STEP_KEYS = ("run", "script", "before_script", "after_script", "commands", "cmds")
_RECIPE_FILES = ("makefile", "justfile", ".mk")


def shell_in(path: str, text: str) -> str:
    """The text with everything that is not shell left out. Each command stays on its line."""
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    lines = text.split("\n")
    if name.endswith((".sh", ".bash", ".zsh")):
        return text
    if "dockerfile" in name or "containerfile" in name:
        return "\n".join(_dockerfile(lines))
    if name.endswith(_RECIPE_FILES):
        return "\n".join(map(_recipe_line, lines))
    if name.endswith((".yml", ".yaml")):
        return "\n".join(_steps(lines))
    if name == "package.json":
        return "\n".join(_package_scripts(lines))
    return ""


def _recipe_line(line: str) -> str:
    """The command on an indented line, without the marks that make or just put before it."""
    return line.lstrip("\t @-") if line[:1].isspace() else ""


def _dockerfile(lines: list[str]) -> list[str]:
    kept = []
    is_continued = False
    for line in lines:
        words = line.split()
        if is_continued:
            kept.append(line)
        elif words[:1] in (["CMD"], ["ENTRYPOINT"]):
            kept.append(" ".join(word.strip('[],"') for word in words[1:]))
        elif words[:1] == ["RUN"]:
            kept.append(" ".join(word for word in words[1:] if not word.startswith(("--mount", "--network"))))
        else:
            kept.append("")
        is_continued = kept[-1].endswith("\\")
    return kept


def _steps(lines: list[str]) -> list[str]:
    kept = []
    block_indent = None  # of the key whose lines are being kept
    for line in lines:
        content = line.lstrip(" -")
        indent = len(line) - len(content)
        key, _, value = content.partition(":")
        if block_indent is not None and (indent > block_indent or not content):
            kept.append(_unquoted(content))
        elif key in _STEP_KEYS:
            block_indent = indent
            kept.append("" if value.lstrip().startswith(("|", ">")) else _unquoted(value))
        else:
            block_indent = None
            kept.append("")
    return kept


def _package_scripts(lines: list[str]) -> list[str]:
    kept = []
    in_scripts = False
    for line in lines:
        key, _, value = line.strip().partition('":')
        if in_scripts and value:
            kept.append(_unquoted(value.removesuffix(",")).replace('\\"', '"'))
        elif key == '"packageManager':  # Corepack runs it
            kept.append(_unquoted(value.removesuffix(",")))
        else:
            kept.append("")
            in_scripts = key == '"scripts' and "}" not in value
    return kept


def _unquoted(value: str) -> str:
    value = value.strip()
    is_quoted = value[:1] in ("'", '"') and value.count(value[0]) > 1 and value.endswith(value[0])
    return value[1:-1] if is_quoted else value
