"""The user's own accounts on forges, as far as git's identity names them."""

import os

from precedent_cli.core.errors import UserError
from precedent_cli.identity import git_settings
from precedent_cli.identity.workspace import Workspace

_FORGE_OF_SETTING = {"github.user": "github.com", "gitlab.user": "gitlab.com"}
# A no-reply address's domain -> its forge, and what stands between the account's number and its name.
_NO_REPLY = {
    "users.noreply.github.com": ("github.com", "+"),
    "users.noreply.gitlab.com": ("gitlab.com", "-"),
    "noreply.codeberg.org": ("codeberg.org", "+"),
    "noreply.gitea.com": ("gitea.com", "+"),
}


def own_accounts(workspace: Workspace) -> set[str]:
    """The owners that are the user, spelled as `owners.owner_of` spells them. None where git cannot be asked."""
    try:
        stated = git_settings.read(workspace.place.root, workspace.place.git_folder)["user"]
    except UserError:
        return set()
    accounts = set()
    for name, value in [*stated, ("author.email", os.environ.get("GIT_AUTHOR_EMAIL", ""))]:
        account, _, domain = value.casefold().partition("@")
        if name in _FORGE_OF_SETTING and account and not domain:
            accounts.add(f"{_FORGE_OF_SETTING[name]}/{account}")
        elif domain in _NO_REPLY:
            forge, separator = _NO_REPLY[domain]
            number, _, after_number = account.partition(separator)
            accounts.add(f"{forge}/{after_number if number.isdigit() and after_number else account}")
    return accounts
