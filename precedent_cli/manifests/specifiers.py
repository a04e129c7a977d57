"""The package that a specifier names, as manifests and install commands write it. Empty where it names none."""

_NAME = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
_ARCHIVES = (".whl", ".zip", ".tar.gz", ".tgz", ".tar.bz2", ".gem")


def plain_name(name: str) -> str:
    """Equal for the spellings that a package index takes as one name."""
    return name.lower().replace("_", "-").replace(".", "-")


def python_package(specifier: str) -> str:
    """The name in a PEP 508 requirement or a pip URL. `packaging` takes longer to load than a hook may run."""
    specifier = specifier.strip()
    if "#egg=" in specifier or "&egg=" in specifier:
        specifier = specifier.partition("egg=")[2].partition("&")[0]
    rest = specifier.lstrip(_NAME)
    name = specifier[: len(specifier) - len(rest)]
    if name[:1].isalnum() and rest.lstrip()[:1] in "[(<>=!~;@" and not name.endswith(_ARCHIVES):
        return "" if name == "git" and rest.startswith("@") else name
    file = specifier.partition("#")[0].rpartition("/")[2]
    return file.partition("-")[0] if file.endswith(".whl") else ""


def _repository_name(address: str) -> str:
    """`celery` for `git+https://github.com/celery/celery.git@v5`. A package mostly has its repository's name."""
    path = address.partition("#")[0].rpartition("://")[2].replace(":", "/").partition("/")[2]
    return path.partition("@")[0].rstrip("/").rpartition("/")[2].removesuffix(".git")


def npm_package(specifier: str) -> str:
    """`name@range`, `@scope/name@range`, or what an `alias@npm:name` stands for."""
    specifier = specifier.rpartition("npm:")[2].removeprefix("jsr:")
    name = specifier[:1] + specifier[1:].partition("@")[0]
    is_path_or_url = name.count("/") != name.startswith("@") or ":" in name or name.startswith(".")
    return "" if is_path_or_url or name.endswith(_ARCHIVES) else name


def package(ecosystem: str, specifier: str) -> str:
    """The package that one argument of an install command names."""
    if specifier.startswith(("git+", "github:")) and "egg=" not in specifier and "subdirectory=" not in specifier:
        return _repository_name(specifier)
    if specifier.startswith(("$", "~", "/", ".")):
        return python_package(specifier) if ecosystem == "pypi" else ""
    if ecosystem == "pypi":
        return python_package(specifier.rpartition("::")[2])
    if ecosystem == "npm":
        return npm_package(specifier)
    if ecosystem == "pub":
        specifier = specifier.removeprefix("dev:").removeprefix("override:")
    if specifier.endswith(("@none", *_ARCHIVES)) or "://" in specifier:
        return ""
    name = specifier[: len(specifier) - len(specifier.lstrip(_NAME + "/"))].removesuffix("/...")
    # Composer takes a version as a word of its own, and Go takes patterns such as `all`.
    return "" if ecosystem in ("composer", "go") and "/" not in name else name
