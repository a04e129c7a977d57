"""The `bannedDependencies` rule of Maven's enforcer plugin."""

from collections.abc import Iterator

from precedent_cli.capture.scan.bans.ban import Ban
from precedent_cli.manifests.formats.documents import xml


def read(path: str, text: str) -> Iterator[Ban]:
    for rule in xml(text).iter("banneddependencies"):
        message = " ".join(rule.findtext("message", "").split())
        allowed = {_name(entry.text) for entry in rule.iterfind("includes/include")}
        for entry in rule.iterfind("excludes/exclude"):
            name = _name(entry.text)
            narrowed_by = (entry.text or "").strip().split(":")[2:]  # version, type, scope and classifier
            is_whole = set(narrowed_by) <= {"*", "", "jar"} and name not in allowed
            if name and is_whole and "*" not in name and "$" not in name:
                yield Ban(name, "maven", "Maven enforcer", message)


def _name(pattern: str | None) -> str:
    """`group:artifact`, or the group where the pattern takes in all of it."""
    return ":".join((pattern or "").strip().split(":")[:2]).removesuffix(":*")
