import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.core.secrets import MASK, mask

RANDOM = "q7Zk2Lm9" * 5


@pytest.mark.parametrize(
    ("form", "secret"),
    [
        ("my key {} works", "sk-ant-" + "a" * 30),
        ("{}", "ghp_" + "b" * 36),
        ("id {}.", "AKIA" + "C" * 16),
        ("https://api.telegram.org/bot{}/getMe", "123456789:" + "d" * 35),
        ("{}", "eyJ" + "e" * 20 + ".payload.signature"),
        ("-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----", "abc\ndef"),
        ("-----BEGIN PRIVATE KEY-----\n{}", "cut short"),
        ("postgres://app:{}@db/app", "p@ss:word"),
        ("redis://:{}@cache", "swordfish"),
        ("export DB_PASSWORD={}", "swordfish"),
        ("SECRET_KEY_BASE={}", "swordfish"),
        ("password: {}", "swordfish"),
        ('{{"apiKey": "{}"}}', "two words"),
        ("client_secret = '{}'", "sword fish"),
        ("the password is {}", "hunter2"),
        ("The password for staging is {}", "Tr0ub4dor&3"),
        ('the passphrase is "{}"', "correct horse battery"),
        ("Authorization: Bearer {}", "abc123def"),
        ("Authorization: Basic {}", "dXNlcjpwYXNz"),
        ("Cookie: sid={}; theme=dark", "abcdef"),
        ("curl -u admin:{} localhost", "swordfish"),
        ("mysql --password {}", "swordfish"),
        ("mysql -u root -p{} shop", "swordfish"),
        ("https://hooks.slack.com/services/{}", "T0/B0/abc"),
        ("try {}", RANDOM),
        ("try {}", "3f9a1c07be52d846" * 2),
    ],
)
def test_secrets_are_masked(form, secret):
    masked = mask(form.format(secret))

    assert MASK in masked
    assert secret[-5:] not in masked


@pytest.mark.parametrize(
    "words",
    [
        "The token is stored in a cookie, and the password is hashed with argon2id.",
        "Use a bearer token, because the API key is shared.",
        "Secrets go in Vault: it rotates them. The primary key is a UUIDv7.",
        "See src/components/dashboard/SignupsChartContainer.tsx and https://example.invalid:8080/a@b.",
        "We use scikit-learn and task-queue-with-a-long-name.",
    ],
)
def test_talk_about_secrets_is_left_alone(words):
    assert mask(words) == words


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text(), st.text())
def test_no_surroundings_hide_a_key(before, after):
    assert RANDOM not in mask(f"{before} {RANDOM} {after}")
