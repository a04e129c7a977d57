// The embedded data, and the questions that the views ask of it.

const atlas = JSON.parse(byId("atlas").textContent);
const IN_FORCE = new Set(["norm", "single", "exception", "unexplained", "regret", "unplaced"]);
const MOST_PROJECT_COLUMNS = 40;
const USUAL_COLUMNS = atlas.projects.length > MOST_PROJECT_COLUMNS && atlas.tags.length > 1 ? "tag" : "project";

const view = {
  panel: null,
  shown: new Set(), // the decisions that pass every filter
  search: "",
  tag: null,
  marks: new Set(),
  columns: USUAL_COLUMNS,
  firstRow: 0,
  firstColumn: 0,
  columnsAPage: 0,
};

const folded = (words) => words.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const tagNames = (tags) => tags.map((tag) => atlas.tags[tag]);

atlas.projects.forEach((project, index) => Object.assign(project, { index }));
atlas.decisions.forEach((decision, index) => {
  const project = atlas.projects[decision.project];
  const picks = decision.picks.map(([topic, option, mark]) => ({ topic, option, mark, project, decision }));
  const words = [
    decision.id, decision.title, decision.statement, decision.reason, decision.despite, decision.constraints,
    decision.body, decision.chose, decision.spellings.map((place) => atlas.spellings[place]),
    decision.passed.flatMap(([name, , reason]) => [name, reason]), project.name, tagNames(project.tags),
    picks.flatMap((pick) => [atlas.topics[pick.topic], pick.option]),
  ];
  Object.assign(decision, { index, project, picks, words: folded(words.flat().join(" ")) });
});

/** The decisions that pass the search and the tag. Marks apply afterwards, so that each can show its count. */
function searched() {
  const wanted = searchWords();
  return atlas.decisions.filter(({ project, words }) => passesTag(project) && wanted.every((word) => words.includes(word)));
}

const searchWords = () => folded(view.search).split(/\s+/).filter(Boolean);
const passesTag = (project) => view.tag === null || project.tags.includes(view.tag);

/** What is not in force stays out of the table until its mark is asked for. */
const belongsInTable = (pick) => view.marks.size || IN_FORCE.has(pick.mark);

const picksOf = (decisions) => decisions.flatMap((decision) => decision.picks);

/** The items under each of their keys, the largest group first. */
function grouped(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return [...groups].sort((a, b) => b[1].length - a[1].length);
}

const picksByTopic = new Map(grouped(picksOf(atlas.decisions), (pick) => [pick.topic]));
const projectCount = (picks) => new Set(picks.map((pick) => pick.project)).size;
const usualMark = (picks) => grouped(picks, (pick) => [pick.mark])[0][0];

/** Each option among the picks with its usual mark. The most chosen comes first, but a regret never leads. */
function tally(picks) {
  return grouped(picks, (pick) => [pick.option])
    .map(([option, own]) => ({ option, picks: own, count: projectCount(own), mark: usualMark(own) }))
    .sort((a, b) => (a.mark === "regret") - (b.mark === "regret") || b.count - a.count);
}

function kinOf(project) {
  return atlas.projects
    .map((other) => ({ other, shared: other.tags.filter((tag) => project.tags.includes(tag)) }))
    .filter(({ other, shared }) => other !== project && shared.length)
    .sort((a, b) => b.shared.length - a.shared.length);
}

/** The earlier decisions of kin, and of the projects above, that settled one of this decision's topics otherwise. */
function goneAgainst(decision) {
  const { project } = decision;
  const near = new Set([...kinOf(project).map(({ other }) => other.index), ...project.within]);
  const found = new Set();
  for (const own of decision.picks) {
    for (const other of picksByTopic.get(own.topic)) {
      const isEarlier = other.decision.index > decision.index;
      const isPrecedent = near.has(other.project.index) && (other.mark === "norm" || other.mark === "single");
      if (isEarlier && isPrecedent && other.option !== own.option) found.add(other.decision);
    }
  }
  return [...found];
}

/** Everything that a decision replaced or was replaced by, however indirectly, oldest first. */
function lineage(decision) {
  const found = new Set([decision]);
  for (const { links } of found) links.forEach((index) => found.add(atlas.decisions[index]));
  return [...found].sort((a, b) => b.index - a.index);
}
