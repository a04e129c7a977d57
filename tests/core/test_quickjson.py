import json
import runpy
import sys
import types

import pytest

from precedent_cli.core import quickjson

VALUE = {"text": 'é "锁"\n', "list": [1, 2.5, None, True], "nested": {}}
CHANGED = types.SimpleNamespace(make_scanner=lambda: None)  # it no longer takes what it took


@pytest.mark.parametrize("private_codec", [sys.modules["_json"], None, CHANGED], ids=["present", "gone", "changed"])
def test_it_agrees_with_json_whatever_became_of_the_private_codec(monkeypatch, private_codec):
    monkeypatch.setitem(sys.modules, "_json", private_codec)
    module = runpy.run_path(quickjson.__file__)

    assert module["dumps"](VALUE) == json.dumps(VALUE)
    assert module["dumps"](VALUE, ascii_only=False) == json.dumps(VALUE, ensure_ascii=False)
    assert module["loads"](f" {json.dumps(VALUE)}\n") == VALUE
    for text in ("", "{", "1 2"):
        with pytest.raises(ValueError, match="not JSON"):
            module["loads"](text)
