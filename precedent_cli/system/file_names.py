"""The names that tell which files may hold decision records, and which folders are not a project's own work.

Hooks load this module, so it imports nothing.
"""

# `adr.formats.record.MARKUPS` has a converter for each of these.
ADR_SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".rst", ".adoc", ".asciidoc")

_VENDORED = {"node_modules", "vendor", "third_party", "site-packages", "venv", "_build"}

# Built sites hold copies of the records. The search for records passes over hidden folders by a rule of its own.
NOT_SEARCHED_FOR_ADRS = _VENDORED | {"target", "dist", "_site"}

# `target` and `dist` are not here, since either may be the name of a real package with a manifest.
NOT_SEARCHED_FOR_MANIFESTS = _VENDORED | {
    *("bower_components", "vendored", "_vendor", "third-party", "3rdparty"),
    *(".venv", ".tox", ".dart_tool", ".yarn", ".git"),
    *("testdata", "fixtures", "__fixtures__"),
}
