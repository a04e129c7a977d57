import sys
from types import SimpleNamespace

from precedent_cli.system import cache


def test_a_value_is_kept_until_its_inputs_or_its_code_change(tmp_path, monkeypatch):
    path, code = str(tmp_path / "derived/value"), tmp_path / "builder.py"
    code.write_text("old")
    monkeypatch.setitem(sys.modules, "precedent_cli.builder", SimpleNamespace(__file__=str(code)))

    assert cache.load_or_build(path, {"a": (1, 2)}, lambda: "first") == "first"
    assert cache.load_or_build(path, {"a": (1, 2)}, lambda: "unused") == "first"
    assert cache.load_or_build(path, {"a": (1, 3)}, lambda: "second") == "second"
    code.write_text("upgraded")
    cache._code_signature.cache_clear()  # as in the next process
    assert cache.load_or_build(path, {"a": (1, 3)}, lambda: "third") == "third"


def test_a_damaged_or_unwritable_cache_only_costs_time(tmp_path):
    damaged = tmp_path / "value"
    for data in (b"", b"{}", b"\xe9\x01\x00\x00\x00"):
        damaged.write_bytes(data)
        assert cache.load_or_build(str(damaged), 1, lambda: "built") == "built"
    assert cache.load_or_build(str(damaged / "under-a-file"), 1, lambda: "built") == "built"
