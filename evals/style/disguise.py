"""Copies a repository with some names struck from its files, paths, messages and authors."""

import re
import subprocess
from pathlib import Path

ALIAS = "someone"
_NAMING_LINES = (b"author", b"committer", b"M", b"D")


class Disguise:
    def __init__(self, person: list[str], projects: list[str]) -> None:
        """A person's names go wherever they stand, as in a domain. A project's goes only as a whole word."""
        self._rules = [(name, re.escape(name), ALIAS) for name in sorted(person, key=len, reverse=True)]
        self._rules += [(name, rf"\b{re.escape(name)}\b", "elsewhere") for name in projects]

    def over(self, text: bytes) -> bytes:
        lowered = text.lower()
        for name, pattern, alias in self._rules:
            if name.encode().lower() in lowered:  # far quicker than the pattern, and most files hold no name
                text = re.sub(pattern.encode(), alias.encode(), text, flags=re.IGNORECASE)
        return text

    def copy(self, repository: Path, to: Path) -> None:
        subprocess.run(["git", "init", "--quiet", "--initial-branch=main", to], check=True)
        export = ["git", "fast-export", "--reencode=yes", "HEAD"]
        with (
            subprocess.Popen(export, cwd=repository, stdout=subprocess.PIPE) as source,
            subprocess.Popen(["git", "fast-import", "--quiet"], cwd=to, stdin=subprocess.PIPE) as target,
        ):
            assert source.stdout and target.stdin
            for line in source.stdout:
                word, _, rest = line.partition(b" ")
                if word == b"data":
                    content = self.over(source.stdout.read(int(rest)))
                    line = b"data %d\n%s" % (len(content), content)
                elif word in (b"commit", b"reset"):
                    line = word + b" refs/heads/main\n"
                elif word in _NAMING_LINES:
                    line = word + b" " + self.over(rest)
                target.stdin.write(line)
        if source.returncode or target.returncode:
            raise RuntimeError(f"git could not copy {repository}")
        subprocess.run(["git", "reset", "--quiet", "--hard"], cwd=to, check=True)
        subprocess.run(["git", "remote", "add", "origin", remote(to.name)], cwd=to, check=True)


def remote(project: str) -> str:
    return f"https://example.invalid/{ALIAS}/{project}.git"
