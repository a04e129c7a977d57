// What the side panel shows for a decision, a project, a topic or a tag.

const PANEL_ROWS = 8;

const heading = (kind, name) => [text("h2", kind), text("h3.title", name)];
const section = (title, content) => (content && content.length !== 0 ? [text("h2", title), content].flat() : []);
const listed = (title, items, draw, rows = PANEL_ROWS) =>
  section(title, items.length && growingList(`${view.panel} ${title}`, items, draw, rows));
const quoted = (title, words) => section(title, words && text("blockquote", words));
const isShown = (record) => view.shown.has(record);
const whereAndWhat = ({ project, topics }) => [project.name, ...topics.map(({ name }) => name)].join(" · ");

const decisionEntry = (decision) =>
  entry(`decision/${decision.index}`, decision.mark, decision.title, whereAndWhat(decision), decision.date);

/** A card's rule says more than a title does. */
function ledgerEntry(decision) {
  const { index, mark, title, rule, evidence, reason, despite, date } = decision;
  const hit = view.shown.get(decision);
  const why = hit ? whyItMatched(hit) : despite ?? reason;
  const notes = [why && text("span.clamp", why), whereAndWhat(decision)];
  return entry(`decision/${index}`, mark, evidence ? rule : title, notes, date);
}

function reasonEntry(decision) {
  const name = `${decision.project.name}: ${namesOf(decision.chose) || decision.title}`;
  return entry(`decision/${decision.index}`, decision.mark, name, decision.reason, decision.date);
}

