// Filters, history, keys and the first drawing.

const LEDGER_ROWS = 25;
const phone = matchMedia("(max-width: 900px)");

/** Draws everything anew. */
function update(changes) {
  Object.assign(view, changes);
  const terms = searchTerms();
  const found = matching(records.filter(passesTag), terms);
  const hasMark = ({ mark }) => view.marks.has(mark);
  view.shown = new Map(found.filter(([record]) => !view.marks.size || hasMark(record) || record.picks.some(hasMark)));
  const shown = [...view.shown.keys()];
  const decisions = shown.filter((record) => !record.isUse);
  drawFilters(found.map(([record]) => record), shown, decisions);
  drawLessons(terms, decisions);
  byId("nothing").hidden = shown.length > 0;
  byId("ledger").hidden = !decisions.length;
  byId("ledger-title").textContent = terms.length ? "Decisions, best match first" : "Decisions, the newest in force first";
  byId("decisions").replaceChildren(growingList("ledger", decisions, ledgerEntry, LEDGER_ROWS));
  // What is not in force stays out of the table until its mark is asked for.
  drawOverview(picksOf(shown).filter(view.marks.size ? hasMark : inForce));
  showPanel();
}

function drawOverview(picks) {
  const isUsual = view.layout === "usual";
  byId("overview").hidden = !picks.length;
  byId(isUsual ? "matrix" : "usual").replaceChildren();
  byId("matrix").hidden = isUsual;
  all("[data-layout]").forEach((button) => (button.ariaPressed = button.dataset.layout === view.layout));
  (isUsual ? drawUsual : drawMatrix)(picks);
}

function drawFilters(found, shown, decisions) {
  const filtered = isNarrowed() || view.tag !== null;
  const byMark = new Map(grouped(found, (record) => new Set([record, ...record.picks].map(({ mark }) => mark))));
  for (const button of all("[data-mark]")) {
    const count = byMark.get(button.dataset.mark)?.length ?? 0;
    button.ariaPressed = view.marks.has(button.dataset.mark);
    button.hidden = !count && !view.marks.has(button.dataset.mark);
    button.querySelector(".count").textContent = count.toLocaleString("en");
  }
  const part = filtered ? `${decisions.length.toLocaleString("en")} of ` : "";
  const tools = new Set(shown.filter((record) => record.isUse).map(({ chose }) => chose[0]));
  const inUse = tools.size ? ` and ${counted(tools.size, "tool")}` : "";
  byId("summary").textContent =
    `${part}${counted(atlas.decisions.length, "decision")}${inUse} in ${counted(projectCount(shown), "project")}`;
  byId("search").value = view.search;
  byId("tag").value = view.tag ?? "";
  byId("clear").hidden = !filtered;
}

/** The search narrows regrets and principles too. */
function drawLessons(terms, decisions) {
  const matches = (words, named) => {
    const fields = [field("", 0, words, namesOf(named)), ...aliasFields(0, named)];
    return terms.every((each) => fieldWith(fields, each));
  };
  const regrets = atlas.regrets.filter(({ reason, topics, chose, instead }) =>
    matches(reason, [...topicsAt(topics), ...optionsAt([...chose, ...instead])]));
  const principles = atlas.principles.filter(({ statement, options }) => matches(statement, optionsAt(options)));
  const hidden = atlas.regrets.length + atlas.principles.length - regrets.length - principles.length;
  byId("lessons").replaceChildren(
    ...section("Never again", regrets.map(regretNote)),
    ...section("Principles", principles.map(({ statement }) => text("blockquote.lesson", statement))),
    hidden ? text("p.lesson.soft.small", `The search hides ${hidden} of your regrets and principles.`) : "",
    ...ruleList(isNarrowed() ? [] : decisions));
}

/** On a phone the panel is a sheet over the page, and the focus must not go behind it. */
function showPanel() {
  drawPanel(view.panel);
  const isCovered = Boolean(view.panel) && phone.matches;
  byId("backdrop").hidden = !isCovered;
  for (const part of all(".masthead, main, #standing")) part.inert = isCovered;
}

// Each step in the browser's history keeps the reader's place. One view always has the same controls in the same order.
const places = new Map();
const controls = () => all("button, input, select, summary, #panel");
let step = null;
let openedFrom = -1;

function leaveStep() {
  const focus = controls().indexOf(document.activeElement);
  places.set(step, { lengths: { ...view.lengths }, focus, openedFrom, top: scrollY, panelTop: byId("panel").scrollTop });
}

function addStep(changes) {
  leaveStep();
  Object.assign(view, changes);
  step = Math.random();
  history.pushState(step, "", currentAddress());
}

function followAddress() {
  leaveStep();
  step = history.state ?? Math.random();
  history.replaceState(step, "");
  const place = places.get(step);
  update({ ...viewInAddress(), lengths: { ...place?.lengths }, columnsAPage: columnsThatFit() });
  if (!place) return view.panel && byId("panel").focus({ preventScroll: true });
  openedFrom = place.openedFrom;
  controls()[place.focus]?.focus({ preventScroll: true });
  byId("panel").scrollTop = place.panelTop;
  scrollTo(0, place.top);
}

function filter(changes) {
  addStep({ firstRow: 0, firstColumn: 0, lengths: {}, ...changes });
  update();
}

/** A search is one step, however many keys it took. */
let searchStep = null;
function search(words) {
  if (step === searchStep) {
    update({ search: words, firstRow: 0, firstColumn: 0, lengths: {} });
    history.replaceState(step, "", currentAddress());
  } else {
    filter({ search: words });
    searchStep = step;
  }
}

function toggleMark(mark) {
  const marks = new Set(view.marks);
  if (!marks.delete(mark)) marks.add(mark);
  filter({ marks });
}

function openPanel(target, button) {
  addStep({ panel: target });
  if (button && !byId("panel").contains(button)) openedFrom = controls().indexOf(button);
  showPanel();
  (target ? byId("panel") : controls()[openedFrom])?.focus({ preventScroll: true });
}

/** A browser may refuse a file its storage. The theme then lasts until the page is closed. */
function keepTheme(theme) {
  const { dataset } = document.documentElement;
  if (theme) dataset.theme = theme;
  try {
    if (theme) localStorage.setItem("precedent-theme", theme);
    dataset.theme = localStorage.getItem("precedent-theme") ?? "";
  } catch {}
}

function switchTheme() {
  const { theme } = document.documentElement.dataset;
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  keepTheme(isDark ? "light" : "dark");
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { opens, mark, layout } = button?.dataset ?? {};
  if (opens) openPanel(opens, button);
  if (mark) toggleMark(mark);
  if (layout) filter({ layout });
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && view.panel) {
    event.preventDefault(); // or the browser would also empty the search
    openPanel(null);
  }
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  }
});
byId("search").oninput = ({ target }) => search(target.value);
byId("search").onblur = () => (searchStep = null);
byId("tag").onchange = ({ target }) => filter({ tag: target.value === "" ? null : +target.value });
byId("clear").onclick = () => {
  filter({ search: "", tag: null, marks: new Set() });
  byId("search").focus();
};
byId("close").onclick = byId("backdrop").onclick = () => openPanel(null);
byId("theme").onclick = switchTheme;
byId("matrix").onkeydown = moveInMatrix;
phone.onchange = showPanel;
history.scrollRestoration = "manual";
addEventListener("popstate", followAddress);
addEventListener("resize", () => columnsThatFit() === view.columnsAPage || update({ columnsAPage: columnsThatFit() }));
keepTheme();
followAddress();
