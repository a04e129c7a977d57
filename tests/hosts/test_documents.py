from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from precedent_cli.core.errors import UserError
from precedent_cli.hosts import hook_entries
from precedent_cli.hosts.documents import SettingsFile, TextFile
from precedent_cli.setup import block

quickly = settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
OURS = {"hooks": [{"type": "command", "command": "/bin/precedent hook stop"}]}
VALUES = st.recursive(
    st.none() | st.booleans() | st.sampled_from(["beep", "/old/precedent hook stop"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["hooks", "Stop", "command"]), inner),
)


@quickly
@given(hooks=VALUES | st.fixed_dictionaries({"Stop": st.lists(VALUES, max_size=3)}))
def test_any_hooks_table_is_refused_or_ends_with_one_hook_of_ours(tmp_path, hooks):
    file = SettingsFile(tmp_path / "settings.json")
    file.data["hooks"] = hooks
    try:
        hook_entries.keep_only(file, {"Stop": [OURS]})
    except UserError as refusal:
        assert "wrong kind of value" in str(refusal)
    else:
        assert [hook.command for hook in hook_entries.ours(file)] == ["/bin/precedent hook stop"]


@quickly
@given(pieces=st.lists(st.sampled_from([block.BEGIN, block.END, "\n", " "]) | st.text("ab", min_size=1), max_size=7))
def test_any_instructions_are_refused_or_keep_their_words(tmp_path, pieces):
    file = TextFile(tmp_path / "AGENTS.md")
    file.text = "".join(pieces)
    try:
        outside = "".join("".join(block.around_block(file)).split())
    except UserError:
        assert [piece for piece in pieces if piece.startswith("<")] not in ([], [block.BEGIN, block.END])
    else:
        block.add(file)
        block.remove(file)
        assert "".join(file.text.split()) == outside
