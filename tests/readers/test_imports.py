import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.readers.imports import ecosystem_of, imported


@pytest.mark.parametrize(
    ("path", "text", "used", "unused"),
    [
        (
            "app.py",
            '"""\nimport celery\n"""\nimport os, yaml as y  # import rq\nfrom google.cloud import (\n storage)\n'
            "from .redis import client\nfrom . import flask\ndef f():\n    from flask_login.utils import x\n",
            "PyYAML google-cloud-storage Flask-Login",
            "celery rq redis flask google-cloud-bigquery",
        ),
        (
            "app.tsx",
            'import {\n a } from "@scope/ui/button"\nconst b = require("pg")\nawait import(`zod`)\n'
            'import "dotenv/config"\n// import x from "moment"\nimport y from "./redis"\nlog("react")\n',
            "@scope/ui pg zod dotenv",
            "moment redis react",
        ),
        ("main.go", 'import (\n "fmt"\n db "a.io/pq/sub"\n)\nvar x = "a.io/other"\n', "a.io/pq", "a.io/other"),
        ("main.rs", "use serde_json::Value;\nuse crate::redis::x;\n// use log::info;\n", "serde-json", "redis log"),
        ("job.rb", 'require "sidekiq/web"\n# require "pg"\n', "sidekiq", "pg"),
        ("main.dart", "import 'package:http/http.dart';\n", "http", "dio"),
    ],
)
def test_only_real_imports_count(path, text, used, unused):
    assert imported(text, ecosystem_of(path), f"{used} {unused}".split()) == used.split()


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(["import", "from", "require", "use", "try", "pg", '"pg"', *"\"'`(),.:#/\n"])),
    st.sampled_from(["pypi", "npm", "go", "cargo", "rubygems", "pub"]),
)
def test_any_source_imports_only_what_was_asked_about(pieces, ecosystem):
    assert imported(" ".join(pieces), ecosystem, ["pg", "absent"]) in ([], ["pg"])
