// What the side panel shows for a decision, a project, a topic or a tag.

const PANEL_ROWS = 8;

const heading = (kind, name) => [text("h2", kind), text("h3.title", name)];
const section = (title, content) => (content && content.length !== 0 ? [text("h2", title), content].flat() : []);
const listed = (title, items, draw, rows = PANEL_ROWS) =>
  section(title, items.length && growingList(items, draw, rows));
const quoted = (title, words) => section(title, words && text("blockquote", words));
const isShown = (decision) => view.shown.has(decision);
const topicsOf = (decision) => [...new Set(decision.picks.map((pick) => pick.topic))];

function decisionEntry(decision) {
  const note = [decision.project.name, ...topicsOf(decision).map((topic) => atlas.topics[topic])].join(" · ");
  return entry(`decision/${decision.index}`, decision.mark, decision.title, note, decision.date);
}

function reasonEntry(decision) {
  const name = `${decision.project.name}: ${decision.picks.map((pick) => pick.option).join(", ")}`;
  return entry(`decision/${decision.index}`, decision.mark, name, decision.reason, decision.date);
}

function hiddenNote(decisions) {
  const hidden = [...new Set(decisions)].filter((decision) => !isShown(decision)).length;
  return hidden && text("p.hidden-note.soft.small", `The filters hide ${counted(hidden, "decision")} here.`);
}

function wholeText({ body, source, reason }) {
  const summary = text("summary", source ? `The text of ${source}` : "Its whole text");
  return body && element("details", { open: !reason || Boolean(view.search) }, summary, text("pre", body));
}

function historyEntry(step, current) {
  const row = entry(`decision/${step.index}`, step.mark, step.title, step.status, step.date);
  row.ariaCurrent = step === current;
  return row;
}

function regretNote({ chose, reason, instead }) {
  const name = text("h3", sign("regret"), text("s", chose.join(", ")));
  return text("article.lesson.regret", name, text("blockquote", reason),
    instead.length && text("p.soft", `You now prefer ${instead.join(", ")}.`));
}

function decisionPanel(index) {
  const decision = atlas.decisions[index];
  const { project, mark, status, date, passed } = decision;
  const history = lineage(decision);
  const options = (role) => passed.filter((option) => option[1] === role)
    .map(([name, , reason]) => text("p", text("b", name), reason && text("span.soft", ` ${reason}`)));
  return [
    heading("Decision", decision.title),
    text("p", sign(mark), IN_FORCE.has(mark) ? LABELS[mark] : status, " in ",
      opener("button.link", `project/${project.index}`, project.name), date && text("span.soft", ` · ${date}`)),
    text("div.chips", topicsOf(decision).map((topic) => opener("button.chip", `topic/${topic}`, atlas.topics[topic]))),
    section(status === "rejected" ? "Proposed" : "Chose", decision.chose.map((name) => text("p", text("b", name)))),
    decision.inferred && text("p.soft.small", "Topics and options were read from its text."),
    quoted("Statement", decision.statement),
    quoted("Why", decision.reason),
    decision.reason || decision.despite ? [] : section("Why", text("p.soft", "No reason was recorded.")),
    quoted("An exception because", decision.despite),
    listed("An exception to", decision.exceptionTo.map((other) => atlas.decisions[other]), reasonEntry),
    listed("Goes against", mark === "unexplained" ? goneAgainst(decision) : [], reasonEntry),
    section("Regretted", decision.regrets.map((regret) => regretNote(atlas.regrets[regret]))),
    quoted("Ended because", decision.because),
    section("Rejected", options("rejected")),
    section("Also viable", options("considered")),
    section("Rests on", decision.constraints.map((name) => text("p", name))),
    listed("History", history.length > 1 ? history : [], (step) => historyEntry(step, decision)),
    section("The whole record", [wholeText(decision), text("code", `precedent show ${decision.id}`)]),
  ];
}

