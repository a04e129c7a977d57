import json
import time

from tests.machines import machines


def eventually(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.05)
    return False


def test_sessions_sync_only_once_the_user_has_switched_that_on(tmp_path):
    one, two = machines(tmp_path, 2)
    one.sync(), two.sync("--background", "on")
    one.decide("queue", "nats")
    one.hook(one.app, "session-end")
    two.decide("cache", "valkey")

    two.hook(two.app, "session-end")

    assert eventually(lambda: one.git(one.remote, "branch"))
    assert "nats" not in one.remote_text()
    one.sync()
    two.hook(two.app, "session-start")
    assert eventually(lambda: b"nats" in two.journal())
    assert two.text(two.app, "sync", "--background", "off") == "Background sync is off.\n"


def test_the_user_hears_of_a_sync_that_has_failed_for_days(tmp_path):
    one, fresh = machines(tmp_path, 2)  # two, as a hook starts a sync that would race with the edit below
    for machine in (one, fresh):
        machine.refused(machine.app, "sync", "--remote", tmp_path / "missing.git", "--background", "on")
    assert "systemMessage" not in fresh.hook_reply(fresh.app, "session-start")
    file = next(one.home.rglob("settings.json"))
    settings = json.loads(file.read_text())
    settings["sync_failing_since"] -= 4 * 86_400
    file.write_text(json.dumps(settings))

    assert "no sync has worked for 4 days" in one.hook_reply(one.app, "session-start", session="s2")["systemMessage"]
