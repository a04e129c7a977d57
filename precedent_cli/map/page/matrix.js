// Topics against projects or tags. Only one page of it is ever in the document.

const ROWS_A_PAGE = 12;
const COLUMN_WIDTH = 90;
const UNTAGGED = atlas.tags.length;

const columnsOf = ({ project }) =>
  view.layout === "project" ? [project.index] : project.tags.length ? project.tags : [UNTAGGED];

const hasTag = (project, tag) => (tag === UNTAGGED ? !project.tags.length : project.tags.includes(tag));

function columnsThatFit() {
  const topicColumn = innerWidth > 900 ? 190 : 130;
  return Math.max(1, Math.floor((byId("marks").clientWidth - topicColumn) / COLUMN_WIDTH));
}

function drawMatrix(picks) {
  // A topic of one project compares nothing, and would be a row of blanks. The list below has its decision.
  const every = grouped(picks, (pick) => [pick.topic]);
  every.sort((a, b) => projectCount(b[1]) - projectCount(a[1]));
  const shared = every.filter(([topic]) => isNarrowed() || projectCount(settling(topic)) > 1);
  const rows = page("row-pager", "firstRow", shared.length ? shared : every, ROWS_A_PAGE, "topic");
  // The fullest columns come first. Within a page, the commonest tags lead, and kin stand side by side.
  const filled = grouped(rows.flatMap(([, own]) => own), columnsOf);
  const columns = page("column-pager", "firstColumn", filled, view.columnsAPage, view.layout).map(([key]) => key);
  columns.sort((a, b) => a - b);
  const head = text("tr", text("th.soft", "Topic"), columns.map(columnHead));
  const body = rows.map(([topic, own]) => topicRow(topic, own, columns));
  byId("matrix").replaceChildren(text("thead", head), text("tbody", body));
  markKinds([head, ...body], columns);
  all("#matrix button, #matrix td:empty").forEach((stop, index) => (stop.tabIndex = index ? -1 : 0));
}

function page(pager, position, items, size, noun) {
  const first = view[position] < items.length ? view[position] : 0;
  const turn = (label, arrow, to, possible) => element("button", {
    ariaLabel: `${label} ${noun}s`,
    ariaDisabled: !possible,
    onclick() {
      if (!possible) return;
      addStep({ firstColumn: 0, [position]: to });
      update();
      byId(pager).querySelector(`[aria-label^=${label}]`).focus();
    },
  }, arrow);
  const last = Math.min(first + size, items.length);
  const paged = first > 0 || last < items.length;
  byId(pager).replaceChildren(...(paged ? [
    turn("Previous", "‹", Math.max(0, first - size), first > 0),
    `${first + 1}–${last} of ${counted(items.length, noun)}`,
    turn("Next", "›", last, last < items.length),
  ] : [counted(items.length, noun)]));
  return items.slice(first, last);
}

function columnHead(key) {
  const [name, note] = view.layout === "project"
    ? [atlas.projects[key].name, tagNames(atlas.projects[key].tags).join(", ") || "no tags"]
    : [atlas.tags[key] ?? "no tags", counted(atlas.projects.filter((each) => hasTag(each, key)).length, "project")];
  const button = opener("button", `${view.layout}/${key}`, text("span.clamp.name", name), text("span.clip.soft", note));
  return element("th", { scope: "col", title: `${name}\n${note}` }, button);
}

function topicRow(topic, picks, columns) {
  const settled = settling(topic);
  const options = tally(settled);
  const leaders = leadersOf(options);
  const lead = leaders.length && text("span.lead.soft",
    text("span.clip", namesOf(leaders.slice(0, 4).map(({ option }) => option))), text("span.count", share(leaders, settled)));
  const head = opener("button", `topic/${topic.index}`, text("span.clip.name", topic.name), lead, shareBar(options));
  const [cells, settledIn] = [picks, settled].map((some) => new Map(grouped(some, columnsOf)));
  return text("tr", element("th", { scope: "row", title: topic.name }, head),
    columns.map((key) => text("td", cells.has(key) && choice(key, cells.get(key), settledIn.get(key) ?? []))));
}

function choice(column, picks, settled) {
  const options = tally(picks);
  const [{ option, mark }] = options;
  const [{ record, topic }] = picks;
  const isAlone = !record.isUse && picks.every((pick) => pick.record === record);
  const target = isAlone ? `decision/${record.index}` : `topic/${topic.index}/${view.layout}/${column}`;
  const button = opener(`button.choice.${mark}`, target, sign(mark), text("span.clip", option.name));
  if (view.layout === "tag" && picks.some(counts)) {
    const [count, total] = [settled.filter((pick) => pick.option === option), settled].map(projectCount);
    button.classList.add("of-many");
    button.style.setProperty("--strength", `${2 + 18 * (count / total) ** 2}%`);
    button.append(text("span.count", `${count} of ${total}`, signsAgainst(picks, mark)));
  } else if (options.length > 1) {
    button.append(text("span.count", `+${options.length - 1}`));
  }
  button.title = options.slice(0, 8).map((each) => `${each.option.name}: ${LABELS[each.mark]}`).join("\n");
  return button;
}

/** The signs of the exceptions and regrets that a cell's leading option would hide. */
function signsAgainst(picks, leadingMark) {
  const marks = new Set(picks.map((pick) => pick.mark));
  return ["exception", "against", "regret"].filter((mark) => mark !== leadingMark && marks.has(mark)).map(sign);
}

/** A rule between neighbouring projects of different kinds. */
function markKinds(rows, columns) {
  const kinds = columns.map((key) => view.layout === "project" && atlas.projects[key].tags[0]);
  kinds.forEach((kind, index) => {
    if (!index || kind !== kinds[index - 1]) rows.forEach((row) => row.cells[index + 1].classList.add("kind-starts"));
  });
}

function moveInMatrix(event) {
  const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  if (!steps[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [down, across] = steps[event.key];
  const from = event.target.closest("th, td");
  const cell = byId("matrix").rows[from.parentNode.rowIndex + down]?.cells[from.cellIndex + across];
  const stop = cell?.querySelector("button") ?? cell;
  if (!stop?.hasAttribute("tabindex")) return;
  all("#matrix [tabindex='0']").forEach((old) => (old.tabIndex = -1));
  stop.tabIndex = 0;
  stop.focus();
}
