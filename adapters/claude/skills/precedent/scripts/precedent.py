# /// script
# requires-python = ">=3.11"
# dependencies = [
#   "graphdblite>=0.1.2,<0.2",
#   "jinja2>=3.1,<4",
#   "markdown-it-py>=3,<5",
#   "packaging>=24,<28",
#   "python-dateutil>=2.9,<5",
#   "pystemmer>=2.2,<4; python_version < '3.15'",
#   "pyyaml>=6,<7",
#   "snowballstemmer>=2.2,<4",
#   "tomli>=2.4,<3",
#   "tomlkit>=0.13,<1",
# ]
# [tool.precedent.extras]
# mcp = ["mcp>=2.4,<3"]
# semantic = ["huggingface-hub>=1,<3", "numpy>=1.26,<3", "onnxruntime>=1.20,<2", "tokenizers>=1,<2"]
# ///
"""Starts precedent from a clone, a plugin, a wheel or an ACR tree. It is compiled on every start, so it stays small."""

import os
import sys

if sys.version_info < (3, 11):  # noqa: UP036 - PRECEDENT_PYTHON can name any interpreter
    print(f"precedent: it needs Python 3.11 or later, and {sys.executable} is older", file=sys.stderr)
    sys.exit(sys.argv[1:2] != ["hook"])

try:
    # CPython has these loaded already, under private names. importlib.util would add a third of a Python start.
    from _frozen_importlib import module_from_spec
    from _frozen_importlib_external import spec_from_file_location
except ImportError:
    from importlib.util import module_from_spec, spec_from_file_location

skill = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
if os.path.basename(skill).startswith("acr__"):
    package = skill + "-cli"
    # ACR refuses a tree that has gained files, so the bytecode goes elsewhere.
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    sys.pycache_prefix = cache + "/precedent-python/bytecode"
else:
    package = os.path.normpath(skill + "/../../../..")
    if not os.path.isfile(package + "/__init__.py"):
        package = os.path.join(package, "precedent_cli")

if not os.path.isfile(package + "/__init__.py"):
    print(f"precedent: {package} is missing; link the skill folders to a clone, do not copy them", file=sys.stderr)
    sys.exit(sys.argv[1:2] != ["hook"])

spec = spec_from_file_location("precedent_cli", os.path.join(package, "__init__.py"))
assert spec and spec.loader
sys.modules[spec.name] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[spec.name])

from precedent_cli.__main__ import main  # noqa: E402

if __name__ == "__main__":  # on macOS and Windows, the workers of a process pool import this file again
    main()
