"""Proposes a project's tags, in the words that the store already uses."""

from precedent_cli.capture.scan.checkout import Checkout
from precedent_cli.capture.scan.parts import parts_of
from precedent_cli.capture.scan.profile import Profile
from precedent_cli.core.errors import UserError
from precedent_cli.project.view import View
from precedent_cli.store import queries

# Projects are comparable only where they share a tag, so a word in use for the same kind beats our own.
_OTHER_WORDS = {
    "service": ("backend", "api", "web-service", "server", "microservice", "web"),
    "frontend": ("web-app", "spa", "ui", "web"),
    "cli": ("command-line", "cli-tool", "terminal"),
    "library": ("lib", "package", "sdk"),
    "mobile": ("mobile-app",),
    "desktop": ("desktop-app", "gui"),
    "bot": ("chatbot",),
    "machine-learning": ("ml", "ai"),
    "data-pipeline": ("etl", "pipeline", "data"),
    "infrastructure": ("infra", "iac", "devops"),
    "c#": ("dotnet",),
    "javascript": ("node",),
}


def in_the_stores_words(view: View, tags: list[str]) -> list[str]:
    in_use = queries.names_in_use(view.graph, "Tag")
    worded = []
    for tag in tags:
        keys = [view.vocabulary.key("tag", word) for word in (tag, *_OTHER_WORDS.get(tag, ()))]
        spellings = [in_use[key] for key in keys if key in in_use]
        worded.append(spellings[0] if spellings else view.spelling("tag", tag))
    return list(dict.fromkeys(worded))


def profile_of_folder(folder: str, root: str | None) -> Profile:
    """The languages, frameworks and kinds of a folder. Empty where the folder cannot be read."""
    try:
        checkout = Checkout(folder, root)
    except (UserError, OSError):
        return Profile([], [], [])
    return parts_of(checkout)[0].profile
