"""Several throwaway machines of one person, with one project and one bare repository to sync through."""

import subprocess

from tests.world import World


class Machine(World):
    def __init__(self, root, remote):
        super().__init__(root)
        self.remote = remote
        self.app = self.project("app")

    def decide(self, topic, chose, *more, why="it fits"):
        return self.record(self.app, topic, chose, *more, why=why)["id"]

    def sync(self, *flags):
        return self.json(self.app, "sync", "--remote", self.remote, *flags)

    def decisions(self):
        found = self.json(self.app, "list", "--all")["decisions"]
        return sorted(found, key=lambda decision: decision["chose"])

    def chosen(self):
        return {option for decision in self.json(self.app, "list")["decisions"] for option in decision["chose"]}

    def remote_text(self):
        names = self.git(self.remote, "ls-tree", "-r", "--name-only", "precedent").split()
        return "".join(self.git(self.remote, "show", f"precedent:{name}") for name in names)


def machines(folder, count):
    remote = folder.resolve() / "remote.git"
    made = [Machine(folder / f"machine-{number}", remote) for number in range(count)]
    made[0].git(folder, "init", "-q", "--bare", remote)
    return made


def holders(world, *texts):
    """The files of a machine that hold any of `texts`, and its git repositories whose objects do."""
    contents = {path: path.read_bytes() for path in world.root.rglob("*") if path.is_file()}
    for clone in world.root.rglob("sync.git"):
        words = ["git", "--git-dir", clone, "cat-file", "--batch-all-objects", "--batch"]
        contents[clone] = subprocess.run(words, capture_output=True, check=True).stdout
    return [str(path) for path, content in contents.items() if any(text.encode() in content for text in texts)]
