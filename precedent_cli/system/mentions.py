"""What the user has been told once on this machine, and is never told again."""

import os

from precedent_cli.system import locations


def is_first(subject: str) -> bool:
    """True only once for each subject. With nowhere to remember that, it is never true."""
    return claim(os.path.join(locations.state_root(), "mentioned", subject))


def claim(marker: str) -> bool:
    """Creates a file. False where another process was first, or where it cannot be created."""
    try:
        os.makedirs(os.path.dirname(marker), mode=0o700, exist_ok=True)
        os.close(os.open(marker, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except OSError:
        return False
    return True
