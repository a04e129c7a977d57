"""Records, names and verdicts. Nothing here reads or writes, apart from the tables in `data`."""
