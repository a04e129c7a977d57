// Building blocks. Text only ever enters the page as a text node, never as markup.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const LABELS = Object.fromEntries(all("[data-mark]").map(({ dataset }) => [dataset.mark, dataset.label]));

/** `kind` is a tag with its classes, as in "span.soft.small". Empty children are left out. */
function element(kind, properties = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...children.flat().filter(Boolean));
  return node;
}

const text = (kind, ...children) => element(kind, {}, ...children);
const sign = (mark) => element(`i.sign.${mark}`, { role: "img", ariaLabel: LABELS[mark] });

/** A button that opens `target`, such as "project/3", in the panel. */
function opener(kind, target, ...children) {
  const button = text(kind, ...children);
  button.dataset.opens = target;
  return button;
}

function entry(target, mark, name, notes, aside) {
  const lines = [notes].flat().filter(Boolean).map((note) => text("span.note.soft.small", note));
  const words = text("span", text("span.name", name), lines);
  return opener("button.entry", target, mark && sign(mark), words, aside && text("span.clip.soft.small", aside));
}

/** The first `step` items, and a button that doubles them: a long list is never built whole. */
function growingList(name, items, draw, step) {
  const list = text("div");
  let shown = 0;
  function growTo(length) {
    const rows = items.slice(shown, (shown = length)).map((item) => draw(item));
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
    list.append(...rows, more);
    if (shown >= items.length) more.remove();
    return rows[0];
  }
  const onclick = () => growTo((view.lengths[name] = shown + Math.min(shown, 200))).focus();
  const more = element("button.more", { onclick });
  growTo(view.lengths[name] ?? step);
  return list;
}
