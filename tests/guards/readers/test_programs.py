import pytest

from precedent_cli.guards.readers import programs, scripts, shell


def run_by(script):
    return " ".join(run.program for run in programs.runs(shell.commands(script, "app")) if not run.is_own_script)


@pytest.mark.parametrize(
    ("script", "names"),
    [
        ("CI=1 timeout 5m npm ci && uv run --with rich black .", "timeout npm uv black"),
        ("python3.12 -X dev -m flake8; python manage.py -m black", "python flake8 python"),
        ("npx -y jest@29; pnpm --filter web exec mocha; yarn ava; pnpm add tap", "npx jest pnpm mocha yarn ava pnpm"),
        ("bundle exec rspec; vendor/bin/phpunit; ./gradlew build; ./scripts/black", "bundle rspec phpunit gradlew"),
        ("find . -name '*.py' -exec black {} +; git ls-files | xargs isort", "find black git xargs isort"),
        ("docker compose run --rm web yarn; docker build -t npm .", "docker yarn docker"),
        ("diff <(black -) a", "black diff"),
        ("command -v yarn || which npm", "command which"),
        ("echo 'npm ci' \"; yarn\" # && bun i", "echo"),
        ("case $tool in npm|yarn) echo a;; bun) echo b;; esac", "echo echo esac"),
        ("tools=(npm yarn); black() { echo no; }", "echo }"),
        ("python - <<EOF\nblack\nEOF", "python"),
    ],
)
def test_the_programs_that_really_run(script, names):
    assert run_by(script) == names


@pytest.mark.parametrize(
    ("path", "text", "found"),
    [
        (
            "Dockerfile",
            'FROM npm\n# RUN yarn\nRUN --mount=type=cache a \\\n  && b\nCMD ["c"]\n',
            [("a", 3), ("b", 4), ("c", 5)],
        ),
        ("Makefile", "black: deps\n\t@a .\n", [("a", 2)]),
        ("ci.yml", "name: npm\nsteps:\n  - run: a\n    name: yarn\n  - run: |\n      b\n", [("a", 3), ("b", 6)]),
        ("package.json", '{\n"scripts": {\n"t": "a && b",\n},\n"jest": "29"\n}', [("a", 3), ("b", 3)]),
        ("notes.toml", "npm install\n", []),
    ],
)
def test_a_file_gives_its_commands_with_their_lines(path, text, found):
    commands = shell.commands(scripts.shell_in(path, text), "app")

    assert [(run.program, run.line) for run in programs.runs(commands)] == found
