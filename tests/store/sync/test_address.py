import pytest

from precedent_cli.store.sync.address import from_anywhere, without_credentials


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("https://me:pw@example.invalid/d.git", "https://example.invalid/d.git"),
        ("https://token@example.invalid:8443/d.git", "https://example.invalid:8443/d.git"),
        ("https://me:p@w@example.invalid/d.git", "https://example.invalid/d.git"),
        ("https://me:p/w@example.invalid/d.git", "https://example.invalid/d.git"),
        ("https://example.invalid/d.git?token=pw", "https://example.invalid/d.git"),
        ("ssh://git:pw@example.invalid:22/d.git", "ssh://git@example.invalid:22/d.git"),
    ],
)
def test_a_credential_is_dropped(given, kept):
    assert without_credentials(given) == kept


@pytest.mark.parametrize(
    "address",
    ["git@example.invalid:me/d.git", "https://example.invalid:8443/@me/d.git", "ssh://[::1]/a@b", "file:///a@b/d.git"],
)
def test_any_other_address_stays_as_it_is(address):
    assert without_credentials(from_anywhere(address)) == address
