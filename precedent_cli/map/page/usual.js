// The first view: what is usually chosen for each topic, and why.

const USUAL_ROWS = 8;
const USUAL_ROWS_ABOVE_RESULTS = 3;
const RULE_ROWS = 5;

function contest(topic, ecosystem, picks) {
  const options = tally(picks);
  const leaders = leadersOf(options);
  return { topic, ecosystem, picks, options, leaders, most: leaders[0]?.count ?? 0 };
}

/** One for each ecosystem, if a topic has several: pytest is no rival of Jest. What crosses them competes in them all. */
function contestsOf(topic) {
  const picks = settling(topic);
  const ecosystems = new Set(picks.map(({ option }) => option.ecosystem).filter(Boolean));
  const whole = contest(topic, "", picks);
  if (ecosystems.size < 2) return [whole];
  const parts = [...ecosystems].map((ecosystem) =>
    contest(topic, ecosystem, picks.filter(({ option }) => ["", ecosystem].includes(option.ecosystem))));
  return [whole, ...parts].filter(({ ecosystem, leaders }) => leaders.some(({ option }) => (option.ecosystem ?? "") === ecosystem));
}

/** Many projects, and few against. */
const strength = ({ most, picks }) => most ** 2 / (projectCount(picks) || 1);

/** Under a filter, a tool of one project shows too, as no list has it. A search keeps its own order. */
function drawUsual(picks) {
  const shown = new Set(picks);
  const isWanted = (each, pick) => shown.has(pick) && (each.most > 1 || (isNarrowed() && pick.record.isUse));
  const contests = [...new Set(picks.map((pick) => pick.topic))].flatMap(contestsOf)
    .filter((each) => each.most && each.picks.some((pick) => isWanted(each, pick)));
  if (!view.search) contests.sort((a, b) => strength(b) - strength(a));
  const none = text("p.empty", `No two projects ${isNarrowed() ? "agree on any of this" : "have made the same choice yet"}.`);
  const rows = isNarrowed() ? USUAL_ROWS_ABOVE_RESULTS : USUAL_ROWS;
  byId("usual").replaceChildren(contests.length ? growingList("usual", contests, usualRow, rows) : none);
  byId("row-pager").replaceChildren(counted(contests.length, "topic"));
  byId("column-pager").replaceChildren();
}

function share(leaders, picks) {
  const count = `${leaders[0].count} of ${projectCount(picks)}`;
  return leaders.length > 1 ? `${count} each` : count;
}

function shareBar(options) {
  return text("span.shares", options.slice(0, 24).map(({ mark, count }) => {
    const part = text(`i.${mark}`);
    part.style.flexGrow = count;
    return part;
  }));
}

/** The newest reason for an option. An exception's holds only for its own project. */
function reasonFor({ option, picks }, isNamed) {
  const { record } = picks.find((pick) => pick.record.reason && pick.mark !== "exception") ?? {};
  const words = record ? text("q.clamp", record.reason) : "No reason on record.";
  const where = record ? record.project.name : `In ${namesOf([...new Set(picks.map((pick) => pick.project))].slice(0, 4))}`;
  const more = !record && projectCount(picks) > 4 && ` and ${projectCount(picks) - 4} more`;
  return text("span.why", words, text("span.soft.small", " ", isNamed && `${option.name} · `, where, more));
}

function usualRow({ topic, ecosystem, picks, options, leaders }) {
  const named = leaders.slice(0, 3);
  const others = options.filter((each) => !named.includes(each)).slice(0, 4)
    .map(({ option, mark, count }) => text("span.other", sign(mark), `${option.name} ${count}`));
  const rejected = rejectedFor(topic, named.flatMap((each) => each.picks).map((pick) => pick.record));
  return opener("button.usual", `topic/${topic.index}`,
    text("span",
      text("span.topic.soft.small", topic.name, ecosystem && ` · ${ecosystem}`),
      text("span.lead",
        text("span.name", named.map(({ option, mark }) => text("span.other", sign(mark), option.name))),
        text("span.count", share(leaders, picks))),
      shareBar(options)),
    text("span",
      named.map((leader) => reasonFor(leader, named.length > 1)),
      text("span.soft.small",
        rejected.length && text("span.other", `Chosen over ${namesOf(rejected.slice(0, 3).map(([option]) => option))}.`),
        others.length && "Also: ", others)));
}

/** The cards' rules and the conventions that stand. Those of use beyond their own product come first. */
function ruleList(decisions) {
  const rules = decisions.filter((each) => counts(each) && each.mark !== "regret" && (each.evidence || each.mark === "rule"));
  rules.sort((a, b) => b.isPortable - a.isPortable);
  const ruleEntry = ({ index, mark, evidence, rule, title, project }) =>
    entry(`decision/${index}`, mark, evidence ? rule : title, project.name);
  return section("Rules and conventions", rules.length && growingList("rules", rules, ruleEntry, RULE_ROWS));
}
