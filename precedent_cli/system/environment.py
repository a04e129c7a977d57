"""What to do when a package that precedent needs has gone from its Python environment."""

import os
import sys

from precedent_cli.system import installation


def lost_package(error: BaseException) -> str:
    """The package whose loss caused `error`, or "" for any other error."""
    if not isinstance(error, ImportError):
        return ""
    package = (error.name or "").partition(".")[0]
    if package == "precedent_cli" or package in sys.stdlib_module_names:
        return ""
    return package


def retire() -> bool:
    """Makes the launcher build a new environment when it next starts. False if this one is not the launcher's."""
    try:
        os.remove(os.path.join(sys.prefix, "ready"))
    except OSError:
        return False
    return True


def rebuild_in_background() -> bool:
    """Says whether that has begun. A hook cannot wait for a download."""
    if sys.platform == "win32" or not retire():
        return False
    from precedent_cli.system import processes

    processes.start_detached([installation.launcher(), "--version"])
    return True


def way_out(package: str) -> str:
    """For a command that failed for want of `package`."""
    cause = f"the package {package} is missing from {sys.prefix}"
    if retire():
        return f"{cause}; run the command again, and the launcher will install it"
    return f"{cause}; reinstall precedent there, or run this outside any sandbox if that is the launcher's environment"
