"""The form in which words are compared, so that "repo" is "repository"."""

from precedent_cli.core import questions

_LONG_FORMS = {
    "app": "application",
    "auth": "authentication",
    "config": "configuration",
    "db": "database",
    "dev": "development",
    "doc": "documentation",
    "env": "environment",
    "infra": "infrastructure",
    "repo": "repository",
}


def stem(word: str) -> str:
    return questions.stem(_LONG_FORMS.get(word.removesuffix("s"), word))
