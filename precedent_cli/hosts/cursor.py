"""Cursor's settings."""

from precedent_cli.hosts.host import Host


class Cursor(Host):
    name = "cursor"
    title = "Cursor"
    folder_name = ".cursor"
    hooks_template = "cursor/hooks.json"
    uses_powershell = True

    def set_hooks(self, on: bool) -> None:
        if on:
            self.hooks_file().data.setdefault("version", 1)
        super().set_hooks(on)
