// The page's address names what is on screen by keys that last, so a link survives a reload and a new map.

const KEYS = {
  decision: atlas.decisions.map((decision) => decision.key),
  project: atlas.projects.map((project) => project.key),
  topic: atlas.topicKeys,
  tag: [...atlas.tags, ""], // the last column holds the projects with no tags
};
const GONE = "gone";

/** The part of an address that opens a panel. A target is "decision/3" or "topic/2/project/5", by place in a list. */
function panelParameters(target) {
  const parameters = new URLSearchParams();
  const parts = target && target !== GONE ? target.split("/") : [];
  for (let at = 0; at < parts.length; at += 2) parameters.set(parts[at], KEYS[parts[at]][parts[at + 1]]);
  return parameters;
}

function currentAddress() {
  const parameters = panelParameters(view.panel);
  if (view.search) parameters.set("search", view.search);
  if (view.tag !== null) parameters.set("only", atlas.tags[view.tag]);
  if (view.marks.size) parameters.set("marks", [...view.marks].join(" "));
  if (view.columns !== USUAL_COLUMNS) parameters.set("columns", view.columns);
  if (view.firstRow) parameters.set("row", view.firstRow);
  if (view.firstColumn) parameters.set("column", view.firstColumn);
  return `#${parameters}`;
}

function panelInAddress(parameters) {
  const parts = [];
  for (const kind of ["decision", "topic", "project", "tag"]) {
    if (!parameters.has(kind)) continue;
    const place = KEYS[kind].indexOf(parameters.get(kind));
    if (place < 0) return GONE;
    parts.push(kind, place);
  }
  return parts.join("/") || null;
}

/** The view that the address names. A filter that this map cannot apply is left off. */
function viewInAddress() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const tag = atlas.tags.indexOf(parameters.get("only"));
  const marks = (parameters.get("marks") ?? "").split(" ").filter((mark) => Object.hasOwn(LABELS, mark));
  const columns = parameters.get("columns");
  const place = (name) => Math.max(0, parseInt(parameters.get(name), 10) || 0);
  return {
    panel: panelInAddress(parameters),
    search: parameters.get("search") ?? "",
    tag: tag < 0 ? null : tag,
    marks: new Set(marks),
    columns: columns === "tag" || columns === "project" ? columns : USUAL_COLUMNS,
    firstRow: place("row"),
    firstColumn: place("column"),
  };
}
