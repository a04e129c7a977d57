"""What the user switched on for one store on this machine. It lives outside the store, so consent never syncs."""

from __future__ import annotations

import json
import os
from typing import Any

from precedent_cli.core.errors import UserError
from precedent_cli.system import files, locations


class Settings:
    def __init__(self, store: str) -> None:
        self.folder = locations.state_folder(store)
        self.path = os.path.join(self.folder, "settings.json")

    def all(self) -> dict[str, Any]:
        try:
            with open(self.path, "rb") as file:
                return dict(json.loads(files.decode(file.read(), "strict")))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (TypeError, ValueError) as error:
            raise UserError(f"{self.path} is not a JSON object", fix="mend or delete it") from error

    def get(self, name: str, default: Any = None) -> Any:
        return self.all().get(name, default)

    def set(self, name: str, value: object) -> None:
        """Saves a setting. `None` removes it."""
        files.make_private_folder(self.folder)
        with files.Lock(os.path.join(self.folder, "settings.lock")):
            changed = {key: kept for key, kept in (self.all() | {name: value}).items() if kept is not None}
            files.replace(self.path, json.dumps(changed).encode() + b"\n")
