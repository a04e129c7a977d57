"""Runs one read-only query in a process of its own: the engine has no time limit, but a process can be ended."""

import json
import sys

import graphdblite

MOST_MEMORY_BYTES = 2 << 30


def main() -> None:
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        most = MOST_MEMORY_BYTES if hard == resource.RLIM_INFINITY else min(hard, MOST_MEMORY_BYTES)
        resource.setrlimit(resource.RLIMIT_AS, (most, hard))
    path, query, parameters = json.load(sys.stdin)
    answer: dict[str, object]
    try:
        with graphdblite.Database(path) if path else graphdblite.Database.open_memory() as database:
            answer = {"rows": database.query(query, parameters)}
    except (graphdblite.GraphDBError, ValueError) as error:
        answer = {"error": str(error), "damaged": "malformed" in str(error)}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
