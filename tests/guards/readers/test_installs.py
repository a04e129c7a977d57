import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.guards.readers import programs, shell
from precedent_cli.guards.readers.installs import installs
from precedent_cli.manifests.triggers import INSTALLERS


def changed_by(command, folder="app"):
    return [each for run in programs.runs(shell.commands(command, folder)) for each in installs(run)]


def added(command):
    return " ".join(each.name for each in changed_by(command) if not each.removes)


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
        ("uv run --with rq pip install celery; conda run -n web pip install huey", "rq celery huey"),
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
        (
            "npx expo install moment; ng add @angular/material; deno add npm:zod jsr:@std/fs",
            "moment @angular/material zod @std/fs",
        ),
        ("pixi add --pypi celery; rye add rq --features redis", "celery rq"),
        ("docker compose -f dev.yml exec -T -u root web pip install celery", "celery"),
        ("docker run --rm -v .:/app node:22 sh -c 'npm i moment'; kubectl exec pod -- gem install pg", "moment pg"),
        ('echo "$(pip install celery)" `npm i moment`', "celery moment"),
        ('for p in celery rq; do pip install $p; done; P=huey; uv add "${P}"', "celery rq huey"),
        ("echo celery rq | xargs -n 1 pip install", "celery rq"),
        ("eval 'pip install celery'; mise exec node@22 -- npm i moment", "celery moment"),
        ("uv run --with celery,rq --with=huey main.py", "celery rq huey"),
        ("pip install git+https://example.invalid/celery/celery.git@v5; npm i github:moment/moment", "celery moment"),
        ("echo $((1<<2))\npip install celery", "celery"),
        ("bash <<EOF\npip install celery\nEOF", "celery"),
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


def test_only_a_command_that_edits_the_manifest_removes():
    command = "uv remove httpx; pip uninstall rq; npm rm -g zod; yarn remove dayjs; dotnet remove package Dapper"

    assert [each.name for each in changed_by(command) if each.removes] == ["httpx", "dayjs", "Dapper"]


def test_each_package_is_added_in_the_folder_that_the_shell_has_reached():
    command = (
        "(cd web && npm i a); npm --prefix ui i b; cd ../other; uv add c; cd -; cargo add d --manifest-path x/C.toml"
    )

    folders = [
        os.path.relpath(f).replace(os.sep, "/") for f in (i.folder for i in changed_by(command, os.path.abspath("app")))
    ]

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
        assert all(each.name and each.ecosystem in INSTALLERS.values() for each in changed_by(glue.join(pieces)))
