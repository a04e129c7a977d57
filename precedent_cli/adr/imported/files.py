"""The state of the files that a project's decisions were imported from. None of them is opened."""

from __future__ import annotations

import os

from precedent_cli.adr.shared.survey import Survey
from precedent_cli.system import cache


class ImportedFiles:
    """Each of `places` is a file, or a folder with a `/` at its end, relative to the project's `folder`."""

    def __init__(self, folder: str, places: list[str]) -> None:
        self.folder = folder
        self.places = places
        folders, single_files = [], []
        for place in places:
            if place.endswith("/"):
                folders.append(place.removesuffix("/"))
            else:
                single_files.append(os.path.join(folder, place))
        survey = Survey(folder, folders)
        self.state = (survey.files, [cache.file_signature(path) for path in single_files])
        """Changes when a file is added, edited or removed."""
        self.paths = [*single_files, *(os.path.join(folder, subfolder) for subfolder in survey.folders)]
