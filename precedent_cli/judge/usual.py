"""Which habits bear on an option or a topic. They settle nothing, and are only ever mentioned."""

from precedent_cli.core import names, option_facts, vocabulary
from precedent_cli.core.text import label
from precedent_cli.core.uses import Habit
from precedent_cli.project.habits import habits_for
from precedent_cli.project.view import View


def habits_on(view: View, option: str, topic: str) -> list[Habit]:
    """The habits of using the option or a rival, and those on the topic."""
    questions = vocabulary.questions_of(topic) if topic else ()
    found = []
    for habit in habits_for(view):
        if questions:
            is_apart = option_facts.are_of_different_ecosystems(option, habit["option"])
            bears = habit["topic"] in questions and not is_apart
        else:
            bears = bool(names.closeness(names.key(option), names.key(habit["option"]))) or is_a_rival(option, habit)
        if bears:
            found.append(habit)
    return found


def is_a_rival(option: str, habit: Habit) -> bool:
    """Whether the option is picked instead of the habit's, on the option's main question."""
    for line in option_facts.lines_of(option):
        if line.questions[0] == habit["topic"] and not vocabulary.options_coexist(habit["topic"]):
            usual = option_facts.lines_of(habit["option"])
            if any(vocabulary.are_rivals(line, each) and line.name not in each.uses for each in usual):
                return True
    return False


def sentence(habit: Habit) -> str:
    share = f"{habit['uses']} of the user's {habit['of']} comparable projects"
    return f"{share} use {label(habit['option'])} for {label(habit['topic'])}"
