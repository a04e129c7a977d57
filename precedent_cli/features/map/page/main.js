// Filters, keys and the first drawing.

const LEDGER_ROWS = 25;
let openedFrom = null;

function update(changes) {
  Object.assign(view, changes);
  const found = searched();
  const shown = view.marks.size ? found.filter((decision) => view.marks.has(decision.mark)) : found;
  const filtered = Boolean(view.words.length || view.marks.size || view.tag !== null);
  const counts = new Map(grouped(found, (decision) => [decision.mark]));
  for (const button of all("[data-mark]")) {
    button.ariaPressed = view.marks.has(button.dataset.mark);
    button.querySelector(".count").textContent = (counts.get(button.dataset.mark)?.length ?? 0).toLocaleString("en");
  }
  const total = counted(atlas.decisions.length, "decision");
  byId("summary").textContent = `${filtered ? `${shown.length.toLocaleString("en")} of ` : ""}${total}`
    + ` in ${counted(projectCount(shown), "project")}`;
  byId("tag").value = view.tag ?? "";
  byId("clear").hidden = !filtered;
  byId("nothing").hidden = shown.length > 0;
  byId("ledger").hidden = !shown.length;
  byId("decisions").replaceChildren(growingList(shown, decisionEntry, LEDGER_ROWS));
  // What is not in force stays out of the table until its mark is asked for.
  const picks = picksOf(shown).filter((pick) => view.marks.size || IN_FORCE.has(pick.mark));
  byId("no-topics").hidden = picks.length > 0 || !shown.length;
  drawMatrix(picks);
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
  byId("search").value = "";
  byId("search").focus();
  filter({ words: [], tag: null, marks: new Set() });
}

/** Each panel is a step in the browser's history, so that Back returns to the one before. */
function openPanel(target) {
  history.pushState(target, "");
  drawPanel(target);
  (target ? byId("panel") : openedFrom)?.focus({ preventScroll: true });
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { opens, mark, columns } = button?.dataset ?? {};
  if (opens && !byId("panel").contains(button)) openedFrom = button;
  if (opens) openPanel(opens);
  if (mark) toggleMark(mark);
  if (columns) filter({ columns });
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !byId("detail").hidden) openPanel(null);
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  }
});
byId("search").oninput = ({ target }) => filter({ words: folded(target.value).split(/\s+/).filter(Boolean) });
byId("tag").onchange = ({ target }) => filter({ tag: target.value === "" ? null : +target.value });
byId("clear").onclick = clearFilters;
byId("close").onclick = () => openPanel(null);
byId("theme").onclick = switchTheme;
byId("matrix").onkeydown = moveInMatrix;
addEventListener("popstate", ({ state }) => drawPanel(state));
addEventListener("resize", fit);
fit();
