"""The size of the map, the time to draw it, and the pause after each filter: python -m evals.map_speed [DECISIONS]"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from precedent_cli.core import operations
from precedent_cli.core.model import Draft, Operation
from precedent_cli.store.journal import Journal, encode
from tests.map import browser

PHRASE = "the queue must survive a restart and nobody wants to run one more server for it at this size"
ACTIONS = {
    "search, one letter": "search('e')",
    "search, two words": "search('queue option3')",
    "clear": "byId('clear').click()",
    "mark": "document.querySelector('[data-mark=norm]').click()",
    "columns": "document.querySelector('[data-layout=project]').click()",
    "topic panel": "document.querySelector('#matrix tbody th button').click()",
    "tag": "tag.value = '0'; tag.dispatchEvent(new Event('change'))",
}
# A timer set from a frame fires only after that frame was laid out and painted.
PAINTED = "requestAnimationFrame(() => setTimeout(arguments[0]))"


def made_up(count: int) -> list[Operation]:
    """Twenty decisions a project, each with a reason of about 400 characters."""
    dice, made = random.Random(0), []
    for number in range(count // 20):
        project = f"example.invalid/me/project{number}"
        made.append(operations.tag(project, [f"kind{number % 12}", f"language{number % 5}"]))
        for topic in [*dice.sample(range(15), 10), *dice.sample(range(15, 200), 10)]:
            option = (topic + number % 12 // 6) % 7 if dice.random() < 0.9 else dice.randrange(7)
            draft: Draft = {
                "title": " ".join(dice.choices(PHRASE.split(), k=8)),
                "rationale": " ".join(dice.choices(PHRASE.split(), k=85)),
                "topics": [f"topic{topic}"],
                "chose": [f"option{option}"],
                "rejected": [f"rival{topic}"],
                "created": f"202{number % 6}-0{topic % 9 + 1}-15",
            }
            made.append(operations.record(operations.new_uid(), project, draft))
    return made


def draw(folder: Path, count: int) -> Path:
    journal, page = Journal(str(folder / "store")), folder / "map.html"
    os.makedirs(journal.folder)
    Path(journal.path("made-up.jsonl")).write_bytes(b"".join(map(encode, operations.stamped(made_up(count), 0))))
    command = [sys.executable, "-m", "precedent_cli", "--home", journal.store, "--project", str(folder)]
    environment = os.environ | dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"), str(folder))
    subprocess.run([*command, "rebuild"], env=environment, check=True, capture_output=True)
    start = time.perf_counter()
    drawn = json.loads(subprocess.check_output([*command, "map", "--json", "--out", str(page)], env=environment))
    print(f"{drawn['decisions']:,} decisions: {drawn['bytes'] / 1e6:.1f} MB in {time.perf_counter() - start:.1f} s")
    return page


def browse(html: Path) -> None:
    with browser.launch("chromium", html.parent) as driver:
        driver.set_window_size(1440, 900)
        driver.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})

        def processor_ms() -> float:
            """Spent by the page's own thread. Unlike the wait, it is the same on a busy machine."""
            metrics = driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
            return next(1000 * float(metric["value"]) for metric in metrics if metric["name"] == "TaskDuration")

        driver.get(html.as_uri())
        print(f"open: {processor_ms():.0f} ms of processor")
        for name, action in ACTIONS.items():
            before = processor_ms()
            driver.execute_async_script(f"{action}; {PAINTED}")
            print(f"{name}: {processor_ms() - before:.0f} ms of processor")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        browse(draw(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 10_000))
