import pytest

from precedent_cli.identity import ssh_config


@pytest.mark.parametrize(
    ("config", "host"),
    [
        ("Host work\n  HostName git.example\n", "git.example"),
        ('\ufeff# mine\r\n\r\nHOST = home "Work"\r\n\thostname="Git.Example" # the forge\r\n', "git.example"),
        ("Host w*k !walk\n HostName %h.example\nHost work\n HostName later.example\n", "work.example"),
        ("Host * !work\n HostName git.example\n", None),
        ("Host other\n HostName git.example\nHost work\n User git\n", None),
        ("Host work\n HostName localhost\n Port 2222\n", None),
        ("Match exec true\n HostName no.example\nMatch host a,wor?\n HostName git.example\n", "git.example"),
        ("Include config missing parts/*.conf\n", "included.example"),
        ("Host other\n Include ~/.ssh/parts/a.conf\n", None),
        ("Host\nHostName\nMatch\n", None),
    ],
)
def test_an_alias_is_resolved_as_ssh_would(tmp_path, monkeypatch, config, host):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / ".ssh/parts").mkdir(parents=True)
    (tmp_path / ".ssh/parts/a.conf").write_text("Host work\nHostName included.example\n")
    (tmp_path / ".ssh/config").write_bytes(config.encode())

    assert ssh_config.host_name("work") == host
