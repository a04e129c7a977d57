"""Runs the CLI's entry point in a fork of a small server, which has the package loaded already.

Starting Python and importing the package is most of a command's time. The fork keeps all else of a real process: its
own environment, folder, streams, locks and exit code. A fork of pytest itself would cost far more, as it is so large.
"""

import atexit
import contextlib
import gc
import importlib
import json
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
import time
import traceback

IS_POSSIBLE = sys.platform == "linux"  # Windows has no fork, and macOS's system libraries do not survive one
_ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_NEED_AN_EXTRA = ("mcp", "search.encoder", "search.meaning")
_LIBRARIES = ("dateutil.parser", "jinja2", "markdown_it", "packaging.requirements", "tomli", "tomlkit", "yaml")

_idle_servers = []  # commands that run at the same time need one each


def run(words, where, env, stdin, seconds):
    try:
        server = _idle_servers.pop()
    except IndexError:
        server = _start_server()
    print(json.dumps([words, os.path.abspath(where), env, stdin, seconds], default=str), file=server.stdin, flush=True)
    exit_code, out, err = json.loads(server.stdout.readline())
    _idle_servers.append(server)
    return subprocess.CompletedProcess(words, exit_code, out, err)


def _start_server():
    is_covered = "coverage" in sys.modules and sys.modules["coverage"].Coverage.current()
    command = [sys.executable, "-m", __name__, *(["--cov"] if is_covered else [])]
    server = subprocess.Popen(command, cwd=_ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(server.communicate)
    return server


def _serve():
    save_coverage = _start_coverage() if "--cov" in sys.argv else lambda: None
    _load_the_package()
    save_coverage()
    gc.freeze()  # a collection in a fork would copy every page
    for request in sys.stdin:
        words, where, env, stdin, seconds = json.loads(request)
        with contextlib.ExitStack() as stack:
            streams = [stack.enter_context(open(os.memfd_create("stream"), "w+", encoding="utf-8")) for _ in range(3)]
            streams[0].write(stdin)
            streams[0].seek(0)
            child = os.fork()
            if not child:
                _before_exit(save_coverage)
                _be_the_command(words, where, env, streams, seconds)
            exit_code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            for stream in streams:
                stream.seek(0)
            print(json.dumps([exit_code, streams[1].read(), streams[2].read()]), flush=True)


def _start_coverage():
    """Each fork saves a file of its own, and pytest-cov joins them. `source` would make each one list the package."""
    import coverage

    measuring = coverage.Coverage(
        f"{_ROOT}/.coverage", data_suffix=True, config_file=False, include=f"{_ROOT}/precedent_cli/*"
    )
    measuring.start()
    return measuring.save


def _before_exit(action):
    """Some commands, and all hooks, leave through `os._exit`."""
    leave = os._exit

    def act_and_leave(exit_code):
        try:
            action()
        finally:
            leave(exit_code)

    os._exit = act_and_leave


def _load_the_package():
    package = importlib.import_module("precedent_cli")
    for module in pkgutil.walk_packages(package.__path__, "precedent_cli."):
        if not module.name.removeprefix("precedent_cli.").startswith(_NEED_AN_EXTRA):
            importlib.import_module(module.name)
    for library in _LIBRARIES:
        importlib.import_module(library)


def _be_the_command(words, where, env, streams, seconds):
    exit_code = 1
    try:
        signal.alarm(seconds)
        for number, stream in enumerate(streams):
            os.dup2(stream.fileno(), number)
        sys.stdin, sys.stdout, sys.stderr = (_standard_stream(number) for number in range(3))
        os.chdir(where)
        os.environ.clear()
        os.environ.update(env)
        time.tzset()
        tempfile.tempdir = None
        entry_point = sys.modules["precedent_cli.__main__"]
        sys.argv = [entry_point.__file__, *words]
        entry_point.main()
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


if __name__ == "__main__":
    _serve()
