import json
import sys

import pytest

from precedent_cli.hosts.shell import windows_line
from precedent_cli.setup.host_checks import powershell_scripts
from precedent_cli.system import fixed_path
from tests.hosts.support import SCRIPTS, context_of, session_start, start
from tests.world import ROOT

LAUNCHER = ROOT / SCRIPTS / "precedent.ps1"


@pytest.fixture
def pwsh(world, program):
    return lambda where, *words, **how: start(world, where, program("pwsh"), "-NoProfile", *words, **how)


@pytest.mark.parametrize("passing", ["Standard", "Legacy"])
def test_lists_and_quotes_arrive_as_typed(pwsh, bot, passing):
    """Legacy is how Windows PowerShell 5.1 passes arguments."""
    words = """record --title '"big"' --topic x --chose y --rejected a,b --rationale 'a "quoted é" $word' --json"""

    done = pwsh(bot, "-Command", f"$PSNativeCommandArgumentPassing = '{passing}'; & '{LAUNCHER}' {words}")

    decision = json.loads(done.stdout)
    assert (decision["title"], decision["rationale"]) == ('"big"', 'a "quoted é" $word')
    assert decision["rejected"] == ["a", "b"]


def test_a_hook_reads_stdin_or_the_pipeline(pwsh, world, bot):
    from_stdin = pwsh(world.home, "-File", LAUNCHER, "hook", "session-start", stdin=session_start(bot))
    piped = pwsh(world.home, "-Command", f"'{session_start(bot, 's2')}' | & '{LAUNCHER}' hook session-start")

    assert "postgres" in context_of(from_stdin)
    assert "postgres" in context_of(piped)


def test_a_command_passes_on_its_failure_and_a_hook_does_not(pwsh, world):
    broken = {"PRECEDENT_PYTHON": "no-such-python"}

    assert pwsh(world.home, "-File", LAUNCHER, "no-such-command").returncode == 2
    assert pwsh(world.home, "-File", LAUNCHER, "brief", env=broken).returncode == 1
    assert pwsh(world.home, "-File", LAUNCHER, "hook", "stop", env=broken).returncode == 0


def test_cursors_command_line_for_windows_survives_an_awkward_path(pwsh, world, clone):
    line = windows_line([sys.executable, "-I", str(clone / SCRIPTS / "precedent.py")], powershell=True)

    assert pwsh(world.home, "-Command", f"{line} --version").stdout.startswith("precedent 0")


def test_what_an_agent_is_told_to_type_runs_from_a_path_with_a_space(pwsh, world, bot, clone):
    script = world.home / "fixed.ps1"
    script.write_text(fixed_path.powershell_script(str(clone / SCRIPTS / "precedent.ps1")), encoding="utf-8")
    typed = fixed_path.powershell_command(str(script))

    done = pwsh(bot, "-Command", f"{typed} record --title 'a b' --topic x --chose y --rejected a,b --json")

    assert json.loads(done.stdout)["rejected"] == ["a", "b"]
    assert pwsh(bot, "-Command", f"{typed} no-such-command; exit $LASTEXITCODE").returncode == 2


def test_doctor_finds_that_powershell_will_not_run_the_launcher(program, world, monkeypatch):
    """Only Windows has an execution policy, so a script that fails stands for one that is forbidden."""
    program("pwsh")
    for name in ("HOME", "PRECEDENT_HOME", "PRECEDENT_PYTHON"):
        monkeypatch.setenv(name, world.env[name])
    (forbidden := world.home / "forbidden.ps1").write_text("throw 'running scripts is disabled'")

    assert list(powershell_scripts("codex", str(LAUNCHER))) == []
    assert ["Set-ExecutionPolicy" in found.fix for found in powershell_scripts("codex", str(forbidden))] == [True]
