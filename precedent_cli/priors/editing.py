"""Adds, changes, moves and removes priors. Writers take turns, and a reader never sees half a file."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NotRequired, TypedDict

from precedent_cli.core import operations, secrets, text
from precedent_cli.core.errors import UserError
from precedent_cli.priors import markdown, sharing
from precedent_cli.priors.entries import Entry, Page
from precedent_cli.priors.folder import MOST_FILE_BYTES, pages
from precedent_cli.system import files, notices

_WAIT_SECONDS = 30


class PriorJson(TypedDict):
    topic: str
    title: str
    text: str
    section: str | None
    learned: str | None
    file: str
    changed: NotRequired[bool]  # only after a write


@dataclass(frozen=True, slots=True)
class Prior:
    path: str
    page: Page
    entry: Entry

    def json(self) -> PriorJson:
        return {
            "topic": self.page.topic,
            "title": self.entry.title,
            "text": self.entry.text,
            "section": self.entry.section,
            "learned": self.entry.learned,
            "file": self.path,
        }


def same(one: str, other: str) -> bool:
    """Topics and titles match whatever their case, spacing and punctuation."""
    return _slug(one) == _slug(other)


def _slug(words: str) -> str:
    return "-".join(re.findall(r"(?:[^\W_]|[+#])+", words.casefold())) or words.strip()


def select(found: dict[str, Page], topic: str | None = None, title: str | None = None) -> list[Prior]:
    """The priors with this topic and title. None matches any."""
    chosen = []
    for path, page in found.items():
        if topic is not None and not _is_about(path, page, topic):
            continue
        for entry in page.entries:
            if title is None or same(entry.title, title):
                chosen.append(Prior(path, page, entry))
    return chosen


def _is_about(path: str, page: Page, topic: str) -> bool:
    return same(page.topic, topic) or same(os.path.splitext(os.path.basename(path))[0], topic)


def add(folder: str, topic: str, title: str, body: str, section: str | None, summary: str | None) -> PriorJson:
    """An exact repeat changes nothing."""
    with _locked(folder):
        found = pages(folder)[0]
        for prior in select(found, topic, title):
            if prior.entry.text != body:
                raise UserError(f"{text.quote(title)} is already a prior, with other text", fix="use `prior edit`")
            return prior.json() | {"changed": False}
        path, page = _page_for(folder, found, topic)
        entry = markdown.entry_lines(title, body, operations.today())
        return _saved(path, page, markdown.with_entry(page, entry, section), title, summary)


def edit(
    folder: str, topic: str | None, title: str, new_title: str | None, body: str | None, summary: str | None
) -> PriorJson:
    with _locked(folder, create=False):
        old = _only(folder, topic, title)
        new_title = new_title or old.entry.title
        if not same(new_title, title) and select({old.path: old.page}, title=new_title):
            raise UserError(f"{text.quote(new_title)} is already a prior", fix="pick another title")
        learned = operations.today() if body else old.entry.learned
        entry = markdown.entry_lines(new_title, body or old.entry.text, learned)
        return _saved(old.path, old.page, markdown.replacing(old.page, old.entry, entry), new_title, summary)


def summarise(folder: str, topic: str, summary: str) -> None:
    with _locked(folder, create=False):
        about = {path: page for path, page in pages(folder)[0].items() if _is_about(path, page, topic)}
        if not about:
            raise UserError(f"there is no topic {text.quote(topic)}", fix="`prior list` shows them")
        for path, page in about.items():
            _save(path, markdown.render(page, page.lines, operations.today(), summary))


def remove(folder: str, topic: str | None, title: str) -> PriorJson:
    with _locked(folder, create=False):
        old = _only(folder, topic, title)
        _take_out(old.path, old.page, [old.entry])
        return old.json()


def move(folder: str, topic: str, titles: list[str], into: str, summary: str | None) -> list[PriorJson]:
    """Moves the named entries of a topic to another, which may be new. With no titles it moves the whole topic.

    The target is saved first, so an interruption can leave an entry in both places, but never in neither.
    """
    with _locked(folder, create=False):
        found = pages(folder)[0]
        moving = _entries_to_move(found, topic, titles)
        target_path, target = _page_for(folder, found, into)
        sources = {prior.path: prior.page for prior in moving}
        if target_path in sources:
            raise UserError(f"{text.quote(topic)} and {text.quote(into)} are one topic", fix="pass --into another")
        for prior in moving:
            target = _with_moved_entry(target_path, target, prior)
        if not titles:
            for source in sources.values():
                target = _reparsed(target, markdown.with_prose(target, markdown.prose(source)))
            summary = summary or markdown.joined_summary([target, *sources.values()])
        target = _save(target_path, markdown.render(target, target.lines, operations.today(), summary))
        for path, source in sources.items():
            if titles:
                _take_out(path, source, [prior.entry for prior in moving if prior.path == path])
            else:
                files.remove(path)
        return [select({target_path: target}, title=prior.entry.title)[0].json() for prior in moving]


def _entries_to_move(found: dict[str, Page], topic: str, titles: list[str]) -> list[Prior]:
    of_topic = select(found, topic)
    if not of_topic:
        raise UserError(f"there is no topic {text.quote(topic)}", fix="`prior list` shows them")
    if not titles:
        return of_topic
    for title in titles:
        if not select(found, topic, title):
            raise UserError(f"{text.quote(topic)} has no prior {text.quote(title)}", fix="`prior list` shows them")
    wanted = set(map(_slug, titles))
    return [prior for prior in of_topic if _slug(prior.entry.title) in wanted]


def _with_moved_entry(path: str, target: Page, prior: Prior) -> Page:
    """The target page with this entry, as it was written. A word-for-word copy is not added again."""
    title = prior.entry.title
    if namesakes := select({path: target}, title=title):
        if namesakes[0].entry.text != prior.entry.text:
            cause = f"two priors called {text.quote(title)} would meet, with different text"
            raise UserError(cause, fix="`prior edit --new-title` or `prior remove` one of them first")
        return target
    written = prior.page.lines[prior.entry.start : prior.entry.end]
    grown = _reparsed(target, markdown.with_entry(target, written, prior.entry.section))
    if len(grown.entries) != len(target.entries) + 1:
        raise UserError(f"{path} or {prior.path} has a code fence that is never closed", fix="close it")
    return grown


def _reparsed(page: Page, lines: list[str]) -> Page:
    return Page(markdown.render(page, lines, operations.today()), page.topic)


def _take_out(path: str, page: Page, entries: list[Entry]) -> None:
    """Removes entries from a page. A file goes with its last entry, unless it holds other prose."""
    if len(entries) == len(page.entries) and not markdown.prose(page):
        files.remove(path)
    else:
        _save(path, markdown.render(page, markdown.without(page, entries), operations.today()))


def copy_from(source: str, target: str, *, dry_run: bool = False) -> list[PriorJson]:
    """Copies the entries whose topic and title `target` lacks, with their dates and sections, and returns them."""
    theirs = select(pages(source)[0])
    if dry_run or not _lacking(target, theirs):
        return [prior.json() for prior in _lacking(target, theirs)]
    with _locked(target):
        new = _lacking(target, theirs)
        found = pages(target)[0]
        for prior in new:
            path, page = _page_for(target, found, prior.page.topic)
            entry = markdown.entry_lines(prior.entry.title, prior.entry.text, prior.entry.learned)
            lines = markdown.with_entry(page, entry, prior.entry.section)
            summary = None if page.entries else prior.page.summary or None
            found[path] = _save(path, markdown.render(page, lines, operations.today(), summary))
        return [prior.json() for prior in new]


def _lacking(folder: str, wanted: list[Prior]) -> list[Prior]:
    def key(prior: Prior) -> tuple[str, str]:
        return _slug(prior.page.topic), _slug(prior.entry.title)

    held = set(map(key, select(pages(folder)[0])))
    return [prior for prior in wanted if key(prior) not in held]


@contextmanager
def _locked(folder: str, *, create: bool = True) -> Iterator[None]:
    if not create and not os.path.isdir(folder):
        raise UserError("this project has no priors", fix="`prior add` makes the first")
    sharing.prepare(folder)
    with files.Lock(os.path.join(folder, sharing.LOCK), seconds=_WAIT_SECONDS):
        yield


def _only(folder: str, topic: str | None, title: str) -> Prior:
    found = select(pages(folder)[0], topic, title)
    if not found:
        raise UserError(f"no prior has the title {text.quote(title)}", fix="`prior list` shows them")
    topics = sorted({prior.page.topic for prior in found})
    if len(topics) > 1:
        raise UserError(f"{text.quote(title)} is a title under {text.some(topics)}", fix="pass --topic")
    return found[0]


def _page_for(folder: str, found: dict[str, Page], topic: str) -> tuple[str, Page]:
    for path, page in found.items():
        if _is_about(path, page, topic):
            return path, page
    path = os.path.join(folder, re.sub(r"[^\w+#-]", "_", _slug(topic))[:60] + ".md")
    if os.path.lexists(path):
        raise UserError(f"{path} cannot be read as this topic's file", fix="see `prior status`, or pick another topic")
    return path, Page(f"# {topic[:1].upper()}{topic[1:]}", topic)


def _saved(path: str, page: Page, lines: list[str], title: str, summary: str | None) -> PriorJson:
    content = markdown.render(page, lines, operations.today(), summary)
    found = select({path: Page(content, page.topic)}, title=title)
    if not found:
        raise UserError(f"{path} has a code fence that is never closed", fix="close it, so that an entry can follow")
    _save(path, content)
    return {**found[0].json(), "changed": True}


def _save(path: str, content: str) -> Page:
    if (masked := secrets.mask(content)) != content:
        notices.say("a secret was masked before it was stored")
        content = masked
    data = content.encode()
    if len(data) > MOST_FILE_BYTES:
        raise UserError(f"{path} would pass the limit of {MOST_FILE_BYTES:,} bytes", fix="use another topic")
    files.replace(path, data, mode=0o666)
    return Page(content, "")
