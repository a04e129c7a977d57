"""When a host last began a session, by its own files. `doctor` sets that beside when it last ran a hook.

No client is started to find out.
"""

import os
import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from precedent_cli.system import files

_HEAD_BYTES = 200_000
_MOST_LOGS = 10
_TIME = re.compile(r'"(?:timestamp|startTime)": ?"(\d{4}-\d\d-\d\dT[\d:.]+Z)"')
_VERSION = re.compile(r'"(?:version|cli_version|copilotVersion)": ?"(\d+\.\d+[\w.-]*)"')
_OF_A_SUBAGENT = re.compile(r'"source": ?\{"subagent"')


class Session(NamedTuple):
    began: float
    version: str  # of the client; "" where it does not say


def newest_in(logs: Iterable[Path]) -> Session | None:
    """The session that began last, of those whose logs were written last."""
    sessions = []
    try:
        for log in sorted(logs, key=os.path.getmtime)[-_MOST_LOGS:]:
            with log.open("rb") as file:
                head = files.decode(file.read(_HEAD_BYTES))
            began, version = _TIME.search(head), _VERSION.search(head)
            if began and not _OF_A_SUBAGENT.search(head):
                sessions.append(Session(datetime.fromisoformat(began[1]).timestamp(), version[1] if version else ""))
    except (OSError, ValueError):  # the host is at work on them
        pass
    return max(sessions, default=None)
