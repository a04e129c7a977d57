"""Runs the CLI's entry point in a fork of the test process, which has its modules loaded already.

Starting Python and importing the package is most of a command's time. The fork keeps all else of a real process: its
own environment, folder, streams, locks and exit code.
"""

import contextlib
import functools
import gc
import importlib
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
import time
import traceback

import precedent_cli
from precedent_cli.__main__ import main

IS_POSSIBLE = sys.platform == "linux"  # Windows has no fork, and macOS's system libraries do not survive one
_NEED_AN_EXTRA = ("mcp", "search.encoder", "search.meaning", "search.vectors")
_LIBRARIES = ("dateutil.parser", "jinja2", "markdown_it", "packaging.requirements", "tomli", "tomlkit", "yaml")


@functools.cache
def _load_the_package():
    for module in pkgutil.walk_packages(precedent_cli.__path__, "precedent_cli."):
        if not module.name.removeprefix("precedent_cli.").startswith(_NEED_AN_EXTRA):
            importlib.import_module(module.name)
    for library in _LIBRARIES:
        importlib.import_module(library)


def run(words, where, env, stdin, seconds):
    _load_the_package()
    with contextlib.ExitStack() as stack:
        streams = [stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8")) for _ in range(3)]
        streams[0].write(stdin)
        streams[0].seek(0)
        child = os.fork()
        if not child:
            _be_the_command(words, where, env, streams, seconds)
        exit_code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        for stream in streams:
            stream.seek(0)
        return subprocess.CompletedProcess(words, exit_code, streams[1].read(), streams[2].read())


def _be_the_command(words, where, env, streams, seconds):
    exit_code = 1
    try:
        gc.freeze()  # a collection would copy every page of the parent
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(seconds)
        for number, stream in enumerate(streams):
            os.dup2(stream.fileno(), number)
        sys.stdin, sys.stdout, sys.stderr = (_standard_stream(number) for number in range(3))
        os.chdir(where)
        os.environ.clear()
        os.environ.update(env)
        time.tzset()
        tempfile.tempdir = None
        sys.argv = [precedent_cli.__main__.__file__, *words]
        main()
    except SystemExit as leaving:
        exit_code = leaving.code or 0
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(exit_code)


def _standard_stream(number):
    return open(number, "w" if number else "r", encoding="utf-8", closefd=False)
