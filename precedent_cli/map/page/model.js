// The embedded data, and the questions that the views ask of it.

const atlas = JSON.parse(byId("atlas").textContent);
const NOT_IN_FORCE = new Set(["open", "past"]);
const inForce = ({ mark }) => !NOT_IN_FORCE.has(mark);

const view = {
  // What the address names.
  panel: null,
  search: "",
  tag: null,
  marks: new Set(),
  layout: "usual",
  firstRow: 0,
  firstColumn: 0,
  // What follows from it.
  shown: new Map(), // the records that pass every filter, best first, each with the field that matched the search
  columnsAPage: 0,
  lengths: {}, // how far each list was unfolded
};

const tagNames = (tags) => tags.map((tag) => atlas.tags[tag]);
const optionsAt = (places) => places.map((place) => atlas.options[place]);
const topicsAt = (places) => places.map((place) => atlas.topics[place]);
const namesOf = (named) => named.map(({ name }) => name).join(", ");

/** A pick is one project's option under one topic. Its record is a decision, or a use that `scan` found. */
const pickOf = (record) => ([topic, option, mark]) =>
  ({ topic: atlas.topics[topic], option: atlas.options[option], mark, project: record.project, record });

for (const list of [atlas.projects, atlas.topics, atlas.decisions]) list.forEach((item, index) => (item.index = index));
for (const decision of atlas.decisions) {
  decision.project = atlas.projects[decision.project];
  decision.topics = topicsAt(decision.topics);
  decision.chose = optionsAt(decision.chose);
  decision.passed = decision.passed.map(([option, role, reason]) => ({ option: atlas.options[option], role, reason }));
  decision.picks = decision.picks.map(pickOf(decision));
  decision.rejections = decision.rejections.map(pickOf(decision));
}
const uses = atlas.uses.map(([project, row]) => {
  const use = { isUse: true, project: atlas.projects[project], passed: [], rejections: [], constraints: [] };
  const pick = pickOf(use)(row);
  return Object.assign(use, { mark: pick.mark, picks: [pick], topics: [pick.topic], chose: [pick.option] });
});
const records = [...atlas.decisions, ...uses];

/** The items under each of their keys, the largest group first. */
function grouped(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return [...groups].sort((a, b) => b[1].length - a[1].length);
}

const picksOf = (some) => some.flatMap((record) => record.picks);
const picksByTopic = new Map(grouped(picksOf(records), (pick) => [pick.topic]));
const projectCount = (picks) => new Set(picks.map((pick) => pick.project)).size;
const passesTag = ({ project }) => view.tag === null || project.tags.includes(view.tag);
const isNarrowed = () => Boolean(view.search.trim() || view.marks.size);

/** Whether it is the user's own choice, and stands. */
const counts = (pick) => inForce(pick) && !pick.project.isStrangers;

/** What every share is counted among. A search or a mark picks what to show, and changes no share. */
const settling = (topic) => (picksByTopic.get(topic) ?? []).filter((pick) => counts(pick) && passesTag(pick));

/** Each option among the picks, the most chosen first. What is regretted is counted apart, and comes last. */
function tally(picks) {
  const count = (some) => grouped(some, (pick) => [pick.option])
    .map(([option, own]) => {
      const decided = own.filter((pick) => !pick.record.isUse);
      const [[mark]] = grouped(decided.length ? decided : own, (pick) => [pick.mark]);
      return { option, mark, picks: own, count: projectCount(own) };
    })
    .sort((a, b) => b.count - a.count);
  const isRegretted = (pick) => pick.mark === "regret";
  return [...count(picks.filter((pick) => !isRegretted(pick))), ...count(picks.filter(isRegretted))];
}

const leadersOf = (options) => options.filter(({ mark, count }) => mark !== "regret" && count === options[0].count);

/** The options that standing decisions turned down for a topic, each with its rejections. */
function rejectedFor(topic, some) {
  const standing = some.filter((record) => counts(record) && record.mark !== "regret");
  const rejections = standing.flatMap((record) => record.rejections).filter((each) => each.topic === topic);
  return grouped(rejections, (each) => [each.option]);
}

function kinOf(project) {
  return atlas.projects
    .map((other) => ({ other, shared: other.tags.filter((tag) => project.tags.includes(tag)) }))
    .filter(({ other, shared }) => other !== project && shared.length)
    .sort((a, b) => b.shared.length - a.shared.length);
}

/** Everything that a decision replaced or was replaced by, however indirectly, oldest first. */
function lineage(decision) {
  const found = new Set([decision]);
  for (const { links } of found) links.forEach((index) => found.add(atlas.decisions[index]));
  return [...found].sort((a, b) => b.index - a.index);
}
