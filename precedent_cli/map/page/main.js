// Filters, keys and the first drawing.

const LEDGER_ROWS = 25;
const phone = matchMedia("(max-width: 900px)");
let openedFrom = null;

/** Draws everything anew, and keeps the address in step. */
function update(changes) {
  Object.assign(view, changes);
  const found = searched();
  const shown = view.marks.size ? found.filter((decision) => view.marks.has(decision.mark)) : found;
  view.shown = new Set(shown);
  drawFilters(found, shown);
  drawLessons();
  byId("nothing").hidden = shown.length > 0;
  byId("ledger").hidden = !shown.length;
  byId("decisions").replaceChildren(growingList(shown, decisionEntry, LEDGER_ROWS));
  drawUnplaced(shown);
  drawMatrix(picksOf(shown).filter(belongsInTable));
  showPanel();
  if (view.panel !== GONE) history.replaceState(null, "", currentAddress());
}

function drawFilters(found, shown) {
  const filtered = Boolean(view.search.trim() || view.marks.size || view.tag !== null);
  const counts = new Map(grouped(found, (decision) => [decision.mark]));
  for (const button of all("[data-mark]")) {
    button.ariaPressed = view.marks.has(button.dataset.mark);
    button.querySelector(".count").textContent = (counts.get(button.dataset.mark)?.length ?? 0).toLocaleString("en");
  }
  const total = counted(atlas.decisions.length, "decision");
  byId("summary").textContent = `${filtered ? `${shown.length.toLocaleString("en")} of ` : ""}${total}`
    + ` in ${counted(projectCount(shown), "project")}`;
  byId("search").value = view.search;
  byId("tag").value = view.tag ?? "";
  byId("clear").hidden = !filtered;
}

/** The search narrows regrets and principles too. */
function drawLessons() {
  const words = searchWords();
  for (const lesson of all("[data-spellings]")) {
    const searchable = folded(`${lesson.textContent} ${lesson.dataset.spellings}`);
    lesson.hidden = !words.every((word) => searchable.includes(word));
  }
  const hidden = all("[data-spellings][hidden]").length;
  byId("other-lessons").hidden = !hidden;
  byId("other-lessons").textContent = `The search hides ${hidden} of your regrets and principles.`;
}

function drawUnplaced(shown) {
  const unplaced = shown.filter((decision) => IN_FORCE.has(decision.mark) && !decision.picks.length);
  byId("unplaced").hidden = !unplaced.length;
  byId("unplaced-count").textContent =
    `${counted(unplaced.length, "decision")} in ${counted(projectCount(unplaced), "project")}`;
}

/** On a phone the panel is a sheet over the page, and the focus must not go behind it. */
function showPanel() {
  drawPanel(view.panel);
  const isCovered = Boolean(view.panel) && phone.matches;
  for (const part of all(".masthead, main, #standing")) part.inert = isCovered;
}

const filter = (changes) => update({ firstRow: 0, firstColumn: 0, ...changes });

function fit() {
  const columnsAPage = columnsThatFit();
  if (columnsAPage !== view.columnsAPage) update({ columnsAPage });
}

function toggleMark(mark) {
  if (!view.marks.delete(mark)) view.marks.add(mark);
  filter({});
}

function clearFilters() {
  filter({ search: "", tag: null, marks: new Set() });
  byId("search").focus();
}

/** Each panel is a step in the browser's history, so that Back returns to the one before. */
function openPanel(target) {
  view.panel = target;
  history.pushState(null, "", currentAddress());
  showPanel();
  (target ? byId("panel") : openedFrom)?.focus({ preventScroll: true });
}

function followAddress() {
  update({ ...viewInAddress(), columnsAPage: columnsThatFit() });
  if (view.panel) byId("panel").focus({ preventScroll: true });
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

document.addEventListener("click", ({ target }) => {
  if (target === document.body && view.panel && phone.matches) openPanel(null);
  const button = target.closest("button");
  const { opens, mark, columns } = button?.dataset ?? {};
  if (opens && !byId("panel").contains(button)) openedFrom = button;
  if (opens) openPanel(opens);
  if (mark) toggleMark(mark);
  if (columns) filter({ columns });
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
byId("search").oninput = ({ target }) => filter({ search: target.value });
byId("tag").onchange = ({ target }) => filter({ tag: target.value === "" ? null : +target.value });
byId("clear").onclick = clearFilters;
byId("close").onclick = () => openPanel(null);
byId("theme").onclick = switchTheme;
byId("matrix").onkeydown = moveInMatrix;
phone.onchange = showPanel;
addEventListener("popstate", followAddress);
addEventListener("resize", fit);
followAddress();
