"""Puts a project's brief together."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from precedent_cli.brief import borrowed, extras, layout, sections
from precedent_cli.brief.layout import Section
from precedent_cli.core.questions import topic_key
from precedent_cli.core.text import some
from precedent_cli.core.uses import Habit
from precedent_cli.system.files import entries_in

if TYPE_CHECKING:
    from precedent_cli.core.headlines import Headline
    from precedent_cli.core.results import BriefJson
    from precedent_cli.project.view import View


NO_TAGS = "none; `tag --add KIND,LANGUAGE` brings what similar projects decided"


class Brief:
    def __init__(
        self,
        view: View,
        *,
        min_shared: int = 1,
        budget: int = layout.DEFAULT_BUDGET,
        again: bool = False,
        in_hook: bool = False,
    ) -> None:
        """`again` is for a session that was briefed elsewhere, and so has the principles and regrets already.

        `in_hook` leaves out the notice of waiting drafts, which a hook gives only once.
        """
        self._project = view.project
        by_depth = [view.headlines(depth) for depth in range(len(view.lineage))]
        headlines: list[Headline] = []
        for of_project in by_depth:
            headlines += of_project
        cold = _cold(view, headlines)
        if cold_uids := {headline.uid for headline in cold}:
            for depth, of_project in enumerate(by_depth):
                by_depth[depth] = [headline for headline in of_project if headline.uid not in cold_uids]
        own, *above = by_depth
        self.rests_on: list[str] = []  # the files that it was made from, besides records and priors
        from_elsewhere = self._from_elsewhere(view, headlines, min_shared)
        self.sections = [] if again else [sections.principles(view), sections.regrets(view)]
        self.sections += [
            sections.here(view, own),
            sections.inherited(view, above),
            *extras.unread_files(view),
            *extras.absent(view),
            *extras.changed_remote(view),
            *extras.decayed(view, cold),
            *extras.drafts(view, own, with_notice=not in_hook),
            sections.observed(view, own),
            *from_elsewhere,
            *extras.priors(view),
        ]
        self.waiting_drafts: list[str] = []
        if not view.setting("show_drafts"):
            self.waiting_drafts = [headline.uid for headline in extras.waiting(view, own)]
        self.relevant = any(section.total for section in self.sections) or bool(self.waiting_drafts)
        tags = some(view.project["tags"], 12) or self._no_tags(view.folder, in_hook=in_hook)
        header = f"project: {view.project['name']}   tags: {tags}"
        self.text, self.omitted = layout.fit(header, self.sections, budget)
        self.is_held_back = view.gate.held_back

    def _no_tags(self, folder: str, *, in_hook: bool) -> str:
        """An empty folder does not show yet what it will be, so a session there is not asked to tag it."""
        self.rests_on.append(folder)
        is_empty = all(entry.name.startswith(".") for entry in entries_in(folder))
        return "none" if is_empty and in_hook else NO_TAGS

    def _from_elsewhere(self, view: View, headlines: list[Headline], min_shared: int) -> list[Section]:
        """The habits and the precedent, on the questions that neither a decision nor a file here has answered."""
        kin, settled = view.kinship_for_verdicts(min_shared), borrowed.settled_topics(headlines)
        found: list[Habit] = []
        staples: list[str] = []
        if kin.comparable or view.has_habits():
            from precedent_cli.project import habits

            found, staples = habits.habits_for(view, min_shared), habits.staples_for(view, min_shared)
            settled.update(map(topic_key, habits.answered_here(view)))
            self.rests_on += habits.paths_behind(view)
        usual = {topic_key(habit["topic"]): habit["option"] for habit in found}
        return [borrowed.habits(found), borrowed.staples(staples), borrowed.precedent(view, kin, settled, usual)]

    def json(self) -> BriefJson:
        """What the text shows. Call it while the view is open."""
        shown = {section.name: section.data() for section in self.sections}
        project = {"name": self._project["name"], "tags": self._project["tags"]}
        whole: Any = {"project": project, **shown, "omitted": self.omitted}
        return whole  # type: ignore[no-any-return]


def _cold(view: View, headlines: list[Headline]) -> list[Headline]:
    if not (sessions := view.setting("decay")):
        return []
    from precedent_cli.brief import decay

    return decay.cold(view, headlines, sessions)
