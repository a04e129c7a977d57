// The page's address names what is on screen by keys that last, so a link survives a reload and a new map.

const KEYS = {
  decision: atlas.decisions.map((decision) => decision.key),
  project: atlas.projects.map((project) => project.name),
  topic: atlas.topics.map((topic) => topic.key),
  tag: [...atlas.tags, ""], // the last column holds the projects with no tags
};
const GONE = "gone";

/** The part of an address that opens a panel. A target is "decision/3" or "topic/2/project/5", by place in a list. */
function panelParameters(target) {
  const parameters = new URLSearchParams();
  const parts = target ? target.split("/") : [];
  for (let at = 0; at < parts.length; at += 2) {
    const [kind, place] = [parts[at], +parts[at + 1]];
    parameters.set(kind, KEYS[kind]?.[place] ?? "");
    // A project's name changes with its remote, and its decisions stay.
    const oldest = kind === "project" && atlas.decisions.findLast(({ project }) => project.index === place);
    if (oldest) parameters.set("with", oldest.key);
  }
  return parameters;
}

function currentAddress() {
  const parameters = panelParameters(view.panel);
  if (view.search) parameters.set("search", view.search);
  if (view.tag !== null) parameters.set("only", atlas.tags[view.tag]);
  if (view.marks.size) parameters.set("marks", [...view.marks].join(" "));
  if (view.layout !== "usual") parameters.set("columns", view.layout);
  if (view.firstRow) parameters.set("row", view.firstRow);
  if (view.firstColumn) parameters.set("column", view.firstColumn);
  return `#${parameters}`;
}

function panelInAddress(parameters) {
  const parts = [];
  for (const kind of ["decision", "topic", "project", "tag"]) {
    if (!parameters.has(kind)) continue;
    const witness = kind === "project" && atlas.decisions[KEYS.decision.indexOf(parameters.get("with"))];
    const place = witness ? witness.project.index : KEYS[kind].indexOf(parameters.get(kind));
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
    layout: columns === "tag" || columns === "project" ? columns : "usual",
    firstRow: place("row"),
    firstColumn: place("column"),
  };
}