function projectPanel(index) {
  const project = atlas.projects[index];
  const kin = kinOf(project);
  const kinEntry = ({ other, shared }) =>
    entry(`project/${other.index}`, null, other.name, `shares ${tagNames(shared).join(", ")}`);
  const loner = project.tags.length ? "No other project shares a tag." : "It has no tags, so it borrows no precedent.";
  const inherited = atlas.decisions.filter((d) => project.within.includes(d.project.index) && IN_FORCE.has(d.mark));
  const own = atlas.decisions.filter((decision) => decision.project === project);
  return [
    heading("Project", project.name),
    text("div.chips", project.tags.map((tag) => opener("button.chip", `tag/${tag}`, atlas.tags[tag]))),
    kin.length ? listed("Kin", kin, kinEntry) : section("Kin", text("p.soft", loner)),
    listed("Decided here", own.filter(isShown), decisionEntry),
    listed("Inherited", inherited.filter(isShown), decisionEntry),
    hiddenNote([...own, ...inherited]),
  ];
}

/** `within` and `key` narrow a topic to one column of the matrix. */
function topicPanel(topic, within, key) {
  const inColumn = { project: (project) => project.index === +key, tag: (project) => hasTag(project, +key) }[within];
  const onTopic = picksByTopic.get(+topic).filter((pick) => !inColumn || inColumn(pick.project));
  const picks = onTopic.filter((pick) => isShown(pick.decision));
  const current = picks.filter((pick) => IN_FORCE.has(pick.mark));
  const pickEntry = ({ decision, mark, project }) =>
    entry(`decision/${decision.index}`, mark, project.name, decision.despite ?? decision.reason, decision.date);
  const rowsAnOption = current.length > 2 * PANEL_ROWS ? 3 : PANEL_ROWS;
  const standing = new Set(current.filter((pick) => pick.mark !== "regret").map((pick) => pick.decision));
  const rejected = grouped(standing, ({ passed }) =>
    passed.filter(([, role]) => role === "rejected").map(([name]) => name));
  const notInForce = new Set(picks.filter((pick) => !IN_FORCE.has(pick.mark)).map((pick) => pick.decision));
  const column = within === "project" ? atlas.projects[key].name : atlas.tags[key];
  return [
    heading(column ? `Topic in ${column}` : "Topic", atlas.topics[topic]),
    tally(current).flatMap(({ option, count, picks: own }) =>
      listed(`${option} · ${counted(count, "project")}`, own, pickEntry, rowsAnOption)),
    listed("Rejected", rejected, ([name, by]) =>
      entry(`decision/${by[0].index}`, null, name, null, counted(by.length, "time"))),
    listed("Not in force", [...notInForce], decisionEntry),
    hiddenNote(onTopic.map((pick) => pick.decision)),
  ];
}

const hasTag = (project, tag) => (tag === UNTAGGED ? !project.tags.length : project.tags.includes(tag));

function tagPanel(tag) {
  const projects = atlas.projects.filter((project) => hasTag(project, +tag));
  const onclick = () => filter({ tag: +tag, columns: "project" });
  const narrow = element("button.link", { onclick }, "Map only these projects");
  return [
    heading("Tag", atlas.tags[tag] ?? "no tags"),
    atlas.tags[tag] && narrow,
    listed(counted(projects.length, "project"), projects,
      (project) => entry(`project/${project.index}`, null, project.name, tagNames(project.tags).join(", "))),
  ];
}

const gonePanel = () => [
  heading("Not on this map", "This link leads nowhere"),
  text("p.soft", "What it named was retracted or erased, or belongs to another store."),
];

const PANELS = { decision: decisionPanel, project: projectPanel, topic: topicPanel, tag: tagPanel, gone: gonePanel };

function drawPanel(target) {
  byId("panel").hidden = !target;
  all(".choice").forEach((button) => (button.ariaCurrent = button.dataset.opens === target));
  if (!target) return;
  const [kind, ...keys] = target.split("/");
  byId("detail-body").replaceChildren(...PANELS[kind](...keys).flat().filter(Boolean));
  const address = `#${panelParameters(target)}`;
  if (target !== GONE) byId("detail-body").firstChild.append(" ", element("a.link", { href: address }, "link"));
  byId("panel").scrollTop = 0;
}
