"""The language of a file, told from its name: how it writes comments and strings, and whose packages it imports."""


class Language:
    """How a language writes comments and strings. `comments` and `strings` map each opening mark to its closing one.

    A string ends with its line unless its mark is in `long_strings`. `holes` maps a string's mark to the text that
    opens a piece of code inside it, such as `${`.
    """

    def __init__(
        self,
        name: str,
        ecosystem: str = "",
        *,
        comments: dict[str, str],
        strings: str = "\" '",
        long_strings: str = "",
        holes: dict[str, str] | None = None,
    ) -> None:
        self.name = name
        self.ecosystem = ecosystem
        self.comments = comments
        self.long_strings = long_strings.split()
        self.strings = sorted([*strings.split(), *self.long_strings], key=len, reverse=True)
        self.holes = holes or {}


_HASH = {"#": "\n"}
_BLOCK = {"/*": "*/"}
_SLASHES = {"//": "\n", **_BLOCK}
_MARKUP = {"<!--": "-->"}
_TRIPLE = "\"\"\" '''"
_DOLLAR_HOLES = {'"': "${", "'": "${", '"""': "${"}
_HASH_HOLES = {'"': "#{", '"""': "#{"}

PYTHON = Language("python", "pypi", comments=_HASH, long_strings=_TRIPLE)
JAVASCRIPT = Language("javascript", "npm", comments=_SLASHES | _MARKUP, long_strings="`", holes={"`": "${"})
GO = Language("go", "go", comments=_SLASHES, long_strings="`")
RUST = Language("rust", "cargo", comments=_SLASHES, strings="'", long_strings='"')
RUBY = Language("ruby", "rubygems", comments={**_HASH, "=begin": "\n=end"}, holes=_HASH_HOLES)
JAVA = Language("java", "maven", comments=_SLASHES, long_strings='"""')
KOTLIN = Language("kotlin", "maven", comments=_SLASHES, long_strings='"""', holes=_DOLLAR_HOLES)
CSHARP = Language("csharp", "nuget", comments=_SLASHES, long_strings='"""')
PHP = Language("php", "composer", comments=_SLASHES | _HASH)
DART = Language("dart", "pub", comments=_SLASHES, long_strings=_TRIPLE, holes=_DOLLAR_HOLES)
ELIXIR = Language("elixir", "hex", comments=_HASH, long_strings=_TRIPLE, holes=_HASH_HOLES)
C_FAMILY = Language("c", comments=_SLASHES, long_strings='"""')
SHELL = Language("shell", comments=_HASH)
SETTINGS = Language("settings", comments=_HASH)
JSON = Language("json", comments=_SLASHES, strings='"')
HCL = Language("hcl", comments=_SLASHES | _HASH, strings='"')
SQL = Language("sql", comments={"--": "\n", **_BLOCK})
STYLES = Language("styles", comments=_SLASHES)
MARKUP = Language("markup", comments={**_MARKUP, "{#": "#}", "<%#": "%>", "{{!": "}}", "@*": "*@"}, strings="")
DASHES = Language("dashes", comments={"--[[": "]]", "{-": "-}", "--": "\n"}, strings='"')
LISP = Language("lisp", comments={";": "\n"}, strings='"')
ERLANG = Language("erlang", comments={"%": "\n"}, strings='"')

# Prose, data and whatever else is not listed here is no code.
_ENDINGS = {
    PYTHON: "py pyi pyw",
    JAVASCRIPT: "js jsx mjs cjs ts tsx mts cts vue svelte astro",
    GO: "go",
    RUST: "rs",
    RUBY: "rb rake ru gemspec rakefile gemfile",
    JAVA: "java",
    KOTLIN: "kt kts scala groovy gradle",
    CSHARP: "cs csx",
    PHP: "php",
    DART: "dart",
    ELIXIR: "ex exs",
    C_FAMILY: "c h cc cpp cxx hpp m mm swift zig sol proto prisma fs fsx",
    SHELL: "sh bash zsh ps1 dockerfile containerfile makefile justfile mk",
    SETTINGS: "yaml yml toml ini cfg conf properties env nix r pl pm jl cmake bzl graphql gql",
    JSON: "json jsonc json5",
    HCL: "tf tfvars hcl",
    SQL: "sql",
    STYLES: "css scss sass less",
    MARKUP: "html htm xml xaml csproj props erb eex heex jinja jinja2 j2 twig hbs ejs njk liquid jsp cshtml razor",
    DASHES: "lua hs elm",
    LISP: "clj cljs cljc el",
    ERLANG: "erl hrl",
}
BY_ENDING: dict[str, Language] = {}
for _language, _its_endings in _ENDINGS.items():
    BY_ENDING.update(dict.fromkeys(_its_endings.split(), _language))

_WRITTEN_BY_TOOLS = (".min.js", ".min.css", "-lock.json", "-lock.yaml", ".lock.json", "shrinkwrap.json")


def language_of(path: str) -> Language | None:
    """A file's language. None for prose, data, and files that a tool writes."""
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    if name.endswith(_WRITTEN_BY_TOOLS):
        return None
    if name.startswith("dockerfile."):
        return SHELL
    return BY_ENDING.get(name.rpartition(".")[2])
