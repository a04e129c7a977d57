import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from precedent_cli.core import cards
from precedent_cli.core.secrets import MASK, mask, masked_operation

RANDOM = "q7Zk2Lm9" * 5


@pytest.mark.parametrize(
    ("form", "secret"),
    [
        ("my key {} works", "sk-ant-" + "a" * 30),
        ("{}", "ghp_" + "b" * 36),
        ("id {}.", "AKIA" + "C" * 16),
        ("https://api.telegram.org/bot{}/getMe", "123456789:AA" + "d" * 33),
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
        ("the api key is {}.", "3f9a1c07be52d846" * 2),
        ("Server=db;User Id=sa;Password={};Encrypt=true", "swordfish"),
        ("aws_secret_access_key = {}", "wKalrXUtnGEMI/K7MDENG/" + "bPxRgiCYQWERTYKEYS"),
        ("the token is {}", "xK9mP2vLqR"),
        ("amqp://admin:{}@mq", "with/slash"),
        ("**Password:** `{}`", "Sup3rS3cret"),
        ("https://example.invalid/feed?token={}&page=2", "abcdefgh"),
    ],
)
def test_secrets_are_masked(form, secret):
    masked = mask(form.format(secret))

    assert MASK in masked
    assert secret[-5:] not in masked
    assert mask(masked) == masked


@pytest.mark.parametrize(
    "words",
    [
        "The token is stored in a cookie, and the password is hashed with argon2id.",
        "Use a bearer token, because the API key is shared.",
        "Secrets go in Vault: it rotates them. The primary key is a UUIDv7.",
        "See src/components/dashboard/SignupsChartContainer.tsx and https://example.invalid:8080/a@b.",
        "We use scikit-learn and task-queue-with-a-long-name.",
        "The token is refreshed. api key: rotated yearly. Password: argon2id. The token is base64-encoded.",
        f"Fixed in {'3f9a1c07be' * 4}, for 123e4567-e89b-42d3-a456-426614174000, with sha512-{RANDOM}==.",
        f"See https://docs.example.invalid/d/{RANDOM}/edit and AbstractSingletonProxyFactoryBeanV2ForS3.",
        "Set npm_config_registry_for_builds, TOKEN=${CI_TOKEN} and password=os.environ['DB'], as partition_key='id'.",
        "postgres://user:<password>@db, docker://node:22@sha256:abc and docker run -u 1000:1000",
        "Never commit a -----BEGIN PRIVATE KEY----- block, or a key that starts with sk_live_.",
    ],
)
def test_talk_about_secrets_is_left_alone(words):
    assert mask(words) == words


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text(), st.text())
def test_no_surroundings_hide_a_key(before, after):
    assert RANDOM not in mask(f"{before} {RANDOM} {after}")


def test_an_operation_keeps_its_keys_and_its_card():
    words = f"Use {RANDOM}"
    operation = {"op": "record", "target": RANDOM, "title": words, "alternatives": [{"name": "a", "reason": words}]}
    operation["card"] = {"statement": words, "digest": cards.text_digest(operation)}

    masked = masked_operation(operation)

    assert str(masked).count(RANDOM) == 1
    assert masked["target"] == RANDOM
    assert cards.current(masked["card"], masked)
    assert masked_operation(masked) is masked
