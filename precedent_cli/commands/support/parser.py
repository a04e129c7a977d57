"""argparse, with its complaints raised as errors."""

import argparse
from typing import Any, NoReturn

from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import line


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # A fixed width spares argparse its import of shutil. Abbreviated flags would break when a flag is added.
        settings["formatter_class"] = lambda prog: argparse.RawDescriptionHelpFormatter(prog, 2, 32, 110)
        settings["allow_abbrev"] = False
        super().__init__(**settings)

    def error(self, message: str) -> NoReturn:
        raise UsageError(line(message, 400), fix=f"see `{self.prog} --help`")
