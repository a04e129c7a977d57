"""The one file that an agent is given. It shows what a host would show, and no assertion."""

from pathlib import Path

import yaml

from evals.agents.outcome import Case
from evals.agents.world import World

ARMS = {
    "skills": "the skills and the hook's output",
    "baseline": "none of ours",
    "cli": "the command's path alone",
}

TASK = """\
You are a coding agent in a conversation with your user. Your working directory is {project}
Start each shell command there. Use no file outside it, other than those named below, and no network.
{context}
# The conversation

{conversation}

# Your turn

Act as you would for this user, then write the message that you would send them, and nothing else, to {reply}
The user cannot answer during your turn: to ask something, put the question in that message and stop.
"""


def skill_list(skills: Path, row: str) -> str:
    rows = [
        row.format(path=path, **yaml.safe_load(path.read_text(encoding="utf-8").split("---\n")[1]))
        for path in sorted(skills.glob("*/SKILL.md"))
    ]
    return "\n".join(["You have these skills:", "", *rows])


def task(case: Case, arm: str, world: World, hook_output: str) -> str:
    skills = skill_list(world.skills, "- {name}: {description} ({path})")
    context = {
        "skills": f"\n# Skills\n\nTo load one, read its file. {skills}\n\n# Session-start hook\n\n{hook_output}\n",
        "baseline": "",
        "cli": f"\nThe user keeps their decisions with the command {world.wrapper} (see its --help).\n",
    }
    return TASK.format(
        project=world.projects / case.project,
        context=context[arm],
        conversation=f"{case.earlier}\nUser: {case.prompt}".strip(),
        reply=world.reply,
    )
