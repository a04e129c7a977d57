// Topics against projects or tags. Only one page of it is ever in the document.

const ROWS_A_PAGE = 12;
const COLUMN_WIDTH = 90;
const UNTAGGED = atlas.tags.length;

const columnsOf = ({ project }) =>
  view.columns === "project" ? [project.index] : project.tags.length ? project.tags : [UNTAGGED];

function columnsThatFit() {
  const topicColumn = innerWidth > 900 ? 190 : 130;
  return Math.max(1, Math.floor((document.querySelector("main").clientWidth - topicColumn) / COLUMN_WIDTH));
}

function drawMatrix(picks) {
  const topics = grouped(picks, (pick) => [pick.topic]);
  // Tags arrive commonest first, and projects with kin side by side.
  const columns = grouped(picks, columnsOf).sort((a, b) => a[0] - b[0]);
  byId("overview").hidden = !picks.length;
  const rows = page("row-pager", "firstRow", topics, ROWS_A_PAGE, "topic");
  const shown = page("column-pager", "firstColumn", columns, view.columnsAPage, view.columns);
  const head = text("tr", text("th.soft", "Topic"), shown.map(columnHead));
  const body = rows.map(([topic, own]) => topicRow(topic, own, shown));
  byId("matrix").replaceChildren(text("thead", head), text("tbody", body));
  markKinds([head, ...body], shown);
  all("#matrix button, #matrix td:empty").forEach((stop, index) => (stop.tabIndex = index ? -1 : 0));
  all("[data-columns]").forEach((button) => (button.ariaPressed = button.dataset.columns === view.columns));
}

function page(pager, position, items, size, noun) {
  const first = view[position] < items.length ? view[position] : 0;
  const turn = (label, arrow, to, possible) => element("button", {
    ariaLabel: `${label} ${noun}s`,
    ariaDisabled: !possible,
    onclick() {
      if (!possible) return;
      update({ [position]: to });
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

function columnHead([key, picks]) {
  const project = picks[0].project;
  const [name, note] = view.columns === "project"
    ? [project.name, tagNames(project.tags).join(", ") || "no tags"]
    : [atlas.tags[key] ?? "no tags", counted(projectCount(picks), "project")];
  const button = opener("button", `${view.columns}/${key}`, text("span.clip.name", name), text("span.clip.soft", note));
  return element("th", { scope: "col", title: `${name}\n${note}` }, button);
}

/** A search picks the cells to show. The shares are still those of all the projects that settled the topic. */
function topicRow(topic, picks, columns) {
  const inForce = picksByTopic.get(topic).filter((pick) => IN_FORCE.has(pick.mark) && passesTag(pick.project));
  const settled = inForce.length ? inForce : picks;
  const options = tally(settled);
  const shares = options.slice(0, 24).map(({ mark, count }) => {
    const bar = text(`i.${mark}`);
    bar.style.flexGrow = count;
    return bar;
  });
  const [{ count: most }] = options;
  const leaders = options.filter(({ count }) => count === most).slice(0, 4).map(({ option }) => option);
  const share = leaders.length > 1 ? `${most} each` : `${most} of ${projectCount(settled)}`;
  const lead = text("span.lead.soft", text("span.clip", leaders.join(", ")), text("span.count", share));
  const name = text("span.clip.name", atlas.topics[topic]);
  const head = opener("button", `topic/${topic}`, name, lead, text("span.shares", shares));
  const cells = new Map(grouped(picks, columnsOf));
  return text("tr", element("th", { scope: "row", title: atlas.topics[topic] }, head),
    columns.map(([key]) => text("td", cells.has(key) && choice(topic, key, cells.get(key)))));
}

function choice(topic, column, picks) {
  const options = tally(picks);
  const [{ option, mark, count }] = options;
  const alone = picks.every((pick) => pick.decision === picks[0].decision);
  const target = alone ? `decision/${picks[0].decision.index}` : `topic/${topic}/${view.columns}/${column}`;
  const button = opener(`button.choice.${mark}`, target, sign(mark), text("span.clip", option));
  if (view.columns === "tag") {
    button.classList.add("of-many");
    button.style.setProperty("--strength", `${2 + 18 * (count / projectCount(picks)) ** 2}%`);
    button.append(text("span.count", `${count} of ${projectCount(picks)}`, signsAgainst(picks, mark)));
  } else if (options.length > 1) {
    button.append(text("span.count", `+${options.length - 1}`));
  }
  button.title = options.slice(0, 8).map((each) => `${each.option}: ${LABELS[each.mark]}`).join("\n");
  return button;
}

/** The signs of the exceptions and regrets that a cell's leading option would hide. */
function signsAgainst(picks, leadingMark) {
  const marks = new Set(picks.map((pick) => pick.mark));
  return ["exception", "unexplained", "regret"].filter((mark) => mark !== leadingMark && marks.has(mark)).map(sign);
}

/** A rule between neighbouring projects of different kinds. */
function markKinds(rows, columns) {
  const kinds = columns.map(([key]) => view.columns === "project" && atlas.projects[key].tags[0]);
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
