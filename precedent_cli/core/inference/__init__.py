"""Reads what a record's own words choose and reject, by fixed rules.

`passages` finds the deciding sentences, and `clauses` and `claims` read one sentence by the words in `cues`.
`gathering` puts the readings together, and `record` adds their `topics` and `subjects`. This package loads `re`, so
hooks import it only when a record has to be read.
"""

from precedent_cli.core.inference.choices import Choice, read_sentence
from precedent_cli.core.inference.record import infer

__all__ = ["Choice", "infer", "read_sentence"]
