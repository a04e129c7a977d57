"""The failures that a user is told about. Anything else is a bug."""


class UserError(Exception):
    """Something the user can put right. It names the cause, and `fix` the way out."""

    exit_code = 1

    def __init__(self, cause: str, *, fix: str = "") -> None:
        super().__init__(f"{cause}; {fix}" if fix else cause)
        self.cause = cause


class UsageError(UserError):
    """The command line itself is wrong."""

    exit_code = 2


class Busy(UserError):
    """The store cannot answer in the time that this caller has."""


class WriteRefused(UserError):
    """The system would not let the store be written. Inside an agent, the likely cause is its sandbox."""
