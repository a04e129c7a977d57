import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.guards.readers.imports import imports
from precedent_cli.manifests.languages import BY_ENDING, language_of
from precedent_cli.manifests.source import Source

SAMPLES = {
    "app.py": (
        '''"""
import celery
"""
import os, yaml as y  # import rq
from google.cloud import (
    storage,  # import huey
    bigquery as bq)
from .redis import client
from . import flask
try: import ujson
except ImportError: pass
text = "import peewee; import pony"
plugin = importlib.import_module("jose.jwt")
''',
        "os yaml google.cloud.storage google.cloud.bigquery ujson jose.jwt",
    ),
    "app.tsx": (
        """import {
  a } from "@scope/ui/button"
const b = require('pg'); await import(`zod`)
import "dotenv/config"
export * from 'npm:dayjs@1/plugin'
// import x from "moment"
/* require("luxon") */
import y from "./redis"
const sample = `
import ky from "ky"
${require("got")}`
Array.from("react"); shelf.require("vue")
const note = <p>Don't take it from "express"</p>
""",
        "@scope/ui/button pg zod dotenv/config dayjs/plugin got",
    ),
    "main.go": (
        'import "fmt"\nimport (\n db "a.io/pq/sub"\n // "a.io/old"\n _ "a.io/driver"\n)\nvar x = f("a.io/other")\n'
        'const sample = `\nimport "a.io/sample"\n`\n',
        "fmt a.io/pq/sub a.io/driver",
    ),
    "main.rs": (
        """use serde_json::Value;
pub use ::chrono::{
    format::Item, naive,
};
use crate::redis;
use std::time;
mod log;
extern crate libc;
// use anyhow::Result;
#[tokio::main]
fn f<'a>(x: &'a str) { reqwest::get('"'); time::now(); redis::get(); log::info(); naive::x(); Vec::new(); }
const S: &str = r#"a " ureq::get() "#;
""",
        "serde_json chrono libc tokio reqwest",
    ),
    "job.rb": (
        """require "sidekiq/web"
require('oj')
# require "pg"
require_relative "resque"
params.require("faraday")
=begin
require "que"
=end
SAMPLE = <<~RUBY
  require "httparty"
RUBY
require 'last'
""",
        "sidekiq/web oj last",
    ),
    "App.java": (
        """package com.acme.shop.web;
import com.google.gson.Gson;
import static org.junit.Assert.*;
import com.acme.shop.lombok.Data;
/** import lombok.Data; */
class App { String sample = \"\"\"
import okhttp3.Call;
\"\"\"; }
""",
        "com.google.gson.Gson org.junit.Assert.*",
    ),
    "App.kt": ("package io.acme\nimport okhttp3.Call as C\nimport io.acme.koin.Module\n", "okhttp3.Call"),
    "App.cs": (
        """global using Serilog;
using static Dapper.SqlMapper;
using Json = Newtonsoft.Json.Linq;
// using AutoMapper;
using (var a = Open()) { }
using var b = Moq.Open;
var sample = @"c:\\"; var more = @"
using MediatR;
";
""",
        "Serilog Dapper.SqlMapper Newtonsoft.Json.Linq",
    ),
    "app.php": (
        """<?php namespace Shop; use GuzzleHttp\\Client;
use Monolog\\{Logger, Level};
# use Twig\\Environment;
#[Route] class A { use Sluggable; }
$now = \\Carbon\\Carbon::now(); $own = new Predis\\Fake(); $name = 'use Doctrine\\ORM';
""",
        "GuzzleHttp\\Client Monolog Carbon\\Carbon",
    ),
    "main.dart": (
        "import 'package:http/http.dart' as h;\nimport 'dio.dart';\n// import 'package:get/get.dart';\n",
        "http/http.dart",
    ),
    "worker.ex": (
        '''defmodule Shop.Worker do
  @moduledoc """
  Once used Timex.now
  """
  use Oban.Worker, queue: :mail
  alias Shop.{Tesla, Mailer}
  # Jason.encode!(x)
  def run(x), do: x |> Poison.encode!() |> Tesla.post() |> Shop.log("Req.get")
end
''',
        "Oban.Worker Poison.encode",
    ),
}


def imported(path, text):
    return imports(Source(text, language_of(path)))


