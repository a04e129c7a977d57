"""Reading many texts skips most look-ups. That must never lose a name of the table."""

from precedent_cli.core import mentions, vocabulary


def test_every_name_of_several_words_passes_the_shortcut(monkeypatch):
    monkeypatch.setattr(vocabulary, "_NAMES_BEFORE_SORTING", 0)
    long_names = [option.name.casefold().split() for option in vocabulary.all_options() if " " in option.name]

    assert [words for words in long_names if not vocabulary.may_start_a_name(*words[:2])] == []
    assert not vocabulary.may_start_a_name("quarterly", "review")
    for written in ("Apache Kafka", "Amazon SQS", "Postgres database", "Clam AV"):
        assert mentions.option_at(mentions.split(written), 0).end == 2
