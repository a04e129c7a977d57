import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.readers.installs import installs
from precedent_cli.readers.triggers import INSTALLERS


def added(command):
    return " ".join(name for name, _, _ in installs(command, "app"))


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("pip install -U 'Celery[redis]>=5' rq==1.0 -r requirements.txt -e .", "Celery rq"),
        ("python3.12 -m pip install --index-url https://example.invalid/simple --target libs celery", "celery"),
        (r".\.venv\Scripts\pip.exe install celery", "celery"),
        ("sudo -u web env A=1 timeout 60 .venv/bin/pip3 -q install celery 2>&1 | tail -3", "celery"),
        ("pip install celery > install.log && echo done", "celery"),
        ("pip install git+https://example.invalid/x.git#egg=celery", "celery"),
        ("uv add --group dev --optional redis celery", "celery"),
        ("uv run python -m pip install celery; uv pip install rq", "celery rq"),
        ("uv run --with rq pip install celery; conda run -n web pip install huey", "celery huey"),
        ("uvx poetry add celery; pipx run pdm add rq; $PYTHON -m pip install huey", "celery rq huey"),
        ("uv add flask --no-install-package celery; npm i --install-strategy nested dayjs", "flask dayjs"),
        ("poetry add -G redis celery@^5", "celery"),
        ("conda install -n redis conda-forge::celery=5", "celery"),
        ("CI=1 npm i -D @scope/a@1 old@npm:moment@2 ./local user/repo", "@scope/a moment"),
        ("pnpm --filter redis add moment", "moment"),
        ("yarn workspace web add moment", "moment"),
        ("npx pnpm@9 add moment || bun add dayjs", "moment dayjs"),
        ("cargo +nightly add sqlx@0.8 -F postgres --rename db", "sqlx"),
        ("go get -u github.com/lib/pq@latest ./... github.com/old/one@none", "github.com/lib/pq"),
        ("bundle add sidekiq --group jobs -v '~> 7'", "sidekiq"),
        ("php composer.phar require --dev predis/predis:^2 monolog/monolog 3.0", "predis/predis monolog/monolog"),
        ("dotnet add src/App.csproj package Npgsql -v 8 && dotnet package add Dapper", "Npgsql Dapper"),
        ("flutter pub add dev:mockito http:^1.0", "mockito http"),
        ("bash -lc 'cd web && npm install moment'", "moment"),
        ("if true; then pip install \\\n  celery; fi", "celery"),
        ("cat > notes <<-'END'\n\tit's pip install rq\n\tEND\npip install celery # not rq", "celery"),
    ],
)
def test_an_install_names_its_packages(command, names):
    assert added(command) == names


@pytest.mark.parametrize(
    "command",
    [
        "echo pip install celery",
        "echo 'a; pip install celery'",
        "# pip install celery",
        "cat <<EOF > README.md\npip install celery\nEOF",
        'git commit -m "$(cat <<\'EOF\'\nSay "why" :)\npip install celery\nEOF\n)"',
        "pip uninstall celery; npm remove moment; uv remove celery; pip show celery",
        "pip install --dry-run celery",
        "npm run add moment",
        "npm install",
        "uv run celery worker",
        "python manage.py install celery",
        "pip install $PACKAGE",
        "cargo add core --path ../core",
    ],
)
def test_a_mention_or_a_removal_adds_nothing(command):
    assert added(command) == ""


def test_each_package_is_added_in_the_folder_that_the_shell_has_reached():
    command = (
        "(cd web && npm i a); npm --prefix ui i b; cd ../other; uv add c; cd -; cargo add d --manifest-path x/C.toml"
    )

    folders = [os.path.relpath(f).replace(os.sep, "/") for _, _, f in installs(command, os.path.abspath("app"))]

    assert folders == ["app/web", "app/ui", "other", "app/x"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *INSTALLERS,
                *["install", "add", "package", "cd", "sh", "-c", "-C", "x", "<<", "$(", "\\"],
                *"\"'`()#;&>\n  ",
            ]
        )
    )
)
def test_any_command_is_read_to_its_end(pieces):
    for glue in "", " ":
        assert all(name and ecosystem in INSTALLERS.values() for name, ecosystem, _ in installs(glue.join(pieces), "a"))
