"""Values that `install` adds among a user's own settings, and the receipt by which `uninstall` takes them back."""

from dataclasses import dataclass
from typing import Literal

from precedent_cli.hosts.documents import SettingsFile

Purpose = Literal["sandbox", "allow"]


@dataclass(frozen=True)
class Addition:
    """One value under nested keys: a member of the list there, or the key's whole value."""

    keys: tuple[str, ...]
    value: str
    in_list: bool = True

    def is_in(self, file: SettingsFile) -> bool:
        if self.in_list:
            return self.value in file.get(*self.keys, default=[])
        return bool(file.get(*self.keys[:-1], default={}).get(self.keys[-1]) == self.value)

    def add_to(self, file: SettingsFile) -> bool:
        """Says whether it was added. What the user has there already is never replaced."""
        if self.in_list and not self.is_in(file):
            members = file.get(*self.keys, default=[])
            members.append(self.value)
            file.put(*self.keys, value=members)
            return True
        if not self.in_list and self.keys[-1] not in file.get(*self.keys[:-1], default={}):
            file.put(*self.keys, value=self.value)
            return True
        return False

    def remove_from(self, file: SettingsFile) -> None:
        if not self.is_in(file):
            return
        rest = None
        if self.in_list:
            rest = file.get(*self.keys, default=[])
            rest.remove(self.value)
        file.put(*self.keys, value=rest)


class Receipt:
    """What was added to one host's settings, and why. An equal value that the user wrote is not on it."""

    def __init__(self, file: SettingsFile) -> None:
        self.file = file

    def listed(self, purpose: Purpose) -> list[Addition]:
        try:
            rows = self.file.get(purpose, default=[])
            return [Addition(tuple(row["keys"]), row["value"], row["in_list"]) for row in rows]
        except (KeyError, TypeError) as error:
            raise self.file.refusal(f"{purpose} holds the wrong kind of value") from error

    def keep_only(self, purpose: Purpose, wanted: list[Addition], settings: SettingsFile) -> None:
        """Makes `wanted` the additions for this purpose."""
        ours = []
        for addition in self.listed(purpose):
            if addition in wanted:
                ours.append(addition)
            else:
                addition.remove_from(settings)
        for addition in wanted:
            if addition.add_to(settings) and addition not in ours:
                ours.append(addition)
        self.file.data[purpose] = [vars(addition) for addition in ours]
