import pytest

from precedent_cli.guards.paths import governs


@pytest.mark.parametrize(
    ("pattern", "inside", "outside"),
    [
        ("./src/db/", "src/db/a/b.py", "src/dbx/b.py"),
        ("src\\DB", "src/db/a.py", "lib/src/db/a.py"),
        ("*.sql", "deep/down/a.sql", "a.sqlite"),
        ("src/*.py", "src/a.py", "src/deep/a.py"),
        ("src/**/test_*.p[yx]", "src/test_a.py", "src/deep/a.py"),
        ("services/*/api", "services/shop/api/a.go", "services/api/a.go"),
        ("app/[id]/page.tsx", "app/[id]/page.tsx", "app/new/page.tsx"),
    ],
)
def test_a_path_is_a_file_a_folder_or_a_glob(pattern, inside, outside):
    assert (governs(pattern, inside), governs(pattern, outside)) == (True, False)
