"""What GitHub Actions tells a step, and how a step speaks to it."""

import json
import os
import re
from collections import Counter
from typing import Any, NamedTuple

from precedent_cli.core.text import line
from precedent_cli.manifests.tree import read_text

MOST_ANNOTATIONS = 10
"""Of each level, in one step. GitHub shows no more."""

_MOST_SUMMARY_BYTES = 900_000  # GitHub drops a summary that passes 1 MiB


class Remark(NamedTuple):
    level: str  # error, warning or notice
    text: str
    file: str = ""  # from the top of the repository
    line: int = 0

    def with_its_place(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return line(f"{place}: {self.text}" if place else self.text, 2000)


def base_of_the_run(remote: str) -> str:
    """What to compare with outside a pull request. Empty where the run is about no change, as a nightly one is.

    A push to a branch is compared with the default branch, so that merging that one in is not held against it.
    """
    try:
        event: Any = json.loads(read_text(os.environ.get("GITHUB_EVENT_PATH", "")))
        if "merge_group" in event:
            return str(event["merge_group"]["base_sha"])
        default_branch = event["repository"]["default_branch"]
        if os.environ.get("GITHUB_REF", event.get("ref")) != f"refs/heads/{default_branch}":
            return f"{remote}{default_branch}"
        is_new_history = event.get("forced") or not event["before"].strip("0")
        return "" if is_new_history else str(event["before"])
    except (ValueError, LookupError, TypeError, AttributeError):
        return ""


def annotations(remarks: list[Remark]) -> list[str]:
    """A line of the log for each remark. The log leaves out an annotation's file, so its text names that too."""
    rows = []
    counts: Counter[str] = Counter()
    for remark in remarks:
        counts[remark.level] += 1
        text = remark.with_its_place()
        if counts[remark.level] > MOST_ANNOTATIONS:
            rows.append(f"{remark.level}: {text}")
            continue
        properties = ["title=precedent"]
        if remark.line:
            properties.insert(0, f"line={remark.line}")
        if remark.file:
            file = line(remark.file, 1000).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
            properties.insert(0, f"file={file}")
        rows.append(f"::{remark.level} {','.join(properties)}::{text.replace('%', '%25')}")
    return rows


def as_log_text(text: str) -> str:
    """The runner takes `##[` for a command wherever it stands in a line."""
    return text.replace("##[", "## [")


def write_summary(headline: str, sections: dict[str, list[str]]) -> None:
    """Adds lists of plain text to the job's summary, if there is one."""
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    page = f"\n## precedent audit\n\n{headline}\n"
    for heading, items in sections.items():
        if items:
            page += f"\n### {heading}\n\n" + "".join(f"- {_as_markdown(item)}\n" for item in items)
    data = page.encode(errors="replace")
    if len(data) > _MOST_SUMMARY_BYTES:
        data = data[:_MOST_SUMMARY_BYTES].rpartition(b"\n")[0] + b"\n\nThe log has the rest.\n"
    with open(path, "ab") as file:
        file.write(data)


def _as_markdown(text: str) -> str:
    """Text that opens no link, image, tag or emphasis."""
    return re.sub(r"[\\`*\[\]<>&~|#$]|(?<!\w)_", r"\\\g<0>", line(text, 2000))
