"""Keeping the store true: clashes, dropped packages, review dates, purging and the report."""