@pytest.mark.parametrize("path", SAMPLES)
def test_only_real_imports_count(path):
    text, modules = SAMPLES[path]

    assert " ".join(each.module for each in imported(path, text)) == modules


@pytest.mark.parametrize(
    "text",
    [
        "const isFence = (line) => /^```/.test(line);",
        "path.replace(/[/*'`]+/g, ''); const half = a / 2, b = c / `d`;",
        "if (a) /`/.test(b);",
        'function f() { return /\\/*"/ }',
        "const a = <p>Files in src/*.js count</p>;",
        "const a = <p>\n  /* opens <b>one</b>\n</p>;",
        "const a = <p>Press <kbd>`</kbd></p>;",
        "const a = `</div>`, b = <a b={c} />; {/* </p>\nrequire('no') */}",
        "/* <p>a</p> <br/>\nrequire('no') */",
    ],
)
def test_a_regex_or_an_elements_text_hides_no_later_import(text):
    found = imported("a.jsx", f"{text}\nconst m = require('moment');\n/* later */ const s = `a`;\n")

    assert [each.module for each in found] == ["moment"]


@pytest.mark.parametrize(
    ("path", "text", "module", "line"),
    [
        ("a.py", "import os, \\\n    requests\n", "requests", 2),
        ("a.py", "from requests \\\n    import get\n", "requests.get", 2),
        ("a.ts", "import moment\n  from 'moment'\n", "moment", 2),
        ("A.java", "import static\n    org.joda.Days;\n", "org.joda.Days", 2),
        ("A.cs", "using Json =\n    Newtonsoft.Json;\n", "Newtonsoft.Json", 2),
        ("a.php", "<?php namespace A;\nuse B\\C,\n    Monolog\\Logger;\n", "Monolog\\Logger", 3),
        ("a.rs", "use {\n    a::{b, c},\n    reqwest::get,\n};\n", "reqwest", 3),
        ("a.rb", "items <<LIMIT\nrequire \\\n  'oj'\n", "oj", 3),
        ("a.kt", 'val a = """c:\\"""\nimport okio.Sink\nval b = """d"""', "okio.Sink", 2),
    ],
)
def test_an_import_is_read_across_lines(path, text, module, line):
    assert imported(path, text)[-1][:2] == (module, line)


def test_an_import_knows_its_line():
    found = imported("a.ts", "/* one\ntwo */\nimport a from 'a'\nimport {\n b } from 'b'\n")

    assert [(each.module, each.line) for each in found] == [("a", 3), ("b", 5)]


@pytest.mark.parametrize(
    ("path", "text", "code", "bare"),
    [
        ("a.py", 'x = f"a{b}c" # d', 'x = f"a{b}c"', 'x = f" {b  "'),
        ("a.py", 'run(\n  """a""")', 'run(\n  """a""")', 'run(\n  """ """)'),
        ("a.py", 'def f():\n  """a"""', "def f():", "def f():"),
        ("a.css", "a { b: url(http://c) } /* d */", "a { b: url(http://c) }", "a { b: url(http://c) }"),
        ("a.yml", "a: it's b#c # d", "a: it's b#c", "a: it's b#c"),
        ("a.sql", "select 'a--b' -- c", "select 'a--b'", "select '    '"),
    ],
)
def test_comments_and_strings_are_blanked(path, text, code, bare):
    source = Source(text, language_of(path))

    assert (source.code.rstrip(), source.bare.rstrip()) == (code, bare)


@pytest.mark.parametrize("path", ["README.md", "notes.txt", "LICENSE", "app.min.js", "package-lock.json", "a.csv"])
def test_prose_data_and_generated_files_are_no_code(path):
    assert language_of(path) is None


WORDS = "import from require use using alias mod package static global defmodule a.B a::b f r <<~A A ${ #{ /* */"
PIECES = [*WORDS.split(), '"""', "'''", "=begin", *"\"'`(){},.:;#/\\@$\n  "]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_text_is_read_to_its_end_with_its_lines_kept(pieces):
    for text in ("".join(pieces), " ".join(pieces)):
        for language in set(BY_ENDING.values()):
            source = Source(text, language)
            assert [len(line) for line in source.bare.split("\n")] == [len(line) for line in text.split("\n")]
            assert all(1 <= each.line <= text.count("\n") + 1 for each in imports(source))
