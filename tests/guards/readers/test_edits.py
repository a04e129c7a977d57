from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.guards.readers.edits import from_patch, from_tool

PATCH = """*** Begin Patch
*** Update File: requirements.txt
@@
 flask
-rq
+celery
@@ later
+redis
*** End of File
*** Add File: web/requirements.txt
+django
*** Delete File: Pipfile
*** End Patch
"""


def test_a_patch_is_applied_and_undone_file_by_file():
    updated, created, deleted = from_tool({"command": PATCH})

    assert updated.applied("flask\r\nrq\r\nsix") == "flask\ncelery\nsix\nredis\n"
    assert updated.undone("flask\ncelery\nsix\nredis\n") == "flask\nrq\nsix\n"
    assert (created.path, created.applied(""), created.undone("django\n")) == ("web/requirements.txt", "django\n", "")
    assert (deleted.path, deleted.applied("[packages]")) == ("Pipfile", "")


def test_a_hunk_fits_lines_with_other_spacing_but_not_other_lines():
    edit = from_patch(PATCH)[0]

    assert edit.applied("six\n  flask \nrq\n") == "six\nflask\ncelery\nredis\n"
    assert edit.applied("django\n") is None


def test_several_replacements_are_made_in_order():
    steps = [{"old_string": "a", "new_string": "b"}, {"old_string": "b", "new_string": "c"}]

    assert from_tool({"file_path": "f", "edits": steps})[0].applied("a\n") == "c\n"


def test_a_write_does_not_tell_what_was_there():
    assert from_tool({"file_path": "f", "content": "new"})[0].undone("new") is None


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PATCH.split("\n"), "*** Move to: b", "*** ", ""])))
def test_any_patch_gives_text_or_nothing(lines):
    for edit in from_patch("\n".join(lines)):
        assert isinstance(edit.applied("flask\nrq\n"), str | None)
        assert isinstance(edit.undone("flask\ncelery\n"), str | None)
