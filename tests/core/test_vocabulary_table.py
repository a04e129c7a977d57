"""A bad line in the table of questions or options fails here, and the failure names it."""

from collections import Counter
from pathlib import Path

from precedent_cli.core import names, questions, vocabulary

LABELS = ["packages", "imports", "commands", "files", "uses"]
MARKS = ["built in", "plain word"]


def rows(path):
    lines = Path(path).read_text("utf-8").splitlines()
    return [line.split(" | ") for line in lines if line and not line.startswith("#")]


def option_rows():
    return [row for path in Path(vocabulary.OPTIONS_FOLDER).glob("*.txt") for row in rows(path)]


def is_tidy_list(text):
    values = text.split(", ")
    tidy = all(value and value == " ".join(value.split()) and not {",", "|"} & set(value) for value in values)
    return tidy and len(set(values)) == len(values)


def repeated(values):
    return [value for value, count in Counter(values).items() if count > 1]


def test_the_table_is_broad():
    options = vocabulary.all_options()

    assert len(vocabulary.all_questions()) >= 200
    assert len(options) >= 2000
    assert {option.ecosystem for option in options} == {"", *vocabulary.ECOSYSTEMS}


def test_each_question_line_is_well_formed():
    for row in rows(questions.TABLE):
        assert len(row) >= 2 and row[2:] in ([], [questions.COEXIST]), row
        assert is_tidy_list(row[1]), row
        assert set(row[0] + row[1]) <= set("abcdefghijklmnopqrstuvwxyz0123456789 ,~"), row
    assert repeated(map(vocabulary.topic_key, vocabulary.all_questions())) == []


def test_each_topic_word_leads_to_its_own_question():
    astray = []
    for question, topics, *_ in rows(questions.TABLE):
        for topic in [question, *topics.split(", ")]:
            if topic.startswith(questions.BROAD):
                is_right = question in vocabulary.questions_of(topic[1:])
            else:
                is_right = vocabulary.question_of(topic) == question
            if not is_right:
                astray.append((question, topic, vocabulary.questions_of(topic)))

    assert astray == []


def test_each_option_line_is_well_formed():
    known = set(vocabulary.all_questions())
    for row in option_rows():
        assert len(row) >= 2 and row[0] == row[0].lower().strip() and is_tidy_list(row[1]), row
        assert set(row[1].split(", ")) <= known, row
        assert repeated(column.partition(": ")[0] for column in row[2:]) == [], row
        for column in row[2:]:
            label, _, values = column.partition(": ")
            assert column in MARKS or (label in LABELS and is_tidy_list(values)), row


def test_no_option_or_package_is_listed_twice():
    options = vocabulary.all_options()

    assert repeated((option.ecosystem, option.key) for option in options) == []
    assert repeated((option.ecosystem, package) for option in options for package in option.packages) == []


def test_each_question_has_rivals():
    lonely = []
    for question in vocabulary.all_questions():
        if not any(vocabulary.rivals_of(option, question) for option in vocabulary.options_for(question)):
            lonely.append(question)

    assert lonely == []


def test_an_option_uses_only_its_rivals():
    for option in vocabulary.all_options():
        for name in option.uses:
            assert any(vocabulary.are_rivals(option, other) for other in vocabulary.options_named(name)), (option, name)


def test_each_listed_plain_word_leads_to_an_option():
    assert [row for row in rows(vocabulary.PLAIN_WORDS) if not vocabulary.options_named(row[0])] == []


def test_each_fact_leads_back_to_its_option():
    astray = []
    for option in vocabulary.all_options():
        looked_up = [(name, vocabulary.options_named(name)) for name in (option.name, *option.packages)]
        looked_up += [(command, vocabulary.options_running(command)) for command in option.commands]
        looked_up += [(file, vocabulary.options_with_file(file.replace("*", "x"))) for file in option.files]
        astray += [(option, fact) for fact, found in looked_up if option not in found]

    assert astray == []


def test_an_option_is_found_by_each_spelling_of_its_technology():
    by_key = {option.key: option for option in vocabulary.all_options()}
    astray = []
    for line in Path(names.TABLE).read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            name, spellings, _ = line.split("|")
            option = by_key.get(names.key(name))
            for spelling in filter(str.strip, [name, *spellings.split(",")]):
                if option and option not in vocabulary.options_named(spelling):
                    astray.append((option, spelling))

    assert astray == []