function hiddenNote(some) {
  const hidden = [...new Set(some)].filter((record) => !isShown(record)).length;
  return hidden && text("p.hidden-note.soft.small", `The filters hide ${hidden} more here.`);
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

function regretNote({ topics, chose, reason, instead, date }) {
  const preferred = instead.length ? [text("span.soft", " prefer "), namesOf(optionsAt(instead))] : [];
  return text("article.lesson.regret",
    text("h3", sign("regret"), text("s", namesOf(optionsAt(chose))), preferred),
    text("blockquote", reason || "Its reason is confidential."),
    text("p.soft.small", namesOf(topicsAt(topics)), date && ` · ${date}`));
}

function decisionPanel(index) {
  const decision = atlas.decisions[index];
  const { project, mark, status, date, passed, evidence } = decision;
  const steps = lineage(decision);
  const options = (role) => passed.filter((each) => each.role === role)
    .map(({ option, reason }) => text("p", text("b", option.name), reason && text("span.soft", ` ${reason}`)));
  const against = decision.against.map((other) => atlas.decisions[other]);
  return [
    heading("Decision", decision.title),
    text("p", sign(mark), inForce(decision) ? LABELS[mark] : status, " in ",
      opener("button.link", `project/${project.index}`, project.name), date && " · ", date && text("time.soft", date)),
    text("div.chips", decision.topics.map((topic) => opener("button.chip", `topic/${topic.index}`, topic.name))),
    quoted(evidence ? "Rule, as a model read it" : "Statement", decision.rule),
    quoted("From the sentence", evidence),
    section(status === "rejected" ? "Proposed" : "Chose", decision.chose.map(({ name }) => text("p", text("b", name)))),
    decision.inferred && text("p.soft.small", "Topics and options were read from its text."),
    quoted("Why", decision.reason),
    decision.reason || decision.despite ? [] : section("Why", text("p.soft", "No reason was recorded.")),
    quoted("An exception because", decision.despite),
    listed(decision.despite ? "An exception to" : "Goes against", against, reasonEntry),
    section("Regretted", decision.regrets.map((regret) => regretNote(atlas.regrets[regret]))),
    quoted("Ended because", decision.because),
    section("Rejected", options("rejected")),
    section("Also viable", options("considered")),
    section("Rests on", decision.constraints.map((name) => text("p", name))),
    listed("History", steps.length > 1 ? steps : [], (each) => historyEntry(each, decision)),
    section("The whole record", [wholeText(decision), text("code", `precedent show ${decision.id}`)]),
  ];
}

function projectPanel(index) {
  const project = atlas.projects[index];
  const kin = kinOf(project);
  const kinEntry = ({ other, shared }) =>
    entry(`project/${other.index}`, null, other.name, `shares ${tagNames(shared).join(", ")}`);
  const loner = project.tags.length ? "No other project shares a tag." : "It has no tags.";
  const inherited = atlas.decisions.filter((each) => project.within.includes(each.project.index) && inForce(each));
  const own = atlas.decisions.filter((decision) => decision.project === project);
  const held = uses.filter((use) => use.project === project);
  const useEntry = ({ mark, topics: [topic], chose }) => entry(`topic/${topic.index}`, mark, namesOf(chose), topic.name);
  return [
    heading("Project", project.name),
    text("div.chips", project.tags.map((tag) => opener("button.chip", `tag/${tag}`, atlas.tags[tag]))),
    project.isStrangers && text("p.soft.small", "Its owner is marked as other, so it counts in no share."),
    kin.length ? listed("Kin", kin, kinEntry) : section("Kin", text("p.soft", loner)),
    listed("Decided here", own.filter(isShown), decisionEntry),
    listed("Inherited", inherited.filter(isShown), decisionEntry),
    listed("In use", held.filter(isShown), useEntry),
    hiddenNote([...own, ...inherited, ...held]),
  ];
}

/** `within` and `key` narrow a topic to one column of the matrix. */
function topicPanel(index, within, key) {
  const topic = atlas.topics[index];
  const inColumn = ({ project }) => !within || (within === "project" ? project.index === +key : hasTag(project, +key));
  const isOnTopic = (record) => record.topics.includes(topic) || record.picks.some((pick) => pick.topic === topic);
  const onTopic = records.filter((record) => isOnTopic(record) && inColumn(record));
  const shown = onTopic.filter(isShown);
  const current = picksOf(shown).filter((pick) => pick.topic === topic && inForce(pick));
  const choosing = new Set(current.map((pick) => pick.record));
  const others = shown.filter((record) => !choosing.has(record));
  const pickEntry = ({ record, mark, project }) => (record.isUse
    ? entry(`project/${project.index}`, mark, project.name, "In its files")
    : entry(`decision/${record.index}`, mark, project.name, record.despite ?? record.reason, record.date));
  const rowsAnOption = current.length > 2 * PANEL_ROWS ? 3 : PANEL_ROWS;
  const column = within === "project" ? atlas.projects[key].name : atlas.tags[key];
  return [
    heading(column ? `Topic in ${column}` : "Topic", topic.name),
    tally(current).flatMap(({ option, count, picks }) =>
      listed(`${option.name} · ${counted(count, "project")}`, picks, pickEntry, rowsAnOption)),
    listed("Rejected", rejectedFor(topic, shown), ([option, by]) =>
      entry(`decision/${by[0].record.index}`, null, option.name, null, counted(by.length, "time"))),
    listed("Also on this topic", others.filter(inForce), ledgerEntry),
    listed("Not in force", others.filter((record) => !inForce(record)), decisionEntry),
    hiddenNote(onTopic),
  ];
}

function tagPanel(tag) {
  const projects = atlas.projects.filter((project) => hasTag(project, +tag));
  const onclick = () => filter({ tag: +tag, layout: "project" });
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

/** Where the browser refuses the clipboard, the address is shown instead, to be copied by hand. */
async function copyLink({ target: button }) {
  const address = new URL(`#${panelParameters(view.panel)}`, location).href;
  try {
    await navigator.clipboard.writeText(address);
    button.textContent = "Copied";
  } catch {
    button.replaceWith(text("code.address", address));
  }
}

function drawPanel(target) {
  byId("panel").hidden = !target;
  all(".choice, .usual").forEach((button) => (button.ariaCurrent = button.dataset.opens === target));
  const [kind, ...keys] = target?.split("/") ?? [];
  const parts = target ? PANELS[kind](...keys).flat().filter(Boolean) : [];
  if (target && target !== GONE) parts[0].append(element("button.link", { onclick: copyLink, ariaLive: "polite" }, "Copy link"));
  byId("detail-body").replaceChildren(...parts);
  byId("panel").scrollTop = 0;
}
