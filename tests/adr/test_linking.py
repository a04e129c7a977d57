"""A supersede link ends a decision, so it must name that very record."""

from precedent_cli.adr.linking import Directory


def test_a_web_address_names_a_record_by_its_file_and_not_by_its_number():
    directory = Directory([("cron", "ADR-0001", "adr/0001-cron.md")])

    assert directory.find("https://example.invalid/us/adr/0001-cron.md", "adr/0002-queue.md") == "cron"
    assert directory.find("https://example.invalid/them/adr/0001-logging.md", "adr/0002-queue.md") is None
