"""precedent: settled decisions, remembered across projects."""

__version__ = "0.1.0"
